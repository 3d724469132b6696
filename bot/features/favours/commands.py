"""`/propose`, and the buttons of the favours."""

import re

from bot.chat.interactions import Reply, command, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, mention
from bot.features.endings.commands import draw
from bot.features.favours import notices, screen, time
from bot.features.favours.seat import SeatOffer
from bot.features.offers.commands import make_offer, tell
from bot.features.offers.reading import USER_MENTION, players, split_line, take_player
from bot.features.offers.settling import check_may_agree, seat_with_a_say
from bot.features.turn.posts import announce
from bot.orders.parsing.spellings import in_english, spelt
from bot.orders.parsing.tokens import quoted, squeezed
from bot.tables import Table
from bot.tables.clocks.durations import DAY, format_duration, read_duration
from bot.tables.options import CLOCK
from bot.tables.proposals import Proposal
from bot.ui.controls import in_lines
from bot.ui.formatting import message
from languages import lazy, local_name, tr
from languages.phrases import Several

_EXAMPLES = (
    lazy("pause 2 days", context="example"),
    lazy("resume", context="example"),
    lazy("clock 24h", context="example"),
    lazy("more time", context="example"),
    lazy("seat @member", context="example"),
)
# The words that are understood in the reader's language too.
_TRANSLATED = (
    *("draw", "pause", "resume", "clock", "seat", "truce", "more time", "me", "for"),
    *("please", "the", "my"),
)
_PLEASANTRIES = re.compile(r"\b(?:please|pls|let'?s|propose|the|my|game|for|of|to)\b|[=:,!?]")
_TIME_WORDS = {"more", "extra", "time", "give", "me", "ask", "extend"}


async def _complete(reply: Reply, typed: str) -> list[str]:
    table, player = await reply.table_if_any()
    if not table or not player or table.status != "playing" or table.league:
        return []
    lengths = format_duration(DAY), format_duration(2 * DAY), f"1 {spelt('week')}"
    orders = [spelt("resume")] if table.paused_until else [f"{spelt('pause')} {n}" for n in lengths]
    for seat in screen.may_get_time(table, player):
        whom = spelt("me") if seat.colour == player else local_name(seat.colour)
        orders.append(f"{spelt('more time')} {spelt('for')} {whom}")
    orders += [
        f"{spelt('clock')} {c}" for c in CLOCK.values if c not in ("off", table.options[CLOCK.name])
    ]
    return [order for order in (*orders, spelt("seat")) if squeezed(typed[:100]) in squeezed(order)]


@command(
    "propose",
    lazy("Ask the table for a pause, another clock or more time, or pass your seat on"),
    "game",
    order=(lazy("For example: {example}", example=Several(_EXAMPLES, ", ")), _complete),
)
async def propose(reply: Reply, order: str) -> None:
    table, _ = await reply.table()
    player = seat_with_a_say(table, reply.user).colour
    typed, line = split_line(table, order)
    words = _words_in(typed)
    if words == ["draw"] or words == ["a", "draw"]:
        await draw(reply)
        return
    time.check_favours(table)
    if found := _proposal_in(words):
        found.line = line
        await make_offer(reply, lambda *_: found)
    elif "seat" in words[:2] and (user := USER_MENTION.search(typed)):
        await _offer_seat(reply, table, int(user[1]), line)
    elif "seat" in words[:2]:
        _require_server(reply, table)
        await reply.privately(
            Outgoing(
                tr("Choose from the list who is to have your seat."), [screen.seat_menu(table)]
            )
        )
    elif {"time", "more", "extend"}.intersection(words):
        await _more_time(reply, table, player, typed, line)
    elif words in ([], ["pause"], ["a", "pause"], ["clock"], ["help"]) or "slow" in words:
        await show_favours(reply)
    elif "truce" in words:
        raise Refusal(tr("A truce is offered with `/truce`, as in `/truce Blue 3 rounds`."))
    else:
        examples = ", ".join(f"`{example}`" for example in _EXAMPLES)
        raise Refusal(
            tr(
                "I cannot read {typed}. You can propose: {examples}.",
                typed=quoted(typed),
                examples=examples,
            )
        )


