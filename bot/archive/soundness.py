"""Whether a table that came from outside can really be played on."""

from bot.ai import LEVELS
from bot.archive.document import ExportError
from bot.engine import NEUTRAL, Game, Refusal, SeededDice, TimeOut, apply, pending, view
from bot.engine.cards import WILD
from bot.engine.presets import provided_by
from bot.service.table import Table
from bot.service.table_options import CLOCK, TABLE_OPTIONS, end_date_of, engine_options
from maps.board import Board
from renderer import COLOURS

_MOST_ARMIES = 999_999


def check_table(table: Table, board: Board) -> None:
    colours = [seat.colour for seat in table.seats]
    users = [seat.user for seat in table.seats if seat.user]
    if len(set(colours)) < len(colours) or not set(colours) <= set(COLOURS):
        raise ExportError("`table.seats`: each seat needs a colour of its own.")
    if len(set(users)) < len(users) or not all(0 < user < 2**63 for user in table.members):
        raise ExportError("`players`: each seat needs a Discord user id of its own.")
    if any(seat.computer not in (None, *LEVELS) for seat in table.seats):
        raise ExportError("`table.seats`: there is no such computer player.")
    _check_options(table)
    if table.game:
        if sorted(table.game.players) != sorted(colours) or not table.seeds:
            raise ExportError("`table`: the game's players, seats and seeds do not match.")
        _check_position(table.game, board)


def _check_options(table: Table) -> None:
    try:
        resolved = table.preset.resolve(engine_options(table.options))
        missing = {*resolved, *TABLE_OPTIONS} - table.options.keys()
        if missing:
            raise Refusal(f"`{min(missing)}` is missing.")
        CLOCK.read(table.options["clock"])
        end_date_of(table.options)
    except (Refusal, ValueError) as error:
        raise ExportError(f"`table.options`: {error}") from error


def _check_position(game: Game, board: Board) -> None:
    if (
        not game.owners.keys()
        == game.armies.keys()
        == game.board.numbers.keys()
        == board.numbers.keys()
    ):
        raise ExportError("`table.game`: the territories are not those of the game's map.")
    cards = [*game.deck, *game.discards, *(card for hand in game.hands.values() for card in hand)]
    if not set(cards) <= {WILD, *board.names} or game.hands.keys() != set(game.players):
        raise ExportError("`table.game`: there is a card or a hand that this game does not have.")
    try:
        # A side that runs itself is named after what its rules provide.
        sides = {None, NEUTRAL, *game.players, *provided_by(game.rules)}
        for name, owner in game.owners.items():
            if owner not in sides or owner in game.out:
                raise ExportError(f"`territories.{name}`: its owner is not in this game.")
            if not 0 <= game.armies[name] <= (_MOST_ARMIES if owner else 0):
                raise ExportError(f"`territories.{name}`: it cannot hold that many armies.")
        if game.outcome is None:
            _try_a_turn(game)
    except (
        Refusal,
        LookupError,
        ValueError,
        TypeError,
        AssertionError,
        NotImplementedError,
    ) as error:
        raise ExportError(
            f"`table.game`: this position cannot be played on ({error!r})."
        ) from error


def _try_a_turn(game: Game) -> None:
    player = game.waiting_for[0]
    pending(view(game, player), player)
    apply(game, TimeOut(player, counts=False), SeededDice("trial", 0))
