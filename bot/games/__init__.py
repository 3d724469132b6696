"""What a game adds above the engine, one folder a game.

The names in `__all__` are the API for packages that add one. Everything else is private.
"""

from bot.games import classic, drunken, middle_earth, zombies
from bot.games.losses import Losses
from bot.games.marks import Marks
from bot.games.registry import add_checked, register_game
from bot.games.story import Story
from bot.games.unit import GameUnit
from bot.orders.verbs import verb_for
from renderer import Icon, SideStyle, circle, polygon

__all__ = [
    "GameUnit",
    "Icon",
    "Losses",
    "Marks",
    "SideStyle",
    "Story",
    "circle",
    "polygon",
    "register_game",
    "verb_for",
]

# These skip the trial game, which would slow every start. The tests play it instead.
for _game in (classic, zombies, drunken, middle_earth):
    add_checked(_game.UNIT)
