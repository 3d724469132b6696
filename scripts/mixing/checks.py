"""What has to hold after every step."""

import logging

from bot.archive.exporting import export_game
from bot.archive.importing import checked_export
from bot.engine import pending, view
from db import games


class FaultError(Exception):
    pass


class Checks(logging.Handler):
    def __init__(self, server):
        super().__init__(logging.ERROR)
        self._server, self._errors, self._exported = server, [], None

    async def __aenter__(self):
        logging.getLogger().addHandler(self)
        return self

    async def __aexit__(self, *_):
        logging.getLogger().removeHandler(self)

    def emit(self, record):
        self._errors.append(self.format(record))

    async def run(self):
        server = self._server
        if errors := [*self._errors, *map(repr, server.env.errors)]:
            print(*errors, sep="\n")
            raise FaultError(f"an error was logged: {errors[0].splitlines()[0]}")
        if why := await server.bot.tables.unreadable_in(server.channel.id):
            raise why
        if table := await server.table():
            row = await games.by_id(server.bot.database.reads, table.id)
            require_progress(table, row.wake_at)
            # A table that has not been saved since has the same export.
            if self._exported != (table.id, table.sequence):
                self._exported = table.id, table.sequence
                export = await export_game(server.bot.tables, table.channel)
                checked_export(export)
                server.exports.append(export)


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
