"""What it adds to the log, and what it tells people."""

from bot.features.lobby import routes
from bot.tables import Table
from bot.tables.notes import Note
from bot.tables.outbox import Delivery
from bot.ui.controls import Button
from bot.ui.notices import Notice
from languages import lazy, tr


class LobbyCancelled(Note, frozen=True, tag="LobbyCancelled"):
    sentence = lazy("{by} cancelled the lobby.")


class LobbyExpired(Note, frozen=True, tag="LobbyExpired"):
    sentence = lazy("The lobby stood idle for a week, and has closed. `/risk new` opens another.")


class RemovedFromLobby(Note, frozen=True, tag="RemovedFromLobby"):
    sentence = lazy("{by} removed {about} from the lobby.")


class Started(Note, frozen=True, tag="Started"):
    sentence = lazy("{by} started the game.")


class StartedWhenFull(Note, frozen=True, tag="StartedWhenFull"):
    sentence = lazy("Every seat is taken, so the game has started.")


class LobbyFull(Notice, frozen=True, tag="full"):
    def text(self, table: Table) -> str | None:
        is_full = table.status == "lobby" and len(table.seats) == table.capacity
        text = tr("Your lobby is full. Tap **Start** there when you are ready.")
        return text if is_full and table.host == self.user else None


class LobbyIdle(Notice, frozen=True, tag="idle"):
    def text(self, table: Table) -> str | None:
        return tr("Your lobby stood idle for a week, and has closed. `/risk new` opens another.")


class Declined(Notice, frozen=True, tag="declined"):
    guest: int = 0

    def text(self, table: Table) -> str | None:
        is_true = table.status == "lobby" and self.guest in table.declined
        text = tr("<@{guest}> has declined your invitation.", guest=self.guest)
        text += " " + tr("A seat is free again.") if table.free_seats else ""
        return text if is_true and not table.seat_of(self.guest) else None


class YourGameStarted(Notice, frozen=True, tag="started"):
    def text(self, table: Table) -> str | None:
        is_playing = table.status == "playing" and table.seat_of(self.user)
        text = tr("Your game has started. You will hear when it is your turn.")
        return text if is_playing and not table.waits_for(self.user) else None


class StartedWithoutYou(Notice, frozen=True, tag="missed start"):
    def text(self, table: Table) -> str | None:
        is_true = table.status == "playing" and not table.seat_of(self.user)
        return tr("The game that you were invited to has started without you.") if is_true else None


def start_buttons(table: Table) -> list[Button]:
    """For a lobby with no host, once it has waited."""
    fill = Button(tr("Start with computers"), routes.StartWithComputers(table.id), "primary")
    fewer = Button(
        tr("Start with {seated}", seated=len(table.seats)), routes.Start(table.id), "primary"
    )
    sides = table.preset.rules_for(table.options).line_up(
        [seat.colour for seat in table.seats], table.options
    )
    return [fewer, fill] if len(table.seats) > 1 and not sides else [fill]


class StillNotFull(Notice, frozen=True, tag="not full"):
    def text(self, table: Table) -> str | None:
        is_waiting = table.status == "lobby" and table.seat_of(self.user)
        text = tr(
            "After a day, your table has {seated} of {capacity}. You can wait for more, or start "
            "it now.",
            seated=len(table.seats),
            capacity=table.capacity,
        )
        return text if is_waiting else None

    def buttons(self, table: Table) -> list[Button]:
        return start_buttons(table)


class LobbyUpdate(Delivery, frozen=True, tag="LobbyUpdate"):
    """Bring the lobby's message up to date."""

    coalesces = True
