"""What holidays add to the log."""

from bot.features.leagues.words import format_holiday_limit
from bot.tables.notes import Note, Word
from languages import joined, lazy


class HolidayBegan(Note, frozen=True, tag="HolidayBegan"):
    sentence = lazy("{player} is on holiday until <t:{until}:f>.")
    player: Word
    until: int
    # In a league: for how many more seconds holidays may hold up the table.
    hold_left: int | None = None

    def words(self, by: str, about: str) -> str:
        limit = "" if self.hold_left is None else format_holiday_limit(self.hold_left)
        return joined([super().words(by, about), limit])


class HolidayEnded(Note, frozen=True, tag="HolidayEnded"):
    sentence = lazy("{player} is back from holiday.")
    player: Word
