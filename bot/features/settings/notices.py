"""What holidays add to the log."""

from bot.features.leagues.words import format_holiday_limit
from bot.tables.notes import Note, Word


class HolidayBegan(Note, frozen=True, tag="HolidayBegan"):
    sentence = "{player} is on holiday until <t:{until}:f>.{hold_left}"
    player: Word
    until: int
    # In a league: for how many more seconds holidays may hold up the table.
    hold_left: int | None = None

    def shown(self) -> dict[str, str]:
        limit = "" if self.hold_left is None else f" {format_holiday_limit(self.hold_left)}"
        return {"hold_left": limit}


class HolidayEnded(Note, frozen=True, tag="HolidayEnded"):
    sentence = "{player} is back from holiday."
    player: Word
