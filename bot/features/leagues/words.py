"""A league in words: its sign-up, its games and its standings."""

from collections.abc import Sequence
from fractions import Fraction

from bot.engine import Noun, listed
from bot.features.leagues.league import LONGEST_HOLIDAY_HOLD, WAIT_AFTER_RESET, League, Match
from bot.features.leagues.scoring import POINTS_FOR_A_WIN, Standing, champion, points_in
from bot.tables.clocks.durations import format_duration
from bot.ui.formatting import MESSAGE_LIMIT, as_text, length
from bot.ui.options import format_options
from renderer import StandingsRow

_ROUND, _PLAYER, _WIN = Noun("round", "rounds"), Noun("player", "players"), Noun("win", "wins")
_LEFT = {
    "withdrew": "withdrew",
    "lapsed": "dropped out",
    "left server": "left the server",
    "removed": "removed",
}
_ENDINGS = {
    "stalled": " (scored as it stood)",
    "void": " (not played out, so points are shared)",
    "abandoned": " (abandoned, so nobody scores)",
}
RESET_IN_A_LEAGUE = (
    f"Its league waits {format_duration(WAIT_AFTER_RESET)} for it to be restored, and then shares "
    "its points equally. Restored later, it still counts if it ends before the league does."
)
HOLIDAYS_USED_UP = (
    f"Holidays have held this league game for {format_duration(LONGEST_HOLIDAY_HOLD)}, so "
    "standing orders now play for whoever is away. Those turns do not count as missed."
)

SCORING = (
    f"-# A game gives {POINTS_FOR_A_WIN} points for first place and 0 for last, in even steps. "
    "Ties go to more wins, then to opponents with more points, then to whoever joined first."
)


def format_holiday_limit(seconds_left: int) -> str:
    if not seconds_left:
        return HOLIDAYS_USED_UP
    return (
        f"This league game waits up to {format_duration(seconds_left)} more for holidays. "
        "After that, standing orders play for whoever is away."
    )


def format_points(points: Fraction) -> str:
    return f"{float(points):.1f}".removesuffix(".0")


def format_progress(league: League) -> str:
    if league.status == "sign-up":
        return f"{_PLAYER(len(league.entrants))} so far"
    if league.status == "playing":
        return f"round {max(len(league.rounds), 1)} of {league.round_count}"
    return f"over, after {_ROUND(len(league.rounds))}" if league.rounds else "called off"


def _name(league: League, player: int) -> str:
    return as_text(league.entrants[player].name)


def sign_up_text(league: League) -> str:
    title = f"## 🏆 {as_text(league.name)}"
    if league.status == "finished" and not league.rounds:
        return f"{title}\nThis league was called off."
    above = [
        title,
        f"A league of {league.preset.title}: {_ROUND(league.round_count)}, with one game each a "
        f"round, at tables of up to {league.table_size}.",
        *format_options(league.preset, league.table_options, all_of_them=False),
    ]
    below = [SCORING, "Signing up is over. `/risk league` has the standings."]
    if league.takes_entrants:
        how = "A moderator starts it with `/riskmod league start`."
        late = "It has started, so you would play from the next round, with no points until then."
        below[1:] = [
            f"Tap **Join**. {how if league.status == 'sign-up' else late}",
            "-# Joining turns on reminders: DMs about your games. `/risk settings` changes that.",
        ]
    names = [_name(league, player) for player in range(len(league.entrants))]
    # The rest is for the heading of the names, and for commands once they are mentions.
    room = MESSAGE_LIMIT - length("\n".join(above + below)) - 150
    while length(", ".join(names)) > max(room, 0):
        names.pop()
    more = len(league.entrants) - len(names)
    players = ", ".join(names) + (f" and {more} more" if more else "") or "none yet"
    return "\n".join([*above, f"**Players** ({len(league.entrants)}): {players}", *below])


def match_line(league: League, number: int, match: Match) -> str:
    table = f"**Table {number}**" + (f" <#{match.channel}>" if match.game else "")
    if not match.ending:
        waiting = "" if match.game else " (waiting for a thread)"
        waiting = " (reset, and waiting to be restored)" if match.is_reset else waiting
        return f"{table}: {listed(_name(league, player) for player in match.players)}{waiting}"
    points = points_in(match)
    ranked = sorted(match.players, key=lambda player: -points[player])
    scores = ", ".join(f"{_name(league, p)} **{format_points(points[p])}**" for p in ranked)
    return f"{table}: {scores}{_ENDINGS.get(match.ending, '')}"


def match_lines(league: League, round_number: int) -> list[str]:
    matches = league.rounds[round_number - 1]
    return [match_line(league, number, match) for number, match in enumerate(matches, start=1)]


def standing_lines(league: League, rows: Sequence[Standing], start: int = 0) -> list[str]:
    lines = []
    for place, row in enumerate(rows, start=start + 1):
        left = league.entrants[row.entrant].left
        facts = (f", {_WIN(row.wins)}" if row.wins else "") + (f", {_LEFT[left]}" if left else "")
        lines.append(
            f"{place}. {_name(league, row.entrant)} **{format_points(row.points)}**{facts}"
        )
    return lines


def format_champion(league: League, ranked: Sequence[Standing]) -> str:
    title, best = as_text(league.name), champion(league)
    if not best:
        return (
            f"## {title} is over\nNobody both stayed and scored in a game, so it has no champion."
        )
    how = ""
    if (second := ranked[1]).points == best.points and not second.fell_away:
        how = ", and joined first"
        if best.wins != second.wins:
            how = ", and more wins than the runner-up"
        elif best.opposition != second.opposition:
            how = ", against stronger opponents than the runner-up"
    return (
        f"## 🏆 {_name(league, best.entrant)} is the champion of {title}\n"
        f"With {format_points(best.points)} points in {_ROUND(len(league.rounds))}{how}."
    )


def picture_rows(league: League, rows: Sequence[Standing], start: int) -> list[StandingsRow]:
    """The standings to draw. A game that is still going shows as its table's number."""
    playing = {
        player: f"T{number}"
        for number, match in enumerate(league.current, start=1)
        for player in match.players
        if not match.ending
    }
    drawn = []
    for place, row in enumerate(rows, start=start + 1):
        entrant = league.entrants[row.entrant]
        cells = ["–" if points is None else format_points(points) for points in row.by_round]
        if row.entrant in playing and len(cells) == len(league.rounds):
            cells[-1] = playing[row.entrant]
        names = entrant.name, entrant.username
        drawn.append(StandingsRow(place, names, cells, format_points(row.points), row.fell_away))
    return drawn


def open_league_line(league: League) -> str:
    late = ", open to latecomers" if league.status == "playing" and league.takes_entrants else ""
    about = f"a league, {format_progress(league)}{late}"
    return f"🏆 **{as_text(league.name)}** in <#{league.channel}>: {about}"
