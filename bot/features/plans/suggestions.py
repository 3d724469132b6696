"""What the expert computer player would do with a person's turn, as a plan, and why."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from bot import ai
from bot.engine import UNKNOWN, Action, Game, Place, Refusal, Trade, mention
from bot.engine.core.words import CARD
from bot.engine.plans.preview import preview, start_of_turn
from bot.engine.plans.rehearsal import rehearse
from bot.engine.plans.steps import Advance, Steps, TradeBest
from bot.engine.plans.writing import with_step
from bot.engine.turn.placing import Placing
from bot.features.turn.extensions import mode_of
from languages import Wording, lazy, listed, local_names, tr

_MOST_REASONS = 2
_WORTH_SAVING = 2


class SuggestedPlan(Struct, frozen=True):
    steps: Steps
    why: Wording


def suggest(seen: Game, player: str) -> SuggestedPlan:
    def choose(game: Game) -> Action:
        action = ai.choose(game, player, "expert")
        # With its bonus placed, so that the plan does not stop to ask.
        return TradeBest(player).bent(game) if isinstance(action, Trade) else action

    wanted, after = rehearse(seen, player, choose)
    steps: Steps = ()
    for step in mode_of(seen).kept(wanted):
        try:
            steps = with_step(seen, player, steps, _as_written(step))
        except Refusal:
            after = preview(seen, player, steps).game
            break
    steps = _taking_the_rest(seen, player, steps)
    reasons = list(_reasons(start_of_turn(seen, player).game, after, player))[:_MOST_REASONS]
    if not reasons:
        return SuggestedPlan(
            steps,
            lazy(
                "The expert's plan saves your {armies}, since no attack is worth its cost.",
                armies=seen.words.army.plural,
            ),
        )
    return SuggestedPlan(steps, lazy("The expert's plan {reasons}.", reasons=listed(reasons)))


def _as_written(step: Action) -> Action:
    """The step without its threshold, which is left to the usual rule for long shots."""
    return replace(step, threshold=None) if isinstance(step, Advance) else step


def _taking_the_rest(seen: Game, player: str, steps: Steps) -> Steps:
    """Where the last armies are placed, the largest share takes whatever there is by then."""
    foreseen = preview(seen, player, steps)
    positions = [*(forecast.before for forecast in foreseen.forecasts), foreseen.game]
    return tuple(
        step.taking_the_rest()
        if isinstance(step, Place) and not isinstance(after.decision, Placing)
        else step
        for step, after in zip(steps, positions[1:], strict=True)
    )


def _reasons(before: Game, after: Game, player: str) -> Iterator[str]:
    """What the plan achieves, the weightiest first."""
    words, regions = before.words, before.board.regions
    taken = [name for name in after.territories_of(player) if before.owners[name] != player]
    # Under fog, a rival may have more than can be seen.
    for rival in before.living if UNKNOWN not in before.owners.values() else ():
        if not after.territories_of(rival):
            cards = len(before.hands[rival])
            yield (
                tr("puts {rival} out for {cards}", rival=mention(rival), cards=CARD(cards))
                if cards
                else tr("puts {rival} out", rival=mention(rival))
            )
    if _threatened(before, player) - _threatened(after, player) > _WORTH_SAVING:
        yield tr("gets your {armies} out of harm's way", armies=words.army.plural)
    if goals := [name for name in before.rules.goals(before, player) if name in taken]:
        yield tr("takes {goals} for your goal", goals=local_names(goals[:2]))
    if gained := [n for n in after.regions_of(player) if n not in before.regions_of(player)]:
        bonus = sum(regions[name].bonus for name in gained)
        yield tr("completes {gained} (+{bonus} a turn)", gained=local_names(gained), bonus=bonus)
    for rival in before.living:
        lost = [name for name in before.regions_of(rival) if name not in after.regions_of(rival)]
        if lost and rival != player and after.territories_of(rival):
            yield tr(
                "breaks {rival}'s hold on {lost}", rival=mention(rival), lost=local_names(lost)
            )
    if taken:
        earns = after.go.conquered and not before.go.conquered and (before.deck or before.discards)
        territories = words.territory(len(taken))
        yield (
            tr("takes {territories}, which earns a card", territories=territories)
            if earns
            else tr("takes {territories}", territories=territories)
        )
    guarded = [
        name
        for name in before.regions_of(player)
        if any(after.armies[each] > before.armies[each] for each in regions[name].territories)
    ]
    if guarded:
        yield tr("guards {guarded}", guarded=local_names(guarded))


def _threatened(game: Game, player: str) -> int:
    targets = {move.target for march in game.rules.forecast(game) for move in march.moves}
    return sum(game.armies[name] for name in targets if game.owners[name] == player)
