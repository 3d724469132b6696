"""The games that the bot knows. Each is checked for gaps when it is registered."""

import logging
from collections.abc import Iterable, Iterator
from functools import cache
from importlib.metadata import entry_points

from msgspec.structs import replace

from bot.engine import (
    NEUTRAL,
    Action,
    Choice,
    Event,
    Game,
    Preset,
    SeededDice,
    apply,
    events,
    new_game,
    pending,
    preset_named,
    register,
    view,
)
from bot.engine.core.base import Stored
from bot.engine.core.presets import PRESETS
from bot.engine.core.tags import kinds_in
from bot.engine.modes.truces.truce import NoticeGiven, TruceEnded, TruceMade
from bot.games import losses, marks, truce_story
from bot.games.common_story import tell
from bot.games.digest import Digest, condense
from bot.games.story import Story, handler_for
from bot.games.unit import GameUnit
from bot.orders.verb import Namer, Order, Verb
from bot.orders.verbs import CHOICE, COMMON_VERBS, END
from languages import ENGLISH, add_catalogues, local_name, speaking
from maps.catalogue import built_in

log = logging.getLogger(__name__)

ENTRY_POINTS = "riskbot.games"
_COMMON_HEADLINES = (
    events.Traded,
    events.Eliminated,
    events.Resigned,
    events.Lapsed,
    events.TimedOut,
    *(TruceMade, NoticeGiven, TruceEnded),
)
_UNITS: dict[str, GameUnit] = {}
_VERBS = {verb.name: verb for verb in (*COMMON_VERBS, END, CHOICE)}
_LONGEST_RULES_PAGE = 1900
_TRIAL_MOVES = 60


def register_game(unit: GameUnit) -> None:
    """Raises a ValueError that names whatever the unit lacks, and then registers nothing."""
    preset = unit.preset
    if preset.name in PRESETS:
        raise ValueError(f"{preset.name}: a preset needs a `name` of its own.")
    register(preset)
    try:
        add_checked(unit, gaps_in_play(unit))
    except Exception:
        del PRESETS[preset.name]
        raise


def add_checked(unit: GameUnit, found_in_play: Iterable[str] = ()) -> None:
    unit = _with_common_parts(unit)
    gaps = [*gaps_in(unit, kinds_in(unit.preset.package)), *dict.fromkeys(found_in_play)]
    gaps += [f"the verb {v.name!r} is taken" for v in unit.verbs if _VERBS.get(v.name, v) is not v]
    if gaps:
        raise ValueError(f"{unit.preset.name}: {'; '.join(gaps)}.")
    if unit.catalogues:
        add_catalogues(unit.catalogues)
    _UNITS[unit.preset.name] = unit
    _VERBS.update({verb.name: verb for verb in unit.verbs})


def _with_common_parts(unit: GameUnit) -> GameUnit:
    return replace(
        unit,
        verbs=(*COMMON_VERBS, *unit.verbs),
        tellers={**tell, **truce_story.tell, **unit.tellers},
        headlines=(*_COMMON_HEADLINES, *unit.headlines),
        losses={**losses.count, **unit.losses},
        depictions={**marks.depict, **unit.depictions},
    )


@cache
def load_installed_games() -> list[str]:
    """Returns what is wrong with any that had to be left out."""
    faults = []
    for entry in entry_points(group=ENTRY_POINTS):
        try:
            register_game(entry.load())
        except Exception as error:
            faults.append(f"The game in {entry.value} is left out: {error}")
            log.error(faults[-1])
    return faults


def presets() -> dict[str, Preset]:
    load_installed_games()
    return PRESETS


def unit_named(name: str) -> GameUnit:
    if name not in presets() or name not in _UNITS:
        # A game that was registered with the engine alone gets only what all games share.
        preset = preset_named(name)
        return _with_common_parts(GameUnit(preset=preset, rules_page=str(preset.summary)))
    return _UNITS[name]


def unit_of(game: Game) -> GameUnit:
    return unit_named(game.ruleset.game)


def story_of(game: Game, happened: Iterable[Event]) -> Story:
    return Story(game, happened, unit_of(game).tellers)


def new_digest(game: Game, reader: str | None, *, detailed: bool) -> Digest:
    """Where a game has its own way to tell a common event, that is kept."""
    tellers = unit_of(game).tellers
    brief = {k: v for k, v in condense.items() if tellers.get(k) is tell.get(k)}
    return Digest(game, {**tellers, **brief}, reader, detailed)


def verbs() -> dict[str, Verb]:
    """Of every game, because one bot has one set of slash commands."""
    load_installed_games()
    return _VERBS


def wordy_verbs() -> list[Verb]:
    """Those that become a slash command with a text."""
    return [verb for verb in verbs().values() if verb not in (END, CHOICE)]


def written(action: Action, game: Game, name: Namer = local_name) -> Order:
    """The order that would be typed for an action."""
    known = (*unit_of(game).verbs, END)
    verb = next((v for v in known if type(action) in (v.kind, *v.other_kinds)), CHOICE)
    return Order(verb.name, verb.write(action, game, name))


def written_briefly(action: Action, game: Game) -> Order:
    """With territories by number, to fit into a button, and in English, which any reader has."""
    with speaking(ENGLISH):
        return written(action, game, lambda territory: f"t{game.board.numbers[territory]}")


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
