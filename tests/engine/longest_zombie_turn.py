"""The longest zombie turns that we can build on the classic board, each one EndTurn away."""

from itertools import cycle

from bot.engine import Game
from bot.engine.variants.zombies.state import HORDE_SIZE, ZOMBIES
from tests.engine.positions import COLOURS, board_named, position

_WORLD = board_named("classic").names
# A stack goes for its biggest neighbour, so a chain cannot pass beside a later stop of its own.
# No path that keeps to that is longer than this one.
CHAIN = (
    *("Madagascar", "South Africa", "Congo", "North Africa", "Egypt", "Middle East", "Ukraine"),
    *("Northern Europe", "Great Britain", "Iceland", "Greenland", "Quebec"),
    *("Eastern United States", "Western United States", "Alberta", "Alaska", "Kamchatka"),
    *("Irkutsk", "Siberia", "China", "Siam", "Indonesia", "New Guinea", "Eastern Australia"),
)


def longest_zombie_turn(garrison: int = 100) -> Game:
    """The slowest, with the most events: 21 stacks, among equal garrisons of six players.

    Every stack is tied for a target, and picks again after each invasion.
    """
    stacks = dict.fromkeys(_WORLD[::2], HORDE_SIZE - 1)
    return _nightfall(stacks, dict.fromkeys(_WORLD[1::2], garrison))


def longest_chain(step: int = 10) -> Game:
    """One stack that crosses the world, each garrison on its way bigger than the last."""
    garrisons = {name: 1 + step * stop for stop, name in enumerate(CHAIN) if stop}
    bystanders = {name: 1 for name in _WORLD if name not in CHAIN}
    return _nightfall({CHAIN[0]: HORDE_SIZE - 1}, garrisons | bystanders)


def most_hordes(garrison: int = 100) -> Game:
    """The most to tell: 14 Hordes form, and each then has two moves."""
    stacks = dict.fromkeys(_WORLD[::3], HORDE_SIZE)
    return _nightfall(stacks, {name: garrison for name in _WORLD if name not in stacks})


def _nightfall(stacks: dict[str, int], garrisons: dict[str, int]) -> Game:
    holdings: dict[str, dict[str, int]] = {player: {} for player in COLOURS}
    for player, territory in zip(cycle(COLOURS), garrisons):
        holdings[player][territory] = garrisons[territory]
    return position("zombies", attacking=COLOURS[-1], **holdings, **{ZOMBIES: stacks})
