"""Passing a seat on to a friend."""

from typing import Annotated

from msgspec import Meta

from bot.engine import Refusal
from bot.features.favours import notices
from bot.features.favours.time import Favour
from bot.features.seats.seating import hand_over
from bot.tables import Person, Table, TableChange
from bot.ui.formatting import format_name
from languages import lazy, local_name, tr

_Name = Annotated[str, Meta(max_length=100)]


class SeatOffer(Favour, tag="seat"):
    user: Annotated[int, Meta(gt=0, le=2**63 - 1)]
    name: _Name
    username: _Name

    topic = lazy("a seat")

    @property
    def subject(self) -> object:
        return type(self), self.maker

    @property
    def person(self) -> Person:
        return Person(self.user, self.name, self.username)

    def check(self, table: Table) -> None:
        super().check(table)
        if self.maker == table.colour_of(self.user):
            raise Refusal(tr("The seat is yours already. Name the member who is to have it."))
        if table.seat_of(self.user) or self.user in table.former_players:
            raise Refusal(
                tr(
                    "{name} has had a seat in this game, and has seen a hand. Choose somebody "
                    "who has not.",
                    name=format_name(self.name),
                )
            )

    def voters(self, table: Table) -> list[int]:
        return [self.user]

    def what(self, reader: str | None) -> str:
        return tr(
            "a handover of the {maker} seat to {name}",
            maker=local_name(self.maker or ""),
            name=format_name(self.name),
        )

    def remarks(self, table: Table) -> list[str]:
        return [
            tr("Whoever accepts gets its land and cards but no truce, and a DM on their turns.")
        ]

    def announce(self, change: TableChange) -> None:
        table = change.table
        change.note(notices.SeatOffered(self.maker or ""), about=self.person)
        # They have not agreed to DMs, so they are asked by a ping.
        table.not_joined = list(dict.fromkeys([*table.not_joined, self.user]))

    def carry_out(self, change: TableChange) -> None:
        table = change.table
        seat = table.seat(self.maker or "")
        giver = Person(seat.user or 0, seat.name, seat.username)
        change.note(notices.SeatPassedOn(seat.colour), by=giver, about=self.person)
        hand_over(change, seat, self.person)
        table.not_joined = [user for user in table.not_joined if user != self.user]
