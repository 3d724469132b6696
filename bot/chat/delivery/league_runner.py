"""Running leagues unattended: whatever is due in one, in order, as often as it takes."""

import logging
from contextlib import suppress

import discord

from bot.chat.delivery.league_posts import LeaguePoster
from bot.chat.discord_errors import TRANSIENT, cause_of, is_transient
from bot.chat.membership import Membership
from bot.chat.threads import (
    NoThread,
    Privacy,
    channel_in,
    empty_thread,
    make_thread,
    privacy_beside,
    thread_parent,
)
from bot.engine import Refusal
from bot.service.clocks.durations import DAY, HOUR, MINUTE
from bot.service.leagues.league import Announcement, League
from bot.service.leagues.rounds import Rounds, match_title
from bot.service.leagues.scoring import champion
from bot.service.leagues.store import LeagueStore, league_in
from bot.service.tables.table import Table
from db import leagues

log = logging.getLogger(__name__)

_RETRY = 2 * MINUTE


class LeagueRunner:
    def __init__(
        self,
        client: discord.Client,
        store: LeagueStore,
        poster: LeaguePoster,
        membership: Membership,
    ) -> None:
        self._client = client
        self._store = store
        self._tables = store.tables
        self._rounds = Rounds(store)
        self._poster = poster
        self._membership = membership

    async def run(self, league_id: int) -> None:
        if not (row := await leagues.by_id(self._tables.database.reads, league_id)):
            return
        wait = await self._attend_to(league_in(row))
        until = None if wait is None else self._tables.now() + wait
        async with self._tables.database.transaction() as queries:
            await leagues.sleep(queries, league_id, row.wakes, until)

    async def _attend_to(self, league: League) -> float | None:
        """Returns how soon to look again, unless a game or a person wakes the league first."""
        guild = self._client.get_guild(league.guild)
        if not guild or guild.unavailable:
            # Its games stand still too.
            return HOUR if guild or league.status == "playing" else None
        try:
            await self._rounds.score_restored_games(league.id)
            league, retry_in = await self._play_on(await self._store.numbered(league.id), guild)
            if league.status == "finished":
                await self._rounds.release_games(league)
            await self._announce(league.id)
        except (discord.HTTPException, *TRANSIENT) as error:
            log.warning("League %s will be tried again: %s", league.id, cause_of(error))
            return max(_RETRY, getattr(error, "retry_after", 0))
        except Refusal as refusal:
            # Such as a game that is no longer installed.
            log.warning("League %s cannot go on for now: %s", league.id, refusal)
            return HOUR
        if league.status != "playing":
            return None
        if retry_in:
            return retry_in
        return HOUR if any(m.held_since or not m.game for m in league.unfinished) else DAY

    async def _play_on(self, league: League, guild: discord.Guild) -> tuple[League, float | None]:
        """With how long Discord wants it to wait before it makes another thread, if it does."""
        while league.status == "playing":
            if not league.unfinished:
                has_channel = guild.get_channel(league.parent) is not None
                leavers = await self._leavers(league)
                await self._rounds.begin_next(league.id, leavers, can_go_on=has_channel)
            else:
                retry_in = await self._find_places(league)
                if not await self._rounds.score_games(league.id):
                    return await self._store.numbered(league.id), retry_in
            league = await self._store.numbered(league.id)
        return league, None

    async def _find_places(self, league: League) -> float | None:
        """For the matches that have no game yet, or whose game has lost its thread."""
        for index, match in enumerate(league.current):
            table = None if match.ending else await self._rounds.table_of(match)
            is_homeless = table and table.status == "playing" and table.trouble == "deleted"
            try:
                if not match.ending and (is_homeless or not match.game):
                    await self._find_a_place(league.id, index, table)
            except Refusal as refusal:
                # The other matches go on, and this one is called off if it stays so.
                log.warning("A game of league %s cannot start: %s", league.id, refusal)
            except discord.RateLimited as limit:
                return limit.retry_after + 1
        return None

    async def _leavers(self, league: League) -> list[int]:
        users = [league.entrants[player].user or 0 for player in league.remaining]
        return [u for u in users if await self._membership.ask(league.guild, u) is False]

    async def _find_a_place(self, league_id: int, index: int, table: Table | None) -> None:
        league = await self._store.numbered(league_id)
        if league.status != "playing":
            return
        chosen = None if table else league.current[index].channel
        if channel := chosen or await self._channel_for(league, index):
            if table:
                await self._rounds.move_game(league, table, channel)
            await self._rounds.give_channel(league_id, index, channel)
            await self._rounds.start_game(league_id, index)

    async def _channel_for(self, league: League, index: int) -> int | None:
        name, privacy = match_title(league, index), await self._privacy_of(league)
        try:
            parent = thread_parent(self._client, league.guild, league.parent, privacy)
            spare = await empty_thread(parent, name, privacy)
            if spare and await self._rounds.is_vacant(spare.id):
                return spare.id
            return (await make_thread(parent, name, privacy)).id
        except NoThread:
            async with self._store.change(league.id) as changed:
                if not changed.told_of_no_threads:
                    changed.told_of_no_threads = True
                    changed.announce(Announcement("no threads"))
            return await self._spare_channel(league, privacy)

    async def _privacy_of(self, league: League) -> Privacy:
        """That of its own channel. If that is gone, nothing shows that it was public."""
        if league.channel == league.parent:
            return "public"
        try:
            own = channel_in(self._client, league.guild, league.channel)
            return privacy_beside(own or await self._client.fetch_channel(league.channel))
        except (discord.NotFound, discord.Forbidden):
            parent = channel_in(self._client, league.guild, league.parent)
            return "private" if parent and parent.type is discord.ChannelType.text else "public"

    async def _spare_channel(self, league: League, privacy: Privacy) -> int | None:
        """A thread of an earlier match, or else the league's own channel."""
        used = [match.channel for matches in league.rounds for match in matches if match.ending]
        # A game that was reset keeps its channel for as long as it is waited for.
        kept = [match.channel for match in league.unfinished if match.game]
        for channel in dict.fromkeys([*filter(None, used), league.channel]):
            if channel not in kept and await self._rounds.is_vacant(channel):
                with suppress(discord.NotFound, discord.Forbidden):
                    spare = await self._client.fetch_channel(channel)
                    if not getattr(spare, "locked", False) and privacy_beside(spare) == privacy:
                        return channel
        return None

    async def _announce(self, league_id: int) -> None:
        while (league := await self._store.numbered(league_id)).announcements:
            announcement = league.announcements[0]
            try:
                await self._tell(league, announcement)
            except discord.HTTPException as error:
                if is_transient(error):
                    raise
                # `/risk league` still has it all.
                log.warning(
                    "Cannot post in the channel of league %s: %s", league_id, cause_of(error)
                )
            async with self._store.change(league_id) as changed:
                # A sign-up that has changed meanwhile has to be shown again.
                is_stale = announcement.what == "sign-up" and (
                    (changed.entrants, changed.status) != (league.entrants, league.status)
                )
                if announcement in changed.announcements and not is_stale:
                    changed.announcements.remove(announcement)

    async def _tell(self, league: League, announcement: Announcement) -> None:
        if announcement.what == "dropped out":
            await self._rounds.notify(league, announcement.entrant, "dropped out")
        elif announcement.what != "crowned":
            await self._poster.announce(league, announcement)
        elif best := champion(league):
            await self._rounds.notify(league, best.entrant, "champion")
