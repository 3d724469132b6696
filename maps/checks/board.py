"""Whether a board can be played."""

from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from maps import limits
from maps.board import Board
from maps.errors import MapError, quote
from maps.graph import breadth_first
from maps.names import name_key, name_problem, text_problem

# The fields, names and indexes that lead to a part of a map.
Keys = tuple[str | int, ...]
# Says where that part is in the user's file.
Locate = Callable[[Keys], str]


def check_board(board: Board, locate: Locate) -> None:
    check_size(len(board.territories), len(board.regions), locate(()))
    if problem := text_problem(board.title, limits.MAX_TITLE_LENGTH):
        raise MapError(f"the title {problem}", locate(("title",)))
    _check_names(board, locate)
    _check_borders(board, locate)
    _check_connected(board, locate)
    _check_regions(board, locate)
    _check_cards(board, locate)
    _check_features(board, locate)
    _check_paths(board, locate)


def check_size(territories: int, regions: int, where: str) -> None:
    if territories < limits.MIN_TERRITORIES:
        raise MapError(
            f"a map needs at least {limits.MIN_TERRITORIES} territories, "
            f"and this has {territories}",
            where,
        )
    if territories > limits.MAX_TERRITORIES:
        raise MapError(
            f"{territories:,} territories are too many; the limit is {limits.MAX_TERRITORIES:,}",
            where,
        )
    if regions > limits.MAX_REGIONS:
        raise MapError(
            f"{regions:,} regions are too many; the limit is {limits.MAX_REGIONS}", where
        )


def _check_names(board: Board, locate: Locate) -> None:
    meanings: dict[str, str] = {}
    for name, territory in board.territories.items():
        path = ("territories", name)
        if len(territory.aliases) > limits.MAX_ALIASES:
            raise MapError(f"more than {limits.MAX_ALIASES} aliases", locate(path))
        for spelling in (name, *territory.aliases):
            if problem := name_problem(spelling):
                raise MapError(f"the name {quote(spelling)} {problem}", locate(path))
            meaning = meanings.setdefault(name_key(spelling), name)
            if meaning != name:
                raise MapError(
                    f"{quote(spelling)} also means {quote(meaning)}, "
                    "as orders ignore case, accents and punctuation",
                    locate(path),
                )


def _check_borders(board: Board, locate: Locate) -> None:
    borders = sum(map(len, board.neighbours.values()))
    if borders > limits.MAX_BORDERS:
        raise MapError(
            f"{borders:,} borders are too many; the limit is {limits.MAX_BORDERS:,}", locate(())
        )
    for name, neighbours in board.neighbours.items():
        path = ("territories", name, "neighbours")
        seen = set()
        for neighbour in neighbours:
            if neighbour not in board.territories:
                problem = f"{quote(name)} borders {quote(neighbour)}, which is not a territory"
                raise MapError(problem, locate(path))
            if neighbour == name:
                raise MapError(f"{quote(name)} borders itself", locate(path))
            if neighbour in seen:
                raise MapError(f"{quote(neighbour)} is listed twice", locate(path))
            seen.add(neighbour)


def _check_connected(board: Board, locate: Locate) -> None:
    """Armies must be able to get from anywhere to anywhere, or a game might never end."""
    ways_in: dict[str, list[str]] = defaultdict(list)
    for name, neighbours in board.neighbours.items():
        for neighbour in neighbours:
            ways_in[neighbour].append(name)
    # Starting in the mainland makes the blame fall on the stray territory, even if it is first.
    for start in (board.names[0], board.names[len(board.names) // 2], board.names[-1]):
        onward = {start, *dict(breadth_first(start, board.neighbours.__getitem__))}
        back = {start, *dict(breadth_first(start, ways_in.__getitem__))}
        if len(onward & back) * 2 > len(board.names):
            break
    for name in board.names:
        if name not in onward:
            problem = f"{quote(name)} cannot be reached from {quote(start)}"
        elif name not in back:
            problem = f"no borders lead from {quote(name)} back to {quote(start)}"
        else:
            continue
        raise MapError(problem, locate(("territories", name)))


def _check_regions(board: Board, locate: Locate) -> None:
    meanings: dict[str, str] = {}
    homes: dict[str, str] = {}
    for name, region in board.regions.items():
        where = locate(("regions", name))
        if problem := name_problem(name):
            raise MapError(f"the name {quote(name)} {problem}", where)
        meaning = meanings.setdefault(name_key(name), name)
        if meaning != name:
            raise MapError(f"{quote(name)} is too like the region {quote(meaning)}", where)
        if not 0 <= region.bonus <= limits.MAX_BONUS:
            raise MapError(
                f"the bonus of {quote(name)} must be from 0 to {limits.MAX_BONUS:,}", where
            )
        if not region.territories:
            raise MapError(f"{quote(name)} has no territories", where)
        for territory in region.territories:
            if territory not in board.territories:
                raise MapError(f"{quote(territory)} is not a territory", where)
            if territory in homes:
                raise MapError(f"{quote(territory)} is already in {quote(homes[territory])}", where)
            homes[territory] = name


def _check_cards(board: Board, locate: Locate) -> None:
    symbols = board.card_symbols
    where = locate(("card_symbols",))
    for symbol in symbols:
        if problem := name_problem(symbol):
            raise MapError(f"the card symbol {quote(symbol)} {problem}", where)
    if len({name_key(symbol) for symbol in symbols} - {"wild"}) < len(symbols):
        raise MapError('the three card symbols must differ, and none may be "wild"', where)
    for name, territory in board.territories.items():
        if territory.card is not None and territory.card not in symbols:
            raise MapError(
                f"{quote(territory.card)} is not a card symbol; use {', '.join(symbols)}",
                locate(("territories", name, "card")),
            )


def _check_features(board: Board, locate: Locate) -> None:
    for name, territory in board.territories.items():
        for feature, value in territory.features.items():
            if problem := text_problem(feature) or text_problem(value):
                raise MapError(
                    f"the feature {quote(feature)} {problem}",
                    locate(("territories", name, "features")),
                )


def _check_paths(board: Board, locate: Locate) -> None:
    for name, stops in board.paths.items():
        where = locate(("paths", name))
        if problem := text_problem(name):
            raise MapError(f"the name {quote(name)} {problem}", where)
        if not 2 <= len(stops) <= limits.MAX_TERRITORIES:
            raise MapError(f"a path has from 2 to {limits.MAX_TERRITORIES:,} stops", where)
        for stop in stops:
            if stop not in board.territories:
                raise MapError(f"{quote(stop)} is not a territory", where)
        for here, there in pairwise(stops):
            if here == there:
                raise MapError(f"{quote(here)} follows itself", where)
