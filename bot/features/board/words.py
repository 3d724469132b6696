"""How a game stands, and the whole position for whoever cannot use the map, in words."""

from collections.abc import Iterable, Sequence

from bot.engine import UNKNOWN, Game, listed, mention, next_set_value, view
from bot.engine.core.words import CARD
from bot.features.endings.words import format_closing
from bot.features.turn.prompts import next_in_private
from bot.games.common_story import format_outcome
from bot.tables import Table
from bot.tables.clocks.quiet_hours import Span
from bot.tables.options import end_date_of
from bot.ui.formatting import format_round, pages, timestamp, with_names
from bot.ui.progress import format_forecast
from bot.ui.scenes import sides_of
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


def format_holding(seen: Game, territory: str) -> str:
    markers = [marker.name for marker in seen.rules.markers(seen) if marker.territory == territory]
    things = [*seen.rules.landmarks(seen, territory), *markers]
    armies = f" {seen.armies[territory]}" if seen.armies[territory] else ""
    return f"{territory}{armies}{f' ({listed(things)})' if things else ''}"


def _format_owner(owner: str | None) -> str:
    return {None: "**Nobody's**", UNKNOWN: "**In the fog**"}.get(owner) or mention(owner or "")


def _heading(seen: Game) -> str:
    return f"**{seen.board.title}**. The number after each name is its {seen.words.army.many}."


def board_by_owner(table: Table, viewer: str | None) -> list[str]:
    """Each side's territories, the viewer's own first."""
    seen = view(table.started(), viewer)
    owners = dict.fromkeys([*filter(None, [viewer]), *seen.players, *seen.owners.values()])
    lines = [_heading(seen)]
    for owner in owners:
        if held := seen.territories_of(owner):
            names = ", ".join(format_holding(seen, territory) for territory in held)
            lines.append(with_names(table, f"{_format_owner(owner)}: {names}."))
    return lines


def board_by_region(table: Table, viewer: str | None) -> list[str]:
    """Each region's territories, with whom each of the viewer's faces."""
    seen = view(table.started(), viewer)
    lines = [f"{_heading(seen)} An order can name a {seen.words.territory.one} by its `t` number."]
    parts = {f"**{n}** (+{r.bonus})": r.territories for n, r in seen.board.regions.items()}
    if rest := tuple(name for name in seen.board.names if name not in seen.board.region_of):
        parts["**Elsewhere**"] = rest
    for heading, names in parts.items():
        part = [with_names(table, line) for line in (heading, *_by_owner(seen, names, viewer))]
        # A region stays in one message, if it fits one.
        lines += pages(part)
    return lines


def _by_owner(seen: Game, territories: Iterable[str], viewer: str | None) -> list[str]:
    held: dict[str | None, list[str]] = {}
    for name in territories:
        held.setdefault(seen.owners[name], []).append(name)
    lines = []
    for owner, names in held.items():
        each = ", ".join(f"`t{seen.board.numbers[n]}` {format_holding(seen, n)}" for n in names)
        lines.append(f"• {_format_owner(owner)}: {each}.")
    for name in held.get(viewer, ()) if viewer else ():
        friends = (None, *seen.rules.allies(seen, viewer or ""))
        if foes := [n for n in seen.board.neighbours[name] if seen.owners[n] not in friends]:
            lines.append(f"  Front: {name} faces {listed(format_holding(seen, n) for n in foes)}.")
    return lines


def close_up_lines(table: Table, viewer: str | None, name: str) -> list[str]:
    seen = view(table.started(), viewer)
    board = seen.board

    def line(territory: str) -> str:
        owner = _format_owner(seen.owners[territory])
        return f"• `t{board.numbers[territory]}` {format_holding(seen, territory)}: {owner}"

    if name in board.territories:
        region = f", in {board.region_of[name]}" if name in board.region_of else ""
        return [
            line(name).removeprefix("• ") + f"{region}. It borders:",
            *map(line, board.neighbours[name]),
        ]
    return [
        f"**{name}** is worth {board.regions[name].bonus} a turn.",
        *map(line, board.regions[name].territories),
    ]
