"""A private thread for each team, where the bot may make one."""

from contextlib import suppress

import discord

from bot.chat.discord_errors import is_transient
from bot.chat.outgoing import Outgoing
from bot.chat.threads import NoThread, make_thread, thread_parent
from bot.engine.core.words import listed, mention
from bot.presentation.formatting import with_names
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table


async def gather_teams(client: discord.Client, tables: TableStore, table: Table) -> None:
    """Doing it twice does no harm. The game goes on without a thread that Discord refuses."""
    for number, team in enumerate(table.teams, start=1):
        users = [user for colour in team if (user := table.seat(colour).user)]
        if table.status == "playing" and (len(users) > 1 or team[0] in table.team_threads):
            try:
                thread = await _thread_of(client, tables, table, team, number)
                await _set_members(thread, table, team, users)
            except NoThread:
                return
            except discord.HTTPException as error:
                if is_transient(error):
                    raise


async def _thread_of(
    client: discord.Client, tables: TableStore, table: Table, team: tuple[str, ...], number: int
) -> discord.Thread:
    if known := table.team_threads.get(team[0]):
        found = await client.fetch_channel(known)
        assert isinstance(found, discord.Thread)
        return found
    parent = thread_parent(client, table.guild, table.channel, private=True)
    thread = await make_thread(parent, f"{table.title} #{table.id}, team {number}", private=True)
    async with tables.change(table.channel) as change:
        if change.table.id == table.id:
            change.table.team_threads[team[0]] = thread.id
    return thread


async def _set_members(
    thread: discord.Thread, table: Table, team: tuple[str, ...], users: list[int]
) -> None:
    # First, because a message reopens an archived thread, whose members cannot be changed.
    text = (
        f"This thread is for {listed(map(mention, team))}, allies in <#{table.channel}>.\n"
        "-# Your rivals cannot read it, unless they have Manage Threads. "
        "Mentioning one here lets them in."
    )
    await Outgoing(with_names(table, text)).send(thread.send, silent=True)
    for user in set(table.former_players) - set(users):
        with suppress(discord.NotFound, discord.Forbidden):
            await thread.remove_user(discord.Object(user))
    for user in users:
        with suppress(discord.NotFound, discord.Forbidden):
            await thread.add_user(discord.Object(user))
