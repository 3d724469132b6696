"""The steps by which a league plays its rounds. Each is safe to repeat after a crash."""

import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from math import inf
from random import Random

from bot.features.leagues import notices
from bot.features.leagues.league import (
    LONGEST_HOLD,
    WAIT_AFTER_RESET,
    Announcement,
    League,
    Match,
    MatchEnding,
)
from bot.features.leagues.pairing import pair
from bot.features.leagues.scoring import standings
from bot.features.leagues.store import LeagueStore
from bot.features.lobby.new_tables import LONGEST_TITLE, TableSetup, begin_game
from bot.features.teams.hooks import JoinThread
from bot.runtime.clock import Clock
from bot.runtime.work import QUICK, run_work
from bot.tables import Seat, Table, TableChange, TableStore
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.deadlines import held_seats, resume
from bot.tables.clocks.uptime import Uptime
from bot.tables.finishing import finishing_order, has_stopped, never_played
from bot.tables.preferences import People
from bot.tables.unreadable import Unreadable
from bot.ui.notices import Notice
from languages import tr
from renderer import COLOURS


@dataclass
class Rounds:
    store: LeagueStore
    tables: TableStore
    setup: TableSetup
    people: People
    clock: Clock
    uptime: Uptime

    async def begin_next(
        self, league_id: int, leavers: Collection[int], *, can_go_on: bool
    ) -> None:
        """Once the round is over: seat the next, or finish. `leavers` have left the server."""
        async with self.store.change(league_id) as league:
            if league.status != "playing" or league.unfinished:
                return
            for entrant in league.entrants:
                if entrant.user in leavers:
                    entrant.left = entrant.left or "left server"
            if league.rounds:
                league.announce(Announcement("results", len(league.rounds)))
            is_last = len(league.rounds) == league.round_count or len(league.remaining) < 2
            if is_last or not can_go_on:
                league.finish()
            else:
                random = Random(secrets.token_hex(32))
                tables = await run_work(partial(_seating, league, random), QUICK, league.channel)
                league.rounds.append([Match(players) for players in tables])
                league.is_seating_untold = True
                if not league.takes_entrants:
                    league.announce(Announcement("sign-up"))

    async def table_of(self, match: Match) -> Table | None:
        with suppress(Unreadable):
            return await self.tables.numbered(match.game) if match.game else None
        return None

    async def is_vacant(self, channel: int) -> bool:
        table = await self.tables.find(channel)
        is_taken = table and table.status != "finished"
        return not is_taken and not await self.tables.unreadable_in(channel)

    async def give_channel(self, league_id: int, index: int, channel: int) -> None:
        """Save a match's channel before its game, so that the game is found after a crash."""
        async with self.store.change(league_id) as league:
            if league.status == "playing":
                league.current[index].channel = channel

    async def start_game(self, league_id: int, index: int) -> None:
        """Start a match's game. If its channel has been taken, it is left without one."""
        async with self.store.change(league_id) as league:
            match = league.current[index] if league.status == "playing" else None
            if not match or match.game or not match.channel:
                return
            known = {each.game for matches in league.rounds for each in matches}
            async with self.tables.lock(match.channel):
                there = await self.tables.find(match.channel)
                if there and there.league == league.id and there.id not in known:
                    match.game = there.id
                elif await self.is_vacant(match.channel):
                    match.game = await self._new_game(league, index, match.channel)
                else:
                    match.channel = None

    async def _new_game(self, league: League, index: int, channel: int) -> int:
        entrants = [league.entrants[player] for player in league.current[index].players]
        table = Table(
            guild=league.guild,
            channel=channel,
            name=match_title(league, index),
            game_name=league.game_name,
            options=league.table_options,
            map_key=league.map_key,
            host=None,
            seats=[
                # Somebody may have been forgotten since the round was seated.
                Seat(colour, each.name, each.username, each.user, None if each.user else "simple")
                for colour, each in zip(COLOURS, entrants, strict=False)
            ],
            league=league.id,
        )
        change, board = self.tables.open(table), await self.setup.board_of(table)
        begin_game(change, board, notices.StartedByLeague(len(league.rounds)))
        for entrant in entrants:
            change.notify(entrant.user, notices.Seated)
        _add_to_thread(change, league)
        await self.tables.commit(change)
        return table.id

    async def move_game(self, league: League, table: Table, channel: int) -> None:
        """Move a game out of a thread that has been deleted."""
        async with self.tables.change(table.channel, table.id) as change:
            change.table.channel, change.table.trouble = channel, None
            change.note(notices.MovedByLeague())
            _add_to_thread(change, league)
            if not change.table.play_is_paused:
                resume(change)

    async def score_games(self, league_id: int) -> bool:
        """Score the games that are over, and return whether there were any."""
        async with self.store.change(league_id) as league:
            if league.is_seating_untold and league.status == "playing":
                league.is_seating_untold = False
                league.announce(Announcement("seating", len(league.rounds)))
            waiting = league.unfinished if league.status == "playing" else []
            # Without threads, a match waits for the channel of another.
            others_play = any(match.game for match in waiting)
            for match in waiting:
                await self._score_if_over(league, match, others_play)
        return any(match.ending for match in waiting)

    async def _score_if_over(self, league: League, match: Match, others_play: bool) -> None:
        table = await self.table_of(match)
        match.channel = table.channel if table else match.channel
        if match.is_reset != (is_reset := bool(table and table.closed == "reset")):
            match.is_reset, match.held_since = is_reset, None
        is_held = is_reset or (_is_held(table) if table else bool(match.game) or not others_play)
        is_given_up = self._has_waited_too_long(match, is_held)
        if is_given_up and table and not is_reset:
            table = await self._stop(table)
        if is_given_up and not table:
            match.ending, match.places = "void", [0] * len(match.players)
        elif table and table.status == "finished" and (is_given_up or not is_reset):
            await self._score(league, match, table)

    async def score_restored_games(self, league_id: int) -> None:
        """Count each game whose points were shared, and which has since been played out."""
        async with self.store.change(league_id) as league:
            for match in chain.from_iterable(league.rounds) if league.status == "playing" else ():
                table = await self.table_of(match) if match.ending == "void" else None
                if table and table.started().outcome:
                    await self._score(league, match, table)

    async def release_games(self, league: League) -> None:
        """Let the games that outlast their league go on as ordinary games."""
        for table in await self.tables.open_in(league.guild):
            if table.league == league.id:
                async with self.tables.change(table.channel, table.id) as change:
                    change.table.league = change.table.holiday_hold = None

    async def notify(self, league: League, player: int, notice: Callable[..., Notice]) -> None:
        """Tell a player, as news of their latest game."""
        started = [match for match in league.matches_of(player) if match.game]
        table = await self.table_of(started[-1]) if started else None
        if table and (user := league.entrants[player].user):
            await self.people.tell(table, notice(user=user))

    def _has_waited_too_long(self, match: Match, is_held: bool) -> bool:
        """The time in which the bot was down does not count."""
        if not is_held:
            match.held_since = None
            return False
        now = self.clock.now()
        match.held_since = min(match.held_since or now, now)
        wait = Countdown.running(
            WAIT_AFTER_RESET if match.is_reset else LONGEST_HOLD, match.held_since
        )
        return (wait.deadline(self.uptime.outages) or inf) <= now

    async def _stop(self, table: Table) -> Table:
        async with self.tables.change(table.channel, table.id) as change:
            if _is_held(change.table):
                change.table.closed = "stalled"
                change.note(notices.Stalled())
        return change.table

    async def _score(self, league: League, match: Match, table: Table) -> None:
        """Score a match. Each player takes their seat's place, if they kept playing."""
        entries, seats = await self.tables.history(table).standing(), table.seats
        # Scored before, when the game was reset. Whoever dropped out by it is judged afresh.
        for player in match.absent:
            if league.entrants[player].left == "lapsed":
                league.entrants[player].left = None
        match.ending, match.held_since, match.absent = _ending(table), None, []
        match.is_drawn = bool((outcome := table.started().outcome) and outcome.drawn)
        order = [] if match.ending == "void" else finishing_order(table, entries)
        place_of = {each.colour: each.place for each in order}
        places = [place_of.get(seat.colour, 0) for seat in seats]
        match.places = [sum(other < own for other in places) for own in places]
        for seat, player in zip(seats, match.players, strict=True):
            entrant = league.entrants[player]
            if has_lost_seat := entrant.user not in (None, seat.user):
                has_quit = entrant.user in table.deserters or never_played(seat, 0, entries)
            else:
                has_quit = has_stopped(table.started(), seat, entries)
            if has_lost_seat or has_quit:
                match.absent.append(player)
            if has_quit and not entrant.left:
                entrant.left = "lapsed"
                league.announce(Announcement("dropped out", len(league.rounds), player))


