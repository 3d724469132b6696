"""Favours about time: more of it for one turn, a pause, and another clock."""

from typing import Annotated

from msgspec import Meta

from bot.engine import Refusal, mention
from bot.engine.turn.endings import rivals_of
from bot.features.favours import notices
from bot.tables import Seat, Table, TableChange
from bot.tables.clocks.deadlines import resume, stop_clocks
from bot.tables.clocks.durations import DAY, MINUTE, format_duration, seconds_in_english
from bot.tables.options import CLOCK, clock_of
from bot.tables.proposals import Proposal
from languages import lazy, tr

SHORTEST_PAUSE, LONGEST_PAUSE = 5 * MINUTE, 14 * DAY
_MOST_TIME_GIVEN = DAY
# With no limit, most of a table could keep the rest from ever finishing.
_MOST_PAUSES_A_ROUND = 2


def check_favours(table: Table) -> None:
    if table.league:
        raise Refusal(
            tr("A league game has no favours, because other tables wait for it. Ask a moderator.")
        )


class Favour(Proposal):
    def check(self, table: Table) -> None:
        check_favours(table)

    def needed(self, table: Table) -> int:
        return len(self.voters(table)) // 2 + 1


def check_may_get_time(table: Table, seat: Seat) -> None:
    check_favours(table)
    countdown, name = seat.countdown, mention(seat.colour)
    if not clock_of(table.options):
        raise Refusal(tr("This game has no clock, so everybody has all the time that they need."))
    is_timed = countdown and countdown.allowed and countdown.go == table.started().go.number
    if not countdown or not is_timed or seat not in table.waiting_seats:
        raise Refusal(
            tr(
                "No clock is running for {name}. Time can be given once their turn comes.",
                name=name,
            )
        )
    if countdown.was_given_time:
        raise Refusal(
            tr("{name} has been given more time once this turn, which is the limit.", name=name)
        )


def give_time(change: TableChange, seat: Seat, givers: list[str]) -> None:
    check_may_get_time(change.table, seat)
    countdown = seat.countdown
    assert countdown and countdown.allowed
    seconds = min(countdown.allowed, _MOST_TIME_GIVEN)
    countdown.extend(seconds, change.now, change.outages)
    countdown.was_given_time = True
    change.note(notices.TimeGiven(seat.colour, seconds, tuple(givers)))


class MoreTime(Favour, tag="time"):
    """A player asks for it, and any one rival can say yes."""

    go: int

    topic = lazy("more time")
    asks = lazy("{player} asks for {offer}."), lazy("You have asked for {offer}.")

    @property
    def subject(self) -> object:
        return type(self), self.maker

    def check(self, table: Table) -> None:
        check_may_get_time(table, table.seat(self.maker or ""))
        if table.started().go.number != self.go:
            raise Refusal(tr("That turn is over."))

    def _rivals(self, table: Table) -> list[Seat]:
        rivals = rivals_of(table.started(), self.maker or "")
        return [seat for seat in table.seats_in_play if seat.colour in rivals]

    def voters(self, table: Table) -> list[int]:
        return [seat.user for seat in self._rivals(table) if seat.user]

    def needed(self, table: Table) -> int:
        """Computers go along with it, if they are the only rivals."""
        rivals = self._rivals(table)
        return 0 if rivals and all(seat.computer for seat in rivals) else 1

    def announce(self, change: TableChange) -> None:
        change.note(notices.TimeAsked(self.maker or ""))

    def carry_out(self, change: TableChange) -> None:
        rivals = self._rivals(change.table)
        givers = [seat for seat in rivals if seat.user in self.accepted_by] or rivals
        give_time(change, change.table.seat(self.maker or ""), [seat.colour for seat in givers])


class Pause(Favour, tag="pause"):
    seconds: Annotated[int, Meta(ge=SHORTEST_PAUSE, le=LONGEST_PAUSE)]

    topic = lazy("a pause")

    def check(self, table: Table) -> None:
        super().check(table)
        if table.paused_until:
            raise Refusal(tr("The game is paused already. `/propose resume` asks to go on."))
        now = table.started().round
        had = [o for o in table.proposals if isinstance(o, Pause) and o.fate == "agreed"]
        if sum(each.round == now for each in had) >= _MOST_PAUSES_A_ROUND:
            raise Refusal(
                tr(
                    "This round has had {most_pauses_a_round} pauses, which is the limit. A "
                    "moderator can still pause the game.",
                    most_pauses_a_round=_MOST_PAUSES_A_ROUND,
                )
            )

    def what(self, reader: str | None) -> str:
        return tr("a pause of {duration}", duration=format_duration(self.seconds))

    def announce(self, change: TableChange) -> None:
        change.note(notices.PauseProposed(self.maker or "", self.seconds))

    def carry_out(self, change: TableChange) -> None:
        change.table.paused, change.table.paused_until = "players", change.now + self.seconds
        stop_clocks(change)
        change.note(notices.PauseAgreed(self.seconds))


class Resuming(Favour, tag="resume"):
    topic = lazy("an end to the pause")

    def check(self, table: Table) -> None:
        super().check(table)
        if not table.paused_until:
            raise Refusal(tr("The players have not paused this game, so there is no pause to end."))

    def announce(self, change: TableChange) -> None:
        change.note(notices.ResumingProposed(self.maker or ""))

    def carry_out(self, change: TableChange) -> None:
        end_pause(change)


def end_pause(change: TableChange) -> None:
    resume(change)
    # A game that has waited as agreed has not been left idle.
    change.table.changed_at = change.now
    change.note(notices.PauseEnded())


class NewClock(Favour, tag="clock"):
    # As the option `clock` has it.
    clock: str

    topic = lazy("another clock")

    @property
    def seconds(self) -> int:
        return seconds_in_english(CLOCK.read(self.clock)) or 0

    def is_longer(self, table: Table) -> bool:
        present = clock_of(table.options)
        return present is not None and self.seconds > present

    def check(self, table: Table) -> None:
        super().check(table)
        if not self.seconds:
            raise Refusal(
                tr("With no clock, one player could hold up the game for ever. Try `7d`.")
            )
        if self.seconds == clock_of(table.options):
            raise Refusal(
                tr(
                    "The clock is {duration} a turn already.",
                    duration=format_duration(self.seconds),
                )
            )

    def needed(self, table: Table) -> int:
        return super().needed(table) if self.is_longer(table) else len(self.voters(table))

    def what(self, reader: str | None) -> str:
        return tr("a clock of {duration} a turn", duration=format_duration(self.seconds))

    def announce(self, change: TableChange) -> None:
        if self.maker:
            change.note(notices.ClockProposed(self.maker, self.seconds))

    def carry_out(self, change: TableChange) -> None:
        table, is_longer = change.table, self.is_longer(change.table)
        table.options = table.options | {CLOCK.name: self.clock}
        for countdown in (seat.countdown for seat in table.seats):
            if countdown and countdown.allowed and countdown.allowed < self.seconds:
                countdown.lengthen(self.seconds, change.now, change.outages)
        change.note(notices.ClockChanged(self.seconds, is_longer))
