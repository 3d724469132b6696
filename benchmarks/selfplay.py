"""Long runs of computer players against each other. Exits with 1 if a target is missed.

.venv/bin/python -m benchmarks.selfplay {classic,zombies,drunken,middle-earth,modes,strength}
.venv/bin/python -m benchmarks.selfplay maps FOLDER
"""

import argparse
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import product
from math import ceil, sqrt
from pathlib import Path
from random import Random
from statistics import mean, median

from tqdm import tqdm

from bot.ai import LEVELS
from bot.ai.selfplay import SEATS, Move, play_game
from bot.engine import Game, Refusal, preset_named
from bot.engine.events import Conquered, Eliminated, Moved, TurnStarted
from bot.engine.variants.middle_earth.adventures.hands import AdventurePlayed
from bot.engine.variants.middle_earth.sides import side_of
from bot.engine.variants.zombies.state import ZOMBIES, HordeFormed
from maps.board import Board
from maps.catalogue import built_in
from maps.errors import MapError
from maps.loading import load_map

GAMES = ("classic", "zombies", "drunken", "middle-earth")
FAIR_SHARE = (0.6, 1.3)
# These differ only by a number from `70%` and `10`, which stand for them.
LIKE_ANOTHER_VALUE = {"60%", "80%", "15", "20", "30"}


class Record:
    """One game, played out."""

    def __init__(self, moves: Iterable[Move]) -> None:
        self.counts: Counter[str] = Counter()
        # The process time of each player's turns, by round: thinking, views and rules together.
        self.seconds: defaultdict[tuple[str, int], float] = defaultdict(float)
        round_played, clock = 0, time.process_time()
        for move in moves:
            if move.action and round_played:
                self.seconds[move.action.player, round_played] += time.process_time() - clock
            self._count(move)
            self.game = move.game
            round_played, clock = move.game.round, time.process_time()
        self.winners = self.game.outcome.winners if self.game.outcome else ()

    def _count(self, move: Move) -> None:
        for event in move.events:
            match event:
                case TurnStarted():
                    self.counts["turns"] += 1
                case HordeFormed():
                    self.counts["hordes"] += 1
                case Eliminated() if event.by == ZOMBIES:
                    self.counts["eaten"] += 1
                case AdventurePlayed():
                    self.counts["cards"] += 1
                case Conquered() | Moved() if event.pieces:
                    self.counts["leader moves"] += 1

    def share_of(self, wins: Callable[[Game, str], bool]) -> float:
        """How much of the win went to such players. A shared win is divided."""
        return sum(wins(self.game, winner) / len(self.winners) for winner in self.winners)

    def turn_times(self, players: Iterable[str]) -> list[float]:
        return [seconds for (player, _), seconds in self.seconds.items() if player in players]


def board_of(name: str) -> Board:
    return built_in(preset_named(name).map).board


def progress(count: int, title: str) -> Iterable[int]:
    return tqdm(range(count), title, leave=False, disable=None)


