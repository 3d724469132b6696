"""Whether a board can be played."""

from collections.abc import Callable, Iterator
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
# Only the first is ever taken, so each check can rely on those before it.
_Problems = Iterator[tuple[str, Keys]]


def check_board(board: Board, locate: Locate) -> None:
    check_size(len(board.territories), len(board.regions), locate(()))
    if problem := text_problem(board.title, limits.MAX_TITLE_LENGTH):
        raise MapError(f"the title {problem}", locate(("title",)))
    checks = _names, _borders, _connections, _regions, _cards, _features, _paths, _missions
    for problems_in in checks:
        for problem, keys in problems_in(board):
            raise MapError(problem, locate(keys))


def check_size(territories: int, regions: int, where: str) -> None:
    fewest, most = limits.MIN_TERRITORIES, limits.MAX_TERRITORIES
    if territories < fewest:
        problem = f"a map needs at least {fewest} territories, and this has {territories}"
    elif territories > most:
        problem = f"{territories:,} territories are too many; the limit is {most:,}"
    elif regions > limits.MAX_REGIONS:
        problem = f"{regions:,} regions are too many; the limit is {limits.MAX_REGIONS}"
    else:
        return
    raise MapError(problem, where)


def _names(board: Board) -> _Problems:
    meanings: dict[str, str] = {}
    for name, territory in board.territories.items():
        keys = ("territories", name)
        if len(territory.aliases) > limits.MAX_ALIASES:
            yield f"more than {limits.MAX_ALIASES} aliases", keys
        for spelling in (name, *territory.aliases):
            if problem := name_problem(spelling):
                yield f"the name {quote(spelling)} {problem}", keys
            meaning = meanings.setdefault(name_key(spelling), name)
            if meaning != name:
                why = "as orders ignore case, accents and punctuation"
                yield f"{quote(spelling)} also means {quote(meaning)}, {why}", keys


def _borders(board: Board) -> _Problems:
    borders = sum(map(len, board.neighbours.values()))
    if borders > limits.MAX_BORDERS:
        yield f"{borders:,} borders are too many; the limit is {limits.MAX_BORDERS:,}", ()
    for name, neighbours in board.neighbours.items():
        keys = ("territories", name, "neighbours")
        seen = set()
        for neighbour in neighbours:
            if neighbour not in board.territories:
                yield f"{quote(name)} borders {quote(neighbour)}, which is not a territory", keys
            if neighbour == name:
                yield f"{quote(name)} borders itself", keys
            if neighbour in seen:
                yield f"{quote(neighbour)} is listed twice", keys
            seen.add(neighbour)


def _connections(board: Board) -> _Problems:
    """Armies must be able to get from anywhere to anywhere, or a game might never end."""
    # Starting in the mainland makes the blame fall on the stray territory, even if it is first.
    for start in (board.names[0], board.names[len(board.names) // 2], board.names[-1]):
        onward = dict(breadth_first(start, board.neighbours.__getitem__))
        back = dict(breadth_first(start, board.ways_in.__getitem__))
        if len(onward.keys() & back) * 2 > len(board.names):
            break
    for name in board.names:
        keys = ("territories", name)
        if name not in onward:
            yield f"{quote(name)} cannot be reached from {quote(start)}", keys
        if name not in back:
            yield f"no borders lead from {quote(name)} back to {quote(start)}", keys


def _regions(board: Board) -> _Problems:
    meanings: dict[str, str] = {}
    homes: dict[str, str] = {}
    for name, region in board.regions.items():
        keys = ("regions", name)
        if problem := name_problem(name):
            yield f"the name {quote(name)} {problem}", keys
        meaning = meanings.setdefault(name_key(name), name)
        if meaning != name:
            yield f"{quote(name)} is too like the region {quote(meaning)}", keys
        if not 0 <= region.bonus <= limits.MAX_BONUS:
            yield f"the bonus of {quote(name)} must be from 0 to {limits.MAX_BONUS:,}", keys
        if not region.territories:
            yield f"{quote(name)} has no territories", keys
        for territory in region.territories:
            if territory not in board.territories:
                yield f"{quote(territory)} is not a territory", keys
            if territory in homes:
                yield f"{quote(territory)} is already in {quote(homes[territory])}", keys
            homes[territory] = name


def _cards(board: Board) -> _Problems:
    symbols = board.card_symbols
    for symbol in symbols:
        if problem := name_problem(symbol):
            yield f"the card symbol {quote(symbol)} {problem}", ("card_symbols",)
    if len({name_key(symbol) for symbol in symbols} - {"wild"}) < len(symbols):
        yield 'the three card symbols must differ, and none may be "wild"', ("card_symbols",)
    for name, territory in board.territories.items():
        if territory.card is not None and territory.card not in symbols:
            problem = f"{quote(territory.card)} is not a card symbol; use {', '.join(symbols)}"
            yield problem, ("territories", name, "card")


def _features(board: Board) -> _Problems:
    for name, territory in board.territories.items():
        for feature, value in territory.features.items():
            if problem := text_problem(feature) or text_problem(value):
                yield f"the feature {quote(feature)} {problem}", ("territories", name, "features")


def _paths(board: Board) -> _Problems:
    for name, stops in board.paths.items():
        keys = ("paths", name)
        if problem := text_problem(name):
            yield f"the name {quote(name)} {problem}", keys
        if not 2 <= len(stops) <= limits.MAX_TERRITORIES:
            yield f"a path has from 2 to {limits.MAX_TERRITORIES:,} stops", keys
        for stop in stops:
            if stop not in board.territories:
                yield f"{quote(stop)} is not a territory", keys
        for here, there in pairwise(stops):
            if here == there:
                yield f"{quote(here)} follows itself", keys


def _missions(board: Board) -> _Problems:
    if len(board.missions) > limits.MAX_MISSIONS:
        yield f"more than {limits.MAX_MISSIONS} missions", ("missions",)
    for index, regions in enumerate(board.missions):
        keys = ("missions", index)
        if not 1 <= len(set(regions)) == len(regions) <= limits.MAX_MISSION_REGIONS:
            yield f"a mission has from 1 to {limits.MAX_MISSION_REGIONS} different regions", keys
        for region in regions:
            if region not in board.regions:
                yield f"{quote(region)} is not a region", keys
