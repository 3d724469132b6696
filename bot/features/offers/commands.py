"""Making an offer, and its buttons."""

from collections.abc import Callable

from bot.chat.interactions import BaseReply, Reply, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.features.offers import routes, settling
from bot.features.offers.standing import waiting_for
from bot.features.offers.words import NONE_WAITS, answer_buttons, format_whole_offer
from bot.features.turn.answers import open_panel
from bot.features.turn.posts import announce
from bot.tables import Seat, Table, TableChange
from bot.tables.proposals import Proposal
from bot.ui.controls import Button
from bot.ui.formatting import message, with_names
from languages import tr

_MOST_SHOWN = 5


async def make_offer(reply: BaseReply, offer_of: Callable[[Table, Seat], Proposal]) -> None:
    """Make the caller's offer, and say how it stands."""

    def make(change: TableChange) -> Proposal:
        seat = settling.seat_with_a_say(change.table, reply.user)
        offer = offer_of(change.table, seat)
        offer.maker = seat.colour
        return settling.make(change, offer)

    await act_on_offer(reply, make)


async def act_on_offer(reply: BaseReply, act: Callable[[TableChange], Proposal]) -> None:
    """A command in the game's channel is answered there, unless its offer is private."""
    async with reply.bot.tables.change_for(reply.caller) as change:
        offer = act(change)
        change.replies_in_channel = reply.is_typed_in_channel and not offer.is_private
    if isinstance(reply, Reply) and change.fallback_delivery:
        await announce(reply, change.report)
        return
    table, player = change.table, change.table.colour_of(reply.user)
    own = [Button(tr("Withdraw"), routes.Withdraw(table.id, offer.number))]
    is_own = player == offer.maker and not offer.fate
    await tell(reply, table, _how_it_stands(table, offer, reply.user), own if is_own else [])


def _how_it_stands(table: Table, offer: Proposal, user: int) -> list[str]:
    player = table.colour_of(user)
    terms = offer.what(player)
    if offer.fate == "agreed":
        return [tr("🤝 It is agreed: {terms}.", terms=terms)]
    if offer.fate == "withdrawn":
        return [tr("You have withdrawn your offer of {terms}.", terms=terms)]
    if offer.fate == "barred":
        return [tr("You have declined, and will get no more such offers from them in this game.")]
    if offer.fate == "declined" and player == offer.maker:
        return [
            tr("Your offer was declined: {terms}.", terms=terms),
            *(f"-# {r}" for r in offer.remarks(table)),
        ]
    if offer.fate or user in offer.declined_by:
        return [tr("You have declined {terms}.", terms=terms)]
    if player == offer.maker:
        return format_whole_offer(table, offer, player)
    return [tr("You have accepted {terms}. It is waiting for the others.", terms=terms)]


async def tell(reply: BaseReply, table: Table, lines: list[str], buttons: list[Button]) -> None:
    """Answer privately. A tap on a private message leads back to the panel, with that on top."""
    if not isinstance(reply, Reply) or not reply.is_on_private_message:
        await reply.privately(Outgoing(message(table, lines), [buttons]))
    elif table.status == "playing" and table.seat_of(reply.user):
        await open_panel(reply, lines[0])
    else:
        await reply.update(with_names(table, lines[0]))


@handles(routes.Accept, routes.ConfirmAccepting)
async def accept(reply: Reply, route: routes.OfferRoute) -> None:
    table, _ = await reply.table()
    warning = settling.open_offer(table, route.number, reply.user).warning
    if warning and isinstance(route, routes.Accept):
        await reply.ask_to_confirm(str(warning), routes.ConfirmAccepting(table.id, route.number))
    else:
        await act_on_offer(
            reply, lambda c: settling.answer(c, route.number, reply.user, "accepted")
        )


@handles(routes.Decline)
async def decline(reply: Reply, route: routes.Decline) -> None:
    await act_on_offer(reply, lambda c: settling.answer(c, route.number, reply.user, "declined"))


@handles(routes.DeclineAll)
async def decline_all(reply: Reply, route: routes.DeclineAll) -> None:
    def bar(change: TableChange) -> Proposal:
        offer = settling.answer(change, route.number, reply.user, "declined")
        settling.bar(change.table, offer)
        return offer

    await act_on_offer(reply, bar)


@handles(routes.Withdraw)
async def withdraw(reply: Reply, route: routes.Withdraw) -> None:
    await act_on_offer(reply, lambda change: settling.withdraw(change, route.number, reply.user))


@handles(routes.ShowOffers)
async def show_offers(reply: BaseReply) -> None:
    """Each in a message of its own, so that it is plain what a button answers."""
    table, player = await reply.table()
    if not (offers := waiting_for(table, reply.user)):
        raise Refusal(NONE_WAITS)
    for offer in offers[:_MOST_SHOWN]:
        hint = tr("-# It takes a tap to answer, so that you answer this very offer.")
        text = message(table, [*format_whole_offer(table, offer, player), hint])
        await reply.privately(Outgoing(text, [answer_buttons(table, offer, all_of_them=True)]))
