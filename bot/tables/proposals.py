"""An offer between people. Each kind is one class, in its feature, and says only what is its own.

`features/offers` makes, answers and settles all of them alike.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, ClassVar, Literal

from msgspec import Meta, Struct

from languages import Phrase, Wording, lazy

if TYPE_CHECKING:
    from bot.tables.change import TableChange
    from bot.tables.table import Table

LONGEST_LINE = 200
OFFERS = lazy("{player} offers {offer}."), lazy("You have offered {offer}.")

# "barred" is declined for good: its maker cannot offer those people such a thing again.
Fate = Literal["agreed", "declined", "withdrawn", "lapsed", "barred"]


class Proposal(Struct, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    number: int = 0
    # A colour. The bot's own have none.
    maker: str | None = None
    # The round in which it was made, and once it is closed, that in which it closed.
    round: int = 0
    # What its maker wrote with it. It is in no log, and goes when the offer closes.
    line: Annotated[str, Meta(max_length=LONGEST_LINE)] = ""
    # Users.
    accepted_by: list[int] = []
    declined_by: list[int] = []
    # None while it is open. A closed one is kept for as long as it limits new ones.
    fate: Fate | None = None

    # Any offer of this kind, in a sentence: "a pause".
    topic: ClassVar[Phrase]
    # That its maker makes it, for the others and for the maker.
    asks: ClassVar[tuple[Phrase, Phrase]] = (
        lazy("{player} proposes {offer}."),
        lazy("You have proposed {offer}."),
    )
    # Whether only its maker and those who are asked know of it.
    is_private: ClassVar[bool] = False
    # What accepting has to be confirmed with, if it is hard to take back.
    warning: ClassVar[Wording] = ""
    # A player can make this many about one subject, in this many rounds.
    limit: ClassVar[tuple[int, int]] = 3, 1

    @property
    def subject(self) -> object:
        """Offers about one subject compete: once one is agreed, the others lapse."""
        return type(self)

    @property
    def terms(self) -> object:
        """Whoever makes an offer with the terms of one that asks them, accepts that one."""
        own = (name for name in self.__struct_fields__ if name not in Proposal.__struct_fields__)
        return self.subject, *(getattr(self, name) for name in own)

    def open_until_round(self) -> int:
        return self.round + 1

    def involves(self, colour: str) -> bool:
        """Whether it goes when that seat changes hands."""
        return colour == self.maker

    def check(self, table: Table) -> None:
        """Raise a Refusal unless it could be carried out now. An open one then lapses."""

    def voters(self, table: Table) -> list[int]:
        """The people who have a say, its maker among them if they do."""
        return [seat.user for seat in table.seats_in_play if seat.user]

    def needed(self, table: Table) -> int:
        """How many of those have to agree."""
        return len(self.voters(table))

    def suits_computers(self, table: Table) -> bool:
        return True

    def what(self, reader: str | None) -> str:
        """Its terms, for `asks`: "a pause of 2 days"."""
        return str(self.topic)

    def standing(self, table: Table) -> str:
        """A sentence on its maker, for those who are asked."""
        return ""

    def remarks(self, table: Table) -> list[str]:
        """What else those who are asked should know."""
        return []

    def announce(self, change: TableChange) -> None:
        """Log that it has been made."""

    def carry_out(self, change: TableChange) -> None:
        raise NotImplementedError
