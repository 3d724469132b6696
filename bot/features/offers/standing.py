"""Which offers are open, and whom each waits for."""

from bot.tables import Table
from bot.tables.proposals import Proposal


def open_offers(table: Table) -> list[Proposal]:
    is_playing = table.proposals and table.status == "playing"
    return [offer for offer in table.proposals if not offer.fate] if is_playing else []


def numbered(table: Table, number: int) -> Proposal | None:
    return next((offer for offer in reversed(table.proposals) if offer.number == number), None)


def awaited(table: Table, offer: Proposal) -> list[int]:
    answered = {*offer.accepted_by, *offer.declined_by}
    return [] if offer.fate else [user for user in offer.voters(table) if user not in answered]


def still_needed(table: Table, offer: Proposal) -> int:
    return offer.needed(table) - len(set(offer.accepted_by).intersection(offer.voters(table)))


def waiting_for(table: Table, user: int | None) -> list[Proposal]:
    """The offers that the user has yet to answer. With None, those that the channel knows of."""
    if user is None:
        return [offer for offer in open_offers(table) if not offer.is_private]
    return [offer for offer in open_offers(table) if user in awaited(table, offer)]


def made_by(table: Table, colour: str) -> list[Proposal]:
    return [offer for offer in open_offers(table) if offer.maker == colour]


def can_be_answered(table: Table) -> bool:
    """In a moderator's pause nothing changes. In their own, the players can go on agreeing."""
    return table.paused != "moderator"
