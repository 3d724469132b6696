"""The life of an offer: it is made, answered, and then agreed, declined or left to lapse."""

import zlib
from functools import partial

from bot.engine import Refusal
from bot.engine.core.codec import to_json
from bot.features.offers import notices
from bot.features.offers.standing import (
    awaited,
    can_be_answered,
    numbered,
    open_offers,
    still_needed,
)
from bot.features.turn.playing import check_not_lapsed
from bot.tables import Seat, Table, TableChange
from bot.tables.proposals import Fate, Proposal
from languages import lazy, tr

_GONE = lazy("That offer is no longer open, so nothing was done.")


def seat_with_a_say(table: Table, user: int) -> Seat:
    game, seat = table.running(), table.own_seat(user)
    if seat.colour in game.out:
        raise Refusal(tr("You are out of this game."))
    check_not_lapsed(game, seat)
    return seat


def check_may_agree(table: Table) -> None:
    if not can_be_answered(table):
        raise Refusal(
            tr("A moderator has paused the game, so nothing can be agreed until it goes on.")
        )


def make(change: TableChange, offer: Proposal) -> Proposal:
    """Returns the offer that stands for it, which is somebody else's if they made it first."""
    table = change.table
    user = table.seat(offer.maker).user if offer.maker else None
    check_may_agree(table)
    offer.check(table)
    # A private line may set conditions, so it makes an offer of its own.
    for other in () if offer.is_private and offer.line else open_offers(table):
        may_accept = user in other.voters(table) and user not in other.accepted_by
        if other.terms == offer.terms and user and may_accept:
            return answer(change, other.number, user, "accepted")
    _check_limits(table, offer)
    _close_others(table, offer, "withdrawn", only_its_makers=True)
    offer.round = table.started().round
    # Not a count, which would tell how many private offers there have been.
    offer.number = zlib.crc32(to_json([change.now, table.sequence, offer]))
    offer.accepted_by = [user] if user else []
    table.proposals.append(offer)
    if not offer.suits_computers(table):
        _close(table, offer, "declined")
        return offer
    if awaited(table, offer) and still_needed(table, offer) > 0:
        offer.announce(change)
    settle(change, offer, but=user)
    for asked in awaited(table, offer):
        change.notify(asked, partial(notices.Asked, number=offer.number))
    return offer


def _check_limits(table: Table, offer: Proposal) -> None:
    now, (most, rounds) = table.started().round, offer.limit
    alike = [other for other in table.proposals if other.subject == offer.subject]
    own = [other for other in alike if other.maker == offer.maker]
    if any(_is_bar_on(other, offer) for other in own):
        raise Refusal(
            tr("They take no more offers of {topic} from you in this game.", topic=offer.topic)
        )
    for other in own if offer.is_private else alike:
        is_same = other.terms == offer.terms
        if not other.fate and is_same and (other not in own or other.line == offer.line):
            raise Refusal(tr("That has been offered already, and is waiting for an answer."))
        is_like_it = is_same or (other in own and other.voters(table) == offer.voters(table))
        if other.fate == "declined" and other.round == now and is_like_it:
            raise Refusal(
                tr(
                    "An offer of {topic} was declined in this round. It can be made again in "
                    "round {round}.",
                    topic=offer.topic,
                    round=now + rounds,
                )
            )
    lately = [other.round for other in own if other.round + rounds > now]
    if len(lately) >= most:
        raise Refusal(
            tr(
                "You have offered {topic} not long ago. You can again in round {round}.",
                "You have offered {topic} {count} times in this round. You can again in round "
                "{round}.",
                count=most,
                topic=offer.topic,
                round=min(lately) + rounds,
            )
        )


def open_offer(table: Table, number: int, user: int) -> Proposal:
    """The offer with that number, if the user can answer it. Whoever declined may think again."""
    table.running()
    offer = numbered(table, number)
    if not offer or offer.fate:
        raise Refusal(_GONE)
    if user in offer.accepted_by:
        raise Refusal(tr("You have had your say on that offer. It is waiting for the others."))
    if user not in offer.voters(table):
        raise Refusal(tr("That offer is not yours to answer."))
    check_may_agree(table)
    return offer


