"""A table's options, in words."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.engine import Option, Preset, Words
from bot.games.registry import presets
from bot.tables import Table
from bot.tables.clocks.durations import format_duration, seconds_in_english
from bot.tables.options import A_TURN, CLOCK, STYLES, SWITCHES, end_date_of
from bot.ui.formatting import format_day, timestamp
from languages import COLON, lazy, listed, local_name, tr

# An option or a value that is not here is plain enough as it is typed.
_TITLES = {
    "setup": lazy("Set-up"),
    "placement": lazy("First armies"),
    "neutral": lazy("Neutral side"),
    "sets": lazy("Card sets"),
    "wilds": lazy("Wild cards"),
    "fortify": lazy("Fortifying"),
    "trench": lazy("Trench warfare"),
    "rounds": lazy("Round limit"),
    "ends": lazy("End date"),
    "game": lazy("Game"),
    "map": lazy("Map"),
    "turns": lazy("Turns"),
    "goal": lazy("Goal"),
    "teams": lazy("Teams"),
    "fog": lazy("Fog"),
    "truces": lazy("Truces"),
    "start": lazy("Start", context="option"),
    "luck": lazy("Luck"),
    "clock": lazy("Clock"),
    "players": lazy("Players"),
    "rated": lazy("Rated"),
    "private": lazy("Private"),
    "aids": lazy("Aids"),
}
END_DATES = {
    "in 3 hours": lazy("in 3 hours"),
    "in 3 days": lazy("in 3 days"),
    "in 1 week": lazy("in 1 week"),
    "in 2 weeks": lazy("in 2 weeks"),
    "in 4 weeks": lazy("in 4 weeks"),
}
_VALUES = {
    "turns": {"in-turn": lazy("one after another"), "together": lazy("all at once")},
    "setup": {
        "auto": lazy("done for you"),
        "deal": lazy("dealt"),
        "claim": lazy("claimed in turn"),
    },
    "placement": {"together": lazy("placed all at once"), "in-turn": lazy("placed one by one")},
    "sets": {
        "escalating": lazy("rising"),
        "capped": lazy("rising, with a cap"),
        "fixed": lazy("fixed"),
        "off": lazy("no cards"),
    },
    "fortify": {
        "connected": lazy("along a chain"),
        "adjacent": lazy("next door"),
        "anywhere": lazy("anywhere"),
        "earned": lazy("after a conquest"),
        "earned-anywhere": lazy("anywhere, after a conquest"),
        "unlimited": lazy("unlimited"),
    },
    "goal": {
        "world": lazy("last one left"),
        "missions": lazy("secret missions"),
        "capitals": lazy("capitals"),
        "assassin": lazy("assassin"),
    },
    "luck": {"dice": lazy("true dice"), "low": lazy("low")},
    "truces": {"binding": lazy("binding")},
    "start": {"even": lazy("even"), "plain": lazy("plain")},
    "players": {"off": lazy("until the host starts")},
    **{name: {"off": lazy("none")} for name in ("rounds", "clock")},
    "ends": {"off": lazy("none"), **END_DATES},
    **{name: {"on": lazy("yes"), "off": lazy("no")} for name in ("rated", "private")},
}
_SWITCHED = {"on": lazy("on"), "off": lazy("off")}


def title_of(name: str) -> str:
    return str(_TITLES.get(name, name.capitalize()))


def title_in_a_sentence(name: str) -> str:
    """In lower case, unless the language writes its nouns with a capital."""
    return title_of(name) if Words().army.plural.istitle() else title_of(name).lower()


def value_in_words(name: str, value: str) -> str:
    if words := _VALUES.get(name, {}).get(value, _SWITCHED.get(value)):
        return str(words)
    if name == "game":
        return str(presets()[value].title)
    if name == CLOCK.name:
        return format_duration(seconds_in_english(value) or 0)
    if name == "ends" and value[:1].isdigit():
        moment = datetime.fromisoformat(value).astimezone(UTC)
        return f"{format_day(moment.timestamp())}, {moment:%H:%M} UTC"
    return value


def format_setting(name: str, value: str) -> str:
    """An option and its value: short, and without markup, as a menu needs it."""
    return f"{title_of(name)}{COLON} {value_in_words(name, value)}"


def _format_option(option: Option, value: str) -> str:
    meaning = option.values.get(value) or option.meaning(value_in_words(option.name, value))
    return f"**{title_of(option.name)}{COLON}** {meaning or value}"


def format_options(preset: Preset, options: Mapping[str, str], *, all_of_them: bool) -> list[str]:
    """A line for each option. Without `all_of_them`, the clock and whatever is unusual."""
    lines = [
        _format_option(option, options[option.name])
        for option in (*preset.options, CLOCK, *SWITCHES)
        if all_of_them or option is CLOCK or options[option.name] != option.default
    ]
    if options["map"] != preset.map:
        lines.append(f"**{title_of('map')}{COLON}** {options['map']}")
    if end_date := end_date_of(options):
        lines.append(
            tr(
                "**End date:** The round under way on {time} is the last",
                time=timestamp(end_date, "f"),
            )
        )
    return lines


def format_style(table: Table) -> list[str]:
    if table.style not in STYLES:
        return []
    changed = [
        tr(
            "{option} to *{value}*",
            option=title_in_a_sentence(name),
            value=value_in_words(name, value),
        )
        for name, value in table.options.items()
        if name in table.changed_by_style
    ]
    style = local_name(table.style)
    return [
        tr("-# {style} changed {changed}.", style=style, changed=listed(changed))
        if changed
        else tr("-# {style} changed nothing.", style=style)
    ]


def rules_in_brief(table: Table) -> str:
    """Its pace, and whatever else is unusual, for a line of a list."""
    options, usual = table.options, table.preset.defaults | {"map": table.preset.map, "ends": "off"}
    usual |= {switch.name: switch.default for switch in SWITCHES}
    clock = options[CLOCK.name]
    pace = (
        tr("no clock") if clock == "off" else str(A_TURN(value=value_in_words(CLOCK.name, clock)))
    )
    unusual = [format_setting(n, options[n]) for n, value in usual.items() if options[n] != value]
    return " · ".join([pace, *unusual])
