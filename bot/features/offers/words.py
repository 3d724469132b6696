"""An offer in words, and its buttons."""

from bot.engine import mention
from bot.features.offers import routes
from bot.features.offers.standing import awaited, can_be_answered, still_needed
from bot.tables import Table
from bot.tables.proposals import Proposal
from bot.ui.controls import Button
from bot.ui.formatting import as_text
from languages import joined, lazy, listed, tr

NONE_WAITS = lazy("No offer is waiting for your answer.")


def format_offer(table: Table, offer: Proposal, reader: str | None) -> list[str]:
    terms = offer.what(reader)
    if offer.maker is None:
        line = tr("A turn was missed. Would {terms} suit you all better?", terms=terms)
    elif offer.maker == reader:
        line = str(offer.asks[1](offer=terms))
    else:
        line = joined(
            [offer.asks[0](player=mention(offer.maker), offer=terms), offer.standing(table)]
        )
    others = [f"<@{user}>" for user in awaited(table, offer)]
    if len(offer.voters(table)) > 1 and others:
        more = still_needed(table, offer)
        if more == len(others):
            line += " " + tr("It waits for {others}.", others=listed(others))
        else:
            line += " " + tr(
                "It needs {more} more to agree, out of {others}.", more=more, others=listed(others)
            )
    said = [f"> {as_text(offer.line)}"] if offer.line else []
    return [f"🤝 {line}", *said]


def format_whole_offer(table: Table, offer: Proposal, reader: str | None) -> list[str]:
    remarks = [
        *offer.remarks(table),
        tr(
            "The offer lapses after round {open_until_round}.",
            open_until_round=offer.open_until_round(),
        ),
    ]
    return [*format_offer(table, offer, reader), f"-# {' '.join(remarks)}"]


def answer_buttons(table: Table, offer: Proposal, *, all_of_them: bool = False) -> list[Button]:
    if not can_be_answered(table):
        return []
    buttons = [
        Button(tr("Accept"), routes.Accept(table.id, offer.number), "success"),
        Button(tr("Decline"), routes.Decline(table.id, offer.number)),
    ]
    if all_of_them and offer.is_private:
        buttons.append(Button(tr("No more from them"), routes.DeclineAll(table.id, offer.number)))
    return buttons
