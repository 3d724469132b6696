"""What a player is told of their truces, outside their turns."""

from bot.engine import mention
from bot.engine.modes.truces.truce import truce_between
from bot.tables import Table
from bot.tables.notes import Word
from bot.ui.notices import Notice
from languages import local_name, tr


class Betrayed(Notice, frozen=True, tag="betrayed"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        if table.status != "playing" or not table.seat_of(self.user):
            return None
        return tr(
            "🗡️ **Betrayal!** {player} has broken a truce with you.", player=mention(self.player)
        )


class NoticeServed(Notice, frozen=True, tag="truce notice"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        own = table.colour_of(self.user) if table.status == "playing" else None
        truce = truce_between(table.started(), self.player, own)
        if not truce or not truce.notice:
            return None
        return tr(
            "🕊️ {player} gives notice: your {truce} holds {term}.",
            player=mention(self.player),
            truce=truce.kind,
            term=truce.term(own),
        )


class PartnerReplaced(Notice, frozen=True, tag="truce over"):
    player: Word = "neutral"

    def text(self, table: Table) -> str | None:
        own = table.colour_of(self.user) if table.status == "playing" else None
        if not own or truce_between(table.started(), own, self.player):
            return None
        return tr(
            "🕊️ The {player} seat has a new player, so your truce with it is over.",
            player=local_name(self.player),
        )
