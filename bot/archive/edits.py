"""Taking over what was changed by hand in an export's `players` and `territories`."""

import re

from msgspec.structs import replace

from bot.archive.document import Export, ExportSummary, summary_of
from bot.archive.errors import ExportError
from bot.engine import Game
from bot.tables import Table

# From the ids in an export to the engine's names for the seats.
_Colours = dict[str | None, str]


def take_edits(export: Export, table: Table, names: tuple[str, ...]) -> bool:
    """Change the table to match the export's summary. True if anything was edited."""
    was = summary_of(table, names)
    order = table.game.players if table.game else tuple(seat.colour for seat in table.seats)
    if len(export.players) != len(order):
        raise ExportError(f"`players` has to list {len(order)} players.")
    if len(set(export.players)) < len(order):
        raise ExportError("`players` lists somebody twice.")
    old: _Colours = dict(zip(was.players, order, strict=True))
    # Whoever changes an id in `players` need not change it everywhere else.
    colours = old | dict(zip(export.players, order, strict=True))
    _require_same(_fixed_part(export, colours), _fixed_part(was, old))
    _seat_players(table, order, was.players, export.players)
    if table.game:
        table.game = _with_territories(table.game, export, colours)
    elif export.territories != was.territories:
        raise ExportError("`territories` cannot be edited before the game has started.")
    return summary_of(table, names) != was


def _fixed_part(summary: ExportSummary, colours: _Colours) -> dict[str, object]:
    turn = summary.turn
    return {
        **{key: getattr(summary, key) for key in ("format", "game", "status", "round")},
        "winners": [colours.get(winner) for winner in summary.winners],
        "turn": turn and (colours.get(turn.player), turn.phase, turn.to_place),
    }


def _require_same(given: dict[str, object], actual: dict[str, object]) -> None:
    for key in actual:
        if given[key] != actual[key]:
            raise ExportError(
                f"`{key}` does not match `table`. Only `players` and `territories` can be edited."
            )


def _seat_players(
    table: Table, order: tuple[str, ...], old_ids: tuple[str, ...], new_ids: tuple[str, ...]
) -> None:
    known = {seat.user: (seat.name, seat.username) for seat in table.seats}
    host = table.host
    for colour, old, new in zip(order, old_ids, new_ids, strict=True):
        if new == old:
            continue
        if not (re.fullmatch("[1-9][0-9]{0,18}", new) and int(new) < 2**63):
            raise ExportError(f"`players`: {new[:30]!r} is not a Discord user id.")
        seat = table.seat(colour)
        if host and seat.user == host and str(host) not in new_ids:
            table.host = int(new)
        if table.game:
            seat.vacate(table.head)
        seat.user, seat.computer, seat.left_by = int(new), None, None
        if seat.user not in known:
            table.not_joined.append(seat.user)
        # The bot learns a newcomer's name with their first move.
        seat.name, seat.username = known.get(seat.user, (colour.title(), ""))


def _with_territories(game: Game, export: Export, colours: _Colours) -> Game:
    for name in sorted(export.territories.keys() ^ game.owners.keys()):
        problem = "is missing" if name in game.owners else "is not on this map"
        raise ExportError(f"`territories`: {name[:40]!r} {problem}.")
    held = {name: export.territories[name] for name in game.owners}
    owners = {name: colours.get(each.owner, each.owner) for name, each in held.items()}
    armies = {name: each.armies for name, each in held.items()}
    for name, owner in owners.items():
        # A territory that has just fallen stands empty until its conqueror moves in.
        edited = (owner, armies[name]) != (game.owners[name], game.armies[name])
        if edited and owner is not None and armies[name] < 1:
            raise ExportError(f"`territories.{name}`: it needs at least 1 army.")
    for player in game.living:
        if player in game.owners.values() and player not in owners.values():
            raise ExportError(f"`territories`: the {player} player is left with nothing.")
    return replace(game, owners=owners, armies=armies)