def match_title(league: League, index: int) -> str:
    """The name of a match of the current round, for its game and its thread."""
    # Not "round", which the game's own messages go on to use.
    suffix = ", " + tr("game {round}, table {table}", round=len(league.rounds), table=index + 1)
    return league.name[: LONGEST_TITLE - len(suffix)] + suffix


def _add_to_thread(change: TableChange, league: League) -> None:
    table = change.table
    if table.channel != league.channel:
        for user in filter(None, (seat.user for seat in table.seats)):
            change.send(JoinThread(user, table.channel))


def _ending(table: Table) -> MatchEnding:
    if outcome := table.started().outcome:
        return "played" if outcome.winners else "abandoned"
    return "stalled" if table.closed == "stalled" else "void"


def _is_held(table: Table) -> bool:
    """Whether the game cannot go on. A moderator's pause does not count: it is theirs to end."""
    if table.status != "playing":
        return False
    return table.paused == "unreachable" if table.paused else bool(held_seats(table))


def _seating(league: League, random: Random) -> list[list[int]]:
    remaining = set(league.remaining)
    points = {
        row.entrant: float(row.points) for row in standings(league) if row.entrant in remaining
    }
    earlier = [match.players for matches in league.rounds for match in matches]
    return pair(points, earlier, league.table_size, random)
