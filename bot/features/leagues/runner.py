"""Running leagues unattended: whatever is due in one, in order, as often as it takes."""

import logging
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat import threads
from bot.chat.delivery.outbox_worker import Attempt, sends
from bot.chat.membership import Membership
from bot.engine import Refusal
from bot.features.leagues import notices
from bot.features.leagues.league import Announcement, League
from bot.features.leagues.rounds import Rounds, match_title
from bot.features.leagues.store import LeagueStore
from bot.tables import Table
from bot.tables.clocks.durations import DAY, HOUR, MINUTE
from bot.tables.clocks.uptime import Uptime

log = logging.getLogger(__name__)


@dataclass
class LeagueRunner:
    client: discord.Client
    store: LeagueStore
    rounds: Rounds
    membership: Membership
    uptime: Uptime

    async def run(self, league: League) -> float | None:
        """Do what is due, and return how soon to look again if nothing wakes the league first."""
        if self.uptime.is_offline:
            return MINUTE
        await self.uptime.catch_up()
        guild = self.client.get_guild(league.guild)
        if not guild or guild.unavailable:
            # Its games stand still too.
            return HOUR if guild or league.status == "playing" else None
        await self.rounds.score_restored_games(league.id)
        league, retry_in = await self._play_on(await self.store.numbered(league.id), guild)
        if league.status == "finished":
            await self.rounds.release_games(league)
        if league.status != "playing":
            return None
        is_held = any(match.held_since or not match.game for match in league.unfinished)
        return retry_in or (HOUR if is_held else DAY)

    async def _play_on(self, league: League, guild: discord.Guild) -> tuple[League, float | None]:
        """Seat and score rounds. Also returns how long to wait for more threads, if at all."""
        while league.status == "playing":
            if not league.unfinished:
                has_channel = guild.get_channel(league.parent) is not None
                leavers = await self._leavers(league)
                await self.rounds.begin_next(league.id, leavers, can_go_on=has_channel)
            else:
                retry_in = await self._find_places(league)
                if not await self.rounds.score_games(league.id):
                    return await self.store.numbered(league.id), retry_in
            league = await self.store.numbered(league.id)
        return league, None

    async def _find_places(self, league: League) -> float | None:
        """Find channels for the matches that have no game, or whose game has lost its thread."""
        for index, match in enumerate(league.current):
            table = None if match.ending else await self.rounds.table_of(match)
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
        return [u for u in users if await self.membership.ask(league.guild, u) is False]

    async def _find_a_place(self, league_id: int, index: int, table: Table | None) -> None:
        league = await self.store.numbered(league_id)
        if league.status != "playing":
            return
        chosen = None if table else league.current[index].channel
        if channel := chosen or await self._channel_for(league, index):
            if table:
                await self.rounds.move_game(league, table, channel)
            await self.rounds.give_channel(league_id, index, channel)
            await self.rounds.start_game(league_id, index)

    async def _channel_for(self, league: League, index: int) -> int | None:
        name, privacy = match_title(league, index), await self._privacy_of(league)
        try:
            parent = threads.thread_parent(self.client, league.guild, league.parent, privacy)
            spare = await threads.empty_thread(parent, name, privacy)
            if spare and await self.rounds.is_vacant(spare.id):
                return spare.id
            return (await threads.make_thread(parent, name, privacy)).id
        except threads.NoThread:
            async with self.store.change(league.id) as changed:
                if not changed.told_of_no_threads:
                    changed.told_of_no_threads = True
                    changed.announce(Announcement("no threads"))
            return await self._spare_channel(league, privacy)

    async def _privacy_of(self, league: League) -> threads.Privacy:
        """The privacy of its channel. If that is gone, nothing shows that it was public."""
        if league.channel == league.parent:
            return "public"
        try:
            own = threads.channel_in(self.client, league.guild, league.channel)
            return threads.privacy_beside(own or await self.client.fetch_channel(league.channel))
        except (discord.NotFound, discord.Forbidden):
            parent = threads.channel_in(self.client, league.guild, league.parent)
            return "private" if parent and parent.type is discord.ChannelType.text else "public"

    async def _spare_channel(self, league: League, privacy: threads.Privacy) -> int | None:
        """A thread of an earlier match, or else the league's own channel."""
        used = [match.channel for matches in league.rounds for match in matches if match.ending]
        # A game that was reset keeps its channel for as long as it is waited for.
        kept = [match.channel for match in league.unfinished if match.game]
        for channel in dict.fromkeys([*filter(None, used), league.channel]):
            if channel not in kept and await self.rounds.is_vacant(channel):
                with suppress(discord.NotFound, discord.Forbidden):
                    spare = await self.client.fetch_channel(channel)
                    if (
                        not getattr(spare, "locked", False)
                        and threads.privacy_beside(spare) == privacy
                    ):
                        return channel
        return None


@sends(notices.RunLeague)
async def run_league(attempt: Attempt, delivery: notices.RunLeague) -> None:
    runner = attempt.parts[LeagueRunner]
    league = await runner.store.numbered(delivery.league_id)
    if wait := await runner.run(league):
        await runner.store.run_again(league, wait)
