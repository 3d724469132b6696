"""What has to hold after every step."""

import logging

from bot.archive.document import export_game
from bot.archive.importing import checked_export
from bot.engine import pending, view
from scripts.mixing.dealings import Dealings
from scripts.mixing.news import News
from scripts.mixing.order import Order
from scripts.mixing.secrets import Secrets

_SHORT_LOG = 15


class FaultError(Exception):
    pass


class Checks(logging.Handler):
    def __init__(self, server):
        super().__init__(logging.ERROR)
        self._server, self._errors = server, []
        self._order, self._news, self._secrets = Order(server), News(server), Secrets(server)
        self._dealings = Dealings(server)
        # By game, its sequence number when it was last checked. And the newest message then.
        self._checked, self._newest = {}, 0

    async def __aenter__(self):
        logging.getLogger().addHandler(self)
        return self

    async def __aexit__(self, *_):
        logging.getLogger().removeHandler(self)

    def emit(self, record):
        self._errors.append(self.format(record))

    async def run(self):
        """Raises FaultError if the bot has broken. Returns what it has said that is not true."""
        server = self._server
        if errors := [*self._errors, *map(repr, server.env.errors)]:
            print(*errors, sep="\n")
            raise FaultError(f"an error was logged: {errors[0].splitlines()[0]}")
        if why := await server.bot.tables.unreadable_in(server.channel.id):
            raise why
        tables = await self._changed_tables()
        messages, dms = self._new_messages()
        untrue = [fault async for fault in self._order.faults(messages)]
        untrue += [fault async for fault in self._news.faults(tables, dms)]
        untrue += [fault async for fault in self._news.untold(tables, dms)]
        untrue += [fault async for fault in self._secrets.faults(tables)]
        untrue += [fault async for fault in self._dealings.faults(tables, messages)]
        if server.quirks.silent_mentions:
            untrue.append(f"a mention does not ping: {server.quirks.silent_mentions.pop()!r}")
        untrue, server.untrue = untrue + server.untrue, []
        server.actors.clear()
        return untrue

    async def _changed_tables(self):
        server, changed = self._server, []
        rows = await server.bot.database.reads.rows("SELECT id, sequence, wake_at FROM games")
        for game_id, sequence, wake_at in rows:
            if self._checked.get(game_id) != sequence:
                self._checked[game_id] = sequence
                changed.append(table := await server.bot.tables.numbered(game_id))
                require_progress(table, wake_at)
                # That takes time in proportion to the log, so a long one is not checked each time.
                if server.chance.random() * table.head < _SHORT_LOG:
                    export = await export_game(server.bot.parts, table.channel)
                    checked_export(export)
                    server.exports.append(export)
        return changed

    def _new_messages(self):
        """Those in the server, and the DMs with their users, each oldest first."""
        server = self._server
        sent = [m for each in server.env.backend.messages.values() for m in each.values()]
        new = sorted((m for m in sent if m.id > self._newest), key=lambda message: message.id)
        self._newest = new[-1].id if new else self._newest
        users = {each.user.dm_channel.id: each.id for each in (*server.members, *server.gone)}
        dms = [
            (users[message.channel_id], message) for message in new if message.channel_id in users
        ]
        # An answer to a tap in a DM is a panel, which may tell again what the DM did.
        return new, [(user, dm) for user, dm in dms if "dms-off" in str(dm.components)]


def require_progress(table, wake_at):
    if table.status == "finished":
        return
    if wake_at is None and table.paused != "moderator":
        raise FaultError("no wake-up is due")
    if table.game and not table.waiting_seats:
        raise FaultError("the game waits for nobody")
    for seat in table.waiting_seats:
        if not seat.user and not seat.computer:
            raise FaultError(f"the game waits for the {seat.colour} seat, which is empty")
        if not pending(view(table.game, seat.colour), seat.colour).offers:
            raise FaultError(f"{seat.colour} has no legal move")
