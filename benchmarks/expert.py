"""The expert computer player's wins and times. Exits with 1 if a target is missed.

.venv/bin/python -m benchmarks.expert [MATCH...] [--map FILE] [--games N] [--seed S]

One player meets three of another kind, and takes each place of the turn order by turns.
"""

import argparse
import sys
from collections.abc import Mapping
from statistics import mean, median

from msgspec import Struct

from benchmarks.selfplay import (
    Record,
    all_finished,
    positive,
    print_table,
    progress,
    wilson_interval,
)
from benchmarks.sparring import PLAYERS
from bot.ai.selfplay import play_game, rotated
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
}


def play(title: str, match: Match, map_name: str, games: int, seed: str) -> tuple[dict, bool]:
    """A row of the table, and whether the targets are met."""
    board, records, wins, seconds = load_map(map_name).board, [], [], []
    for number in progress(games, title):
        table, dice = (match.game, board, match.options), f"{seed}:{title}:{number}"
        single = next(play_game(*table, ["simple"] * 4, dice)).game.players[number % 4]
        kinds = rotated(*table, [match.single, *[match.others] * 3], dice, number)
        record = Record(play_game(*table, [PLAYERS[kind] for kind in kinds.values()], dice))
        records.append(record)
        wins.append(record.share_of(lambda _, winner, single=single: winner == single))
        seconds += record.turn_times([seat for seat, kind in kinds.items() if kind == "expert"])
    low, high = wilson_interval(mean(wins), games)
    row = {
        "match": title,
        "games": games,
        "finished": sum(bool(record.winners) for record in records),
        "rounds: median, most": f"{median(r.game.round for r in records):g},"
        f" {max(r.game.round for r in records)}",
        "wins": f"{mean(wins):.1%}",
        "95% interval": f"{low:.1%} to {high:.1%}",
        "expert's turn ms: median, worst": f"{median(seconds) * 1000:.0f},"
        f" {max(seconds) * 1000:.0f}",
    }
    is_quick = median(seconds) <= MEDIAN_TURN and max(seconds) <= WORST_TURN
    is_strong = match.least <= mean(wins) <= match.most
    return row, all_finished(records) and is_strong and (is_quick or map_name != "classic")


def main() -> int:
    parser = argparse.ArgumentParser(description="The expert's wins and times.")
    parser.add_argument("matches", nargs="*", metavar="MATCH", help=", ".join(MATCHES))
    parser.add_argument("--map", help="the .map file of the match `imported`")
    parser.add_argument("--games", type=positive, help="for each match")
    parser.add_argument("--seed", default="measure")
    args = parser.parse_args()
    titles = args.matches or [title for title in MATCHES if title != "imported" or args.map]
    if unknown := [title for title in titles if title not in MATCHES]:
        parser.error(f"There is no match {unknown[0]}. Choose from {', '.join(MATCHES)}.")
    if "imported" in titles and not args.map:
        parser.error("The match `imported` needs --map.")
    results = []
    for title in titles:
        match = MATCHES[title]
        map_name = args.map if title == "imported" else match.map or preset_named(match.game).map
        try:
            results.append(play(title, match, map_name, args.games or match.games, args.seed))
        except MapError as error:
            parser.error(str(error))
    print_table([row for row, _ in results])
    met = all(met for _, met in results)
    print("Every target is met." if met else "A target is missed.")
    return not met


if __name__ == "__main__":
    sys.exit(main())
