"""What it adds to the log, and what it tells people."""

from bot.features.leagues.league import Announcement
from bot.features.leagues.words import HOLIDAYS_USED_UP
from bot.tables import Table
from bot.tables.notes import Note
from bot.tables.outbox import Delivery
from bot.ui.notices import Notice
from languages import lazy, tr


class RunLeague(Delivery, frozen=True, tag="RunLeague"):
    """Do whatever is due in the league."""

    coalesces = never_gives_up = True
    league_id: int

    def lane(self, game_id: int, channel: int) -> int:
        # One of its own, beyond those of games' threads.
        return -(1 << 40) - self.league_id


class LeagueNews(Delivery, frozen=True, tag="LeagueNews"):
    coalesces = True
    league_id: int
    announcement: Announcement


class StartedByLeague(Note, frozen=True, tag="StartedByLeague"):
    sentence = lazy("This game is in {round} of a league. `/risk league` has the standings.")
    round: int


class MovedByLeague(Note, frozen=True, tag="MovedByLeague"):
    sentence = lazy("This game's thread was deleted, so it goes on here.")


class Stalled(Note, frozen=True, tag="Stalled"):
    sentence = lazy("This game could not go on, so the league has scored it as it stood.")


class HolidaysUsedUp(Note, frozen=True, tag="HolidaysUsedUp"):
    sentence = HOLIDAYS_USED_UP


class Seated(Notice, frozen=True, tag="seated"):
    def text(self, table: Table) -> str | None:
        is_playing = table.status == "playing" and table.seat_of(self.user)
        text = tr("🏆 Your league game has started. You will hear when it is your turn.")
        return text if is_playing and not table.waits_for(self.user) else None


class DroppedOut(Notice, frozen=True, tag="dropped out"):
    def text(self, table: Table) -> str | None:
        return tr(
            "You stopped playing this game, so it gives you no points, and you have dropped out "
            "of its league. `/risk league` has the standings."
        )


class Crowned(Notice, frozen=True, tag="champion"):
    def text(self, table: Table) -> str | None:
        return tr("🏆 You are the champion of this league! `/risk league` has the final standings.")


class HolidayOverruled(Notice, frozen=True, tag="holiday"):
    def text(self, table: Table) -> str | None:
        seat = table.seat_of(self.user)
        is_away = seat and seat.is_away(table.changed_at) and table.status == "playing"
        return (
            tr(
                "{holidays_used_up} `/risk holiday off` ends your holiday.",
                holidays_used_up=HOLIDAYS_USED_UP,
            )
            if is_away
            else None
        )
