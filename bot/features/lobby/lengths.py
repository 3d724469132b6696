"""Roughly how long a game will take, from the simulation in `benchmarks/days.py`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from math import ceil

import msgspec
from msgspec import Struct

from bot.tables import Table
from bot.tables.clocks.durations import DAY, HOUR, format_duration
from bot.tables.options import clock_of, end_date_of
from bot.ui.options import format_setting
from languages import tr

LENGTHS = files(__package__) / "lengths.json"
LOOKS_A_DAY = 3


class Length(Struct, frozen=True):
    game: str
    options: dict[str, str]
    players: int
    rounds: int
    # In one round, on average.
    goes: float
    days: float


@cache
def _lengths() -> list[Length]:
    return msgspec.json.decode(LENGTHS.read_bytes(), type=list[Length])


def _nearest(game: str, options: Mapping[str, str], players: int) -> Length | None:
    fitting = [row for row in _lengths() if row.game == game]
    fitting = [row for row in fitting if row.options.items() <= options.items()]
    return min(fitting, key=lambda r: (-len(r.options), abs(r.players - players)), default=None)


def _expected_players(table: Table) -> int:
    if table.options["players"] != "off":
        return table.capacity
    players, teams = max(len(table.seats), table.preset.players[0]), table.options.get("teams", "")
    return max(ceil(players / int(teams)), 2) * int(teams) if teams.isdigit() else players


def _days(table: Table, options: Mapping[str, str], now: float) -> float | None:
    """How many days the game takes. Computer players lengthen it, but keep nobody waiting."""
    players = _expected_players(table)
    people = players - sum(bool(seat.computer) for seat in table.seats)
    game, pace = (_nearest(table.game_name, options, count) for count in (players, people))
    if not game or not pace or people < 2:
        return None
    # Where goes follow each other, each person more adds one.
    scale = people / pace.players if pace.goes > 1 else 1
    a_round = min(pace.days, pace.goes * (clock_of(options) or 7 * DAY) / DAY) * scale
    limit = options.get("rounds", "")
    days = a_round * min(game.rounds, int(limit) if limit.isdigit() else game.rounds)
    end_date = end_date_of(options)
    return min(days, (end_date - now) / DAY + a_round) if end_date else days


def _format_days(days: float) -> str:
    return format_duration(round(days) * DAY if days >= 1 else max(round(days * 24), 1) * HOUR)


def format_length(table: Table) -> list[str]:
    if (days := _days(table, table.options, table.changed_at)) is None:
        return []
    players = _expected_players(table)
    lines = [
        tr(
            "⏳ With {players} players who look in {looks_a_day} times a day, this takes about "
            "{duration}.",
            players=players,
            looks_a_day=LOOKS_A_DAY,
            duration=_format_days(days),
        )
    ]
    for option in table.preset.options if len(table.seats) > 1 else ():
        value, why = option.suggestions.get(players, (table.options[option.name], ""))
        other = _days(table, table.options | {option.name: value}, table.changed_at)
        if value != table.options[option.name] and other:
            setting = format_setting(option.name, value)
            lines.append(
                tr(
                    "💡 Try **{setting}**. {why} About {duration}.",
                    setting=setting,
                    why=why,
                    duration=_format_days(other),
                )
            )
    return lines
