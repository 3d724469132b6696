"""The message that shows a person's settings, and its menus."""

from typing import Literal

from bot.chat.languages import format_language
from bot.engine import view
from bot.engine.core.words import DIE
from bot.tables import Table
from bot.tables.clocks.durations import format_duration
from bot.tables.dates.time_zones import format_zone
from bot.tables.preferences import Preferences, Reminders
from bot.ui.controls import Item, Menu, Row
from bot.ui.routes import GameRoute, Route
from languages import Phrase, lazy, local_name, local_names, tr

_REMINDERS: dict[Reminders, Phrase] = {
    "dm": lazy("By DM, with the map and a briefing"),
    "ping": lazy("By a ping in the channel"),
    "both": lazy("By DM and by a ping"),
    "neither": lazy("Not at all"),
}
_NO_AND_YES: tuple[Literal[0], Literal[1]] = (0, 1)
_TEXT = (lazy("With emoji"), lazy("Plain, for a screen reader"))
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
    zone = f"`{format_zone(preferences.zone)}`" if preferences.zone else tr("not set")
    lines = [
        tr("**Reminders:** {way}.", way=_REMINDERS[way]),
        tr("**Time zone:** {zone}.", zone=zone),
        tr("**Quiet hours:** {hours}.", hours=preferences.quiet_hours or tr("none")),
        tr("**Text:** {style}.", style=_TEXT[preferences.plain]),
        tr("**Language:** {language}.", language=format_language(preferences.language)),
    ]
    example = "timezone:London quiet:23:00-08:00"
    if table:
        seat = table.own_seat(user)
        for name in table.started().territories_of(seat.colour)[:1]:
            example += f" reinforce:{local_name(name)}"
        orders = view(table.started(), seat.colour).orders_of(seat.colour)
        reinforce = local_names(orders.reinforce[:_MOST_NAMED]) or tr(
            "your most threatened borders"
        )
        lines += [
            tr("**In this game** you defend with up to {dice}.", dice=DIE(orders.defence_dice)),
            tr("If time runs out, your reinforcements go to {reinforce}.", reinforce=reinforce),
            tr(
                "You have {duration} of `/risk holiday` left.",
                duration=format_duration(seat.holiday_left),
            ),
        ]
        if orders.protect:
            lines.append(
                tr("You protect {protect}.", protect=local_names(orders.protect[:_MOST_NAMED]))
            )
        if (
            seat.countdown
            and seat in table.waiting_seats
            and seat.countdown.quiet != preferences.quiet_hours
        ):
            lines.append(tr("Your clock follows the new quiet hours from your next turn."))
    return "\n".join(
        [
            *lines,
            tr("-# For the rest, type for example `/risk settings {example}`", example=example),
        ]
    )


def settings_rows(table: Table | None) -> list[Row]:
    reminders = [Item(str(text), SetReminders(way)) for way, text in _REMINDERS.items()]
    defence = (
        [Item(tr("Up to {dice}", dice=DIE(n)), SetDefence(table.id, n)) for n in (2, 1)]
        if table
        else []
    )
    text = [Item(str(_TEXT[wanted]), SetPlainText(wanted)) for wanted in _NO_AND_YES]
    return [
        Menu(tr("Remind me…"), reminders),
        Menu(tr("Write to me…"), text),
        Menu(tr("Defend with…"), defence),
    ]
