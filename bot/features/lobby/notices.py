"""What it adds to the log, and what it tells people."""

from bot.tables import Table
from bot.tables.notes import Note
from bot.tables.outbox import Delivery
from bot.ui.notices import Notice


class LobbyCancelled(Note, frozen=True, tag="LobbyCancelled"):
    sentence = "{by} cancelled the lobby."


class LobbyExpired(Note, frozen=True, tag="LobbyExpired"):
    sentence = "The lobby stood idle for a week, and has closed. `/risk new` opens another."


class RemovedFromLobby(Note, frozen=True, tag="RemovedFromLobby"):
    sentence = "{by} removed {about} from the lobby."


class Started(Note, frozen=True, tag="Started"):
    sentence = "{by} started the game."


class StartedWhenFull(Note, frozen=True, tag="StartedWhenFull"):
    sentence = "Every seat is taken, so the game has started."


class LobbyFull(Notice, frozen=True, tag="full"):
    def text(self, table: Table) -> str | None:
        is_full = table.status == "lobby" and len(table.seats) == table.capacity
        text = "Your lobby is full. Tap **Start** there when you are ready."
        return text if is_full and table.host == self.user else None


class LobbyIdle(Notice, frozen=True, tag="idle"):
    def text(self, table: Table) -> str | None:
        return "Your lobby stood idle for a week, and has closed. `/risk new` opens another."


class LobbyUpdate(Delivery, frozen=True, tag="LobbyUpdate"):
    """Bring the lobby's message up to date."""

    coalesces = True
