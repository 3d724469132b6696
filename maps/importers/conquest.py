"""Importing Conquest maps: a .map file, with its picture."""

from collections import defaultdict
from collections.abc import Callable

from maps.checks.board import check_size
from maps.errors import MapError, quote
from maps.files.bundle import Bundle, File, only
from maps.files.pictures import PICTURE_SUFFIXES, open_picture
from maps.files.text import Sections, SourceLine
from maps.game_map import GameMap
from maps.importers.areas import white_areas
from maps.importers.art import check_fit, imported_art
from maps.importers.draft import DraftRegion, DraftTerritory, build_board
from maps.names import spelling_among
from maps.native import FORMAT

# The neighbours that a territory lists, still as names: each identity, and how it was written.
_Listed = dict[str, str]


def read_conquest(file: File, sections: Sections, bundle: Bundle) -> GameMap:
    if "continents" not in sections:
        raise MapError("a Conquest map needs a [Continents] section", file.name)
    check_size(len(sections["territories"]), len(sections["continents"]), file.name)
    regions = _read_continents(sections["continents"])
    # A line that is there twice, word for word, is one territory.
    lines = {line.text: line for line in sections["territories"]}
    region_meant = spelling_among(regions)
    territories = dict(_read_territory(line, regions, region_meant) for line in lines.values())
    _link(territories)
    board = build_board(file.name, file.stem, list(territories), list(regions.values()))
    positions = [territory.position for territory in territories if territory.position]
    picture = areas = None
    if picture_file := _find_picture(file, sections.get("map", []), bundle):
        picture = open_picture(picture_file)
        check_fit(positions, picture.size, picture_file.name)
        areas = white_areas(picture, positions)
    return GameMap(FORMAT, board, imported_art(board, positions, picture, areas))


def _identity(name: str) -> str:
    return " ".join(name.casefold().split())


def _read_continents(lines: list[SourceLine]) -> dict[str, DraftRegion]:
    regions: dict[str, DraftRegion] = {}
    for line in lines:
        name, equals, written = line.text.rpartition("=")
        if not equals:
            raise line.refusal(f"a continent is NAME=BONUS, not {quote(line.text)}")
        bonus = line.number(written.partition(";")[0].strip(", \t"), "the bonus")
        region = regions.setdefault(_identity(name), DraftRegion(name, bonus, line.where))
        if region.bonus != bonus:
            raise line.refusal(f"{quote(name.strip())} already has a bonus of {region.bonus}")
    return regions


def _read_territory(
    line: SourceLine, regions: dict[str, DraftRegion], region_meant: Callable[[str], str]
) -> tuple[DraftTerritory, _Listed]:
    fields = [field.strip() for field in line.text.partition(" ;")[0].split(",")]
    if len(fields) < 4:
        raise line.refusal(f"a territory is NAME,X,Y,CONTINENT,NEIGHBOUR,…, not {quote(line.text)}")
    name, x, y, continent, *neighbours = fields
    position = (line.number(x, "X"), line.number(y, "Y"))
    region = regions.get(region_meant(_identity(continent)))
    if region is None:
        raise line.refusal(f"{quote(name)} is in {quote(continent)}, which is not a continent")
    listed = {_identity(neighbour): neighbour for neighbour in neighbours if neighbour}
    return DraftTerritory(name, region, position, line.where), listed


def _link(territories: dict[DraftTerritory, _Listed]) -> None:
    namesakes: dict[str, list[DraftTerritory]] = defaultdict(list)
    for territory in territories:
        namesakes[_identity(territory.name)].append(territory)
    spelling = spelling_among(namesakes)
    territories = {
        territory: {spelling(identity): written for identity, written in listed.items()}
        for territory, listed in territories.items()
    }
    for territory, listed in territories.items():
        own_identity = _identity(territory.name)
        for identity, written in listed.items():
            meant = namesakes.get(identity, [])
            problem = "which is not a territory"
            if len(meant) > 1:
                # Of several with one name, those are meant that list this territory in return.
                problem = f"but {len(meant)} territories have that name and none lists it back"
                meant = [other for other in meant if own_identity in territories[other]]
            if not meant:
                raise MapError(
                    f"{quote(territory.name)} borders {quote(written)}, {problem}", territory.where
                )
            territory.neighbours += meant


def _find_picture(file: File, settings: list[SourceLine], bundle: Bundle) -> File | None:
    pairs = (line.text.partition("=") for line in settings)
    named = {key.strip().casefold(): value.strip(", \t") for key, _, value in pairs}.get("image")
    return (
        bundle.named(named, PICTURE_SUFFIXES)
        or bundle.named(f"{file.stem}.bmp", PICTURE_SUFFIXES)
        or only(bundle.spare(PICTURE_SUFFIXES))
    )
