"""What a plan's writer is told."""

from bot.features.plans import routes
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.notices import Notice
from languages import tr


class PlanPlayed(Notice, frozen=True, tag="played"):
    def text(self, table: Table) -> str | None:
        seat = table.seat_of(self.user)
        is_latest = seat and max(seat.last_entry, seat.played_for) in (self.entries or ())[1:]
        return tr("✅ Your plan has been played.") if is_latest else None

    def buttons(self, table: Table) -> list[Button]:
        plan = Button(tr("Plan my next turn…"), routes.OpenPlanner(table.id), "primary")
        return [plan] if table.status == "playing" else []
