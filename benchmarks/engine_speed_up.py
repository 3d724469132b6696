"""The engine beside that of an earlier commit, on the same moves. Exits with 1 below the target.

.venv/bin/python -m benchmarks.engine_speed_up [--commit f848fb6] [--games 20]

It needs the project's git history. Each engine runs in a process of its own, and they take turns
game by game, so that a machine whose speed drifts slows both alike.
"""

import argparse
import hashlib
import io
import json
import os
import subprocess
import sys
import tarfile
import time
from collections import Counter
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

import msgspec

from bot import engine
from bot.ai.selfplay import play_game
from maps.catalogue import built_in

ROOT = Path(__file__).parents[1]
TARGET, TRIES = 1.5, 7


def recorded(number: int) -> dict[str, object]:
    """A classic game of two to six simple players."""
    seed, players = f"benchmark:{number}", 2 + number % 5
    opening, *moves = play_game(
        "classic", built_in("classic").board, {}, ["simple"] * players, seed
    )
    actions = [(type(move.action).__name__, msgspec.to_builtins(move.action)) for move in moves]
    return {"seed": seed, "start": engine.encode_game(opening.game).decode(), "actions": actions}


def replay(record: dict) -> dict[str, object]:
    """The times, after one run to warm up, with whichever engine this process has imported."""
    seed, games = record["seed"], [engine.decode_game(record["start"].encode())]
    actions = [msgspec.convert(fields, getattr(engine, kind)) for kind, fields in record["actions"]]
    moves = list(enumerate(actions, start=1))
    for number, action in moves:
        games.append(engine.apply(games[-1], action, engine.SeededDice(seed, number))[0])
    started = time.process_time()
    for number, action in moves:
        engine.apply(games[number - 1], action, engine.SeededDice(seed, number))
    applied = time.process_time()
    for number, action in moves:
        engine.view(games[number - 1], action.player)
    viewed = time.process_time()
    boards = repr([(game.owners, game.armies, game.hands) for game in games])
    return {
        "apply": applied - started,
        "view": viewed - applied,
        "boards": hashlib.sha256(boards.encode()).hexdigest(),
    }


def ask(worker: subprocess.Popen, line: str) -> dict:
    print(line, file=worker.stdin, flush=True)
    return json.loads(worker.stdout.readline())


def compare(trees: list[Path], games: int) -> tuple[int, list[Counter]]:
    """The number of actions, and each tree's seconds."""
    actions, seconds = 0, [Counter() for _ in trees]
    with ExitStack() as stack:
        workers = [
            stack.enter_context(
                subprocess.Popen(
                    [sys.executable, "-P", __file__, "--worker"],
                    env=os.environ | {"PYTHONPATH": str(tree)},
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    text=True,
                )
            )
            for tree in trees
        ]
        for record in map(recorded, range(games)):
            actions += len(record["actions"])
            tries = [[ask(worker, json.dumps(record)) for worker in workers] for _ in range(TRIES)]
            if len({answer["boards"] for answer in tries[0]}) > 1:
                sys.exit(f"The two engines play {record['seed']} differently.")
            for total, answers in zip(seconds, zip(*tries, strict=True), strict=True):
                total.update({part: min(a[part] for a in answers) for part in ("apply", "view")})
    return actions, seconds


def main() -> int:
    parser = argparse.ArgumentParser(description="The engine beside that of an earlier commit.")
    parser.add_argument("--commit", default="f848fb6")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.worker:
        for line in sys.stdin:
            print(json.dumps(replay(json.loads(line))), flush=True)
        return 0
    archive = subprocess.run(["git", "archive", args.commit], cwd=ROOT, stdout=subprocess.PIPE)
    if archive.returncode:
        parser.error(f"git cannot give the commit {args.commit}.")
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extractall(folder, filter="data")
        actions, (then, now) = compare([Path(folder), ROOT], max(args.games, 1))
    print(f"{actions:,} actions, a second: at {args.commit}, now, and the ratio (target {TARGET})")
    for seconds in then, now:
        seconds["both"] = seconds.total()
    for part in then:
        rates = f"{actions / then[part]:9,.0f}{actions / now[part]:9,.0f}"
        print(f"  {part:6}{rates}  {then[part] / now[part]:.2f}")
    return then["both"] / now["both"] < TARGET


if __name__ == "__main__":
    sys.exit(main())
