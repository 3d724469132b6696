"""Channels and servers that the bot cannot use for a while."""

from dataclasses import dataclass

from bot.chat.permissions import NEEDED_PERMISSIONS
from bot.tables import Table, TableStore
from bot.tables.clocks.deadlines import hold_clock, restart_clocks, resume, stop_clocks
from bot.tables.clocks.durations import format_duration
from bot.tables.preferences import preferences_of
from bot.tables.servers import KEPT_AFTER_REMOVAL
from bot.tables.table import Trouble
from bot.ui.notices import Notice
from db import games
from db.database import Database
from languages import joined, lazy, tr

# Players can still use such a channel, and their typed orders are answered.
_BOT_ALONE_IS_SHUT_OUT = ("permissions", "private thread")
_TROUBLES = {
    "private thread": lazy(
        "I cannot post in its thread. A private one has to have me as a member: mention me in it "
        "once, which adds me."
    ),
    "deleted": lazy(
        "Its channel has been deleted. The clocks are stopped, and a moderator can bring it to "
        "another channel with `/riskmod move game:{id}`."
    ),
    "locked": lazy(
        "Its thread is locked. The clocks are stopped until a moderator unlocks it and somebody "
        "plays, or a moderator can bring it to another channel with `/riskmod move game:{id}`."
    ),
    "removed": lazy(
        "I was removed from its server. The clocks are stopped until I am invited back. After "
        "{wait}, the server's games and ratings are deleted."
    ),
    "permissions": lazy(
        "I am not allowed to post in its channel. Ask a moderator to give me {permissions} there."
    ),
}


def format_trouble(table: Table, trouble: Trouble) -> str:
    permissions, wait = (
        joined(NEEDED_PERMISSIONS.values(), ", "),
        format_duration(KEPT_AFTER_REMOVAL),
    )
    told = _TROUBLES[trouble](id=table.id, wait=wait, permissions=permissions)
    meanwhile = tr("Until then typed orders work, and the clock waits for anybody who gets no DMs.")
    opening = tr("⚠️ This game is safe, but needs help.")
    return joined([opening, told, meanwhile if trouble in _BOT_ALONE_IS_SHUT_OUT else ""])


class InTrouble(Notice, frozen=True, tag="trouble"):
    def text(self, table: Table) -> str | None:
        return table.trouble and format_trouble(table, table.trouble)


@dataclass
class ChannelAccess:
    tables: TableStore
    database: Database

    async def lose(self, table: Table, trouble: Trouble, *, tell: bool = True) -> None:
        """Tell somebody, once. If the players cannot use the channel either, stop the clocks."""
        if table.status == "finished" or table.trouble == trouble:
            return
        async with self.tables.change(table.channel, table.id) as change:
            table = change.table
            is_news, table.trouble = table.trouble != trouble, trouble
            if trouble not in _BOT_ALONE_IS_SHUT_OUT and table.game and not table.play_is_paused:
                table.paused = "unreachable"
                stop_clocks(change)
            # A league gives its game a new thread by itself.
            tell = tell and not (trouble == "deleted" and table.league)
            if tell and is_news and (user := await self._first_to_take_dms(table)):
                # Never by a ping, which would go to the channel that is the trouble.
                change.send(InTrouble(user=user, also_pinged=True))

    async def _first_to_take_dms(self, table: Table) -> int | None:
        users = [user for user in (table.host, *(seat.user for seat in table.seats)) if user]
        preferences = await preferences_of(self.database.reads, users)
        return next((user for user in users if preferences[user].takes_dms(table, user)), None)

    async def miss_reminder(self, table: Table, user: int) -> None:
        """Stop the clock of a player whom neither a DM nor a ping could reach."""
        async with self.tables.change(table.channel, table.id) as change:
            if change.table.trouble and (seat := change.table.seat_of(user)):
                hold_clock(change, seat)

    async def regain(self, table: Table) -> Table:
        if not table.trouble or table.status == "finished":
            return table
        async with self.tables.change(table.channel, table.id) as change:
            change.table.trouble = None
            if change.table.paused == "unreachable":
                resume(change)
            elif not change.table.paused:
                for seat in restart_clocks(change):
                    change.remind(seat)
        return change.table

    async def begin_server_outage(self, guild: int) -> None:
        for table in await self.tables.open_in(guild):
            async with self.tables.change(table.channel) as change:
                if change.table.status == "playing" and not change.table.paused:
                    change.table.paused = "outage"
                    stop_clocks(change)

    async def end_server_outage(self, guild: int) -> None:
        for table in await self.tables.readable(
            await games.paused_in_guild(self.database.reads, guild)
        ):
            if table.paused == "outage":
                async with self.tables.change(table.channel) as change:
                    if change.table.paused == "outage":
                        change.table.paused = None
                        restart_clocks(change)
