"""A plan for the set-up: territories to claim and where armies go, played go by go."""

from msgspec.structs import astuple, replace

from bot.engine.core.base import Action, Refusal
from bot.engine.core.offers import ClaimOffer, PlaceOffer
from bot.engine.core.play import check_territories, is_legal
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.plans.steps import (
    Advance,
    ClaimList,
    PlaceSafely,
    PlanStep,
    Steps,
    TradeBest,
    Transfer,
)
from bot.engine.setup.in_turn import Claim
from bot.engine.turn.manoeuvres import EndTurn
from bot.engine.turn.placing import Place, Placement, shrunk
from languages import local_name, tr


def check_for_set_up(seen: Game, step: Action) -> None:
    if isinstance(step, ClaimList):
        check_territories(seen, *step.territories)
        empty = seen.territories_of(None)
        if not empty or not (step.then_any or set(step.territories) & set(empty)):
            raise Refusal(tr("That is all taken.") if empty else tr("Nothing is left to claim."))
    elif isinstance(step, Place):
        check_territories(seen, *(placement.territory for placement in step.placements))
        if not any(_may_come_to_hold(seen, step.player, each) for each in step.placements):
            last = step.placements[-1]
            raise Refusal(
                tr(
                    "{territory} is not the neutral side's, and cannot be claimed.",
                    territory=local_name(last.territory),
                )
                if last.neutral
                else tr(
                    "{territory} is not yours, and cannot be claimed.",
                    territory=local_name(last.territory),
                )
            )
        for placement in step.placements:
            if placement.armies is not None and placement.armies < 1:
                raise Refusal(tr("Place at least {armies}.", armies=seen.words.army(1)))
    elif isinstance(step, Advance | Transfer | TradeBest | EndTurn):
        raise Refusal(tr("During the set-up, a plan can only `claim` and `place`."))
    else:
        # A game's own choice, such as a capital, of which only the territories are known.
        for name in (field for field in astuple(step) if field in seen.board.names):
            if seen.owners[name] not in (step.player, None):
                raise Refusal(
                    tr("{name} is not yours, and cannot be claimed.", name=local_name(name))
                )


def _may_come_to_hold(seen: Game, player: str, placement: Placement) -> bool:
    return seen.owners[placement.territory] in (NEUTRAL if placement.neutral else player, None)


def next_in_set_up(seen: Game, player: str, steps: Steps) -> tuple[Action | None, Steps]:
    """The next move, and the lists after it. What has been taken is skipped."""
    assert seen.decision
    offer = seen.decision.offers(seen, player)[0]
    if isinstance(offer, ClaimOffer):
        lists = [step for step in steps if isinstance(step, ClaimList)]
        wanted = [name for each in lists for name in each.territories if name in offer.territories]
        if wanted and not offer.neutral:
            return Claim(player, wanted[0]), steps
        if not (offer.neutral or any(each.then_any for each in lists)):
            raise Refusal(tr("Everything on your list has been claimed."))
    elif isinstance(offer, PlaceOffer):
        if listed := _next_placement(player, offer, steps):
            return listed
        if not (offer.neutral or any(isinstance(step, PlaceSafely) for step in steps)):
            raise Refusal(
                tr(
                    "Your list has no place for the rest of your {armies}.",
                    armies=seen.words.army.plural,
                )
            )
    else:
        # Whatever else a set-up asks comes after the armies, so the lists are done.
        chosen = [step for step in steps if not isinstance(step, PlanStep | Place)]
        answer = next((step for step in chosen if is_legal(seen, step)), None)
        if chosen and not answer:
            raise Refusal(tr("What your list chooses is no longer possible."))
        return answer, tuple(chosen[chosen.index(answer) + 1 :]) if answer else ()
    return seen.decision.fallback(seen, player), steps


def _next_placement(player: str, offer: PlaceOffer, steps: Steps) -> tuple[Action, Steps] | None:
    for index, step in enumerate(steps):
        listed = step.placements if isinstance(step, Place) else ()
        fitting = [
            p for p in listed if p.neutral == offer.neutral and p.territory in offer.territories
        ]
        if not fitting:
            continue
        first = min(fitting, key=lambda placement: placement.armies is None)
        (made,) = shrunk([first], offer.armies)
        rest = list(listed)
        if first.armies and made.armies:
            left = first.armies - made.armies
            at = rest.index(first)
            rest[at : at + 1] = [replace(first, armies=left)] if left else []
        kept = (Place(player, tuple(rest)),) if rest else ()
        return Place(player, (made,)), (*steps[:index], *kept, *steps[index + 1 :])
    return None
