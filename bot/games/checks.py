"""Whether a unit is whole, so that a gap shows when it is registered and not in play."""

from collections.abc import Iterable, Iterator

from bot.engine import NEUTRAL, Action, Choice, Event, SeededDice, apply, new_game, pending, view
from bot.engine.core.base import Stored
from bot.engine.core.tags import kinds_in
from bot.games.story import handler_for
from bot.games.unit import GameUnit
from maps.catalogue import built_in

_LONGEST_RULES_PAGE = 1900
_TRIAL_MOVES = 60


def gaps_in(unit: GameUnit, kinds: Iterable[type[Stored]]) -> Iterator[str]:
    for kind in kinds:
        if issubclass(kind, Event) and not (kind in unit.silent or handler_for(unit.tellers, kind)):
            yield f"the event {kind.__name__} needs a teller, or a place in `silent`"
    if not 0 < len(unit.rules_page) <= _LONGEST_RULES_PAGE:
        yield f"the rules page has to be 1 to {_LONGEST_RULES_PAGE} characters"


def gaps_in_play(unit: GameUnit) -> Iterator[str]:
    """Choices, markers and sides show only in play, so this plays, trying each kind of choice."""
    preset, tried = unit.preset, set[type[Action]]()
    players = [f"player {seat}" for seat in range(preset.players[0])]
    game, _ = new_game(preset.name, players, built_in(preset.map).board, {}, SeededDice("trial", 0))
    for move in range(1, _TRIAL_MOVES):
        for kind in {marker.kind for marker in game.rules.markers(game)} - unit.icons.keys():
            yield f"the marker {kind!r} needs an icon"
        for side in set(game.owners.values()) - {None, NEUTRAL, *players, *unit.sides}:
            yield f"the owner {side!r} needs a place in `sides`"
        if not game.decision:
            break
        player = game.waiting_for[0]
        wanted = pending(view(game, player), player)
        choices = [o.action for o in wanted.offers if isinstance(o, Choice)] if wanted else []
        untried = [action for action in choices if type(action) not in tried]
        action = untried[0] if untried else game.decision.fallback(game, player)
        tried.add(type(action))
        game, _ = apply(game, action, SeededDice("trial", move))
    playable = {*tried, *unit.rare_choices, *(verb.kind for verb in unit.verbs)}
    for own in kinds_in(preset.package):
        if issubclass(own, Action) and own.is_move and own not in playable:
            yield f"the action {own.__name__} was never offered, and is not in `rare_choices`"
