"""What play, a rewind and a change of seat do to offers, and where open ones are shown."""

from bot.features.offers import routes
from bot.features.offers.settling import settle
from bot.features.offers.standing import can_be_answered, open_offers, waiting_for
from bot.features.offers.words import answer_buttons, format_offer
from bot.features.turn.extensions import question_buttons, question_lines, reminder_buttons
from bot.tables import Seat, Table, TableChange
from bot.tables.hooks import after_play, on_change, on_rewind, on_seat_change
from bot.tables.proposals import Proposal
from bot.ui.controls import Button
from languages import tr

# Each may have a line of its maker's, and the message has other things to say.
_MOST_SHOWN = 3


@after_play
def settle_offers(change: TableChange) -> None:
    """A round may have ended, or somebody whose answer was awaited may have stopped playing."""
    for offer in open_offers(change.table):
        if offer in open_offers(change.table):
            settle(change, offer)


@on_change
def drop_old_offers(change: TableChange) -> None:
    table = change.table
    if table.proposals and table.status == "playing":
        now = table.started().round
        table.proposals = [
            offer
            for offer in table.proposals
            if offer.fate in (None, "barred") or offer.round + offer.limit[1] > now
        ]
    elif table.proposals:
        # A game that was reset may be brought back.
        table.proposals = _bars(table) if table.closed == "reset" else []


@on_rewind
def drop_offers(change: TableChange) -> None:
    """The board that they were about is gone. One that comes back from a copy is as it was."""
    if any(entry.kind == "rewind" for entry, _ in change.entries):
        change.table.proposals = _bars(change.table)


def _bars(table: Table) -> list[Proposal]:
    return [offer for offer in table.proposals if offer.fate == "barred"]


@on_seat_change
def drop_own_offers(change: TableChange, seat: Seat) -> None:
    table = change.table
    # What the table has agreed still counts towards its limits.
    table.proposals = [
        offer
        for offer in table.proposals
        if not offer.involves(seat.colour) or (offer.fate == "agreed" and not offer.is_private)
    ]


def _waiting(table: Table, player: str | None) -> list[Proposal]:
    return waiting_for(table, (table.seat(player).user or 0) if player else None)


@question_lines
def offers_in_words(table: Table, player: str | None) -> list[str]:
    offers = _waiting(table, player)
    lines = [line for offer in offers[:_MOST_SHOWN] for line in format_offer(table, offer, player)]
    return [*lines, tr("-# More offers are waiting.")] if offers[_MOST_SHOWN:] else lines


@reminder_buttons
@question_buttons
def ways_to_answer(table: Table, player: str | None) -> list[Button]:
    offers = _waiting(table, player)
    if len(offers) > 1 and can_be_answered(table):
        return [Button(tr("Answer the offers…"), routes.ShowOffers(table.id), "primary")]
    return answer_buttons(table, offers[0]) if offers else []
