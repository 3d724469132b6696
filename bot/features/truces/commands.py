"""`/truce`, and the buttons that stand for it. Every answer is private."""

from functools import partial

from bot.chat.interactions import BaseReply, Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, mention
from bot.engine.core.play import is_legal
from bot.engine.modes.truces.actions import GiveNotice, check_partners
from bot.engine.modes.truces.truce import truce_between
from bot.engine.turn.endings import rivals_of
from bot.features.offers import settling
from bot.features.offers.commands import act_on_offer, make_offer, show_offers, tell
from bot.features.offers.standing import made_by
from bot.features.truces import notices, screen
from bot.features.truces.offer import TruceOffer, check_has_truces
from bot.features.truces.reading import Request, read_request
from bot.orders.parsing.spellings import spelt
from bot.orders.parsing.tokens import MAX_ORDER_LENGTH, squeezed
from bot.tables import Seat, Table, TableChange
from bot.tables.proposals import Proposal
from bot.ui.formatting import colour_name, message
from db import truce_records
from languages import lazy, local_name, tr


async def _complete(reply: Reply, typed: str) -> list[str]:
    table, player = await reply.table_if_any()
    if not table or not table.game or not player:
        return []
    orders = []
    notice, rounds = f"{spelt('notice')} {{}}", spelt("rounds")
    lengths = f"3 {rounds}", f"3 {rounds} {spelt('secret')}", f"1 {spelt('round')}", f"5 {rounds}"
    usual, *others = (f"{{}} {length}" for length in lengths)
    for terms in (usual, notice, *others):
        for partner in screen.possible_partners(table, player):
            if terms != notice or is_legal(table.game, GiveNotice(player, partner)):
                names = colour_name(partner), table.seat(partner).name
                fitting = (n for n in names if squeezed(typed[:100]) in squeezed(terms.format(n)))
                orders += [terms.format(name) for name in fitting][:1]
    return orders


@command(
    "truce",
    lazy("Offer a rival a truce, or give notice on one"),
    "game",
    order=(
        lazy("For example: Blue 3 rounds, Blue Brazil secret: your own words, notice Blue"),
        _complete,
    ),
)
async def truce(reply: BaseReply, order: str) -> None:
    table, _ = await reply.table()
    player = settling.seat_with_a_say(table, reply.user).colour
    check_has_truces(table.running())
    request = read_request(table, player, order)
    match request.deed:
        case None:
            await _offer(reply, table, request)
        case "notice":
            await _give_notice(reply, request.partner)
        case "withdraw":
            await act_on_offer(reply, partial(_withdraw, reply.user, request.partner))
        case "refuse" | "allow":
            await _bar(reply, request.partner, lift=request.deed == "allow")
        case "answer":
            await show_offers(reply)
        case "show":
            await show_truces(reply, screen.ShowTruces(table.id))


async def _offer(reply: BaseReply, table: Table, request: Request) -> None:
    reads = reply.bot.database.reads
    record = await truce_records.totals(reads, table.guild or 0, reply.user, but_game=table.id)
    terms = request.partner, request.last_round, request.places, request.secret

    def offer_of(now: Table, seat: Seat) -> Proposal:
        # Whoever makes an offer has to be able to get one in return.
        settling.lift_bar(now, TruceOffer(seat.colour, 0, maker=request.partner))
        return TruceOffer(*terms, record, line=request.line)

    await make_offer(reply, offer_of)


async def _give_notice(reply: BaseReply, partner: str) -> None:
    async with reply.bot.tables.change_for(reply.caller) as change:
        table, player = change.table, settling.seat_with_a_say(change.table, reply.user).colour
        settling.check_may_agree(table)
        change.act(GiveNotice(player, partner), "orders")
        truce = truce_between(table.started(), player, partner)
        assert truce
        notice = partial(notices.NoticeServed, player=player)
        (change.notify_by_dm if truce.secret else change.notify)(table.seat(partner).user, notice)
    told = tr(
        "🕊️ You have given {partner} notice. The truce holds {term}.",
        partner=mention(partner),
        term=truce.term(),
    )
    await tell(reply, table, [told], [])


def _withdraw(user: int, partner: str, change: TableChange) -> Proposal:
    for offer in made_by(change.table, change.table.own_seat(user).colour):
        if isinstance(offer, TruceOffer) and offer.partner == partner:
            return settling.withdraw(change, offer.number, user)
    raise Refusal(
        tr(
            "No offer of yours is waiting for {partner}. A truce that is agreed ends with "
            "`/truce notice {colour}`.",
            partner=mention(partner),
            colour=local_name(partner),
        )
    )


async def _bar(reply: BaseReply, maker: str, *, lift: bool) -> None:
    async with reply.bot.tables.change_for(reply.caller) as change:
        table, player = change.table, settling.seat_with_a_say(change.table, reply.user).colour
        check_partners(table.started(), player, maker)
        (settling.lift_bar if lift else settling.bar)(table, TruceOffer(player, 0, maker=maker))
    told = tr("{maker} can no longer offer you truces in this game.", maker=mention(maker))
    told = tr("{maker} can offer you truces in this game.", maker=mention(maker)) if lift else told
    await tell(reply, table, [told], [])


@handles(screen.ShowTruces)
async def show_truces(reply: BaseReply, route: screen.ShowTruces) -> None:
    table, _ = await reply.table()
    player = settling.seat_with_a_say(table, reply.user).colour
    if not screen.possible_partners(table, player):
        check_partners(table.started(), player, rivals_of(table.started(), player)[0])
    lines, rows = screen.truces_screen(table, player, route)
    await reply.in_place(Outgoing(message(table, lines), rows))


@handles(screen.TruceOrder)
async def tap_truce(reply: Reply, route: screen.TruceOrder) -> None:
    await truce(reply, route.order)


@handles(screen.OpenTruceForm)
async def ask_for_terms(reply: Reply, route: screen.OpenTruceForm) -> None:
    table, player = await reply.table()
    partner = colour_name((*screen.possible_partners(table, player or ""), "blue")[0])
    place = next(iter(table.started().board.regions), table.started().board.names[0])
    example = tr(
        "{partner} {place} 3 rounds: Leave me this, and I will look elsewhere",
        partner=partner,
        place=local_name(place),
    )
    submit = screen.SubmitTruceForm(route.game_id)
    await reply.open_form(tr("Offer a truce"), submit, example, MAX_ORDER_LENGTH)


@handles(screen.SubmitTruceForm)
async def take_terms(reply: Reply) -> None:
    await truce(reply, reply.form_text)
