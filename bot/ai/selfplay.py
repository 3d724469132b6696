"""Whole games between computer players."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count

from msgspec import Struct

from bot.ai import choose
from bot.engine import Action, Event, Game, Refusal, SeededDice, apply, new_game, preset_named, view
from maps.board import Board

# The renderer's COLOURS, which a computer player may not import.
SEATS = ("red", "blue", "yellow", "green", "purple", "orange", "pink", "brown")
# A game that outlasts this is left unfinished. The option `rounds` goes up to 999.
MOST_ROUNDS = 1000

# A level, or a function from a view and its player to their move.
Player = str | Callable[[Game, str], Action]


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
    # The games in which a player of each level won.
    wins_by_level: dict[str, int]


def play_game(
    name: str, board: Board, options: Mapping[str, str], levels: Sequence[Player], seed: str
) -> Iterator[Move]:
    """Every move of one game. `levels` go with SEATS; the turn order is drawn from the seed."""
    # The engine checks this too, but never hears of players beyond the last seat.
    preset_named(name).check_players(len(levels))
    choosers = {
        seat: partial(choose, level=level) if isinstance(level, str) else level
        for seat, level in zip(SEATS, levels, strict=False)
    }
    game, events = new_game(name, tuple(choosers), board, options, SeededDice(seed, 0))
    yield Move(None, game, tuple(events))
    for number in count(1):
        if game.outcome or game.round > MOST_ROUNDS:
            return
        player = game.waiting_for[0]
        action = choosers[player](view(game, player), player)
        game, events = apply(game, action, SeededDice(seed, number))
        yield Move(action, game, tuple(events))


def rotated(
    name: str,
    board: Board,
    options: Mapping[str, str],
    levels: Sequence[str],
    seed: str,
    places: int,
) -> dict[str, str]:
    """Each seat's level, if the first level is that many places down the game's turn order."""
    seats = SEATS[: len(levels)]
    order = new_game(name, seats, board, options, SeededDice(seed, 0))[0].players
    return {seat: levels[(order.index(seat) - places) % len(levels)] for seat in seats}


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
    """Play many games, the nth with the seed `SEED:n`. `on_game` is given each as it ended.

    The first game's `levels` are in turn order, and after each they move on by one place.
    """
    preset_named(name).check_players(players)
    levels = levels or ("simple",) * players
    if len(levels) != players:
        raise Refusal(f"{players} players take {players} levels, not {len(levels)}.")
    started = time.perf_counter()
    finished, actions, rounds, wins = 0, 0, [], [0] * players
    wins_by_level = dict.fromkeys(levels, 0)
    for number in range(games):
        dice = f"{seed}:{number}"
        level_of = rotated(name, board, options, levels, dice, number)
        for move in play_game(name, board, options, list(level_of.values()), dice):
            actions += move.action is not None
        game = move.game
        rounds.append(game.round)
        if game.outcome:
            finished += 1
            for winner in game.outcome.winners:
                wins[game.players.index(winner)] += 1
            for level in {level_of[winner] for winner in game.outcome.winners}:
                wins_by_level[level] += 1
        if on_game:
            on_game(game)
    seconds = time.perf_counter() - started
    return SelfPlayResult(
        games, finished, actions, seconds, tuple(rounds), tuple(wins), wins_by_level
    )
