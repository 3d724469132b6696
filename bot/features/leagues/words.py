"""A league in words: its sign-up, its games and its standings."""

from collections.abc import Sequence
from fractions import Fraction

from babel.numbers import format_decimal

from bot.engine import Noun
from bot.features.leagues.league import LONGEST_HOLIDAY_HOLD, WAIT_AFTER_RESET, League, Match
from bot.features.leagues.scoring import POINTS_FOR_A_WIN, Standing, champion, points_in
from bot.tables.clocks.durations import format_duration
from bot.ui.formatting import MESSAGE_LIMIT, as_text, length, shown_name
from bot.ui.options import format_options
from languages import COLON, Duration, joined, lazy, listed, spoken, tr
from renderer import StandingsRow

_ROUND, _PLAYER, _WIN = Noun("round", "rounds"), Noun("player", "players"), Noun("win", "wins")
_LEFT = {
    "withdrew": lazy("withdrew"),
    "lapsed": lazy("dropped out"),
    "left server": lazy("left the server"),
    "removed": lazy("removed"),
}
_ENDINGS = {
    "stalled": lazy("(scored as it stood)"),
    "void": lazy("(not played out, so points are shared)"),
    "abandoned": lazy("(abandoned, so nobody scores)"),
}
RESET_IN_A_LEAGUE = lazy(
    "Its league waits {duration} for it to be restored, and then shares its points equally. "
    "Restored later, it still counts if it ends before the league does.",
    duration=Duration(WAIT_AFTER_RESET),
)
HOLIDAYS_USED_UP = lazy(
    "Holidays have held this league game for {duration}, so standing orders now play for whoever "
    "is away. Those turns do not count as missed.",
    duration=Duration(LONGEST_HOLIDAY_HOLD),
)

SCORING = lazy(
    "-# A game gives {points_for_a_win} points for first place and 0 for last, in even steps. "
    "Ties go to more wins, then to opponents with more points, then to whoever joined first.",
    points_for_a_win=POINTS_FOR_A_WIN,
)


def format_holiday_limit(seconds_left: int) -> str:
    if not seconds_left:
        return str(HOLIDAYS_USED_UP)
    return tr(
        "This league game waits up to {duration} more for holidays. After that, standing orders "
        "play for whoever is away.",
        duration=format_duration(seconds_left),
    )


def format_points(points: Fraction) -> str:
    return format_decimal(round(float(points), 1), "0.#", spoken().locale)


def format_progress(league: League) -> str:
    if league.status == "sign-up":
        return tr("{players} so far", players=_PLAYER(len(league.entrants)))
    if league.status == "playing":
        return tr(
            "round {round} of {round_count}",
            round=max(len(league.rounds), 1),
            round_count=league.round_count,
        )
    return (
        tr("over, after {rounds}", rounds=_ROUND(len(league.rounds)))
        if league.rounds
        else tr("called off")
    )


def _name(league: League, player: int) -> str:
    return as_text(shown_name(league.entrants[player].name))


def sign_up_text(league: League) -> str:
    title = f"## 🏆 {as_text(league.name)}"
    if league.status == "finished" and not league.rounds:
        return f"{title}\n" + tr("This league was called off.")
    above = [
        title,
        tr(
            "A league of {title}: {rounds}, with one game each a round, at tables of up to "
            "{table_size}.",
            title=league.preset.title,
            rounds=_ROUND(league.round_count),
            table_size=league.table_size,
        ),
        *format_options(league.preset, league.table_options, all_of_them=False),
    ]
    below = [str(SCORING), tr("Signing up is over. `/risk league` has the standings.")]
    if league.takes_entrants:
        how = tr("A moderator starts it with `/riskmod league start`.")
        late = tr(
            "It has started, so you would play from the next round, with no points until then."
        )
        below[1:] = [
            tr("Tap **Join**. {start}", start=how if league.status == "sign-up" else late),
            tr(
                "-# Joining turns on reminders: DMs about your games. `/risk settings` changes "
                "that."
            ),
        ]
    names = [_name(league, player) for player in range(len(league.entrants))]
    # The rest is for the heading of the names, and for commands once they are mentions.
    room = MESSAGE_LIMIT - length("\n".join(above + below)) - 150
    while length(", ".join(names)) > max(room, 0):
        names.pop()
    more = len(league.entrants) - len(names)
    players = ", ".join(names) or tr("none yet")
    players = tr("{players} and {number} more", players=players, number=more) if more else players
    return "\n".join(
        [
            *above,
            tr(
                "**Players** ({entrants}): {players}",
                entrants=len(league.entrants),
                players=players,
            ),
            *below,
        ]
    )


def match_line(league: League, number: int, match: Match) -> str:
    table = tr("**Table {number}**", number=number) + (f" <#{match.channel}>" if match.game else "")
    if not match.ending:
        waiting = "" if match.game else tr("(waiting for a thread)")
        waiting = tr("(reset, and waiting to be restored)") if match.is_reset else waiting
        return joined([f"{table}{COLON}", listed(_name(league, p) for p in match.players), waiting])
    points = points_in(match)
    ranked = sorted(match.players, key=lambda player: -points[player])
    scores = ", ".join(f"{_name(league, p)} **{format_points(points[p])}**" for p in ranked)
    return joined([f"{table}{COLON}", scores, _ENDINGS.get(match.ending, "")])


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
        return tr(
            "## {title} is over\nNobody both stayed and scored in a game, so it has no champion.",
            title=title,
        )
    how = lazy("With {points} points in {rounds}.")
    if (second := ranked[1]).points == best.points and not second.fell_away:
        how = lazy("With {points} points in {rounds}, and joined first.")
        if best.wins != second.wins:
            how = lazy("With {points} points in {rounds}, and more wins than the runner-up.")
        elif best.opposition != second.opposition:
            how = lazy(
                "With {points} points in {rounds}, against stronger opponents than the runner-up."
            )
    heading = tr(
        "## 🏆 {champion} is the champion of {title}",
        champion=_name(league, best.entrant),
        title=title,
    )
    return f"{heading}\n{how(points=format_points(best.points), rounds=_ROUND(len(league.rounds)))}"


def picture_rows(league: League, rows: Sequence[Standing], start: int) -> list[StandingsRow]:
    """The standings to draw. A game that is still going shows as its table's number."""
    playing = {
        player: tr("T{number}", number=number)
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
        names = shown_name(entrant.name), entrant.username
        drawn.append(StandingsRow(place, names, cells, format_points(row.points), row.fell_away))
    return drawn


def open_league_line(league: League) -> str:
    is_open = league.status == "playing" and league.takes_entrants
    line = tr(
        "🏆 **{league}** in <#{channel}>: a league, {progress}",
        league=as_text(league.name),
        channel=league.channel,
        progress=format_progress(league),
    )
    return joined([line, tr("open to latecomers") if is_open else ""], ", ")
