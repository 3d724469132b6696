"""How a game stands, in words."""

from collections.abc import Sequence

from bot.engine import Game, view
from bot.engine.cards.sets import next_set_value
from bot.engine.core.dice import fingerprint
from bot.engine.core.words import CARD, mention
from bot.features.endings.words import format_closing
from bot.features.turn.prompts import next_in_private
from bot.games.common_story import format_outcome
from bot.tables.clocks.quiet_hours import Span
from bot.tables.options import end_date_of
from bot.tables.table import Table
from bot.ui.formatting import format_round, timestamp, with_names
from bot.ui.progress import format_forecast
from bot.ui.standings import sides_of
from renderer import Side


def status_lines(
    table: Table, viewer: str | None, now: float, outages: Sequence[Span]
) -> list[str]:
    seen = view(table.started(), viewer)
    lines = [f"**{table.preset.title}**, {format_round(seen)}"]
    lines += [_standing(table, seen, side, now) for side in sides_of(table, seen, viewer)]
    if seen.outcome:
        lines.append(format_outcome(seen.outcome))
    elif table.closed:
        lines.append(format_closing(table))
    else:
        if seen.deck and (value := next_set_value(seen)):
            lines.append(f"The next set of cards pays {value}.")
        if end_date := end_date_of(table.options):
            scoring = f"Then the winner has {seen.rules.scoring(seen)}."
            lines.append(
                f"The round under way on {timestamp(end_date, 'f')} is the last. {scoring}"
            )
        lines += [*seen.rules.notes(seen), *format_forecast(seen)]
    if table.status == "playing":
        lines.append(f"-# The dice are sealed as `{fingerprint(table.seeds[-1].secret)}`.")
    return [with_names(table, line) for line in lines + next_in_private(table, viewer, outages)]


def _standing(table: Table, seen: Game, side: Side, now: float) -> str:
    if side.out:
        return f"{mention(side.colour)}: out"
    facts = []
    if side.territories is not None:
        facts.append(seen.words.territory(side.territories))
    if side.armies is not None:
        facts.append(seen.words.army(side.armies))
    if side.cards is not None:
        facts += [CARD(side.cards), *seen.rules.extras(seen, side.colour).things]
    if side.income is not None:
        facts.append(f"income {side.income}")
    facts += [*seen.regions_of(side.colour), *filter(None, [side.note])]
    if missed := seen.missed.get(side.colour):
        facts.append(f"missed {missed} in a row")
    seat = table.seat(side.colour) if side.colour in seen.players else None
    if seat and seat.holiday and seat.is_away(now):
        facts.append(f"on holiday until {timestamp(seat.holiday[1], 'f')}")
    return f"{mention(side.colour)}: {', '.join(facts) or 'in the fog'}"
