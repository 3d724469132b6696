"""Importing Domination (jRisk) maps: a .map file, with its two pictures and its cards."""

import re

from maps.art import Art, Point
from maps.board import Board
from maps.checks.board import check_size
from maps.errors import MapError, quote
from maps.files.bundle import Bundle, File, only
from maps.files.pictures import PICTURE_SUFFIXES, open_picture
from maps.files.text import Sections, SourceLine, read_sections
from maps.game_map import GameMap
from maps.importers.areas import grey_areas, is_grey
from maps.importers.art import check_fit, imported_art
from maps.importers.draft import DraftRegion, DraftTerritory, build_board
from maps.native import FORMAT

_CARD_KINDS = {
    "infantry": "infantry",
    "cavalry": "cavalry",
    "cannon": "artillery",
    "artillery": "artillery",
}
_NUMERIC = re.compile(r"[+-]?[0-9]+(\.0*)?")


def read_domination(file: File, sections: Sections, bundle: Bundle) -> GameMap:
    for heading in ("continents", "borders"):
        if heading not in sections:
            raise MapError(f"a Domination map needs a [{heading}] section", file.name)
    check_size(len(sections["countries"]), len(sections["continents"]), file.name)
    regions = [_read_continent(line) for line in sections["continents"]]
    countries = _read_countries(sections["countries"], regions)
    _read_borders(sections["borders"], countries)

    companions = _properties(sections.get("files", []))
    cards = bundle.named(companions.get("crd"), (".cards",)) or only(bundle.spare((".cards",)))
    if cards:
        _read_cards(cards, countries)

    title = _properties(sections[""]).get("name", file.stem)
    board = build_board(file.name, title, list(countries.values()), regions)
    return GameMap(FORMAT, board, _read_art(board, countries, companions, bundle))


def _fields(line: SourceLine) -> list[str]:
    """Without any comment at the end."""
    return re.split(r"\s;", line.text, maxsplit=1)[0].split()


def _properties(lines: list[SourceLine]) -> dict[str, str]:
    return {key.casefold(): " ".join(rest) for key, *rest in map(_fields, lines)}


def _name(words: list[str]) -> str:
    return " ".join(words).replace("_", " ")


def _read_continent(line: SourceLine) -> DraftRegion:
    fields = _fields(line)
    if len(fields) < 2:
        raise line.refusal(f"a continent is NAME BONUS COLOUR, not {quote(line.text)}")
    # A name should have underscores, but one typed with spaces ends at the first number.
    at = next((i for i in range(1, len(fields)) if _NUMERIC.fullmatch(fields[i])), 1)
    return DraftRegion(_name(fields[:at]), line.number(fields[at], "the bonus"), line.where)


def _read_countries(
    lines: list[SourceLine], regions: list[DraftRegion]
) -> dict[int, DraftTerritory]:
    countries: dict[int, DraftTerritory] = {}
    for line in lines:
        fields = _fields(line)
        if len(fields) < 3 or len(fields) == 4:
            raise line.refusal(f"a country is NUMBER NAME CONTINENT X Y, not {quote(line.text)}")
        number = line.number(fields[0], "the country's number")
        if number in countries:
            raise line.refusal(f"country {number} is already {quote(countries[number].name)}")
        position: Point | None = None
        if len(fields) > 3:
            *fields, x, y = fields
            position = (line.number(x, "X"), line.number(y, "Y"))
        continent = line.number(fields[-1], "the continent")
        if not 1 <= continent <= len(regions):
            raise line.refusal(f"there is no continent {continent}; the map has {len(regions)}")
        name = _name(fields[1:-1])
        countries[number] = DraftTerritory(name, regions[continent - 1], position, line.where)
    return dict(sorted(countries.items()))


def _country(line: SourceLine, field: str, countries: dict[int, DraftTerritory]) -> DraftTerritory:
    number = line.number(field, "a country")
    if number not in countries:
        raise line.refusal(f"there is no country {number}")
    return countries[number]


def _read_borders(lines: list[SourceLine], countries: dict[int, DraftTerritory]) -> None:
    for line in lines:
        country, *neighbours = (_country(line, field, countries) for field in _fields(line))
        country.neighbours += neighbours


def _read_cards(file: File, countries: dict[int, DraftTerritory]) -> None:
    sections = read_sections(file.name, file.read())
    if "cards" not in sections:
        raise MapError("a cards file needs a [cards] section", file.name)
    for line in sections["cards"]:
        kind, *rest = (field.casefold() for field in _fields(line))
        if kind == "wildcard":
            continue
        if kind not in _CARD_KINDS or not rest:
            raise line.refusal(
                "a card is Infantry, Cavalry or Cannon with a country's number, or wildcard, "
                f"not {quote(line.text)}"
            )
        # One cards file often serves several maps, so it may list more countries than this has.
        country = countries.get(line.number(rest[0], "a country"))
        if country is not None and country.card is None:
            country.card = _CARD_KINDS[kind]


def _find_pictures(companions: dict[str, str], bundle: Bundle) -> tuple[File | None, File | None]:
    """The picture that players see and the grey one, by name or else by their looks."""
    shown, grey, preview = (
        bundle.named(companions.get(key), PICTURE_SUFFIXES) for key in ("pic", "map", "prv")
    )
    spare = bundle.spare(PICTURE_SUFFIXES, shown, grey, preview)
    if grey is None and len(spare) <= 2:
        grey = only([file for file in spare if is_grey(open_picture(file))])
    return shown or only([file for file in spare if file is not grey]), grey


def _read_art(
    board: Board, countries: dict[int, DraftTerritory], companions: dict[str, str], bundle: Bundle
) -> Art | None:
    positions = [country.position for country in countries.values() if country.position]
    if len(positions) < len(countries):
        return None
    shown_file, grey_file = _find_pictures(companions, bundle)
    picture = areas = None
    if shown_file:
        picture = open_picture(shown_file)
        check_fit(positions, picture.size, shown_file.name)
    if grey_file:
        areas = grey_areas(open_picture(grey_file), list(countries))
        if picture and picture.size != areas.size:
            raise MapError(
                f"the grey picture is {areas.width} × {areas.height}, "
                "which is not the size of the map's picture",
                grey_file.name,
            )
        check_fit(positions, areas.size, grey_file.name)
    return imported_art(board, positions, picture, areas)
