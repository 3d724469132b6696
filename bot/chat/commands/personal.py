"""A person's own settings and games."""

from typing import Literal

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import Suggestions, risk, suggestions
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.my_games import show_my_games
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.panel import routes
from bot.panel.settings import settings_rows, settings_text
from bot.presentation.formatting import as_text
from bot.service import forgetting
from bot.service.clocks.time_zones import zones_like
from bot.service.people import is_off
from bot.service.preferences import Reminders


async def _settings(reply: Reply) -> Outgoing:
    bot, user = reply.bot, reply.user
    table = await bot.tables.find(reply.channel)
    seated = table if table and table.status == "playing" and table.seat_of(user) else None
    return Outgoing(
        settings_text(await bot.people.preferences(user), seated, user), settings_rows(seated)
    )


async def _complete_zone(interaction: Interaction, typed: str) -> Suggestions:
    return suggestions(zones_like(typed, 25))


@risk.command(description="Your reminders, quiet hours and standing orders")
@app_commands.describe(
    reminders="How you hear that it is your turn",
    timezone="For example: Europe/London, or a big city near you",
    quiet="Hours with no reminders and no clock, up to 10 a day: 23:00-08:00, or off",
    defence="This game: the most dice that you defend with",
    reinforce="This game: where your armies go if time runs out, such as Peru, Brazil; or off",
    plain="Your DMs and private answers without emoji, for a screen reader",
    protect="Zombie Hordes: the territories to steer zombies away from in a tie; or off",
)
@app_commands.autocomplete(timezone=_complete_zone)
@with_reply
async def settings(
    reply: Reply,
    reminders: Reminders | None = None,
    timezone: str | None = None,
    quiet: str | None = None,
    defence: Literal[1, 2] | None = None,
    reinforce: str | None = None,
    protect: str | None = None,
    plain: bool | None = None,
) -> None:
    people, caller = reply.bot.people, reply.caller
    changes = await people.read_preferences(caller.user, reminders, timezone, quiet)
    if plain is not None:
        changes["plain"] = plain
    if (defence, reinforce, protect) != (None, None, None):
        if not caller.guild:
            raise Refusal("Standing orders belong to one game. Set them in its channel.")
        await people.set_orders(caller, defence, reinforce, protect)
    if changes:
        await people.amend(caller.user, **changes)
    await reply.privately(await _settings(reply))


@handles(routes.SetReminders)
async def choose_reminders(reply: Reply, route: routes.SetReminders) -> None:
    await reply.bot.people.amend(reply.user, reminders=route.way)
    await reply.update(await _settings(reply))


@handles(routes.SetPlainText)
async def choose_plain_text(reply: Reply, route: routes.SetPlainText) -> None:
    await reply.bot.people.amend(reply.user, plain=bool(route.wanted))
    await reply.update(await _settings(reply))


@handles(routes.SetDefence)
async def choose_defence(reply: Reply, route: routes.SetDefence) -> None:
    await reply.bot.people.set_orders(reply.caller, route.dice, game_id=route.game_id)
    await reply.update(await _settings(reply))


@handles(routes.TurnOffDms)
async def turn_off_dms(reply: Reply, route: routes.TurnOffDms) -> None:
    people, user = reply.bot.people, reply.user
    if (await people.preferences(user)).reminders != "neither":
        await people.amend(user, reminders="ping")
    await reply.privately("No more DMs. `/risk settings` says whether you are pinged.")


@risk.command(description="Stop your clock for a while. You have 7 days in each game")
@app_commands.describe(
    length="For example: 3 days. Or off, to come back early",
    everywhere="True for all of your games, as it always is in a DM",
)
@with_reply
async def holiday(reply: Reply, length: str, everywhere: bool = False) -> None:
    people = reply.bot.people
    if reply.caller.guild and not everywhere:
        await reply.announce(await people.holiday(reply.caller, length))
        return
    await reply.defer()
    done = "Your holiday is over." if is_off(length) else "You are on holiday."
    lines = [
        f"{'⚠️' if why else '✅'} {table.link} {as_text(table.title)}: {why or done}"
        for table, why in await people.holiday_everywhere(reply.caller, length)
    ]
    await reply.in_pages(lines, deferred=True)


@risk.command(name="games", description="Your games, and where it is your turn")
@with_reply
async def my_games(reply: Reply) -> None:
    await show_my_games(reply)


@risk.command(description="Delete your settings, and become anonymous in past games")
@with_reply
async def forget(reply: Reply) -> None:
    question = (
        "Delete your settings and ratings, withdraw from any league, and take your name off every "
        "league and past game, on every server?"
    )
    await reply.ask_to_confirm(question, routes.Forget())


@handles(routes.Forget)
async def confirm_forgetting(reply: Reply, route: routes.Forget) -> None:
    await reply.bot.leagues.forget(reply.user)
    still_open = await reply.saving(forgetting.forget(reply.bot.tables, reply.user))
    done = "Done. Your settings are gone, and past games no longer name you."
    if still_open:
        done += (
            " Games that are not over, or set aside, keep your name and choice of reminders for "
            "now. Each forgets you by itself when it ends, and will not be rated for you."
        )
    await reply.close_question(done)
