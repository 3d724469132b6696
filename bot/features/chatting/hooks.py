"""Telling a player that the DM which calls them can be answered."""

from bot.features.plans.planning import may_plan
from bot.features.plans.words import example_plan
from bot.features.turn.extensions import reminder_remarks
from bot.features.turn.prompts import gives_hints
from bot.tables import Table
from languages import tr


@reminder_remarks
def how_to_answer(table: Table, player: str) -> list[str]:
    if not gives_hints(table) or not may_plan(table, player) or table.seat(player).plan:
        return []
    return [
        tr(
            "-# You can answer here in plain words, like `{example_plan}`.",
            example_plan=example_plan(table, player),
        )
    ]
