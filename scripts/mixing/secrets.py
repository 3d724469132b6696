"""Those who have no part in a game are shown nothing that is not theirs.

The outsider may read none of the channels that games are played in. The spectator may read all
of them. Neither ever takes a seat.
"""

import re

from bot.engine.events import Resigned
from bot.engine.modes.truces.truce import truces_in
from scripts.mixing.arrivals import private_table_faults
from scripts.mixing.server import controls

_LISTS = "risk open", "risk results", "risk league", "risk games"
_OF_A_GAME = re.compile(r"<#|#\d|Cup|/channels/")


class Secrets:
    def __init__(self, server):
        self._server, self._steps = server, 0

    async def faults(self, changed):
        """`changed` are the tables that have changed in this step."""
        server, self._steps = self._server, self._steps + 1
        command = _LISTS[self._steps % len(_LISTS)]
        reply = (await server.outsider.slash(server.hall, command)).response
        if _OF_A_GAME.search(str([reply.content, *(each[0] for each in controls(reply))])):
            yield f"/{command} shows an outsider a game or a league"
        for hub in (each for each in server.hall.history() if not each.flags.ephemeral):
            if _OF_A_GAME.search(str([hub.content, *(each[0] for each in controls(hub))])):
                yield "the hub shows a game or a league that some of its readers may not see"
            server.tally["checked: the hub"] += 1
        for table in changed:
            async for fault in private_table_faults(server, table):
                yield fault
            if table.status == "playing":
                gone = await self._former_players(table)
                if self._intruders(table, gone):
                    yield "a team's thread has somebody in it who is not of the team"
                if table.channel == server.channel.id:
                    async for fault in self._shown_to_onlookers(table, gone):
                        yield fault

    async def _former_players(self, table):
        log = await self._server.bot.tables.history(table).standing()
        resigned = [e.player for entry in log for e in entry.events if isinstance(e, Resigned)]
        playing = {seat.user for seat in table.seats if seat.colour not in resigned}
        return {*table.former_players, *(seat.user for seat in table.seats)} - playing - {None}

    def _intruders(self, table, gone):
        backend, found = self._server.env.backend, set()
        for team in table.teams:
            if thread := backend.channels.get(table.team_threads.get(team[0])):
                allies = {table.seat(colour).user for colour in team} - gone
                found |= set(thread.thread_members) - allies - {backend.bot_user.id}
                self._server.tally["checked: teams' threads"] += 1
        return found

    async def _shown_to_onlookers(self, table, gone):
        server, game = self._server, table.game
        board = await self._answer(server.spectator, "board")
        if table.options.get("fog") == "on" and game.round:
            if any(re.search(rf"{re.escape(name)} \d", board) for name in game.owners):
                yield "a spectator sees through the fog"
            server.tally["checked: a spectator under fog"] += 1
        if any(truce.secret for truce in truces_in(game)):
            if "secret truce" in await self._answer(server.spectator, "status"):
                yield "a spectator is shown a secret truce"
            server.tally["checked: secret truces"] += 1
        own = await self._answer(server.spectator, ("cards", "plan")[self._steps % 2])
        if any(name in own for name in game.owners):
            yield "a spectator is shown a hand or a plan"
        for member in filter(None, map(server.member, gone)):
            if await self._answer(member, "board") != board:
                yield "a former player is shown more than a spectator"
            server.tally["checked: former players"] += 1

    async def _answer(self, member, command):
        options = {"order": "show"} if command == "plan" else {}
        return (await member.slash(self._server.channel, command, **options)).response.content
