"""Ratings and records, in words."""

from collections.abc import Sequence

from bot.engine import Noun
from bot.tables.clocks.durations import format_duration
from bot.ui.formatting import MESSAGE_LIMIT, as_text, fitted, format_name
from db.results import Record

_GAME, _WIN = Noun("game", "games"), Noun("win", "wins")
_WHAT_COUNTS = (
    "A finished game counts if at least two people had two turns each, and a territory was taken."
)
_UNNAMED = "Earlier player"
LEADERBOARD_PAGE = 20


def format_leaderboard(
    records: Sequence[Record], start: int, title: str | None, days: int | None
) -> str:
    """A page of the leaderboard, perhaps narrowed to one game's `title` or the last `days`."""
    scope = (f" in {title}" if title else "") + (f" over the last {days} days" if days else "")
    if not records:
        return f"Nobody has a rating on this server{scope or ' yet'}. {_WHAT_COUNTS}"
    sign = "+" if days else ""
    lines = [
        f"{place}. {as_text(r.name or _UNNAMED)} **{r.rating:{sign}}**, "
        f"{_WIN(r.wins)} in {_GAME(r.games)}"
        for place, r in enumerate(records[start : start + LEADERBOARD_PAGE], start=start + 1)
    ]
    if days:
        lines.append("-# The numbers are the rating points gained in that time.")
    advice = "their names are too long to show"
    return "\n".join(fitted([f"**Leaderboard**{scope}", *lines], MESSAGE_LIMIT, advice))


def format_record(records: Sequence[Record], user: int, name: str, usual_turn: float | None) -> str:
    for place, record in enumerate(records, start=1):
        if record.user == user:
            usual = "not known" if usual_turn is None else format_duration(usual_turn)
            return (
                f"{format_name(name)} is rated **{record.rating}**, "
                f"number {place} of {len(records)}.\n"
                f"{_WIN(record.wins)} in {_GAME(record.games)}.\n"
                f"Usual time per turn: {usual}. Missed turns: {record.missed}.\n"
                f"Dice luck: {record.luck:+.1f} armies against the odds."
            )
    return f"{format_name(name)} has no rating on this server yet. {_WHAT_COUNTS}"


def format_head_to_head(rival: str, ahead: int, behind: int, level: int) -> str:
    if not ahead + behind + level:
        return f"No rated game against {format_name(rival)} has finished yet."
    tied = f", and level in {level}" if level else ""
    return f"Against {format_name(rival)}: ahead in {_GAME(ahead)}, behind in {behind}{tied}."
