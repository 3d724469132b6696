"""The expert computer player's wins and times. Exits with 1 if a target is missed.

.venv/bin/python -m benchmarks.expert [MATCH...] [--map FILE] [--games N] [--seed S]
.venv/bin/python -m benchmarks.expert --against-commit REV

One player meets three of another kind, and takes each place of the turn order by turns.
"""

import argparse
import sys
from collections.abc import Mapping
from contextlib import ExitStack
from statistics import mean, median
from subprocess import CalledProcessError

from msgspec import Struct

from benchmarks.selfplay import (
    Record,
    all_finished,
    positive,
    print_table,
    progress,
    wilson_interval,
)
from benchmarks.sparring import PLAYERS, expert_at
from bot.ai.selfplay import Player, play_game, rotated
from bot.engine import preset_named
from maps.errors import MapError
from maps.loading import load_map

MEDIAN_TURN, WORST_TURN = 0.15, 1.0


class Match(Struct, frozen=True):
    games: int
    # The share of the wins that the single player should have.
    least: float = 0
    most: float = 1
    game: str = "classic"
    map: str | None = None
    options: Mapping[str, str] = {}
    single: str = "expert"
    others: str = "strong"
    # At the median.
    most_rounds: int | None = None


MATCHES = {
    "escalating": Match(400, 0.5),
    "fixed": Match(400, 0.5, options={"sets": "fixed"}),
    "europe": Match(200, 0.4, map="europe"),
    "imported": Match(200, 0.4),
    "together": Match(200, 0.4, options={"turns": "together"}),
    "zombies": Match(200, 0.4, game="zombies"),
    "middle-earth": Match(200, 0.33, game="middle-earth"),
    "drunken": Match(200, 0.33, game="drunken"),
    "turtle": Match(200, most=0.25, single="turtle", others="expert"),
    "experts": Match(40, others="expert"),
    "experts-fixed": Match(40, options={"sets": "fixed"}, others="expert", most_rounds=35),
    "earlier": Match(300, 0.3, others="earlier"),
    "earlier-fixed": Match(300, 0.3, options={"sets": "fixed"}, others="earlier"),
}
AGAINST_A_COMMIT = [title for title, match in MATCHES.items() if match.others == "earlier"]


def play(
    title: str, players: Mapping[str, Player], map_name: str, games: int, seed: str
) -> tuple[dict, bool]:
    """A row of the table, and whether the targets are met."""
    match = MATCHES[title]
    board, records, wins, seconds = load_map(map_name).board, [], [], []
    for number in progress(games, title):
        table, dice = (match.game, board, match.options), f"{seed}:{title}:{number}"
        single = next(play_game(*table, ["simple"] * 4, dice)).game.players[number % 4]
        kinds = rotated(*table, [match.single, *[match.others] * 3], dice, number)
        record = Record(play_game(*table, [players[kind] for kind in kinds.values()], dice))
        records.append(record)
        wins.append(record.share_of(lambda _, winner, single=single: winner == single))
        seconds += record.turn_times([seat for seat, kind in kinds.items() if kind == "expert"])
    low, high = wilson_interval(mean(wins), games)
    rounds = [record.game.round for record in records]
    row = {
        "match": title,
        "games": games,
        "finished": sum(bool(record.winners) for record in records),
        "rounds: median, most": f"{median(rounds):g}, {max(rounds)}",
        "wins": f"{mean(wins):.1%}",
        "95% interval": f"{low:.1%} to {high:.1%}",
        "expert's turn ms: median, worst": f"{median(seconds) * 1000:.0f},"
        f" {max(seconds) * 1000:.0f}",
    }
    is_quick = median(seconds) <= MEDIAN_TURN and max(seconds) <= WORST_TURN
    is_strong = match.least <= mean(wins) <= match.most
    ends = all_finished(records) and median(rounds) <= (match.most_rounds or max(rounds))
    return row, ends and is_strong and (is_quick or map_name != "classic")


def main() -> int:
    parser = argparse.ArgumentParser(description="The expert's wins and times.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--map", help="the .map file of the match `imported`")
    parser.add_argument("--games", type=positive, help="for each match")
    parser.add_argument("--seed", default="measure")
    parser.add_argument(
        "--against-commit", metavar="REV", help="whose expert plays in the `earlier` matches"
    )
    args = parser.parse_args()
    usual = [t for t in MATCHES if t not in AGAINST_A_COMMIT and (t != "imported" or args.map)]
    titles = args.matches or (AGAINST_A_COMMIT if args.against_commit else usual)
    if unknown := [title for title in titles if title not in MATCHES]:
        parser.error(f"There is no match {unknown[0]}. Choose from {', '.join(MATCHES)}.")
    if "imported" in titles and not args.map:
        parser.error("The match `imported` needs --map.")
    if not args.against_commit and any(title in AGAINST_A_COMMIT for title in titles):
        parser.error("The `earlier` matches need --against-commit.")
    results, players = [], dict(PLAYERS)
    with ExitStack() as stack:
        try:
            if args.against_commit:
                players["earlier"] = stack.enter_context(expert_at(args.against_commit))
            for title in titles:
                match = MATCHES[title]
                usual_map = match.map or preset_named(match.game).map
                map_name = args.map if title == "imported" else usual_map
                results.append(play(title, players, map_name, args.games or match.games, args.seed))
        except CalledProcessError:
            parser.error(f"Git has no expert at {args.against_commit}.")
        except MapError as error:
            parser.error(str(error))
    print_table([row for row, _ in results])
    met = all(met for _, met in results)
    print("Every target is met." if met else "A target is missed.")
    return not met


if __name__ == "__main__":
    sys.exit(main())
