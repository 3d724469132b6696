"""Adding a step to a plan. One that cannot work is refused, and the plan stays as it was."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.core.base import Action, Refusal
from bot.engine.core.play import check
from bot.engine.core.state import Game
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import MOST_STEPS, USUAL_THRESHOLD, Advance, ClaimList, MoveIn, Steps
from bot.engine.turn.placing import Place, Placement, Placing
from languages import lazy

_TOO_LONG = lazy("A plan holds up to {most_steps} steps. Play these first.", most_steps=MOST_STEPS)


def with_step(seen: Game, player: str, steps: Steps, step: Action) -> Steps:
    if (joined := _joined(steps[-1] if steps else None, step)) and may_amend(seen, player, steps):
        steps, step = steps[:-1], joined
    if len(steps) >= MOST_STEPS:
        raise Refusal(_TOO_LONG)
    forecast = preview(seen, player, (*steps, step)).forecasts[-1]
    if forecast.fault:
        raise Refusal(forecast.fault)
    if isinstance(step, Place) and seen.round:
        # It shrinks if income falls later, but has to fit when it is written.
        check(forecast.before, step)
    if isinstance(step, Advance) and step.threshold is None:
        is_long_shot = min(forecast.battles, default=1) < USUAL_THRESHOLD / 100
        step = replace(step, threshold=0 if is_long_shot else USUAL_THRESHOLD)
    return (*steps, step)


def may_amend(seen: Game, player: str, steps: Steps) -> bool:
    """Not if the last step places one lot of armies, such as a card bonus, with another next."""
    if not isinstance(steps[-1], Place):
        return True
    foreseen = preview(seen, player, steps)
    before, after = foreseen.forecasts[-1].before.decision, foreseen.game.decision
    return type(before) is type(after) or not isinstance(after, Placing)


def with_path_grown(seen: Game, player: str, steps: Steps, step: Advance) -> Steps:
    """An attack from where the last path ends makes it longer, if its threshold can stay."""
    last = steps[-1] if steps else None
    if isinstance(last, Advance) and last.path[-1] == step.path[0] and last.move == "all":
        usual = last.threshold in (0, USUAL_THRESHOLD) and step.pieces is None
        if usual and (last.dice, last.keep, last.go_on) == (step.dice, step.keep, step.go_on):
            longer = replace(last, path=last.path + step.path[1:], move=step.move, threshold=None)
            *earlier, grown = with_step(seen, player, steps[:-1], longer)
            if isinstance(grown, Advance) and grown.threshold == last.threshold:
                return (*earlier, grown)
    return with_step(seen, player, steps, step)


def with_more(seen: Game, player: str, steps: Steps, add: Callable[[Steps], Steps]) -> Steps:
    """What is added goes before the first step that cannot work, or it would never be reached."""
    sound = preview(seen, player, steps).sound
    whole = add(steps[:sound]) + steps[sound:]
    if len(whole) > MOST_STEPS:
        raise Refusal(_TOO_LONG)
    return whole


def _joined(last: Action | None, step: Action) -> Action | None:
    """Two steps that are one decision. So a placement with no number leaves some for the next."""
    if isinstance(last, Advance) and isinstance(step, MoveIn):
        return replace(last, move=step.amount)
    if isinstance(last, ClaimList) and isinstance(step, ClaimList):
        territories = tuple(dict.fromkeys(last.territories + step.territories))
        return ClaimList(step.player, territories, last.then_any or step.then_any)
    if isinstance(last, Place) and isinstance(step, Place):
        totals: dict[tuple[str, bool], Placement] = {}
        for each in last.placements + step.placements:
            key = each.territory, each.neutral
            so_far = totals[key].armies if key in totals else 0
            armies = None if so_far is None or each.armies is None else so_far + each.armies
            totals[key] = replace(each, armies=armies)
        return Place(step.player, tuple(totals.values()))
    return None
