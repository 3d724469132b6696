"""The message that shows a person's settings, and its menus."""

from typing import Literal

from bot.engine import listed, view
from bot.engine.core.words import DIE
from bot.tables import Table
from bot.tables.clocks.durations import format_duration
from bot.tables.dates.time_zones import format_zone
from bot.tables.preferences import Preferences, Reminders
from bot.ui.controls import Item, Menu, Row
from bot.ui.routes import GameRoute, Route

_REMINDERS: dict[Reminders, str] = {
    "dm": "By DM, with the map and a briefing",
    "ping": "By a ping in the channel",
    "both": "By DM and by a ping",
    "neither": "Not at all",
}
_NO_AND_YES: tuple[Literal[0], Literal[1]] = (0, 1)
_TEXT = ("With emoji", "Plain, for a screen reader")
_MOST_NAMED = 15


class Forget(Route, frozen=True, tag="forget"): ...


class SetPlainText(Route, frozen=True, tag="plain"):
    wanted: Literal[0, 1]


class SetReminders(Route, frozen=True, tag="reminders"):
    way: Reminders


class SetDefence(GameRoute, frozen=True, tag="defence"):
    dice: Literal[1, 2]


def settings_text(preferences: Preferences, table: Table | None, user: int) -> str:
    """The settings in words, with those for `table` if the person is playing here."""
    way = preferences.way_at(table, user) if table else preferences.reminders
    zone = f"`{format_zone(preferences.zone)}`" if preferences.zone else "not set"
    lines = [
        f"**Reminders:** {_REMINDERS[way]}.",
        f"**Time zone:** {zone}.",
        f"**Quiet hours:** {preferences.quiet_hours or 'none'}.",
        f"**Text:** {_TEXT[preferences.plain]}.",
    ]
    example = "timezone:London quiet:23:00-08:00"
    if table:
        seat = table.own_seat(user)
        for name in table.started().territories_of(seat.colour)[:1]:
            example += f" reinforce:{name}"
        orders = view(table.started(), seat.colour).orders_of(seat.colour)
        reinforce = listed(orders.reinforce[:_MOST_NAMED]) or "your most threatened borders"
        lines += [
            f"**In this game** you defend with up to {DIE(orders.defence_dice)}.",
            f"If time runs out, your reinforcements go to {reinforce}.",
            f"You have {format_duration(seat.holiday_left)} of `/risk holiday` left.",
        ]
        if orders.protect:
            lines.append(f"You protect {listed(orders.protect[:_MOST_NAMED])}.")
        if (
            seat.countdown
            and seat in table.waiting_seats
            and seat.countdown.quiet != preferences.quiet_hours
        ):
            lines.append("Your clock follows the new quiet hours from your next turn.")
    return "\n".join([*lines, f"-# For the rest, type for example `/risk settings {example}`"])


def settings_rows(table: Table | None) -> list[Row]:
    reminders = [Item(text, SetReminders(way)) for way, text in _REMINDERS.items()]
    defence = [Item(f"Up to {DIE(n)}", SetDefence(table.id, n)) for n in (2, 1)] if table else []
    text = [Item(_TEXT[wanted], SetPlainText(wanted)) for wanted in _NO_AND_YES]
    return [
        Menu("Remind me…", reminders),
        Menu("Write to me…", text),
        Menu("Defend with…", defence),
    ]
