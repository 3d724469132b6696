"""What a player is told outside their turns. Each kind of notice is one class, in its feature."""

from bot.tables import Table
from bot.tables.outbox import Personal
from bot.ui.controls import Button


class Notice(Personal, frozen=True):
    # For one that comes with a briefing: the entry of the player's move before, and its own.
    entries: tuple[int, int] | None = None

    def text(self, table: Table) -> str | None:
        """Its words as things stand, or None if it is no longer true. It may have waited hours."""
        raise NotImplementedError

    def buttons(self, table: Table) -> list[Button]:
        return []

    def in_public(self, table: Table) -> tuple[str | None, list[Button]]:
        """Its words and buttons for a ping, which the whole channel can read."""
        return self.text(table), self.buttons(table)
