"""The position in words, for whoever cannot use the map."""

from collections.abc import Iterable

from bot.engine import UNKNOWN, Game, listed, mention, view
from bot.tables.table import Table
from bot.ui.formatting import pages, with_names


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
    """The viewer's own first."""
    seen = view(table.started(), viewer)
    owners = dict.fromkeys([*filter(None, [viewer]), *seen.players, *seen.owners.values()])
    lines = [_heading(seen)]
    for owner in owners:
        if held := seen.territories_of(owner):
            names = ", ".join(format_holding(seen, territory) for territory in held)
            lines.append(with_names(table, f"{_format_owner(owner)}: {names}."))
    return lines


def board_by_region(table: Table, viewer: str | None) -> list[str]:
    """With the viewer's front lines: whom each of their territories faces."""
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
