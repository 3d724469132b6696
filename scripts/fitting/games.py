"""Games among a mixed field, kept as the positions at the end of each turn."""

import pickle
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from random import Random

from msgspec import Struct

from benchmarks.sparring import PLAYERS
from bot.ai.selfplay import SEATS, play_game
from bot.engine import Game, preset_named
from maps.catalogue import built_in

# How often each is drawn for a seat.
_FIELD = {"expert": 8, "strong": 4, "hunter": 3, "holder": 3, "turtle": 2}
_BOARDS = ("classic",) * 6 + ("usa", "africa")
# For each profile, the games, boards and options that are drawn from.
TABLES = {
    "rising": [("classic", board, {}) for board in _BOARDS],
    "flat": [("classic", board, {"sets": "fixed"}) for board in _BOARDS]
    + [("classic", "classic", {"sets": "off"})],
    "timed": [("middle-earth", "middle-earth", {})] * 4 + [("classic", "classic", {"rounds": "7"})],
}
_PLAYERS = (3, 4, 4, 4, 4, 5, 6, 2)
_MOST_ROUNDS = 40


class Played(Struct, frozen=True):
    # Which of the field had each seat.
    kinds: dict[str, str]
    # The game before and after each move that ended a turn, the last of the game included.
    turns: list[tuple[Game, Game]]


def play(profile: str, seed: str) -> Played:
    chance = Random(seed)
    name, board, options = chance.choice(TABLES[profile])
    preset = preset_named(name)
    players = chance.choice([count for count in _PLAYERS if count in preset.players])
    kinds = chance.choices(list(_FIELD), list(_FIELD.values()), k=players)
    moves = play_game(name, built_in(board).board, options, [PLAYERS[k] for k in kinds], seed)
    turns = []
    for before, after in pairwise(move.game for move in moves):
        if after.round > _MOST_ROUNDS:
            break
        if before.round and (after.outcome or after.go.number != before.go.number):
            turns.append((before, after))
    return Played(dict(zip(SEATS, kinds, strict=False)), turns)


def keep(folder: Path, profile: str, played: Played) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{profile}.pickle").open("ab") as file:
        pickle.dump(played, file)


def kept(folder: Path, profile: str) -> Iterator[Played]:
    if (path := folder / f"{profile}.pickle").exists():
        with path.open("rb") as file:
            while file.peek(1):
                yield pickle.load(file)
