"""The longest zombie turns that we can build on the classic board, each one EndTurn away."""

from itertools import cycle

from bot.engine import Game, SeededDice, preset_named
from bot.engine.cards.sets import WILD
from bot.engine.core.play import Play
from bot.engine.core.state import Go, Ruleset
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.rounds import StartRound
from bot.engine.variants.zombies.state import HORDE_SIZE, ZOMBIES
from maps.catalogue import built_in
from renderer import COLOURS

SIX_PLAYERS = COLOURS[:6]
_BOARD = built_in("classic").board
_WORLD = _BOARD.names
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
    return _before_the_zombie_turn(stacks, dict.fromkeys(_WORLD[1::2], garrison))


def longest_chain(step: int = 10) -> Game:
    """One stack that crosses the world, each garrison on its way bigger than the last."""
    garrisons = {name: 1 + step * stop for stop, name in enumerate(CHAIN) if stop}
    bystanders = {name: 1 for name in _WORLD if name not in CHAIN}
    return _before_the_zombie_turn({CHAIN[0]: HORDE_SIZE - 1}, garrisons | bystanders)


def most_hordes(garrison: int = 100) -> Game:
    """The most to tell: 14 Hordes form, and each then has two moves."""
    stacks = dict.fromkeys(_WORLD[::3], HORDE_SIZE)
    return _before_the_zombie_turn(
        stacks, {name: garrison for name in _WORLD if name not in stacks}
    )


def _before_the_zombie_turn(stacks: dict[str, int], garrisons: dict[str, int]) -> Game:
    """The last player of the first round has only to end their turn."""
    owners = dict.fromkeys(stacks, ZOMBIES) | dict(zip(garrisons, cycle(SIX_PLAYERS)))
    armies, last = stacks | garrisons, SIX_PLAYERS[-1]
    game = Game(
        Ruleset("zombies", preset_named("zombies").resolve({}), _BOARD),
        SIX_PLAYERS,
        {name: owners[name] for name in _WORLD},
        {name: armies[name] for name in _WORLD},
        hands=dict.fromkeys(SIX_PLAYERS, ()),
        deck=(*_WORLD, WILD, WILD),
        round=1,
    )
    play, steps = Play(game, SeededDice("unused", 0)), game.rules.turn_steps(game, last)
    play.push(*game.rules.round_end_steps(game), StartRound())
    play.push(*steps[steps.index(Manoeuvring(last)) :])
    play.update(go=Go(1, last, acted=True))
    return play.game
