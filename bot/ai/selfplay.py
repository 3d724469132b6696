"""Whole games between computer players."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count

from msgspec import Struct

from bot.ai import choose
from bot.engine import Action, Event, Game, Refusal, SeededDice, apply, new_game, preset_named, view
from maps.board import Board

# The renderer's COLOURS, which a computer player may not import.
SEATS = ("red", "blue", "yellow", "green", "purple", "orange", "pink", "brown")
# A game that outlasts this is left unfinished. The option `rounds` goes up to 999.
MOST_ROUNDS = 1000


class Move(Struct, frozen=True):
    # None for the opening of the game.
    action: Action | None
    # The game after it.
    game: Game
    events: tuple[Event, ...]


class SelfPlayResult(Struct, frozen=True):
    games: int
    finished: int
    actions: int
    seconds: float
    # One number for each game.
    rounds: tuple[int, ...]
    # One count for each seat, in turn order. A shared win counts for all who share it.
    wins: tuple[int, ...]


def play_game(
    name: str, board: Board, options: Mapping[str, str], levels: Sequence[str], seed: str
) -> Iterator[Move]:
    """Every move of one game. `levels` go with SEATS; the turn order is drawn from the seed."""
    # The engine checks this too, but never hears of players beyond the last seat.
    preset_named(name).check_players(len(levels))
    level_of = dict(zip(SEATS, levels, strict=False))
    game, events = new_game(name, tuple(level_of), board, options, SeededDice(seed, 0))
    yield Move(None, game, tuple(events))
    for number in count(1):
        if game.outcome or game.round > MOST_ROUNDS:
            return
        player = game.waiting_for[0]
        action = choose(view(game, player), player, level_of[player])
        game, events = apply(game, action, SeededDice(seed, number))
        yield Move(action, game, tuple(events))


def run(
    name: str,
    board: Board,
    options: Mapping[str, str],
    players: int,
    games: int,
    seed: str,
    levels: Sequence[str] | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> SelfPlayResult:
    """Play many games, the nth with the seed `SEED:n`. `on_game` is given each as it ended."""
    preset_named(name).check_players(players)
    levels = levels or ("simple",) * players
    if len(levels) != players:
        raise Refusal(f"{players} players take {players} levels, not {len(levels)}.")
    started = time.perf_counter()
    finished, actions, rounds, wins = 0, 0, [], [0] * players
    for number in range(games):
        for move in play_game(name, board, options, levels, f"{seed}:{number}"):
            actions += move.action is not None
        game = move.game
        rounds.append(game.round)
        if game.outcome:
            finished += 1
            for winner in game.outcome.winners:
                wins[game.players.index(winner)] += 1
        if on_game:
            on_game(game)
    seconds = time.perf_counter() - started
    return SelfPlayResult(games, finished, actions, seconds, tuple(rounds), tuple(wins))
