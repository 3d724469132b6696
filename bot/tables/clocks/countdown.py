"""One player's clock for one go. It only runs while they could be playing."""

import heapq
from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.tables.clocks.durations import HOUR
from bot.tables.clocks.quiet_hours import QuietHours, Span


def is_live(clock: int | None) -> bool:
    """Whether the clock is so short that it is for an evening when everybody is there."""
    return clock is not None and clock < HOUR


class Countdown(Struct, forbid_unknown_fields=True, omit_defaults=True):
    # The game's go, and the log entry, with which it started.
    go: int
    entry: int
    started: float
    # The seconds allowed, or None if the game has no clock.
    allowed: int | None
    # The seconds that were left at `since`. While the game is paused, `since` is None.
    left: float
    since: float | None
    quiet: QuietHours | None = None
    holiday: Span | None = None
    reminders_sent: int = 0
    # Quiet hours may be changed once per go, so that moving them about cannot hold up a game.
    quiet_changed: bool = False
    # So may the end of the go be undone, because each time disturbs the next player.
    end_undone: bool = False
    # A rival can give more time once in a go.
    was_given_time: bool = False

    @classmethod
    def running(cls, allowed: int, since: float) -> "Countdown":
        """One that belongs to no go and no player, and stops only for outages."""
        return cls(0, 0, since, allowed, allowed, since)

    @property
    def reminder_marks(self) -> tuple[float, ...]:
        """The seconds left at each reminder after the one that starts the turn."""
        if self.allowed is None or is_live(self.allowed):
            return ()
        return self.allowed / 2, min(self.allowed / 8, HOUR)

    def when_left(self, seconds: float, outages: Sequence[Span]) -> float | None:
        """When the clock will show that many seconds. None while it is paused."""
        if self.since is None:
            return None
        moment, to_run = self.since, self.left - seconds
        for begins, ends in self._stops(self.since, outages):
            if begins - moment >= to_run:
                break
            to_run -= max(begins - moment, 0)
            moment = max(moment, ends)
        return moment + to_run

    def deadline(self, outages: Sequence[Span]) -> float | None:
        return None if self.allowed is None else self.when_left(0, outages)

    def settle(self, now: float, outages: Sequence[Span]) -> None:
        """Book the time used so far. Do this before changing when the clock stops."""
        if self.since is None:
            return
        moment = self.since
        for begins, ends in self._stops(self.since, outages):
            if begins >= now:
                break
            self.left -= max(begins - moment, 0)
            moment = max(moment, ends)
        self.left -= max(now - moment, 0)
        self.since = now

    def extend(self, seconds: int, now: float, outages: Sequence[Span]) -> None:
        self.settle(now, outages)
        self.left += seconds
        # A reminder that lies ahead again is sent again.
        self.reminders_sent = sum(self.left <= mark for mark in self.reminder_marks)

    def lengthen(self, allowed: int, now: float, outages: Sequence[Span]) -> None:
        """Allow that long in all. What has been used so far is booked by the old clock's rules."""
        self.settle(now, outages)
        more, self.allowed = allowed - (self.allowed or 0), allowed
        self.extend(more, now, outages)

    def _stops(self, since: float, outages: Sequence[Span]) -> Iterator[Span]:
        down = [outage for outage in outages if outage[1] > since]
        if is_live(self.allowed):
            return iter(down)
        quiet = self.quiet.spans_from(since) if self.quiet else ()
        return heapq.merge(down, [self.holiday] if self.holiday else [], quiet)
