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
    # One that corrects itself halfway is refused, rather than guessed at.
    if sentence["means"] is None or sentence.get("is_refused"):
        with pytest.raises(Refusal):
            read_plan(sentence["text"], seen, "red", people=NAMES)
    else:
        read = read_plan(sentence["text"], seen, "red", people=NAMES).steps
        assert effects(seen, read) == effects(seen, meant(seen, sentence["means"]))


@pytest.mark.parametrize(
    ("position", "text", "means"),
    [
        ("americas", "1 each on peru and alaska, rest brazil", "place Peru 1, Alaska 1, Brazil"),
        ("americas", "half on brazil half on alaska", "place Brazil 3, Alaska"),
        ("americas", "just reinforce brazil, no attacks", "place Brazil"),
        (
            "americas",
            "all on brazil, attack egypt via north africa",
            "place Brazil; attack Brazil to North Africa to Egypt",
        ),
        (
            "americas",
            "all on brazil, north africa only if better than 80 percent",
            "place Brazil; attack Brazil to North Africa if 80%",
        ),
        (
            "card_set",
            "all on ukraine, take ural with min, then afghanistan with everything",
            "place Ukraine; attack Ukraine Ural move min; attack Ukraine Afghanistan",
        ),
        ("horde", "strike china from siam", "strike China"),
        ("last_stand", "finish bob", "goal <blue>"),
        (
            "rohan",
            "play open the armoury on minas tirith, all on gap of rohan",
            "play Open the Armoury on Minas Tirith; place Gap of Rohan",
        ),
        ("americas", "all on brazil, attack north africa once", None),
        ("americas", "all brazil, take africa except madagascar", None),
        ("americas", "put 3 on peru. actually no, put them on brazil", None),
        ("australia", "all on siam, attack indonesia from siam and india", None),
        ("australia", "conquer australia leaving 2 in siam", None),
        ("card_set", "all on ukraine, take ural and afghanistan both from ukraine", None),
        ("rohan", "all on gap of rohan, move just the leader from rhudaur to weather hills", None),
    ],
)
def test_no_part_of_a_sentence_is_passed_over(position, text, means):
    test_a_sentence_gives_the_plan_that_was_meant(
        {"position": position, "text": text, "means": means}
    )
