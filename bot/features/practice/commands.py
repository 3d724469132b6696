"""Starting a practice game."""

from bot.chat.interactions.commands import command
from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.chat.threads import NoThread
from bot.features.lobby.limits import OpeningLimits
from bot.features.lobby.new_tables import TableSetup
from bot.features.lobby.opening import (
    bring_in,
    new_thread,
    parent_for_caller,
    require_bot_in_server,
)
from bot.features.practice import routes
from bot.features.practice.practising import running_practice, start_practice
from bot.tables.table import Table
from bot.ui.controls import Button, Link


@command("risk practise", "Learn the game, against computers. This turns on turn reminders")
async def practise(reply: Reply) -> None:
    await tap_practise(reply, routes.Practise())


@handles(routes.Practise)
async def tap_practise(reply: Reply, route: routes.Practise) -> None:
    tables, caller = reply.bot.tables, reply.caller
    require_bot_in_server(reply)
    if running := await running_practice(tables, caller):
        await reply.privately(_way_to_practice(running, "is still waiting for you"))
        return
    await reply.bot.servers.require_game_channel(caller)
    try:
        parent = await parent_for_caller(reply)
    except NoThread as refusal:
        await _offer_practice_here(reply, refusal)
        return
    await reply.defer()
    async with reply.part(OpeningLimits).opening(caller):
        # Another tap may have got here first.
        if running := await running_practice(tables, caller):
            await reply.update(_way_to_practice(running, "is still waiting for you"))
            return
        thread = await new_thread(reply, parent, f"Practice for {caller.name}")
        table = await start_practice(tables, reply.part(TableSetup), caller, thread.id)
    await reply.update(_way_to_practice(table, "has started, and you go first"))
    await bring_in(reply, thread)


async def _offer_practice_here(reply: Reply, refusal: NoThread) -> None:
    tables = reply.bot.tables
    current = await tables.find(reply.channel)
    is_rule = (await reply.bot.servers.settings(reply.caller.guild)).threads
    if is_rule or (current and current.status != "finished"):
        raise refusal
    button = Button("Practise in this channel", routes.PractiseHere(), "success")
    await reply.privately(Outgoing(f"{refusal} Until then you can play here.", [[button]]))


@handles(routes.PractiseHere)
async def practise_here(reply: Reply, route: routes.PractiseHere) -> None:
    await reply.bot.servers.require_game_channel(reply.caller)
    async with reply.part(OpeningLimits).opening(reply.caller):
        table = await start_practice(
            reply.bot.tables, reply.part(TableSetup), reply.caller, reply.channel
        )
    await reply.update(_way_to_practice(table, "has started, and you go first"))


def _way_to_practice(table: Table, state: str) -> Outgoing:
    text = (
        f"Your practice game in <#{table.channel}> {state}. Open it, and tap **Take my turn**.\n"
        "-# It has no clock and no rating. You get DMs about it, which `/risk settings` changes."
    )
    return Outgoing(text, [[Link("Open my game", table.link)]])
