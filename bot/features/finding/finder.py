"""Finding one member a seat. They may ask from a DM, so this goes by member and not by channel."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from weakref import WeakValueDictionary

import discord
from msgspec.structs import replace

from bot.chat import threads
from bot.chat.languages import Languages
from bot.chat.visibility import can_read
from bot.engine import Refusal
from bot.features.finding.seats import is_open_to, needs_substitute
from bot.features.lobby.limits import OpeningLimits, require_room_for_a_game
from bot.features.lobby.lobbies import Lobbies
from bot.features.lobby.opening import thread_or_refusal
from bot.features.seats.seating import bar_to_taking_over
from bot.runtime.clock import Clock
from bot.tables import Caller, Table, TableStore
from bot.tables.clocks.durations import DAY
from bot.tables.servers import Servers
from bot.ui.formatting import timestamp
from db import lapses
from db.database import Database
from languages import speaking, tr

WAIT_AFTER_A_LAPSE = 3 * DAY


def at(caller: Caller, table: Table) -> Caller:
    return replace(caller, channel=table.channel, game_id=table.id, is_elsewhere=True)


@dataclass
class Finder:
    client: discord.Client
    database: Database
    clock: Clock
    tables: TableStore
    servers: Servers
    lobbies: Lobbies
    limits: OpeningLimits
    languages: Languages

    def __post_init__(self) -> None:
        # By server. Two who ask at once get one table, and not one each.
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    async def require_welcome(self, member: discord.Member) -> None:
        """Refuse somebody who has lately left others waiting, or has games enough."""
        lapsed_at = await lapses.latest(self.database.reads, member.guild.id, member.id)
        if lapsed_at and (again := lapsed_at + WAIT_AFTER_A_LAPSE) > self.clock.now():
            raise Refusal(
                tr(
                    "A seat of yours has lately lapsed here, so I will find you a game again "
                    "{time}. If it is still open, `/risk join` in that game takes it back, and "
                    "ends the wait.",
                    time=timestamp(again),
                )
            )
        own = [t for t in await self.tables.open_for(member.id) if isinstance(t, Table)]
        require_room_for_a_game([table for table in own if table.guild == member.guild.id])

    async def _open_to(self, member: discord.Member, among: list[Table]) -> list[Table]:
        found = [table for table in among if is_open_to(table, member.id) and not table.trouble]
        return [table for table in found if await can_read(member, table.channel)]

    async def seats_to_take_over(self, member: discord.Member) -> list[Table]:
        """The youngest game first, since it has the most left to play."""
        running = [
            table
            for table in filter(needs_substitute, await self.tables.open_in(member.guild.id))
            if not await bar_to_taking_over(self.database.reads, table, member.id)
        ]
        return sorted(await self._open_to(member, running), key=lambda t: t.started().round)

    async def seat_at_open_table(self, member: discord.Member, caller: Caller) -> Table:
        """In the fullest lobby that has no host, or else in a new one."""
        async with self._locks.setdefault(member.guild.id, asyncio.Lock()):
            found = await self.tables.open_in(member.guild.id)
            lobbies = [t for t in found if t.status == "lobby" and not t.host and not t.trouble]
            for own in (table for table in lobbies if table.seat_of(member.id)):
                raise Refusal(
                    tr(
                        "You are waiting at a table already, with {seats} of {capacity}: {link}",
                        seats=len(own.seats),
                        capacity=own.capacity,
                        link=own.link,
                    )
                )
            for table in sorted(await self._open_to(member, lobbies), key=lambda t: t.free_seats):
                # Somebody may have taken its last seat by the lobby's own button.
                with suppress(Refusal):
                    return await self.lobbies.join(at(caller, table))
            return await self._open_table(member, caller)

    async def _open_table(self, member: discord.Member, caller: Caller) -> Table:
        draft = await self.lobbies.draft_open_table(caller)
        async with self.limits.opening(caller):
            return await self.lobbies.place(caller, draft, await self._place(member, caller, draft))

    async def _place(self, member: discord.Member, caller: Caller, draft: Table) -> int:
        """A new thread, near where they asked if that is allowed. Or else that channel itself."""
        guild, settings = member.guild, await self.servers.settings(member.guild.id)
        here = caller.parent_channel or caller.channel
        nearest = dict.fromkeys(filter(None, (here, settings.hub, *settings.channels)))
        allowed = [each for each in nearest if each in (settings.channels or nearest)]
        refusals = []
        for channel in [each for each in allowed if await can_read(member, each)]:
            try:
                parent = threads.thread_parent(self.client, guild.id, channel)
                if not settings.threads:
                    threads.require_may_make(parent, member, "public")
                threads.require_may_write(parent, member)
            except threads.NoThread as refusal:
                refusals.append(refusal)
            else:
                with speaking(await self.languages.of_server(guild.id)):
                    name = tr("Open table: {title}", title=draft.title)
                return (await thread_or_refusal(parent, name, "public")).id
        plain = guild.get_channel(here)
        can_write = plain and plain.permissions_for(member).send_messages
        if isinstance(plain, discord.TextChannel) and can_write and here in allowed:
            current = await self.tables.find(here)
            if not current or current.status == "finished":
                return here
        why = refusals[0] if refusals else tr("You can read no channel in which games are played.")
        raise Refusal(tr("I have nowhere to open a table for you. {why}", why=why))
