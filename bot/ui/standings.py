"""Each side's figures, as far as a view of the game shows them."""

from msgspec.structs import replace

from bot.engine import UNKNOWN, Game, Income
from bot.tables.table import Table
from bot.ui.formatting import plain_name
from renderer import Side


def next_income(seen: Game, player: str) -> tuple[Income, ...]:
    order, current = seen.players, seen.go.player
    has_played = not seen.round or (current and order.index(player) <= order.index(current))
    return seen.rules.income(replace(seen, round=seen.round + bool(has_played)), player)


def sides_of(table: Table, seen: Game, viewer: str | None) -> tuple[Side, ...]:
    owners = set(seen.owners.values())
    foggy = UNKNOWN in owners
    known = seen.rules.allies(seen, viewer) if viewer and not seen.has_left(viewer) else ()
    others = sorted(owner for owner in owners if owner and owner not in (UNKNOWN, *seen.players))
    sides = []
    for owner in (*seen.players, *others):
        side = Side(owner, plain_name(table, owner))
        if not foggy or owner in known:
            side = replace(
                side, territories=len(seen.territories_of(owner)), armies=seen.armies_of(owner)
            )
        sides.append(_as_player(table, seen, side) if owner in seen.players else _other(seen, side))
    return tuple(sides)


def _other(seen: Game, side: Side) -> Side:
    """Some sides hold land with more than armies, and then "0 armies" would mislead."""
    things = seen.rules.extras(seen, side.colour).things
    return replace(side, armies=side.armies or None, note=" · ".join(things)) if things else side


def _as_player(table: Table, seen: Game, side: Side) -> Side:
    player, out = side.colour, side.colour in seen.out
    has_cards = bool(seen.deck or seen.discards or any(seen.hands.values()))
    earns = side.territories is not None and not out and not seen.outcome
    won = bool(seen.outcome and player in seen.outcome.winners and not seen.outcome.drawn)
    labels, extras = list(seen.rules.labels(seen, player)), seen.rules.extras(seen, player)
    income = sum(p.armies for p in next_income(seen, player)) + extras.income if earns else None
    if won or player in seen.lapsed:
        labels.append("winner" if won else "lapsed")
    return replace(
        side,
        username=table.seat(player).username,
        cards=len(seen.hands[player]) if has_cards else None,
        other_cards=extras.cards,
        income=income,
        to_move=player in seen.waiting_for and not table.closed,
        out=out,
        note=" · ".join(labels),
    )
