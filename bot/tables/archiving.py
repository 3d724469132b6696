"""Putting a finished game away, and `/risk forget`, which reaches each game once it is over."""

import asyncio
from contextlib import suppress

from bot.engine.core.codec import to_json
from bot.engine.plans.handing_in import without_plans
from bot.tables.hooks import on_forgetting
from bot.tables.outbox import Archive
from bot.tables.preferences import Preferences, amend_preferences, preferences_of
from bot.tables.table import FORMER_PLAYER, Holder, Seat, Table, encode_table
from bot.tables.unreadable import Unreadable, table_in_row
from bot.tables.upgrade import upgraded_log
from db import entries, games, outbox, people
from db.database import Database, Queries
from db.packed_entries import blocks_of


async def forget(database: Database, user: int, now: float) -> bool:
    """Forget the user wherever that can be done now. True if some game has still to follow."""
    is_waiting = False
    async with database.transaction() as queries:
        reminders = (await preferences_of(queries, [user]))[user].reminders
        for game_id in await people.forget(queries, user):
            is_waiting |= not await _forget_now(queries, game_id, now)
        if is_waiting and reminders != Preferences().reminders:
            # Being forgotten must not turn DMs back on.
            await amend_preferences(queries, user, reminders=reminders)
        # Their quiet hours are gone too.
        await outbox.hasten(queries, user, now)
    return is_waiting


async def _forget_now(queries: Queries, game_id: int, now: float) -> bool:
    row = await games.by_id(queries, game_id)
    if not row or row.is_open:
        return False
    with suppress(Unreadable):
        await honour_requests(queries, table_in_row(row))
        return True
    # The outbox tries an unreadable game's deliveries until it can be read.
    archiving = to_json(Archive())
    added = await outbox.add(queries, row.id, row.channel_id, now, archiving)
    await outbox.remove_others_like(queries, added)
    return False


async def honour_requests(queries: Queries, table: Table) -> None:
    """Take everybody who has asked for it out of a finished game."""
    users = await people.forget_requests(queries, table.id)
    for user in users:
        _anonymise(table, user)
        await people.forget_in(queries, table.id, user)
        own = (await preferences_of(queries, [user]))[user]
        kept = Preferences(own.reminders, discord_language=own.discord_language)
        await people.drop_kept_preferences(queries, user, to_json(kept))
    if users:
        await games.rewrite(queries, table.id, encode_table(table))
        for follow in on_forgetting:
            await follow(queries, table)


def _anonymise(table: Table, user: int) -> None:
    if table.host == user:
        table.host = None
    lists = table.former_players, table.deserters, table.not_joined, table.invited, table.declined
    for users in lists:
        users[:] = [other for other in users if other != user]
    table.line_up, table.seats_held = [], {}
    # Nothing could take them out of their team's thread, so a restored game makes a new one.
    for team in table.teams if table.team_threads else ():
        if table.colour_of(user) in team:
            table.team_threads.pop(team[0], None)
    table.names.pop(user, None)
    for index, seat in enumerate(table.seats):
        seat.earlier = tuple(
            Holder(each.until, FORMER_PLAYER) if each.user == user else each
            for each in seat.earlier
        )
        if user in (seat.user, seat.left_by):
            table.seats[index] = Seat(
                seat.colour, FORMER_PLAYER, FORMER_PLAYER, earlier=seat.earlier
            )


async def archive(database: Database, table: Table) -> None:
    """Pack a finished game's log, and forget who asked. One that has been restored is left."""
    if table.status != "finished":
        return
    log = await entries.unpacked(database.reads, table.id) if table.game else []
    # A block goes by its first entry's number, so only a log without gaps can be packed.
    log = log if len(log) == table.head else []
    blocks = await asyncio.to_thread(
        lambda: blocks_of(upgraded_log(log, table.started().ruleset)) if log else []
    )
    async with database.transaction() as queries:
        row = await games.by_id(queries, table.id)
        if not row or row.is_open or (now := table_in_row(row)).head != table.head:
            return
        if blocks:
            await entries.pack(queries, table.id, blocks)
        if now.game and (position := without_plans(now.game)) != now.game:
            now.game = position
            await games.rewrite(queries, now.id, encode_table(now))
        await honour_requests(queries, now)
