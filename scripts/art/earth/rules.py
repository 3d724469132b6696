"""A board's rules, with the borders read off its land."""

from collections.abc import Iterator
from itertools import combinations, cycle

from maps.board import Board, Region, Territory
from scripts.art.earth.design import Design, DesignError, Rules
from scripts.art.earth.outlines import Lands, frontier

# Seven pixels on a phone. A shorter border could be taken for a corner.
_SHORTEST_BORDER = 28


def derived_board(rules: Rules, design: Design, lands: Lands) -> Board:
    aliases = {name: names for _, held in rules.regions.values() for name, names in held.items()}
    named = {name for pair in (*design.lanes, *design.barred) for name in pair}
    if strays := (aliases.keys() ^ lands.keys()) | (named - aliases.keys()):
        raise DesignError(f"These need both a claim and a region: {', '.join(sorted(strays))}.")
    lengths = {
        frozenset(pair): frontier(*map(lands.get, pair)).length for pair in combinations(lands, 2)
    }
    touching = {pair for pair, length in lengths.items() if length}
    by_land = touching - design.lanes - design.barred.keys()
    if problems := sorted(_problems(design, lengths, by_land)):
        raise DesignError("\n".join(problems))
    borders = by_land | design.lanes
    # Dealt in order, so that each region has all three kinds.
    cards = cycle(("infantry", "cavalry", "artillery"))
    return Board(
        rules.title,
        {
            name: Territory(
                tuple(sorted(other for other in aliases if frozenset((name, other)) in borders)),
                next(cards),
                tuple(filter(None, names.split(", "))),
            )
            for name, names in aliases.items()
        },
        {name: Region(bonus, tuple(held)) for name, (bonus, held) in rules.regions.items()},
        missions=rules.missions,
    )


def _problems(
    design: Design, lengths: dict[frozenset[str], float], by_land: set[frozenset[str]]
) -> Iterator[str]:
    for pair, length in lengths.items():
        both = " and ".join(sorted(pair))
        if pair in by_land and length < _SHORTEST_BORDER:
            yield f"{both} touch for only {length:.0f} pixels. Move a claim, or add a barrier."
        if pair in design.barred and not length:
            yield f"{both} do not touch, so there is no place for their barrier."
