"""Ratings and records, in words."""

from collections.abc import Sequence

from bot.engine import Noun
from bot.tables.clocks.durations import format_duration
from bot.tables.table import EARLIER_PLAYER
from bot.ui.formatting import (
    MESSAGE_LIMIT,
    NAMES_TOO_LONG,
    as_text,
    fitted,
    format_name,
    shown_name,
)
from db.results import Record
from languages import joined, lazy, tr

_GAME, _WIN = Noun("game", "games"), Noun("win", "wins")
_WHAT_COUNTS = lazy(
    "A finished game counts if at least two people had two turns each, and a territory was taken."
)

LEADERBOARD_PAGE = 20


def format_leaderboard(
    records: Sequence[Record], start: int, title: str | None, days: int | None
) -> str:
    """A page of the leaderboard, perhaps narrowed to one game's `title` or the last `days`."""
    scope = joined(
        [
            tr("in {game}", game=title) if title else "",
            tr("over the last {days} days", days=days) if days else "",
        ]
    )
    if not records:
        nobody = (
            tr("Nobody has a rating on this server {scope}.", scope=scope)
            if scope
            else tr("Nobody has a rating on this server yet.")
        )
        return joined([nobody, _WHAT_COUNTS])
    sign = "+" if days else ""
    lines = [
        f"{place}. {as_text(shown_name(r.name or EARLIER_PLAYER))} **{r.rating:{sign}}**, "
        f"{_wins(r)}"
        for place, r in enumerate(records[start : start + LEADERBOARD_PAGE], start=start + 1)
    ]
    if days:
        lines.append(tr("-# The numbers are the rating points gained in that time."))
    return "\n".join(
        fitted([joined([tr("**Leaderboard**"), scope]), *lines], MESSAGE_LIMIT, NAMES_TOO_LONG)
    )


def _wins(record: Record) -> str:
    return tr("{wins} in {games}", wins=_WIN(record.wins), games=_GAME(record.games))


def format_record(records: Sequence[Record], user: int, name: str, usual_turn: float | None) -> str:
    for place, record in enumerate(records, start=1):
        if record.user == user:
            usual = tr("not known") if usual_turn is None else format_duration(usual_turn)
            return tr(
                "{name} is rated **{rating}**, number {place} of {records}.\n{wins} in "
                "{games}.\nUsual time per turn: {usual}. Missed turns: {missed}.\nDice luck: "
                "{luck:+.1f} armies against the odds.",
                name=format_name(name),
                rating=record.rating,
                place=place,
                records=len(records),
                wins=_WIN(record.wins),
                games=_GAME(record.games),
                usual=usual,
                missed=record.missed,
                luck=record.luck,
            )
    return tr(
        "{name} has no rating on this server yet. {what_counts}",
        name=format_name(name),
        what_counts=_WHAT_COUNTS,
    )


def format_head_to_head(rival: str, ahead: int, behind: int, level: int) -> str:
    if not ahead + behind + level:
        return tr("No rated game against {rival} has finished yet.", rival=format_name(rival))
    if level:
        return tr(
            "Against {rival}: ahead in {games}, behind in {behind}, and level in {level}.",
            rival=format_name(rival),
            games=_GAME(ahead),
            behind=behind,
            level=level,
        )
    return tr(
        "Against {rival}: ahead in {games}, behind in {behind}.",
        rival=format_name(rival),
        games=_GAME(ahead),
        behind=behind,
    )
