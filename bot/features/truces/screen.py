"""A player's truces, and buttons that offer one to each rival."""

from contextlib import suppress
from typing import Literal

from bot.engine import Refusal, mention, view
from bot.engine.core.play import is_legal
from bot.engine.modes.truces import format_truce
from bot.engine.modes.truces.actions import (
    USUAL_ROUNDS,
    GiveNotice,
    check_partners,
)
from bot.engine.modes.truces.truce import truces_in
from bot.engine.turn.endings import rivals_of
from bot.features.offers.routes import Withdraw
from bot.features.offers.words import format_offer
from bot.features.truces.offer import TruceOffer, has_truces
from bot.features.turn.routes import TakeTurn
from bot.tables import Table
from bot.ui.controls import Button, Item, Menu, Row, in_rows
from bot.ui.routes import GameRoute
from languages import tr

_LENGTHS = 1, 2, 3, 5, 10


class ShowTruces(GameRoute, frozen=True, tag="truces"):
    rounds: int = USUAL_ROUNDS
    secret: Literal[0, 1] = 0


class TruceOrder(GameRoute, frozen=True, tag="truce"):
    # As it would be typed.
    order: str


# fmt: off
class OpenTruceForm(GameRoute, frozen=True, tag="type-truce"): ...
class SubmitTruceForm(GameRoute, frozen=True, tag="typed-truce"): ...
# fmt: on


def possible_partners(table: Table, player: str) -> list[str]:
    game, partners = table.started(), []
    if table.status == "playing" and has_truces(game) and player in game.living:
        for rival in rivals_of(game, player):
            with suppress(Refusal):
                check_partners(game, player, rival)
                partners.append(rival)
    return partners


def truces_screen(table: Table, player: str, route: ShowTruces) -> tuple[list[str], list[Row]]:
    seen, partners = view(table.started(), player), possible_partners(table, player)
    kind = tr("a secret truce") if route.secret else tr("a public truce")
    last_round = seen.round + route.rounds
    lines = [format_truce(truce, player) for truce in truces_in(seen)]
    steps = [
        Item(
            tr("Give {name} notice", name=table.seat(p).name),
            TruceOrder(table.id, f"notice {_name(table, p)}"),
        )
        for p in partners
        if is_legal(seen, GiveNotice(player, p))
    ]
    for offer in table.proposals:
        if isinstance(offer, TruceOffer) and offer.involves(player):
            told, step = _standing(table, offer, player)
            lines, steps = lines + told, steps + step
    lines.append(
        tr(
            "**Offer {kind} through round {last_round}?** Tap a rival. Neither of you then "
            "attacks the other.",
            kind=kind,
            last_round=last_round,
        )
    )
    order = f"until round {last_round}{' secret' if route.secret else ''}"
    rivals = [
        Button(table.seat(p).name, TruceOrder(table.id, f"{_name(table, p)} {order}"), "primary")
        for p in partners
    ]
    lengths = [
        Item(
            tr("Through round {round}", round=seen.round + rounds),
            ShowTruces(table.id, rounds, route.secret),
        )
        for rounds in _LENGTHS
    ]
    other = ShowTruces(table.id, route.rounds, 0 if route.secret else 1)
    last = [
        Button(tr("Make it public") if route.secret else tr("Make it secret"), other),
        Button(tr("In my own words…"), OpenTruceForm(table.id)),
        Button(tr("Back"), TakeTurn(table.id)),
    ]
    menus = (
        Menu(tr("For how long…"), lengths),
        Menu(tr("Give notice, or take something back…"), steps),
    )
    return lines, [*in_rows(rivals), *menus, last]


def _name(table: Table, colour: str) -> str:
    """A button is for the person who has the seat now, and not for whoever takes it over."""
    return f"<@{user}>" if (user := table.seat(colour).user) else table.seat(colour).name


def _standing(table: Table, offer: TruceOffer, player: str) -> tuple[list[str], list[Item]]:
    """How an offer by or to the player stands, and what they can take back."""
    is_own = offer.maker == player
    other = offer.partner if is_own else offer.maker or ""
    name = table.seat(other).name
    if not offer.fate:
        withdraw = Item(
            tr("Withdraw my offer to {name}", name=name), Withdraw(table.id, offer.number)
        )
        return format_offer(table, offer, player)[:1], [withdraw] if is_own else []
    if offer.fate == "barred" and not is_own:
        allow = TruceOrder(table.id, f"allow {_name(table, other)}")
        return [], [Item(tr("Take offers from {name} again", name=name), allow)]
    was_declined = is_own and offer.fate in ("declined", "barred")
    return [
        tr("{other} has declined your offer.", other=mention(other))
    ] if was_declined else [], []
