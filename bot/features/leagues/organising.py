"""What people do to a league: open it, join, withdraw, start it and end it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.engine import Refusal
from bot.features.leagues.league import MOST_ENTRANTS, MOST_ROUNDS, Announcement, Entrant, League
from bot.features.leagues.store import LeagueGone, LeagueStore
from bot.features.lobby.new_tables import TableSetup, blank_table, check_size, read_title
from bot.tables import Caller, Table
from bot.tables.options import added_to, read_game, read_options
from bot.tables.servers import Servers
from bot.tables.table import FORMER_PLAYER
from languages import lazy, tr

# For a game that would otherwise have no round limit.
ROUND_LIMIT = "15"
_NOT_IN_A_LEAGUE = {
    "teams": lazy("A league's tables differ in size, so it has no `teams`."),
    "players": lazy("A league has `table` for the number of players in a game."),
    "private": lazy("A league's games are among its entrants, so it has no `private`."),
    "ends": lazy(
        "A league's games start on different days, so limit them with `rounds`, not `ends`."
    ),
}


@dataclass
class Leagues:
    store: LeagueStore
    servers: Servers
    setup: TableSetup

    async def open(
        self, caller: Caller, name: str, game: str, rules: str, table_size: int, rounds: int
    ) -> League:
        await self.servers.require_moderator(caller, server_wide=True)
        await self.servers.require_game_channel(caller)
        if not (title := read_title(name)):
            raise Refusal(tr("A league needs a name, such as `Spring league`."))
        if not 1 <= rounds <= MOST_ROUNDS:
            raise Refusal(tr("A league has 1 to {most_rounds} rounds.", most_rounds=MOST_ROUNDS))
        model = await self._model_table(caller, game, rules)
        model.preset.check_players(table_size)
        board = await self.setup.board_of(model)
        # Players drop out, and the odd one out of pairs makes a three.
        for size in range(2, max(table_size, 3) + 1):
            check_size(model, board, size)
        league = League(
            guild=caller.guild or 0,
            channel=caller.channel,
            parent=caller.parent_channel or caller.channel,
            name=title,
            game_name=model.game_name,
            options=model.options,
            map_key=model.map_key,
            table_size=table_size,
            round_count=rounds,
        )
        await self.store.add(league)
        caller.receipt.saved = True
        return league

    async def _model_table(self, caller: Caller, game: str, rules: str) -> Table:
        """A table with the league's options: a clock and a round limit make it sure to end."""
        preset, table = read_game(game), blank_table(caller)
        usual = await self.setup.usual_options(caller.guild, preset)
        usual = {n: v for n, v in usual.items() if n not in _NOT_IN_A_LEAGUE}
        if usual.get("clock") == "off":
            del usual["clock"]
        chosen = added_to(preset, usual, read_options(rules, preset))
        for name, why in _NOT_IN_A_LEAGUE.items():
            if chosen.get(name, "off").casefold() != "off":
                raise Refusal(why)
        await self.setup.configure(table, caller, preset, chosen)
        if table.options["clock"] == "off":
            raise Refusal(
                tr("A league's games need a clock, or one player could hold up everybody.")
            )
        if "rounds" not in table.options:
            raise Refusal(
                tr("{title} has no round limit, which a league's games need.", title=preset.title)
            )
        if table.options["rounds"] == "off":
            table.options["rounds"] = ROUND_LIMIT
        return table

    @asynccontextmanager
    async def _change(self, caller: Caller, league_id: int) -> AsyncIterator[League]:
        async with self.store.change(league_id, wake=True) as league:
            if league.guild != caller.guild:
                raise LeagueGone
            if league.status == "finished":
                raise Refusal(tr("That league is over. `/risk league` has its standings."))
            yield league
        caller.receipt.saved = True

    async def join(self, caller: Caller, league_id: int, *, shown: bool) -> League:
        """Enter the caller. With `shown`, their own reply brings the sign-up up to date."""
        async with self._change(caller, league_id) as league:
            entrant = league.entrant(caller.user)
            if caller.user in league.barred:
                raise Refusal(tr("A moderator has removed you from that league."))
            if entrant and entrant.left:
                raise Refusal(
                    tr("You have left that league, which is for good. You can join the next.")
                )
            if entrant:
                raise Refusal(
                    tr("You have already joined. You will hear when your next game starts.")
                )
            if not league.takes_entrants:
                raise Refusal(tr("That league is in its last round, so it takes no more players."))
            if len(league.entrants) >= MOST_ENTRANTS:
                raise Refusal(
                    tr(
                        "The league is full: it takes {most_entrants} players.",
                        most_entrants=MOST_ENTRANTS,
                    )
                )
            league.entrants.append(Entrant(caller.user, caller.name, caller.username))
            if not shown or league.status != "sign-up":
                league.announce(Announcement("sign-up"))
        return league

    async def withdraw(self, caller: Caller, league_id: int) -> League:
        async with self._change(caller, league_id) as league:
            entrant = league.entrant(caller.user)
            if not entrant or entrant.left:
                raise Refusal(tr("You are not in that league."))
            _take_out(league, entrant)
        return league

    async def was_seated_at(self, table: Table, user: int) -> bool:
        """Whether a league that is still going gave them their seat. A substitute's is not so."""
        if not table.league or table.status != "playing":
            return False
        league = await self.store.numbered(table.league)
        own = (match for match in league.unfinished if match.game == table.id)
        return league.status != "finished" and any(user in league.users_in(each) for each in own)

    async def remove(self, league_id: int, user: int) -> League:
        """Take an entrant out for good. The caller has to be known for a moderator."""
        async with self.store.change(league_id, wake=True) as league:
            if league.status == "finished" or not (entrant := league.entrant(user)):
                raise Refusal(tr("That member is not in this league. `/risk league` lists who is."))
            _take_out(league, entrant)
            entrant.left, league.barred = "removed", list({*league.barred, user})
        return league

    async def start(self, caller: Caller, league_id: int) -> League:
        async with self._change(caller, league_id) as league:
            if league.status != "sign-up":
                raise Refusal(
                    tr("The league has already started. `/risk league` shows how it stands.")
                )
            if len(league.entrants) < 2:
                raise Refusal(tr("It takes two to play. Wait for members to tap **Join**."))
            league.status = "playing"
            league.announce(Announcement("sign-up"))
        return league

    async def end(self, caller: Caller, league_id: int) -> League:
        await self.servers.require_moderator(caller, server_wide=True)
        async with self._change(caller, league_id) as league:
            league.finish()
        return league

    async def forget(self, user: int) -> None:
        for league_id in await self.store.of_member(user):
            async with self.store.change(league_id, wake=True) as league:
                league.barred = [other for other in league.barred if other != user]
                if entrant := league.entrant(user):
                    if league.status != "finished" and not entrant.left:
                        _take_out(league, entrant)
                    entrant.user, entrant.name, entrant.username = None, FORMER_PLAYER, ""
                    if not league.rounds:
                        league.announce(Announcement("sign-up"))


def nearest(among: list[League], caller: Caller) -> League | None:
    """The first whose channel this is, or else one of whose threads this may be."""
    here = [league for league in among if league.channel == caller.channel]
    beside = [x for x in among if x.parent in (caller.channel, caller.parent_channel)]
    return next(iter(here or (beside if len({x.channel for x in beside}) == 1 else [])), None)


def _take_out(league: League, entrant: Entrant) -> None:
    if league.status == "sign-up":
        league.entrants.remove(entrant)
        league.announce(Announcement("sign-up"))
    else:
        entrant.left = "withdrew"
