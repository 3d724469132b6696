"""How a game stands, and the whole position for whoever cannot use the map, in words."""

from collections.abc import Iterable, Sequence

from bot.engine import UNKNOWN, Game, mention, next_set_value, view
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
from languages import COLON, joined, listed, local_name, tr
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
            lines.append(tr("The next set of cards pays {value}.", value=value))
        if end_date := end_date_of(table.options):
            lines.append(
                tr(
                    "The round under way on {time} is the last. Then the winner has {scoring}.",
                    time=timestamp(end_date, "f"),
                    scoring=seen.rules.scoring(seen),
                )
            )
        lines += [*seen.rules.notes(seen), *format_forecast(seen)]
    return [with_names(table, line) for line in lines + next_in_private(table, viewer, outages)]


def _standing(table: Table, seen: Game, side: Side, now: float) -> str:
    if side.out:
        return tr("{player}: out", player=mention(side.colour))
    facts = []
    if side.territories is not None:
        facts.append(seen.words.territory(side.territories))
    if side.armies is not None:
        facts.append(seen.words.army(side.armies))
    if side.cards is not None:
        facts += [CARD(side.cards), *seen.rules.extras(seen, side.colour).things]
    if side.income is not None:
        facts.append(tr("income {income}", income=side.income))
    facts += [*map(local_name, seen.regions_of(side.colour)), *filter(None, [side.note])]
    if missed := seen.missed.get(side.colour):
        facts.append(tr("missed {missed} in a row", missed=missed))
    seat = table.seat(side.colour) if side.colour in seen.players else None
    if seat and seat.holiday and seat.is_away(now):
        facts.append(tr("on holiday until {time}", time=timestamp(seat.holiday[1], "f")))
    return f"{mention(side.colour)}{COLON} {', '.join(facts) or tr('in the fog')}"


def format_holding(seen: Game, territory: str) -> str:
    markers = [marker.name for marker in seen.rules.markers(seen) if marker.territory == territory]
    things = [*seen.rules.landmarks(seen, territory), *markers]
    armies = f" {seen.armies[territory]}" if seen.armies[territory] else ""
    return f"{local_name(territory)}{armies}{f' ({listed(things)})' if things else ''}"


def _format_owner(owner: str | None) -> str:
    return {None: tr("**Nobody's**"), UNKNOWN: tr("**In the fog**")}.get(owner) or mention(
        owner or ""
    )


def _heading(seen: Game) -> str:
    return tr(
        "**{title}**. The number after each name is its {armies}.",
        title=local_name(seen.board.title),
        armies=seen.words.army.plural,
    )


def board_by_owner(table: Table, viewer: str | None) -> list[str]:
    """Each side's territories, the viewer's own first."""
    seen = view(table.started(), viewer)
    owners = dict.fromkeys([*filter(None, [viewer]), *seen.players, *seen.owners.values()])
    lines = [_heading(seen)]
    for owner in owners:
        if held := seen.territories_of(owner):
            names = ", ".join(format_holding(seen, territory) for territory in held)
            lines.append(with_names(table, f"{_format_owner(owner)}{COLON} {names}."))
    return lines


def board_by_region(table: Table, viewer: str | None) -> list[str]:
    """Each region's territories, with whom each of the viewer's faces."""
    seen = view(table.started(), viewer)
    lines = [
        joined(
            [
                _heading(seen),
                tr(
                    "An order can name a {territory} by its `t` number.",
                    territory=seen.words.territory.singular,
                ),
            ]
        )
    ]
    parts = {
        f"**{local_name(n)}** (+{r.bonus})": r.territories for n, r in seen.board.regions.items()
    }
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
        lines.append(f"• {_format_owner(owner)}{COLON} {each}.")
    for name in held.get(viewer, ()) if viewer else ():
        friends = (None, *seen.rules.allies(seen, viewer or ""))
        if foes := [n for n in seen.board.neighbours[name] if seen.owners[n] not in friends]:
            lines.append(
                "  "
                + tr(
                    "Front: {territory} faces {foes}.",
                    territory=local_name(name),
                    foes=listed(format_holding(seen, n) for n in foes),
                )
            )
    return lines


def close_up_lines(table: Table, viewer: str | None, name: str) -> list[str]:
    seen = view(table.started(), viewer)
    board = seen.board

    def line(territory: str) -> str:
        owner = _format_owner(seen.owners[territory])
        return f"• `t{board.numbers[territory]}` {format_holding(seen, territory)}{COLON} {owner}"

    if name in board.territories:
        holding, region = line(name).removeprefix("• "), board.region_of.get(name)
        return [
            tr("{holding}, in {region}. It borders:", holding=holding, region=local_name(region))
            if region
            else tr("{holding}. It borders:", holding=holding),
            *map(line, board.neighbours[name]),
        ]
    return [
        tr(
            "**{name}** is worth {bonus} a turn.",
            name=local_name(name),
            bonus=board.regions[name].bonus,
        ),
        *map(line, board.regions[name].territories),
    ]
