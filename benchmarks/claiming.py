"""How even a set-up is in which everyone says `claim any`. Exits with 1 if one gives a region.

.venv/bin/python -m benchmarks.claiming [--set-ups 50] [--games 300]
"""

import argparse
import sys
from collections import Counter

from benchmarks.selfplay import positive, print_table, progress
from bot.ai import choose
from bot.ai.selfplay import play_game
from bot.engine import Action, Game
from maps.catalogue import BUILT_IN, built_in

OPTIONS = {"setup": "claim"}


def claiming_anything(seen: Game, player: str) -> Action:
    """And playing as `strong` afterwards."""
    if seen.decision and seen.decision.phase == "claim":
        return seen.decision.fallback(seen, player)
    return choose(seen, player, "strong")


def claimed(board: str, players: int, seed: str) -> Game:
    levels = [claiming_anything] * players
    moves = play_game("classic", built_in(board).board, OPTIONS, levels, seed)
    return next(move.game for move in moves if None not in move.game.owners.values())


def income_gap(game: Game) -> int:
    incomes = [sum(part.armies for part in game.rules.income(game, p)) for p in game.players]
    return max(incomes) - min(incomes)


def wins_by_seat(players: int, games: int) -> str:
    wins, board = Counter[int](), built_in("classic").board
    for number in progress(games, f"{players} players"):
        levels = [claiming_anything] * players
        *_, last = play_game("classic", board, OPTIONS, levels, f"claiming:{number}")
        assert last.game.outcome
        wins.update(map(last.game.players.index, last.game.outcome.winners))
    return " ".join(f"{wins[seat] * players / games:.2f}" for seat in range(players))


def main() -> int:
    parser = argparse.ArgumentParser(description="Incomes and wins after `claim any`.")
    parser.add_argument("--set-ups", type=positive, default=50, help="for each table")
    parser.add_argument("--games", type=positive, default=300, help="for each number of players")
    args, rows = parser.parse_args(), []
    for board in BUILT_IN:
        if not built_in(board).board.regions:
            continue
        games = [
            claimed(board, players, f"claiming:{number}")
            for players in range(2, 9)
            for number in range(args.set_ups)
        ]
        rows.append(
            {
                "board": board,
                "set-ups": len(games),
                "with a region": sum(any(map(game.regions_of, game.players)) for game in games),
                "widest gap in income": max(map(income_gap, games)),
            }
        )
    print_table(rows)
    print_table([{"players": n, "wins by seat": wins_by_seat(n, args.games)} for n in (2, 3, 4, 6)])
    return any(row["with a region"] for row in rows)


if __name__ == "__main__":
    sys.exit(main())
