"""A table's options, in words."""

from collections.abc import Mapping
from datetime import UTC, datetime

from bot.engine import Option, Preset, listed
from bot.tables import Table
from bot.tables.clocks.durations import format_duration, seconds_in
from bot.tables.options import CLOCK, STYLES, SWITCHES, end_date_of
from bot.ui.formatting import timestamp

# An option or a value that is not here is plain enough as it is typed.
_TITLES = {
    "setup": "Set-up",
    "placement": "First armies",
    "neutral": "Neutral side",
    "sets": "Card sets",
    "wilds": "Wild cards",
    "fortify": "Fortifying",
    "trench": "Trench warfare",
    "rounds": "Round limit",
    "ends": "End date",
}
_VALUES = {
    "turns": {"in-turn": "one after another", "together": "all at once"},
    "setup": {"auto": "done for you", "deal": "dealt", "claim": "claimed in turn"},
    "placement": {"together": "placed all at once", "in-turn": "placed one by one"},
    "sets": {"escalating": "rising", "capped": "rising, with a cap", "off": "no cards"},
    "fortify": {
        "connected": "along a chain",
        "adjacent": "next door",
        "earned": "after a conquest",
        "earned-anywhere": "anywhere, after a conquest",
    },
    "goal": {"world": "last one left", "missions": "secret missions"},
    "luck": {"dice": "true dice"},
    "rounds": {"off": "none"},
    "ends": {"off": "none"},
    "clock": {"off": "none"},
    "players": {"off": "until the host starts"},
    "rated": {"on": "yes", "off": "no"},
    "private": {"on": "yes", "off": "no"},
}


def title_of(name: str) -> str:
    return _TITLES.get(name, name.capitalize())


def value_in_words(name: str, value: str) -> str:
    if words := _VALUES.get(name, {}).get(value):
        return words
    if name == CLOCK.name:
        return format_duration(seconds_in(value) or 0)
    if name == "ends" and value[:1].isdigit():
        moment = datetime.fromisoformat(value).astimezone(UTC)
        return f"{moment.day} {moment:%B %Y, %H:%M} UTC"
    return value


def format_setting(name: str, value: str) -> str:
    """An option and its value: short, and without markup, as a menu needs it."""
    return f"{title_of(name)}: {value_in_words(name, value)}"


def _format_option(option: Option, value: str) -> str:
    meaning = option.values.get(value) or option.meaning(value_in_words(option.name, value))
    return f"**{title_of(option.name)}:** {meaning or value}"


def format_options(preset: Preset, options: Mapping[str, str], *, all_of_them: bool) -> list[str]:
    """A line for each option. Without `all_of_them`, the clock and whatever is unusual."""
    lines = [
        _format_option(option, options[option.name])
        for option in (*preset.options, CLOCK, *SWITCHES)
        if all_of_them or option is CLOCK or options[option.name] != option.default
    ]
    if options["map"] != preset.map:
        lines.append(f"**Map:** {options['map']}")
    if end_date := end_date_of(options):
        lines.append(f"**End date:** The round under way on {timestamp(end_date, 'f')} is the last")
    return lines


def format_style(table: Table) -> list[str]:
    if table.style not in STYLES:
        return []
    changed = [
        f"{title_of(name).lower()} to *{value_in_words(name, value)}*"
        for name, value in table.options.items()
        if name in table.changed_by_style
    ]
    return [f"-# {table.style} changed {listed(changed) or 'nothing'}."]


def rules_in_brief(table: Table) -> str:
    """Its pace, and whatever else is unusual, for a line of a list."""
    options, usual = table.options, table.preset.defaults | {"map": table.preset.map, "ends": "off"}
    usual |= {switch.name: switch.default for switch in SWITCHES}
    clock = options[CLOCK.name]
    pace = "no clock" if clock == "off" else f"{value_in_words(CLOCK.name, clock)} a turn"
    unusual = [format_setting(n, options[n]) for n, value in usual.items() if options[n] != value]
    return " · ".join([pace, *unusual])
