"""An offer in words, and its buttons."""

from bot.engine import listed, mention
from bot.features.offers import routes
from bot.features.offers.standing import awaited, can_be_answered, still_needed
from bot.tables import Table
from bot.tables.proposals import Proposal
from bot.ui.controls import Button
from bot.ui.formatting import as_text

NONE_WAITS = "No offer is waiting for your answer."


def format_offer(table: Table, offer: Proposal, reader: str | None) -> list[str]:
    what = offer.what(reader)
    if offer.maker is None:
        line = f"A turn was missed. Would {what} suit you all better?"
    elif offer.maker == reader:
        line = f"You have {offer.asks[1]} {what}."
    else:
        line = f"{mention(offer.maker)} {offer.asks[0]} {what}.{offer.standing(table)}"
    others = [f"<@{user}>" for user in awaited(table, offer)]
    if len(offer.voters(table)) > 1 and others:
        more = still_needed(table, offer)
        if more == len(others):
            line += f" It waits for {listed(others)}."
        else:
            line += f" It needs {more} more to agree, out of {listed(others)}."
    said = [f"> {as_text(offer.line)}"] if offer.line else []
    return [f"🤝 {line}", *said]


def format_whole_offer(table: Table, offer: Proposal, reader: str | None) -> list[str]:
    remarks = [*offer.remarks(table), f"The offer lapses after round {offer.open_until_round()}."]
    return [*format_offer(table, offer, reader), f"-# {' '.join(remarks)}"]


def answer_buttons(table: Table, offer: Proposal, *, all_of_them: bool = False) -> list[Button]:
    if not can_be_answered(table):
        return []
    buttons = [
        Button("Accept", routes.Accept(table.id, offer.number), "success"),
        Button("Decline", routes.Decline(table.id, offer.number)),
    ]
    if all_of_them and offer.is_private:
        buttons.append(Button("No more from them", routes.DeclineAll(table.id, offer.number)))
    return buttons
