"""Every territory that a player loses is told to them: on the panel, and by one DM alone."""

import re
from collections import Counter

from bot.engine.events import Conquered, GoBegan, Resigned
from bot.engine.variants.zombies.state import HordeMarched

_CALLS = ("**It's your turn**", "**It's time to plan**")


class _Reader:
    """One person in one game."""

    def __init__(self, seated_at):
        # They have seen for themselves what came up to this entry.
        self.seen_to = seated_at
        # The same for the panel, which moves on when they come back after a plan was played.
        self.planned_at = 0
        # How often DMs have named each territory as lost, and since they last moved in person.
        self.told, self.told_lately = Counter(), set()


class News:
    def __init__(self, server):
        self._server, self._readers, self._heads = server, {}, {}
        # By game, the numbers of the entries that stood when it was last followed.
        self._stood = {}

    async def faults(self, tables, dms):
        """`tables` have changed in this step, and `dms` are new, each with its user."""
        for table in tables:
            if table.game:
                await self._follow(table)
        for user, dm in dms:
            if dm.attachments and (table := await self._game_of(user, dm.content)):
                async for fault in self._in_dm(table, user, dm.content):
                    yield fault
        while self._server.panels:
            user, table, text = self._server.panels.pop()
            if reader := self._readers.get((table.id, user)):
                owed = await self._losses(table, user, max(reader.seen_to, reader.planned_at))
                self._server.tally["checked: losses on a panel"] += len(owed)
                if set(owed) - _named_as_lost(table, text):
                    yield "a panel leaves out a loss"

    async def _follow(self, table):
        """Note who has taken a seat, and who has moved in person."""
        known, self._heads[table.id] = self._heads.get(table.id, 0), table.head
        new = await self._server.bot.tables.history(table).between(known + 1, table.head)
        log, stood = await self._log(table), self._stood.get(table.id, ())
        self._stood[table.id] = {entry.number for entry in log}
        brought_back = [e for e in log if e.number <= known and e.number not in stood]
        for game_id, user in list(self._readers):
            if game_id == table.id and not table.seat_of(user):
                del self._readers[game_id, user]
        for seat in (seat for seat in table.seats if seat.user):
            if (table.id, seat.user) not in self._readers or any(e.about == seat.user for e in new):
                self._readers[table.id, seat.user] = _Reader(table.head)
            reader = self._readers[table.id, seat.user]
            # What a checkpoint brings back from another line of play is news again.
            reader.told -= Counter(_losses_in(brought_back, seat.colour))
            if seat.user in self._server.actors:
                reader.planned_at = _last_move(seat.colour, log)
                if moved_at := _last_move(seat.colour, new):
                    reader.seen_to, reader.told_lately = max(moved_at, reader.seen_to), set()

    async def _game_of(self, user, text):
        channel = int(re.search(r"discord\.com/channels/\w+/(\d+)", text)[1])
        table = await self._server.bot.tables.find(channel)
        return table if table and (table.id, user) in self._readers else None

    async def _in_dm(self, table, user, text):
        reader, named = self._readers[table.id, user], _named_as_lost(table, text)
        reader.told.update(named)
        reader.told_lately |= named
        history = self._server.bot.tables.history(table)
        ever = Counter(_losses_in(await history.between(1, table.head), table.colour_of(user)))
        self._server.tally["checked: losses in a DM"] += len(named)
        if any(reader.told[name] > ever[name] for name in named):
            yield "a loss is told twice"

    async def untold(self, tables, dms):
        """Whoever has just been called, or has seen their game end, has to know of every loss."""
        for user, dm in dict(dms).items():
            table = await self._game_of(user, dm.content) if "/channels/" in dm.content else None
            if not table or table.id not in [each.id for each in tables]:
                continue
            colour, log = table.colour_of(user), await self._log(table)
            is_called = dm.content.startswith(_CALLS) and colour in table.game.waiting_for
            resigned = any(Resigned(colour) in entry.events for entry in log)
            if is_called or (table.game.outcome and not resigned and colour in table.game.living):
                reader = self._readers[table.id, user]
                began = [e.number for e in log if any(isinstance(x, GoBegan) for x in e.events)]
                until = max(began, default=0) if is_called else table.head
                if set(await self._losses(table, user, reader.seen_to, until)) - reader.told_lately:
                    yield "no DM tells of a loss"

    async def _log(self, table):
        return await self._server.bot.tables.history(table).standing()

    async def _losses(self, table, user, after, until=None):
        log = [e for e in await self._log(table) if after < e.number <= (until or table.head)]
        return _losses_in(log if until != 0 else [], table.colour_of(user))


def _last_move(colour, entries):
    """The entry up to which a move in person shows that its player has seen the game."""
    own = [e for e in entries if e.seat == colour and any(a.is_move for a in e.actions)]
    # What the entry goes on to, such as the zombies' turn or the round, is news all the same.
    return own[-1].number - 1 if own else 0


def _losses_in(entries, colour):
    return [
        event.target
        for entry in entries
        for event in entry.events
        if (isinstance(event, Conquered) and event.loser == colour)
        or (isinstance(event, HordeMarched) and event.owner == colour)
    ]


def _named_as_lost(table, text):
    names = sorted(table.game.board.names, key=len, reverse=True)
    lines = [line for line in text.splitlines() if re.search(r"(^•|:\*\*) You lost \D", line)]
    return set(re.findall("|".join(map(re.escape, names)), " ".join(lines)))