def answer(change: TableChange, number: int, user: int, said: notices.Answer) -> Proposal:
    offer = open_offer(change.table, number, user)
    if user in offer.declined_by and said == "declined":
        raise Refusal(tr("You have declined that offer. It is waiting for the others."))
    offer.declined_by = [other for other in offer.declined_by if other != user]
    (offer.accepted_by if said == "accepted" else offer.declined_by).append(user)
    _log(change, offer, user, said)
    settle(change, offer, but=user)
    return offer


def withdraw(change: TableChange, number: int, user: int) -> Proposal:
    """Take back the user's own offer, or their word on somebody else's."""
    table, offer = change.table, numbered(change.table, number)
    if not offer or offer.fate or user not in offer.accepted_by:
        raise Refusal(_GONE)
    offer.accepted_by.remove(user)
    if offer.maker != table.colour_of(user):
        return answer(change, number, user, "declined")
    _log(change, offer, user, "withdrew")
    _close(table, offer, "withdrawn")
    return offer


def bar(table: Table, offer: Proposal) -> None:
    """Refuse this offer for the rest of the game, and any other of its maker's on its subject."""
    _close_others(table, offer, "declined", only_its_makers=True)
    if not any(_is_bar_on(other, offer) for other in table.proposals):
        table.proposals += [] if offer in table.proposals else [offer]
        _close(table, offer, "barred")


def lift_bar(table: Table, offer: Proposal) -> None:
    table.proposals = [other for other in table.proposals if not _is_bar_on(other, offer)]


def _is_bar_on(other: Proposal, offer: Proposal) -> bool:
    return (other.fate, other.maker, other.subject) == ("barred", offer.maker, offer.subject)


def _log(change: TableChange, offer: Proposal, user: int, said: notices.Answer) -> None:
    colour, kind = change.table.colour_of(user), str(offer.__struct_config__.tag)
    if colour and not offer.is_private:
        change.note(notices.Answered(colour, said, kind))
    elif not colour and said == "declined":
        change.note(notices.TurnedDown(offer.maker or "", kind))


def settle(change: TableChange, offer: Proposal, but: int | None = None) -> None:
    """Close the offer if its fate is known, and tell all whom it concerns `but` that user."""
    table = change.table
    if _has_lapsed(table, offer):
        _close(table, offer, "lapsed")
        return
    short, told = still_needed(table, offer), [table.seat(offer.maker).user] if offer.maker else []
    if short > len(awaited(table, offer)):
        _close(table, offer, "declined")
    elif short <= 0 and can_be_answered(table):
        told += offer.voters(table)
        _close_others(table, offer, "lapsed")
        offer.carry_out(change)
        _close(table, offer, "agreed")
    else:
        return
    # A ping would show the channel who has been talking to whom.
    notify = change.notify_by_dm if offer.is_private else change.notify
    for user in dict.fromkeys(user for user in told if user != but):
        notify(user, partial(notices.Settled, number=offer.number))


def _has_lapsed(table: Table, offer: Proposal) -> bool:
    game = table.started()
    if game.round > offer.open_until_round() or offer.maker in (*game.out, *game.lapsed):
        return True
    try:
        offer.check(table)
    except Refusal:
        return True
    return False


def _close(table: Table, offer: Proposal, fate: Fate) -> None:
    offer.fate, offer.round = fate, table.started().round
    offer.line, offer.accepted_by, offer.declined_by = "", [], []


def _close_others(
    table: Table, offer: Proposal, fate: Fate, *, only_its_makers: bool = False
) -> None:
    for other in open_offers(table):
        is_rival = other is not offer and other.subject == offer.subject
        if is_rival and (other.maker == offer.maker or not only_its_makers):
            _close(table, other, fate)
