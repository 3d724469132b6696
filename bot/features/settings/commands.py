"""A person's own settings and games."""

from typing import Literal

from bot.chat.interactions import Reply, command, handles
from bot.chat.languages import complete_language, read_language
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.features.leagues.organising import Leagues
from bot.features.settings.message import (
    Forget,
    SetDefence,
    SetPlainText,
    SetReminders,
    settings_rows,
    settings_text,
)
from bot.features.settings.personal import OwnSettings
from bot.features.turn.posts import announce
from bot.orders.parsing.spellings import is_off
from bot.runtime.scheduler import Schedulers
from bot.tables.archiving import forget
from bot.tables.dates.time_zones import zones_like
from bot.tables.preferences import Reminders
from bot.ui.formatting import as_text
from languages import COLON, lazy, speaking, tr


async def _settings(reply: Reply) -> Outgoing:
    bot, user = reply.bot, reply.user
    table = await bot.tables.find(reply.channel)
    seated = table if table and table.status == "playing" and table.seat_of(user) else None
    return Outgoing(
        settings_text(await bot.people.preferences(user), seated, user), settings_rows(seated)
    )


async def _complete_zone(reply: Reply, typed: str) -> list[str]:
    return zones_like(typed, 25)


@command(
    "risk settings",
    lazy("Your reminders, quiet hours, language and standing orders"),
    "anywhere",
    reminders=lazy("How you hear that it is your turn"),
    timezone=(lazy("For example: Europe/London, or a big city near you"), _complete_zone),
    quiet=lazy("Hours with no reminders and no clock, up to 10 a day: 23:00-08:00, or off"),
    defence=lazy("This game: the most dice that you defend with"),
    reinforce=lazy(
        "This game: where your armies go if time runs out, such as Peru, Brazil; or off"
    ),
    plain=lazy("Your DMs and private answers without emoji, for a screen reader"),
    protect=lazy("Zombie Hordes: the territories to steer zombies away from in a tie; or off"),
    language=(
        lazy("The language of your DMs and private answers, or auto for Discord's"),
        complete_language,
    ),
)
async def settings(
    reply: Reply,
    reminders: Reminders | None = None,
    timezone: str | None = None,
    quiet: str | None = None,
    defence: Literal[1, 2] | None = None,
    reinforce: str | None = None,
    protect: str | None = None,
    plain: bool | None = None,
    language: str | None = None,
) -> None:
    people, caller = reply.part(OwnSettings), reply.caller
    changes = await people.read_preferences(caller.user, reminders, timezone, quiet)
    if plain is not None:
        changes["plain"] = plain
    if language is not None:
        changes["language"] = read_language(language)
    if (defence, reinforce, protect) != (None, None, None):
        if not caller.guild:
            raise Refusal(tr("Standing orders belong to one game. Set them in its channel."))
        await people.set_orders(caller, defence, reinforce, protect)
    if changes:
        await people.amend(caller.user, **changes)
    with speaking(await reply.language()):
        await reply.privately(await _settings(reply))


@handles(SetReminders)
async def choose_reminders(reply: Reply, route: SetReminders) -> None:
    await reply.bot.people.amend(reply.user, reminders=route.way)
    await reply.update(await _settings(reply))


@handles(SetPlainText)
async def choose_plain_text(reply: Reply, route: SetPlainText) -> None:
    await reply.bot.people.amend(reply.user, plain=bool(route.wanted))
    await reply.update(await _settings(reply))


@handles(SetDefence)
async def choose_defence(reply: Reply, route: SetDefence) -> None:
    await reply.part(OwnSettings).set_orders(reply.caller, route.dice)
    await reply.update(await _settings(reply))


@command(
    "risk holiday",
    lazy("Stop your clock for a while. You have 7 days in each game"),
    "anywhere",
    length=lazy("For example: 3 days. Or off, to come back early"),
    everywhere=lazy("True for all of your games, as it always is in a DM"),
)
async def holiday(reply: Reply, length: str, everywhere: bool = False) -> None:
    people = reply.part(OwnSettings)
    if reply.caller.guild and not everywhere:
        await announce(reply, await people.holiday(reply.caller, length))
        return
    await reply.defer()
    done = tr("Your holiday is over.") if is_off(length) else tr("You are on holiday.")
    lines = [
        f"{'⚠️' if why else '✅'} {table.link} {as_text(table.title)}{COLON} {why or done}"
        for table, why in await people.holiday_everywhere(reply.caller, length)
    ]
    await reply.in_pages(lines, deferred=True)


@command(
    "risk forget", lazy("Delete your settings, and become anonymous in past games"), "anywhere"
)
async def ask_to_forget(reply: Reply) -> None:
    question = tr(
        "Delete your settings and ratings, withdraw from any league, and take your name off "
        "every league and past game, on every server?"
    )
    await reply.ask_to_confirm(question, Forget())


@handles(Forget)
async def confirm_forgetting(reply: Reply) -> None:
    await reply.part(Leagues).forget(reply.user)
    still_open = await reply.saving(forget(reply.bot.database, reply.user, reply.bot.clock.now()))
    reply.part(Schedulers).expect("outbox", 0)
    done = tr("Done. Your settings are gone, and past games no longer name you.")
    if still_open:
        done += " " + tr(
            "Games that are not over, or set aside, keep your name and choice of reminders for "
            "now. Each forgets you by itself when it ends, and will not be rated for you."
        )
    await reply.in_place(done)