def print_table(rows: Sequence[Mapping[str, object]]) -> None:
    lines = [list(rows[0]), ["---"] * len(rows[0]), *([str(v) for v in r.values()] for r in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    for line in lines:
        print("|", " | ".join(map(str.ljust, line, widths)), "|")


def percentile(values: Sequence[float], percent: int) -> float:
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def how_often(records: Sequence[Record], happened: Callable[[Record], object]) -> float:
    return mean(bool(happened(record)) for record in records)


def all_finished(records: Iterable[Record]) -> bool:
    return all(record.winners for record in records)


def lengths(records: Sequence[Record]) -> dict[str, object]:
    rounds = [record.game.round for record in records]
    return {
        "games": len(records),
        "finished": sum(bool(record.winners) for record in records),
        "rounds: median, 90%, most": f"{median(rounds):g}, {percentile(rounds, 90)}, {max(rounds)}",
    }


def timings(seconds: Sequence[float]) -> dict[str, object]:
    figures = median(seconds), percentile(seconds, 99), max(seconds)
    return {"strong turn ms: median, 99%, worst": ", ".join(f"{s * 1000:.0f}" for s in figures)}


def seat_shares(records: Sequence[Record]) -> list[float]:
    """Each seat's wins over its fair share, in turn order."""
    seats = len(records[0].game.players)
    return [
        seats * mean(r.share_of(lambda g, p, seat=seat: g.players[seat] == p) for r in records)
        for seat in range(seats)
    ]


def summary(players: int, records: Sequence[Record]) -> dict[str, object]:
    shares = " ".join(f"{share:.2f}" for share in seat_shares(records))
    return {"players": players, **lengths(records), "wins by seat / fair share": shares}


def by_players(name: str, games: int, level: str) -> dict[int, list[Record]]:
    """The games, dealt round every number of players."""
    counts, board = preset_named(name).players, board_of(name)
    tables: dict[int, list[Record]] = {}
    for number in progress(games, name):
        players = counts[number % len(counts)]
        moves = play_game(name, board, {}, [level] * players, f"{name}:{number}")
        tables.setdefault(players, []).append(Record(moves))
    return tables


def classic(args: argparse.Namespace) -> bool:
    """Classic games of 2 to 6 players all finish."""
    tables = by_players("classic", args.games, args.level)
    print_table([summary(*table) for table in tables.items()])
    return all(map(all_finished, tables.values()))


def zombies(args: argparse.Namespace) -> bool:
    """Zombie games of 2 to 6 players all finish."""
    tables = by_players("zombies", args.games, args.level)
    print_table(
        [
            summary(players, records)
            | {
                "a Horde forms": f"{how_often(records, lambda r: r.counts['hordes']):.0%}",
                "zombies put one out": f"{how_often(records, lambda r: r.counts['eaten']):.0%}",
            }
            for players, records in tables.items()
        ]
    )
    return all(map(all_finished, tables.values()))


def drunken(args: argparse.Namespace) -> bool:
    """Drunken Risk is short, and fair to every seat."""
    rows, met = [], True
    for players, records in by_players("drunken", args.games, args.level).items():
        short = how_often(records, lambda record: record.game.round <= 12)
        rows.append(summary(players, records) | {"within 12 rounds": f"{short:.1%}"})
        fair = all(FAIR_SHARE[0] <= share <= FAIR_SHARE[1] for share in seat_shares(records))
        met = met and all_finished(records) and short >= 0.9 and fair
    print_table(rows)
    return met


def middle_earth(args: argparse.Namespace) -> bool:
    """Middle-earth games of 2 to 4 players all finish, and neither side is favoured."""
    rows, met = [], True
    for players, records in by_players("middle-earth", args.games, args.level).items():
        good_wins = mean(r.share_of(lambda g, p: side_of(g, p) == "good") for r in records)
        good_seats = players // 2 / players
        shares = good_wins / good_seats, (1 - good_wins) / (1 - good_seats)
        conquests = how_often(records, lambda record: len(record.game.living) == 1)
        averages = {
            counted: f"{mean(record.counts[counted] for record in records):.1f}"
            for counted in ("turns", "leader moves", "cards")
        }
        sides = {"good, evil / fair share": f"{shares[0]:.2f} {shares[1]:.2f}"}
        rows.append(summary(players, records) | sides | {"conquest": f"{conquests:.0%}"} | averages)
        met = met and all_finished(records) and max(shares) <= FAIR_SHARE[1]
    print_table(rows)
    return met


def combinations(name: str) -> Iterator[tuple[dict[str, str], list[int]]]:
    """Each set of options that plays differently, with the numbers of players that it suits."""
    preset, board = preset_named(name), board_of(name)
    menus = {
        option.name: [
            v for v in option.values if v not in LIKE_ANOTHER_VALUE or v == option.default
        ]
        for option in preset.options
    }
    for values in product(*menus.values()):
        options = dict(zip(menus, values, strict=True))
        if options["setup"] == "auto" and options.get("placement") == "in-turn":
            continue
        counts = []
        for players in (2,) if options.get("neutral") == "off" else preset.players:
            with suppress(Refusal):
                preset.rules_for(options).check_table(board, options, players)
                counts.append(players)
        if counts:
            yield options, counts


def line_up(number: int, players: int) -> list[str]:
    """All simple, all strong and mixed, by turns."""
    return [LEVELS[(0, 1, seat % 2)[number % 3]] for seat in range(players)]


def modes(args: argparse.Namespace) -> bool:
    """Every combination of modes and options finishes, with one game each."""
    rows, met = [], True
    for name in GAMES:
        tables, records = list(combinations(name)), []
        # The small games are cheap, and a sample of them would hold next to nothing.
        if len(tables) > 100:
            tables = Random(0).sample(tables, ceil(len(tables) / args.one_in))
        for number in progress(len(tables), name):
            options, counts = tables[number]
            levels = line_up(number, counts[number // 3 % len(counts)])
            records.append(Record(play_game(name, board_of(name), options, levels, f"{number}")))
            if not records[-1].winners:
                print(f"Unfinished: {name} {options} {levels}, seed {number}")
        rows.append({"game": name, **lengths(records)})
        met = met and all_finished(records)
    print_table(rows)
    return met


def wilson_interval(rate: float, games: int) -> tuple[float, float]:
    """The 95% confidence interval."""
    z = 1.96
    centre = rate + z**2 / (2 * games)
    margin = z * sqrt(rate * (1 - rate) / games + z**2 / (4 * games**2))
    return (centre - margin) / (1 + z**2 / games), (centre + margin) / (1 + z**2 / games)


def strength(args: argparse.Namespace) -> bool:
    """One strong player against three simple ones, in each place of the turn order by turns."""
    board, wins, seconds = board_of(args.game), [], []
    for number in progress(args.games, args.game):
        seed = f"strength:{number}"
        opening = next(play_game(args.game, board, {}, ["simple"] * 4, seed))
        strong = opening.game.players[number % 4]
        levels = ["strong" if seat == strong else "simple" for seat in SEATS[:4]]
        record = Record(play_game(args.game, board, {}, levels, seed))
        wins.append(record.winners == (strong,))
        seconds += record.turn_times([strong])
    low, high = wilson_interval(mean(wins), len(wins))
    row = {
        "games": len(wins),
        "strong wins": f"{mean(wins):.1%}",
        "95% interval": f"{low:.1%} to {high:.1%}",
        "by seat": " ".join(f"{mean(wins[seat::4]):.0%}" for seat in range(min(len(wins), 4))),
    }
    print_table([row | timings(seconds)])
    return args.game != "classic" or (mean(wins) >= 0.6 and max(seconds) < 0.2)


def maps(args: argparse.Namespace) -> bool:
    """Classic games finish on every .map file in a folder or below it."""
    rows, met = [], True
    if not (paths := sorted(args.folder.rglob("*.map"))):
        raise Refusal(f"There is no .map file in {args.folder}.")
    for path in paths:
        board, records, seconds = load_map(str(path)).board, [], []
        for number in progress(args.games, path.stem):
            levels = line_up(number + 1, 2 + number % 5)
            records.append(Record(play_game("classic", board, {}, levels, f"map:{number}")))
            strong = [seat for seat, level in zip(SEATS, levels, strict=False) if level == "strong"]
            seconds += records[-1].turn_times(strong)
        size = {"map": path.stem, "territories": len(board.names)}
        rows.append(size | lengths(records) | timings(seconds))
        met = met and all_finished(records)
    print_table(rows)
    return met


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def main() -> int:
    parser = argparse.ArgumentParser(description="Long runs of computer players.")
    commands = parser.add_subparsers(required=True)

    def add(run: Callable[[argparse.Namespace], bool], games: int = 0) -> argparse.ArgumentParser:
        command = commands.add_parser(run.__name__.replace("_", "-"), help=run.__doc__)
        command.set_defaults(run=run)
        if games:
            command.add_argument("--games", type=positive, default=games)
        return command

    for run, games in (classic, 1000), (zombies, 1000), (drunken, 9000), (middle_earth, 1000):
        add(run, games).add_argument("--level", choices=LEVELS, default="simple")
    add(modes).add_argument("--one-in", type=positive, default=1, help="play only a sample")
    add(strength, 1000).add_argument("--game", choices=GAMES, default="classic")
    add(maps, 6).add_argument("folder", type=Path)
    args = parser.parse_args()
    try:
        met = args.run(args)
    except (MapError, Refusal) as error:
        parser.error(str(error))
    print("Every target is met." if met else "A target is missed.")
    return not met


if __name__ == "__main__":
    sys.exit(main())