def _words_in(typed: str) -> list[str]:
    english = in_english(typed, _TRANSLATED).casefold().replace("’", "'")
    return _PLEASANTRIES.sub(" ", english).strip(" .").split()


def _proposal_in(words: list[str]) -> Proposal | None:
    match words:
        case ["resume" | "unpause" | "continue"] | ["end", "pause"] | ["go", "on"]:
            return time.Resuming()
        case (
            ["pause" | "break", *length]
            | ["a", "pause" | "break", *length]
            | [*length, "pause" | "break"]
        ) if length not in ([], ["a"]):
            return time.Pause(
                read_duration(" ".join(length), time.SHORTEST_PAUSE, time.LONGEST_PAUSE)
            )
        case ["clock", *length] | [*length, "clock"] | [*length, "a" | "per", "turn"] if length:
            return time.NewClock(CLOCK.read(re.sub(" (a|per) turn$", "", " ".join(length))))
    return None


async def _more_time(reply: Reply, table: Table, player: str, typed: str, line: str) -> None:
    named, rest = take_player(table, typed, _TIME_WORDS | {"for", "to"})
    words = set(_words_in(rest))
    if words - _TIME_WORDS:
        raise Refusal(
            tr(
                "More time is always one turn's, and at most 24 hours. Say `more time`, and for "
                "whom if you like: {players}.",
                players=players(table),
            )
        )
    named = player if words & {"me", "ask"} else named
    seats = [seat.colour for seat in screen.may_get_time(table, player)]
    if not named and len(seats) > 1:
        buttons = screen.time_buttons(table, player)
        await reply.privately(Outgoing(tr("More time for whom?"), in_lines(buttons)[:5]))
        return
    named = named or (*seats, *table.running().waiting_for)[0]
    if named == player:
        await make_offer(reply, lambda now, _: time.MoreTime(now.started().go.number, line=line))
    else:
        await _give_time(reply, named)


async def _give_time(reply: Reply, colour: str) -> None:
    async with reply.bot.tables.change_for(reply.caller) as change:
        table, giver = change.table, seat_with_a_say(change.table, reply.user).colour
        check_may_agree(table)
        if colour in table.running().rules.allies(table.running(), giver):
            raise Refusal(
                tr(
                    "{colour} is your ally. Only a rival can give them more time.",
                    colour=mention(colour),
                )
            )
        time.give_time(change, table.seat(colour), [giver])
        change.notify(table.seat(colour).user, notices.GotMoreTime)
        change.replies_in_channel = reply.is_typed_in_channel
    if change.fallback_delivery:
        await announce(reply, change.report)
    else:
        await tell(
            reply, table, [tr("⏳ You have given {colour} more time.", colour=mention(colour))], []
        )


def _require_server(reply: Reply, table: Table) -> None:
    if not reply.interaction.guild:
        raise Refusal(tr("A seat is offered in the game's own channel: {link}", link=table.link))


async def _offer_seat(reply: Reply, table: Table, user: int, line: str = "") -> None:
    _require_server(reply, table)
    person = await reply.possible_player(user)
    await make_offer(reply, lambda *_: SeatOffer(user, person.name, person.username, line=line))


@handles(screen.ShowFavours)
async def show_favours(reply: Reply) -> None:
    table, _ = await reply.table()
    player = seat_with_a_say(table, reply.user).colour
    lines, rows = screen.favours_screen(table, player, in_server=reply.guild is not None)
    await reply.in_place(Outgoing(message(table, lines), rows))


@handles(screen.Propose)
async def tap_favour(reply: Reply, route: screen.Propose) -> None:
    await propose(reply, route.order)


@handles(screen.OfferSeat)
async def choose_successor(reply: Reply) -> None:
    await _offer_seat(reply, (await reply.table())[0], reply.chosen_users[0])
