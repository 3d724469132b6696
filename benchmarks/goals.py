"""Measures what offering goals adds to a panel, at every move of whole classic games.

.venv/bin/python -m benchmarks.goals [--games 8]

A panel is its home screen and its map, with no database and no network.
"""

import argparse
import os
import time
from collections.abc import Iterator

from benchmarks.load import spread
from bot.ai.selfplay import play_game
from bot.engine import Game
from bot.features.plans.planner import goal_buttons
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import home
from bot.tables.table import Seat, Table
from bot.ui.controls import Button
from bot.ui.scenes import scene_of
from maps.catalogue import built_in
from renderer import draw_map


class WithoutGoals(PanelContext):
    def shortcuts(self) -> list[Button]:
        return []


def table_of(game: Game) -> Table:
    seats = [Seat(colour, colour) for colour in game.players]
    table = Table(
        guild=1,
        channel=1,
        game_name="classic",
        options={"aids": "on"},
        map_key="",
        host=None,
        seats=seats,
    )
    table.game = game
    return table


def tables(seed: str, players: int) -> Iterator[Table]:
    for move in play_game("classic", built_in("classic").board, {}, ["strong"] * players, seed):
        if move.game.round and not move.game.outcome:
            yield table_of(move.game)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=8)
    games, game_map = parser.parse_args().games, built_in("classic")
    print(f"Load average {os.getloadavg()[0]:.1f}")
    whole, baseline, with_a_goal = [], [], 0
    for number in range(games):
        for table in tables(f"goals:{number}", 3 + number % 4):
            player = table.started().waiting_for[0]
            began = time.perf_counter()
            with_a_goal += bool(goal_buttons(table, player))
            found = time.perf_counter()
            home(WithoutGoals(table, player))
            draw_map(scene_of(table, game_map, player, threats=True))
            whole.append(time.perf_counter() - began)
            baseline.append(time.perf_counter() - found)
    print(f"{len(whole):,} panels, {with_a_goal / len(whole):.0%} with a goal")
    print(f"With goals: {spread(whole)}\nWithout: {spread(baseline)}")
    print(f"With ÷ without, in all: {sum(whole) / sum(baseline):.2f}")


if __name__ == "__main__":
    main()
