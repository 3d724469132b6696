"""Plain words give the plan that was meant, or none. The sentences are model-written."""

import json
import os
from itertools import pairwise
from pathlib import Path

import pytest

from bot.engine import Place, Refusal, view
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import USUAL_THRESHOLD, Advance
from bot.engine.plans.writing import with_step
from bot.features.plans.goals import goals
from bot.features.plans.reading import read_plan
from bot.features.plans.reading.orders import read_step
from bot.games.registry import verbs
from tests.features.plans.positions import NAMES, POSITIONS

FILE = Path(os.environ.get("SENTENCES") or Path(__file__).with_name("sentences.jsonl"))
SENTENCES = [json.loads(line) for line in FILE.read_text("utf-8").splitlines()]


def meant(seen, means):
    """The plan for orders as they are typed after a slash, read without the grammar."""
    steps = ()
    for verb, _, text in (order.strip().partition(" ") for order in means.split(";")):
        if verb == "goal":
            steps = next(g.steps for g in goals(seen, "red", steps, most=9) if g.name == text)
        elif verb != "end" or not preview(seen, "red", steps).ends_turn:
            steps = with_step(
                seen, "red", steps, read_step(verbs()[verb], text, seen, "red", steps)
            )
    return steps


def effects(seen, steps, player="red"):
    """What the steps do on this board, however they are cut into paths and placements."""
    done = []
    for forecast in preview(seen, player, steps).forecasts:
        step, action = forecast.step, forecast.action
        if isinstance(step, Advance):
            threshold = step.threshold if step.threshold not in (0, USUAL_THRESHOLD) else None
            for leg in pairwise(step.path):
                move = step.move if leg[1] == step.path[-1] else "all"
                done.append((leg, move, step.keep, step.dice, step.pieces, threshold, step.go_on))
        elif isinstance(action, Place):
            done.append({each.territory: each.armies for each in action.placements})
        else:
            done.append(action)
    return done


@pytest.mark.parametrize("sentence", SENTENCES, ids=lambda sentence: sentence["text"][:60])
def test_a_sentence_gives_the_plan_that_was_meant(sentence):
    seen = view(POSITIONS[sentence["position"]](), "red")
    if sentence["means"] is None:
        with pytest.raises(Refusal):
            read_plan(sentence["text"], seen, "red", people=NAMES)
    else:
        read = read_plan(sentence["text"], seen, "red", people=NAMES).steps
        assert effects(seen, read) == effects(seen, meant(seen, sentence["means"]))
