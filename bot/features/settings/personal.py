"""What a person sets for themselves: reminders, quiet hours, holidays, standing orders."""

from dataclasses import dataclass

from msgspec.structs import replace

from bot.engine import Refusal, SetOrders, StandingOrders
from bot.engine.core.play import check_standing
from bot.features.leagues.hooks import hold_left
from bot.features.settings import notices
from bot.orders.parsing.reading import read_names
from bot.orders.parsing.spellings import is_off
from bot.tables import Caller, Report, Seat, Table, TableChange, TableStore
from bot.tables.clocks.countdown import is_live
from bot.tables.clocks.durations import DAY, HOUR, format_duration, read_duration
from bot.tables.clocks.quiet_hours import read_quiet_hours
from bot.tables.dates.time_zones import read_zone
from bot.tables.options import clock_of
from bot.tables.preferences import People, Preferences, Reminders
from languages import tr


@dataclass
class OwnSettings:
    tables: TableStore
    people: People

    async def read_preferences(
        self, user: int, reminders: Reminders | None, zone: str | None, quiet: str | None
    ) -> dict[str, object]:
        """The changes that were asked for, checked but not yet made."""
        changes: dict[str, object] = {"reminders": reminders} if reminders else {}
        if zone is not None:
            changes["zone"] = read_zone(zone)
        if quiet is not None:
            changes["quiet"] = None if is_off(quiet) else read_quiet_hours(quiet)
        if changes.get("quiet") and not zone and not (await self.people.preferences(user)).zone:
            raise Refusal(tr("Quiet hours go by your own clock, so give your `timezone` too."))
        return changes

    async def amend(self, user: int, **changes: object) -> Preferences:
        preferences = await self.people.amend(user, **changes)
        if changes.keys() & {"zone", "quiet"}:
            for table in await self.tables.open_for(user):
                if isinstance(table, Table) and table.waits_for(user):
                    await self._apply_quiet_hours(table, user, preferences)
        return preferences

    async def _apply_quiet_hours(self, table: Table, user: int, preferences: Preferences) -> None:
        async with self.tables.change(table.channel) as change:
            seat = change.table.seat_of(user)
            countdown, quiet = seat and seat.countdown, preferences.quiet_hours
            if countdown and countdown.quiet != quiet and not countdown.quiet_changed:
                countdown.settle(change.now, change.outages)
                countdown.quiet, countdown.quiet_changed = quiet, True

    async def set_orders(
        self,
        caller: Caller,
        defence_dice: int | None,
        reinforce: str | None = None,
        protect: str | None = None,
    ) -> None:
        async with self.tables.change_for(caller) as change:
            game, seat = change.table.running(), change.table.own_seat(caller.user)
            orders: StandingOrders = game.orders_of(seat.colour)
            if defence_dice:
                orders = replace(orders, defence_dice=defence_dice)
            for field, typed in (("reinforce", reinforce), ("protect", protect)):
                if typed is not None:
                    names = () if is_off(typed) else dict.fromkeys(read_names(typed, game))
                    orders = replace(orders, **{field: tuple(names)})
            check_standing(game, SetOrders, seat.colour)
            if orders != game.orders_of(seat.colour):
                change.act(SetOrders(seat.colour, orders), "orders")

    async def holiday(self, caller: Caller, length: str) -> Report:
        async with self.tables.change_for(caller) as change:
            _take_holiday(change, caller.user, length)
            change.replies_in_channel = True
        return change.report

    async def holiday_everywhere(self, caller: Caller, length: str) -> list[tuple[Table, str]]:
        """Each running game of the caller's, with why it is left out, if it is."""
        if not is_off(length):
            read_duration(length, HOUR, 7 * DAY)
        outcomes = []
        for table in await self.tables.open_for(caller.user):
            if isinstance(table, Table) and table.game and table.seat_of(caller.user):
                try:
                    there = replace(caller, channel=table.channel, game_id=table.id)
                    async with self.tables.change_for(there) as change:
                        _take_holiday(change, caller.user, length)
                    outcomes.append((table, ""))
                except Refusal as refusal:
                    outcomes.append((table, str(refusal)))
        if not outcomes:
            raise Refusal(tr("You are in no running game, so there is no clock to stop."))
        return outcomes


def _take_holiday(change: TableChange, user: int, length: str) -> None:
    game, seat = change.table.running(), change.table.own_seat(user)
    if seat.colour in game.out:
        raise Refusal(tr("You are out of this game, so no clock is running for you."))
    clock = clock_of(change.table.options)
    if clock is None or is_live(clock):
        raise Refusal(tr("Holidays are for games with a clock of an hour or more."))
    _change_holiday(change, seat, length)


def _change_holiday(change: TableChange, seat: Seat, length: str) -> None:
    now = change.now
    unused = max(seat.holiday[1] - now, 0) if seat.holiday else 0
    seat.holiday_left += unused
    if is_off(length):
        if not unused:
            raise Refusal(tr("You are not on holiday."))
        seat.holiday = None
        change.note(notices.HolidayEnded(seat.colour))
    else:
        seconds = read_duration(length, HOUR, 7 * DAY)
        if seconds > seat.holiday_left:
            raise Refusal(
                tr(
                    "You have {duration} of holiday left in this game.",
                    duration=format_duration(seat.holiday_left),
                )
            )
        seat.holiday = now, now + seconds
        seat.holiday_left -= seconds
        change.note(notices.HolidayBegan(seat.colour, int(now + seconds), hold_left(change)))
    if seat.countdown:
        seat.countdown.settle(now, change.outages)
        seat.countdown.holiday = seat.holiday
