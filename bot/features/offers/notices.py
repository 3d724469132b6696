"""What the log says of offers, and what people are told."""

from typing import Literal

from bot.engine.core.tags import descendants
from bot.features.offers import routes
from bot.features.offers.standing import awaited, numbered
from bot.features.offers.words import answer_buttons, format_whole_offer
from bot.tables import Table
from bot.tables.notes import Note, Word
from bot.tables.proposals import Proposal
from bot.ui.controls import Button
from bot.ui.notices import Notice
from languages import Phrase, lazy, tr

Answer = Literal["accepted", "declined", "withdrew"]


_ANSWERS = {
    "accepted": lazy("{player} accepted the offer of {kind}."),
    "declined": lazy("{player} declined the offer of {kind}."),
    "withdrew": lazy("{player} withdrew the offer of {kind}."),
}


class Offered(Note, frozen=True):
    """An offer has been made. While it is open, the channel's message ends with it."""

    player: Word

    @property
    def is_news(self) -> bool:
        return False


class Answered(Note, frozen=True, tag="OfferAnswered"):
    player: Word
    answer: Answer
    # The offer's tag.
    kind: Word

    @property
    def is_news(self) -> bool:
        return self.answer != "accepted"

    def wording(self) -> Phrase:
        return _ANSWERS[self.answer]

    def shown(self) -> dict[str, str]:
        return {"kind": _topic_of(self.kind)}


class TurnedDown(Note, frozen=True, tag="OfferTurnedDown"):
    """By somebody who has no seat."""

    sentence = lazy("{player} offered {kind}, and that was declined.")
    player: Word
    kind: Word

    def shown(self) -> dict[str, str]:
        return {"kind": _topic_of(self.kind)}


def _topic_of(tag: str) -> str:
    return str({each.__struct_config__.tag: each for each in descendants(Proposal)}[tag].topic)


class Asked(Notice, frozen=True, tag="asked"):
    number: int = 0

    def _offer(self, table: Table) -> Proposal | None:
        offer = numbered(table, self.number) if table.status == "playing" else None
        return offer if offer and self.user in awaited(table, offer) else None

    def text(self, table: Table) -> str | None:
        if not (offer := self._offer(table)):
            return None
        return "\n".join(format_whole_offer(table, offer, table.colour_of(self.user)))

    def buttons(self, table: Table) -> list[Button]:
        offer = self._offer(table)
        return answer_buttons(table, offer, all_of_them=True) if offer else []

    def in_public(self, table: Table) -> tuple[str | None, list[Button]]:
        if (offer := self._offer(table)) and offer.is_private:
            read = Button(tr("Read it"), routes.ShowOffers(table.id), "primary")
            return tr("📨 I have a message for your eyes alone."), [read]
        return super().in_public(table)


class Settled(Notice, frozen=True, tag="settled"):
    number: int = 0

    def text(self, table: Table) -> str | None:
        if not (offer := numbered(table, self.number)):
            return None
        terms = offer.what(table.colour_of(self.user))
        if offer.fate == "agreed":
            return tr("🤝 It is agreed: {terms}.", terms=terms)
        return tr("Your offer was declined: {terms}.", terms=terms)
