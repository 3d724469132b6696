"""What a player is told of their truces, outside their turns."""

from bot.engine import mention
from bot.engine.modes.truces.truce import truce_between
from bot.tables import Table
from bot.tables.notes import Word
from bot.ui.notices import Notice


class Betrayed(Notice, frozen=True, tag="betrayed"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        if table.status != "playing" or not table.seat_of(self.user):
            return None
        return f"🗡️ **Betrayal!** {mention(self.player)} has broken a truce with you."


class NoticeServed(Notice, frozen=True, tag="truce notice"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        own = table.colour_of(self.user) if table.status == "playing" else None
        truce = truce_between(table.started(), self.player, own)
        if not truce or not truce.notice:
            return None
        return f"🕊️ {mention(self.player)} gives notice: your {truce.kind} holds {truce.term(own)}."


class PartnerReplaced(Notice, frozen=True, tag="truce over"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        own = table.colour_of(self.user) if table.status == "playing" else None
        if not own or truce_between(table.started(), own, self.player):
            return None
        return f"🕊️ The {self.player} seat has a new player, so your truce with it is over."
