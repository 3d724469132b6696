"""Reading a game's options from text, among them those that the engine knows nothing of."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime

from bot.engine import Option, Preset, Refusal
from bot.games.registry import presets
from bot.orders.parsing.tokens import check_length, named, quoted, squeezed
from bot.tables.clocks.durations import (
    DAY,
    HOUR,
    MINUTE,
    read_duration,
    seconds_in,
    seconds_in_english,
)
from bot.tables.dates.date_grammar import DISCORD_TIMESTAMP, ends_option
from languages import (
    ENGLISH,
    Duration,
    Phrase,
    lazy,
    listed,
    local_name,
    speaking,
    tr,
    translatable,
)

TABLE_OPTIONS = ("clock", "map", "ends", "players", "rated", "private", "aids")
# The `t:` of a Discord timestamp names no option.
_SETTING = re.compile(r"(?!(?<=<)[tT]:)([^\W\d_]+)\s*[=:]\s*")

_USUAL_STYLE = translatable("Classic")
# Whole sets of options that the lobby offers at one tap, each with a line on what it is for.
STYLES = {
    translatable("Quick"): (
        lazy("Over in days: 70% of the board or 15 rounds, 12 hours a turn"),
        {"goal": "70%", "rounds": "15", "clock": "12h"},
    ),
    translatable("Daily"): (
        lazy("A round a day, all planning at once: 70% of the board, or two weeks"),
        {"turns": "together", "clock": "24h", "goal": "70%", "rounds": "14"},
    ),
    _USUAL_STYLE: (lazy("The usual rules, with the set-up done for you"), {}),
    translatable("Tabletop"): (
        lazy("As on the box: claim in turn, place one by one, fortify next door"),
        {"setup": "claim", "placement": "in-turn", "fortify": "adjacent", "start": "plain"},
    ),
    translatable("Tournament"): (
        lazy("Skill decides: low luck, and no goals or plans from the bot"),
        {"luck": "low", "aids": "off"},
    ),
}


# After other options. Not the usual style, whose name is also a map's.
_LATE_STYLE = re.compile(
    rf"(?<=[\s,;])({'|'.join(s for s in STYLES if s != _USUAL_STYLE)})\b(?!-)", re.IGNORECASE
)
_MAP_NAME_SO_FAR = re.compile(r"map\s*[=:][^,;=:]*$", re.IGNORECASE)


A_TURN = lazy("{value} a turn")
_A_LIVE_TURN = lazy("{value} a turn, for a live evening")


def _read_clock(typed: str) -> str:
    minutes = round(read_duration(typed, 5 * MINUTE, 7 * DAY) / MINUTE)
    if minutes * MINUTE % DAY == 0 and minutes * MINUTE > DAY:
        return f"{minutes * MINUTE // DAY}d"
    return f"{minutes}m" if minutes * MINUTE % HOUR else f"{minutes * MINUTE // HOUR}h"


def _a_turn(clock: str, wording: Phrase = A_TURN) -> Phrase:
    return wording(value=Duration(seconds_in_english(clock) or 0))


CLOCK = Option(
    "clock",
    "24h",
    {
        **{c: _a_turn(c, _A_LIVE_TURN) for c in ("5m", "15m")},
        **{c: _a_turn(c) for c in ("4h", "12h", "24h", "2d", "3d", "7d")},
        "off": lazy("No time limit"),
    },
    _read_clock,
    A_TURN,
)


RATED = Option(
    "rated",
    "on",
    {
        "on": lazy("The result counts for this server's ratings"),
        "off": lazy("The result changes no rating"),
    },
)


PRIVATE = Option(
    "private",
    "off",
    {
        "off": lazy("Anybody who can see it may join"),
        "on": lazy("Only those who are invited can take a seat"),
    },
)
AIDS = Option(
    "aids",
    "on",
    {
        "on": lazy("The bot spots goals, and writes plans for them"),
        "off": lazy("The bot shows odds, but finds no goals or plans for anybody"),
    },
)
# The table's own options that are either on or off.
SWITCHES = RATED, PRIVATE, AIDS


def players_option(counts: Iterable[int]) -> Option:
    starts = {
        str(count): tr("The game starts when {players} have joined", players=count)
        for count in counts
    }
    return Option("players", "off", {"off": tr("The host starts the game"), **starts})


def clock_of(options: Mapping[str, str]) -> int | None:
    return seconds_in_english(options["clock"])


def end_date_of(options: Mapping[str, str]) -> float | None:
    return None if options["ends"] == "off" else datetime.fromisoformat(options["ends"]).timestamp()


def engine_options(options: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in options.items() if name not in TABLE_OPTIONS}


def read_game(typed: str) -> Preset:
    key = squeezed(typed[:100])
    for preset in presets().values():
        with speaking(ENGLISH):
            english = str(preset.title)
        if len(key) > 2 and any(squeezed(t).startswith(key) for t in (english, str(preset.title))):
            return preset
    return presets()[named(typed, presets(), lazy("There is no game called {name}."))]


def suiting(preset: Preset, options: Mapping[str, str]) -> dict[str, str]:
    """Those of the options that this game can have."""
    kept: dict[str, str] = {}
    for name, value in options.items():
        try:
            preset.resolve(engine_options(kept | {name: value}))
        except Refusal:
            continue
        too_many = name == "players" and value.isdecimal() and int(value) not in preset.players
        if (name != "map" or preset.any_map) and not too_many:
            kept[name] = value
    return kept


def added_to(preset: Preset, usual: Mapping[str, str], chosen: Mapping[str, str]) -> dict[str, str]:
    """Both sets of options. Where they clash, the usual ones give way."""
    return suiting(preset, {**chosen, **usual, **chosen}) | dict(chosen)


def style_options(style: str, preset: Preset | None) -> dict[str, str]:
    """The options that a style sets. The usual one takes back those of the others."""
    if preset is None:
        return STYLES[style][1]
    if style != _USUAL_STYLE:
        return suiting(preset, STYLES[style][1])
    styled = {name for _, options in STYLES.values() for name in options}
    defaults = preset.defaults | {switch.name: switch.default for switch in SWITCHES}
    return {name: value for name, value in defaults.items() if name in styled}


def _pieces(text: str) -> tuple[list[str], list[str]]:
    """What stands before the first `name=`, a style first, and then names and values in turn."""
    check_length(text)
    # So that a style at the very start is found too, and parted from a word that follows it.
    text = f" {text}"
    if (late := _LATE_STYLE.search(text)) and not _MAP_NAME_SO_FAR.search(text, 0, late.start(1)):
        text = f"{late[1]}, {text[: late.start(1)]}{text[late.end(1) :]}"
    bare, *pairs = (piece.strip(" ,;.\t\r\n\"'“”‘’") for piece in _SETTING.split(text))
    return [piece for piece in re.split(r"\s*[,;]\s*", bare.casefold()) if piece], pairs


def style_in(text: str) -> str:
    """The style that the text names, or nothing."""
    loose, _ = _pieces(text)
    styles = {squeezed(name): style for style in STYLES for name in (local_name(style), style)}
    return styles.get(squeezed(loose[0]), "") if loose else ""


def read_options(text: str, preset: Preset | None = None) -> dict[str, str]:
    """Read `setup=deal, clock = 1 day`, perhaps after a style. The values are left as typed."""
    (loose, pairs), style = _pieces(text), style_in(text)
    chosen: dict[str, str] = {}
    for name, value in (
        *map(_loose_setting, loose[1:] if style else loose),
        *zip(map(str.casefold, pairs[::2]), pairs[1::2], strict=True),
    ):
        if name in chosen:
            raise Refusal(tr("{typed} is given twice. Give it once.", typed=quoted(name)))
        chosen[name] = value
    return (style_options(style, preset) if style else {}) | chosen


def _loose_setting(typed: str) -> tuple[str, str]:
    """Read an option without its `=`: `fog`, `fog on`, `2 teams`, `missions` or `24h`."""
    options = [CLOCK, *SWITCHES, *(o for preset in presets().values() for o in preset.options)]
    options.append(players_option(()))
    words = typed.replace("unrated", "rated off").split()
    if seconds_in(typed):
        return CLOCK.name, typed
    if DISCORD_TIMESTAMP.fullmatch(typed):
        return "ends", typed
    for option in options:
        if option.name in words:
            return option.name, " ".join(word for word in words if word != option.name) or "on"
    names = {option.name for option in options if typed in option.values and not typed.isdigit()}
    if len(names) > 1:
        choices = listed((f"`{name}={typed}`" for name in sorted(names)), "or")
        raise Refusal(
            tr(
                "{typed} can mean several things. Say {choices}.",
                typed=quoted(typed),
                choices=choices,
            )
        )
    if not names:
        raise Refusal(
            tr(
                "I cannot read {typed}. Write options as in `sets=fixed clock=12h`.",
                typed=quoted(typed),
            )
        )
    return names.pop(), typed


def resolve_options(
    preset: Preset, chosen: Mapping[str, str], maps: Iterable[str], ends: Option
) -> dict[str, str]:
    """Every option's tidy value. `maps` names those that the game might be played on."""
    known = {*TABLE_OPTIONS, *(option.name for p in presets().values() for option in p.options)}
    for name in sorted(chosen.keys() - known):
        names = [*(option.name for option in preset.options), *TABLE_OPTIONS]
        choices = listed((f"`{own}`" for own in names), "or")
        raise Refusal(
            tr(
                "There is no option called {typed}. Choose {choices}.",
                typed=quoted(name),
                choices=choices,
            )
        )
    board = named(chosen.get("map", preset.map), maps, lazy("There is no map called {name}."))
    if board != preset.map and not preset.any_map:
        raise Refusal(tr("{title} is only played on its own map.", title=preset.title))
    return preset.resolve(engine_options(chosen)) | {
        "clock": CLOCK.read(chosen.get("clock", CLOCK.default)),
        "map": board,
        "ends": ends.read(chosen.get("ends", ends.default)),
        "players": players_option(preset.players).read(chosen.get("players", "off")),
        **{each.name: each.read(chosen.get(each.name, each.default)) for each in SWITCHES},
    }


def tidy_default_options(text: str, maps: Iterable[str], now: float) -> str:
    """A server's default rules. Each game takes those of them that it can have."""
    chosen = read_options(text)
    if "ends" in chosen:
        raise Refusal(tr("An end date belongs to one game, so it cannot be a default."))
    resolved = resolve_options(presets()["classic"], chosen, maps, ends_option(now, None))
    return " ".join(f"{name}={resolved[name]}" for name in chosen)
