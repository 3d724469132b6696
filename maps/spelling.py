"""Reading the names in a riskbot map as their writer meant them."""

from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from maps.art import Art
from maps.board import Board
from maps.game_map import GameMap
from maps.names import as_seen, spelling_among

T = TypeVar("T")


def respelt(game_map: GameMap) -> GameMap:
    """The map with every name tidied, and spelt everywhere as it is where it is defined.

    What cannot be mended is left as it was written, for the checks to refuse.
    """
    board = _respelt_board(game_map.board)
    return replace(game_map, board=board, art=game_map.art and _respelt_art(game_map.art, board))


def _respelt_board(board: Board) -> Board:
    territories, regions = _renamed(board.territories, as_seen), _renamed(board.regions, as_seen)
    symbols = tuple(map(as_seen, board.card_symbols))
    # msgspec leaves out only the default itself, and a stored map is known by its bytes.
    symbols = board.card_symbols if symbols == board.card_symbols else symbols
    territory, region = spelling_among(territories), spelling_among(regions)
    symbol = spelling_among(symbols)
    return replace(
        board,
        title=as_seen(board.title),
        territories={
            name: replace(
                each,
                neighbours=tuple(map(territory, each.neighbours)),
                card=each.card and symbol(each.card),
                aliases=tuple(map(as_seen, each.aliases)),
                features={
                    feature: as_seen(value)
                    for feature, value in _renamed(each.features, as_seen).items()
                },
            )
            for name, each in territories.items()
        },
        regions={
            name: replace(each, territories=tuple(map(territory, each.territories)))
            for name, each in regions.items()
        },
        card_symbols=symbols,
        paths={
            name: tuple(map(territory, stops))
            for name, stops in _renamed(board.paths, as_seen).items()
        },
        missions=tuple(tuple(map(region, mission)) for mission in board.missions),
    )


def _respelt_art(art: Art, board: Board) -> Art:
    territory, region = spelling_among(board.territories), spelling_among(board.regions)
    return replace(
        art,
        plots=_renamed(art.plots, territory),
        lanes=tuple(replace(lane, ends=tuple(map(territory, lane.ends))) for lane in art.lanes),
        regions=_renamed(art.regions, region),
    )


def _renamed(members: dict[str, T], rename: Callable[[str], str]) -> dict[str, T]:
    """The members under their new names. One whose new name is taken keeps its old one."""
    renamed: dict[str, T] = {}
    for name, member in members.items():
        new = rename(name)
        renamed[name if new in members or new in renamed else new] = member
    return renamed
