"""Doing with an imported game what the bot is going to do, so that it fails here and not there."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from bot.archive.errors import ExportError
from bot.engine import Game, Refusal, SeededDice, TimeOut, apply, pending, view
from bot.features.ratings.results import luck_by_side
from bot.tables import Entry, Table
from bot.ui.formatting import with_names
from bot.ui.narration import narrate
from bot.ui.scenes import scene_of
from maps.game_map import GameMap

# Enough to use up the agenda, and to come round to every player and the end of a round.
_GOES_PER_PLAYER = 2


@contextmanager
def _trying(where: str, what: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        # The rules trust their own data, so what is wrong with it can surface as any error.
        cause = error if isinstance(error, Refusal) else repr(error)
        raise ExportError(f"`{where}`: it cannot be {what} ({cause}).") from error


def try_entry(table: Table, entry: Entry, where: str) -> None:
    with _trying(where, "shown"):
        public = replace(entry, events=tuple(replace(e, audience=None) for e in entry.events))
        with_names(table, "\n".join(narrate(table, [public], None)))
        luck_by_side(entry.events)


def try_position(game: Game, where: str) -> None:
    """Any position can become the present one, by a rollback."""
    with _trying(where, "played on"):
        if not game.outcome:
            _time_out(game, 0)


def try_game(table: Table, game_map: GameMap, where: str) -> None:
    game = table.started()
    with _trying(where, "played on"):
        for viewer in (None, *game.players):
            scene_of(table, game_map, viewer, threats=True)
        for go in range(_GOES_PER_PLAYER * len(game.players)):
            if not game.outcome:
                game = _time_out(game, go)


def _time_out(game: Game, go: int) -> Game:
    player = game.waiting_for[0]
    pending(view(game, player), player)
    return apply(game, TimeOut(player, counts=False), SeededDice("trial", go))[0]
