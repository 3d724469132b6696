"""A private thread for each team, where the bot may make one, and adding players to threads."""

from contextlib import suppress

import discord

from bot.chat import threads
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.discord_errors import is_transient
from bot.chat.outgoing import Outgoing
from bot.engine import mention
from bot.features.teams.hooks import JoinThread, TeamThreads
from bot.tables import Table, TableStore
from bot.tables.preferences import People
from bot.ui.formatting import with_names
from languages import listed, tr


@sends(TeamThreads)
async def make_threads(attempt: Attempt, delivery: TeamThreads) -> list[JoinThread]:
    """Give each team its thread, with nobody else in it, and return who is to be added.

    Doing it twice does no harm. The game goes on without a thread that Discord refuses.
    """
    client, tables, table = attempt.parts[discord.Client], attempt.parts[TableStore], attempt.table
    joining = []
    for number, team in enumerate(table.teams if table.status == "playing" else (), start=1):
        users = _members_of(table, team)
        if len(users) > 1 or team[0] in table.team_threads:
            try:
                thread = await _thread_of(client, tables, table, team, number)
                await _greet(thread, table, team)
                await _shut_others_out(thread, table, users)
                joining += [JoinThread(user, thread.id) for user in users]
            except threads.NoThread:
                break
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
    return joining


def _members_of(table: Table, team: tuple[str, ...]) -> list[int]:
    return [u for colour in team if (u := table.seat(colour).user) and table.belongs_to(u)]


async def _thread_of(
    client: discord.Client, tables: TableStore, table: Table, team: tuple[str, ...], number: int
) -> discord.Thread:
    if known := table.team_threads.get(team[0]):
        return await threads.open_thread(client, known)

    parent = threads.thread_parent(client, table.guild, table.channel, "closed")
    name = tr("{title} #{id}, team {number}", title=table.title, id=table.id, number=number)
    thread = await threads.empty_thread(parent, name, "closed")
    if not thread or thread.invitable:
        thread = await threads.make_thread(parent, name, "closed")
    async with tables.change(table.channel) as change:
        if change.table.id == table.id:
            change.table.team_threads[team[0]] = thread.id
    return thread


async def _greet(thread: discord.Thread, table: Table, team: tuple[str, ...]) -> None:
    if thread.message_count:
        return
    text = tr(
        "This thread is for {players}, allies in <#{channel}>.\n-# Your rivals cannot read it, "
        "unless they have Manage Threads. To write here you need Send Messages in Threads.",
        players=listed(map(mention, team)),
        channel=table.channel,
    )
    await Outgoing(with_names(table, text)).send(thread.send, silent=True, nonce=thread.id)


async def _shut_others_out(thread: discord.Thread, table: Table, users: list[int]) -> None:
    gone = (seat.user for seat in table.seats if seat.user and not table.belongs_to(seat.user))
    # While it was open, a mention may have let a rival in.
    for user in (table.members if thread.invitable else {*table.former_players, *gone}) - {*users}:
        with suppress(discord.NotFound, discord.Forbidden):
            await thread.remove_user(discord.Object(user))
    if thread.invitable:
        with suppress(discord.Forbidden):
            await thread.edit(invitable=False)


@sends(JoinThread)
async def join_thread(attempt: Attempt, joining: JoinThread) -> None:
    """Add the player, unless they want no reminders and can open the thread anyway."""
    client, table = attempt.parts[discord.Client], attempt.table
    reminders = (await attempt.parts[People].preferences(joining.user)).reminders
    team = next((t for t in table.teams if table.team_threads.get(t[0]) == joining.thread), None)
    is_theirs = joining.user in _members_of(table, team or table.started().players)
    if not is_theirs or table.status != "playing":
        return
    try:
        thread = await threads.open_thread(client, joining.thread)
        if thread.is_private() or reminders != "neither":
            await threads.add_member(thread, joining.user)
        if team and thread.invitable:
            await thread.edit(invitable=False)
    except discord.HTTPException as error:
        if is_transient(error):
            raise
