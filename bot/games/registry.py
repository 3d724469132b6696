"""Every game that this bot can play: its own four, and those that other packages add."""

import logging
from collections.abc import Iterable
from functools import cache
from importlib.metadata import entry_points

from msgspec.structs import replace

from bot.engine import Action, Event, Game, Preset, events, preset_named, register
from bot.engine.core.presets import PRESETS
from bot.engine.core.tags import kinds_in
from bot.games import common_story as common
from bot.games import losses, marks, plan_story
from bot.games.checks import gaps_in, gaps_in_play
from bot.games.digest import Digest, condense
from bot.games.story import Story
from bot.games.unit import GameUnit
from bot.orders.verb import Namer, Order, Verb
from bot.orders.verbs import COMMON_VERBS, END
from bot.orders.verbs.choices import CHOICE

log = logging.getLogger(__name__)

ENTRY_POINTS = "riskbot.games"
_COMMON_TELLERS = common.tell | plan_story.tell
_COMMON_HEADLINES = (
    events.Traded,
    events.Eliminated,
    events.Resigned,
    events.Lapsed,
    events.TimedOut,
)
_UNITS: dict[str, GameUnit] = {}
_VERBS = {verb.name: verb for verb in (*COMMON_VERBS, END, CHOICE)}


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
    _UNITS[unit.preset.name] = unit
    _VERBS.update({verb.name: verb for verb in unit.verbs})


def _with_common_parts(unit: GameUnit) -> GameUnit:
    return replace(
        unit,
        verbs=(*COMMON_VERBS, *unit.verbs),
        tellers={**_COMMON_TELLERS, **unit.tellers},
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
        return _with_common_parts(GameUnit(preset=preset, rules_page=preset.summary))
    return _UNITS[name]


def unit_of(game: Game) -> GameUnit:
    return unit_named(game.ruleset.game)


def story_of(game: Game, happened: Iterable[Event]) -> Story:
    return Story(game, happened, unit_of(game).tellers)


def new_digest(game: Game, reader: str | None, *, detailed: bool) -> Digest:
    """Where a game has its own way to tell a common event, that is kept."""
    tellers = unit_of(game).tellers
    brief = {k: v for k, v in condense.items() if tellers.get(k) is _COMMON_TELLERS.get(k)}
    return Digest(game, {**tellers, **brief}, reader, detailed)


def verbs() -> dict[str, Verb]:
    """Of every game, because one bot has one set of slash commands."""
    load_installed_games()
    return _VERBS


def wordy_verbs() -> list[Verb]:
    """Those that become a slash command with a text."""
    return [verb for verb in verbs().values() if verb not in (END, CHOICE)]


def written(action: Action, game: Game, name: Namer = str) -> Order:
    """The order that would be typed for an action."""
    known = (*unit_of(game).verbs, END)
    verb = next((v for v in known if type(action) in (v.kind, *v.other_kinds)), CHOICE)
    return Order(verb.name, verb.write(action, game, name))


def written_briefly(action: Action, game: Game) -> Order:
    """With territories by number, to fit into a button."""
    return written(action, game, lambda territory: f"t{game.board.numbers[territory]}")
