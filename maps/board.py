"""The part of a map that the rules need: territories, borders and regions."""

from functools import cached_property

from msgspec import Struct


class Territory(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # Where armies can go from here. A border is two-way only if both ends list it.
    neighbours: tuple[str, ...]
    # One of the board's card symbols, or None if this territory has no card.
    card: str | None = None
    aliases: tuple[str, ...] = ()
    # Facts that only some games care about, such as {"stronghold": "Rivendell"}.
    features: dict[str, str] = {}


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    bonus: int
    territories: tuple[str, ...]


class Board(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, dict=True):
    title: str
    # In the order that numbers them: the first is t1.
    territories: dict[str, Territory]
    regions: dict[str, Region] = {}
    # The three kinds of card, from the cheapest fixed set to the dearest.
    card_symbols: tuple[str, str, str] = ("artillery", "infantry", "cavalry")
    # Named walks across the board, for games that move a marker along one.
    paths: dict[str, tuple[str, ...]] = {}
    # The sets of regions that secret missions ask for. With none, they are picked by size.
    missions: tuple[tuple[str, ...], ...] = ()

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.territories)

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {name: number for number, name in enumerate(self.territories, start=1)}

    @cached_property
    def spellings(self) -> tuple[tuple[str, tuple[str, ...]], ...]:
        """Each territory's name, with its aliases and its number."""
        return tuple(
            (name, (*territory.aliases, f"t{self.numbers[name]}"))
            for name, territory in self.territories.items()
        )

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        return {name: territory.neighbours for name, territory in self.territories.items()}

    @cached_property
    def ways_in(self) -> dict[str, list[str]]:
        """Where armies can come from, to each territory."""
        ways: dict[str, list[str]] = {name: [] for name in self.territories}
        for name, neighbour in self.borders():
            ways[neighbour].append(name)
        return ways

    def borders(self) -> list[tuple[str, str]]:
        """Each way across a border, as where from and where to."""
        return [(name, other) for name, others in self.neighbours.items() for other in others]

    @cached_property
    def entrances(self) -> dict[str, list[str]]:
        """Each region's territories that can be entered from outside it."""
        return {
            name: [
                territory
                for territory in region.territories
                if any(self.region_of.get(other) != name for other in self.ways_in[territory])
            ]
            for name, region in self.regions.items()
        }

    @cached_property
    def region_of(self) -> dict[str, str]:
        """Each territory's region. A territory may have none."""
        return {
            territory: name
            for name, region in self.regions.items()
            for territory in region.territories
        }
