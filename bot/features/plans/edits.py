"""The ways in which a plan is changed. Each is an `Edit`, once its own arguments are given."""

from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial, reduce

from msgspec.structs import replace

from bot.engine import Action, Game, Place, Placement, PlaceOffer, Refusal
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance, MoveIn, PlaceSafely, Steps, TradeBest, Transfer
from bot.engine.plans.writing import with_more, with_path_grown, with_step
from bot.features.plans.goals import goals
from bot.features.plans.planning import Edit
from bot.features.plans.reading import Reading, Unclear, goes_on_from_plan, read_plan
from bot.features.plans.reading.orders import as_move, read_step
from bot.orders.breaches import confirmed, read_despite_truces
from bot.orders.ranking import offered
from bot.orders.verb import Question, Verb
from languages import tr


def in_words(
    text: str,
    people: Mapping[str, str],
    answers: Sequence[str],
    adds: bool | None,
    breaking: Collection[str],
    seen: Game,
    player: str,
    steps: Steps,
    *,
    has_aids: bool,
) -> Reading:
    """The plan with the text's steps, after its own if it `adds`, or else in their place.

    With None, the text's own words decide. No text at all clears the plan.
    """
    adds = goes_on_from_plan(text, seen) if adds is None else adds
    if not text.strip() and not adds:
        return Reading((), {})
    corrections: dict[str, str] = {}

    def add(game: Game, sound: Steps) -> Steps:
        reading = read_plan(text, game, player, sound, people, answers, has_aids=has_aids)
        corrections.update(reading.corrections)
        return reading.steps

    def edit(game: Game, player: str, kept: Steps) -> Steps:
        return with_more(game, player, kept, partial(add, game))

    return Reading(with_leave(edit, breaking, seen, player, steps if adds else ()), corrections)


def with_leave(
    edit: Edit, breaking: Collection[str], seen: Game, player: str, steps: Steps
) -> Steps:
    """The edit, which may add a step that breaks a truce if that breach has been confirmed."""
    new = read_despite_truces(lambda game: edit(game, player, steps), seen, player, Unclear)
    return confirmed(seen, player, new, breaking, untouched=steps)


def add_order(verb: Verb, text: str, seen: Game, player: str, steps: Steps) -> Steps:
    """Add an order that was typed by itself. If it can mean several steps, the player is asked."""

    def add(sound: Steps) -> Steps:
        try:
            step = read_step(verb, text, seen, player, sound)
        except Question as question:
            position = preview(seen, player, sound).game
            likely = [as_move(step, position) for step in question.likely]
            raise Question(str(question), likely) from None
        if isinstance(step, Advance) and step.threshold is None:
            return with_path_grown(seen, player, sound, step)
        return with_step(seen, player, sound, step)

    return with_more(seen, player, steps, add)


def add_tapped(verb: Verb, text: str, seen: Game, player: str, steps: Steps) -> Steps:
    return with_more(seen, player, steps, lambda sound: _tapped(verb, text, seen, player, sound))


def _tapped(verb: Verb, text: str, seen: Game, player: str, steps: Steps) -> Steps:
    """Add a button's step. A tap on all that there is means all that there will be."""
    step, position = read_step(verb, text, seen, player, steps), preview(seen, player, steps).game
    if isinstance(step, Advance):
        return with_path_grown(seen, player, steps, step)
    if isinstance(step, Transfer) and step.amount == position.armies[step.origin] - 1:
        step = replace(step, amount="all")
    if isinstance(step, Place) and seen.round:
        *first, last = step.placements
        in_hand = [
            offer.armies for offer in offered(position, player, PlaceOffer) if offer.divisible
        ]
        if [sum(each.armies or 0 for each in step.placements)] == in_hand:
            step = Place(player, (*first, Placement(last.territory)))
    return with_step(seen, player, steps, step)


def add_goal(name: str, seen: Game, player: str, steps: Steps) -> Steps:
    def add(sound: Steps) -> Steps:
        for goal in goals(seen, player, sound):
            if goal.name == name:
                return goal.steps
        raise Refusal(tr("The board has changed, and that goal is no longer on offer."))

    return with_more(seen, player, steps, add)


def remove(number: int, shorten: bool, seen: Game, player: str, steps: Steps) -> Steps:
    before, after = steps[: number - 1], steps[number:]
    for step in steps[number - 1 : number]:
        if shorten and isinstance(step, Advance) and len(step.path) > 2:
            # The long shot for which it had no threshold may just have gone.
            shorter = replace(
                step, path=step.path[:-1], move="all", threshold=step.threshold or None
            )
            with suppress(Refusal):
                return with_step(seen, player, before, shorter) + after
    return before + after


def remove_last(seen: Game, player: str, steps: Steps) -> Steps:
    if not steps:
        raise Refusal(tr("Your plan is empty, so there is nothing to undo."))
    return remove(len(steps), True, seen, player, steps)


def drop_threshold(number: int, seen: Game, player: str, steps: Steps) -> Steps:
    return _with_path_changed(steps, number, lambda path: replace(path, threshold=0))


def go_on_after(number: int, seen: Game, player: str, steps: Steps) -> Steps:
    """Mark that path `or go on`, or take the mark off."""
    return _with_path_changed(steps, number, lambda path: replace(path, go_on=not path.go_on))


def _with_path_changed(steps: Steps, number: int, change: Callable[[Advance], Advance]) -> Steps:
    return tuple(
        change(step) if at == number and isinstance(step, Advance) else step
        for at, step in enumerate(steps, start=1)
    )


def mend(seen: Game, player: str, steps: Steps) -> Steps:
    """The steps that can still work, each after whatever the rules now ask for first."""
    mended: Steps = ()
    for step in steps:
        placing: Action = PlaceSafely(player)
        if isinstance(step, Advance):
            placing = Place(player, (Placement(step.path[0]),))
        trade, move_in = TradeBest(player), MoveIn(player, "all")
        for first in ((), (move_in,), (placing,), (trade,), (trade, placing)):
            with suppress(Refusal):
                longer = reduce(partial(with_step, seen, player), (*first, step), mended)
                is_called_off = preview(seen, player, longer).forecasts[-1].chance == 0
                mended = mended if is_called_off else longer
                break
    return mended


def clear(seen: Game, player: str, steps: Steps) -> Steps:
    return ()
