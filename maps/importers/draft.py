"""What both importers read out of a file, and how that becomes a checked board."""

from collections import Counter
from dataclasses import dataclass, field

from maps.art import Point
from maps.board import Board, Region, Territory
from maps.checks.board import Keys, check_board
from maps.limits import MAX_TITLE_LENGTH
from maps.names import tidy, typeable_names

_CARD_SYMBOLS = ("artillery", "infantry", "cavalry")


@dataclass(eq=False)
class DraftRegion:
    name: str
    bonus: int
    where: str


@dataclass(eq=False)
class DraftTerritory:
    """Its name is as written, so it may be a repeat, or only a number."""

    name: str
    region: DraftRegion
    position: Point | None
    where: str
    neighbours: list["DraftTerritory"] = field(default_factory=list)
    card: str | None = None


def build_board(
    file_name: str, title: str, territories: list[DraftTerritory], regions: list[DraftRegion]
) -> Board:
    # A region that was declared and never used would pay its bonus to everyone.
    used = {territory.region for territory in territories}
    regions = [region for region in regions if region in used]
    names = dict(
        zip(territories, typeable_names([t.name for t in territories], "Area"), strict=True)
    )
    region_names = dict(
        zip(regions, typeable_names([r.name for r in regions], "Region"), strict=True)
    )
    _deal_cards(territories)
    board = Board(
        title=tidy(title.replace("_", " "), MAX_TITLE_LENGTH) or "Untitled",
        territories={
            name: Territory(
                tuple(dict.fromkeys(names[n] for n in draft.neighbours if n is not draft)),
                draft.card,
            )
            for draft, name in names.items()
        },
        regions={
            name: Region(draft.bonus, tuple(names[t] for t in territories if t.region is draft))
            for draft, name in region_names.items()
        },
        card_symbols=_CARD_SYMBOLS,
    )
    lines: dict[Keys, str] = {
        **{("territories", name): draft.where for draft, name in names.items()},
        **{("regions", name): draft.where for draft, name in region_names.items()},
    }
    check_board(board, lambda keys: lines.get(keys[:2], file_name))
    return board


def _deal_cards(territories: list[DraftTerritory]) -> None:
    """A territory that was given no card gets the kind that is scarcest so far."""
    dealt = Counter(territory.card for territory in territories)
    for territory in territories:
        if territory.card is None:
            territory.card = min(_CARD_SYMBOLS, key=dealt.__getitem__)
            dealt[territory.card] += 1
