"""How long games last on each board, and whether any region decides them. Exits with 1 if a game
does not finish, or a region's first holder wins over twice as often as the average region's.

.venv/bin/python -m benchmarks.boards [BOARD ...] [--games 1000] [--level simple]
.venv/bin/python -m benchmarks.boards --games 100 --game zombies --option goal=70%
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import mean

from benchmarks.selfplay import Record, all_finished, positive, print_table, progress, summary
from bot.ai import LEVELS
from bot.ai.selfplay import Move, play_game
from bot.engine import Refusal, preset_named
from bot.engine.events import TurnStarted
from maps.board import Board
from maps.errors import MapError
from maps.loading import load_map

# A board is played by up to one player for this many territories.
TERRITORIES_EACH = 6
# Whoever first holds a region late in a game is usually winning already, and that says little of
# the region. So those who hold one by this round are also counted by themselves.
EARLY = 5
FEWEST_EARLY_HOLDERS = 30


class RegionRecord(Record):
    """With who first began a turn holding each region, and in which round."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self.first_holders: dict[str, tuple[str, int]] = {}
        super().__init__(self._watched(moves))

    def _watched(self, moves: Iterable[Move]) -> Iterator[Move]:
        for move in moves:
            game = move.game
            if game.go.player and TurnStarted in map(type, move.events):
                for region in game.regions_of(game.go.player):
                    self.first_holders.setdefault(region, (game.go.player, game.round))
            yield move


def holders_wins(records: Sequence[RegionRecord], region: str, by_round: float) -> list[bool]:
    firsts = [(r, *r.first_holders[region]) for r in records if region in r.first_holders]
    return [player in r.winners for r, player, taken in firsts if taken <= by_round]


def against_average(wins: Mapping[str, list[bool]], fewest: int) -> dict[str, float]:
    rates = {region: mean(each) for region, each in wins.items() if len(each) >= fewest}
    return {region: rate / (mean(rates.values()) or 1) for region, rate in rates.items()}


def entrances(board: Board, region: str) -> int:
    return sum(
        any(board.region_of.get(other) != region for other in board.ways_in[name])
        for name in board.regions[region].territories
    )


def report_regions(board: Board, records: Sequence[RegionRecord]) -> bool:
    rows = {
        name: {
            "region": name,
            "territories": len(region.territories),
            "entrances": entrances(board, name),
            "bonus": region.bonus,
        }
        for name, region in board.regions.items()
    }
    met = True
    for title, by_round, fewest in (
        ("first holder", float("inf"), 1),
        (f"by round {EARLY}", EARLY, FEWEST_EARLY_HOLDERS),
    ):
        wins = {name: holders_wins(records, name, by_round) for name in rows}
        ratios = against_average(wins, fewest)
        for name, row in rows.items():
            rate = f"{mean(wins[name]):.0%}, {ratios[name]:.2f}" if name in ratios else "too few"
            row[f"{title}: games, wins, / average"] = f"{len(wins[name])}, {rate}"
        met = met and all(ratio <= 2 for ratio in ratios.values())
    if rows:
        print_table(list(rows.values()))
    return met


def measure(name: str, args: argparse.Namespace) -> bool:
    board, options = load_map(name).board, dict(option.split("=") for option in args.option)
    most = max(2, len(board.names) // TERRITORIES_EACH)
    counts = [players for players in preset_named(args.game).players if players <= most]
    tables: dict[int, list[RegionRecord]] = {}
    for number in progress(args.games, name):
        players = counts[number % len(counts)]
        moves = play_game(args.game, board, options, [args.level] * players, f"{name}:{number}")
        tables.setdefault(players, []).append(RegionRecord(moves))
    records = [record for each in tables.values() for record in each]
    print(f"\n{board.title}")
    print_table([summary(*table) for table in tables.items()])
    return report_regions(board, records) and all_finished(records)


def main() -> int:
    parser = argparse.ArgumentParser(description="The length and balance of games on each board.")
    parser.add_argument("boards", nargs="*", default=("africa", "europe", "usa"))
    parser.add_argument("--games", type=positive, default=1000)
    parser.add_argument("--level", choices=LEVELS, default="simple")
    parser.add_argument("--game", choices=("classic", "zombies"), default="classic")
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    args = parser.parse_args()
    try:
        missed = [name for name in args.boards if not measure(name, args)]
    except (MapError, Refusal) as error:
        parser.error(str(error))
    print(f"A target is missed on {', '.join(missed)}." if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
