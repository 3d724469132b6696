"""Drunken Risk."""

from importlib.resources import files

from bot.engine.variants.drunken import DRUNKEN
from bot.games.unit import GameUnit
from renderer import Icon, circle
from renderer.primitives.colours import SIDES, WHITE
from renderer.primitives.geometry import Box

_NO_ENTRY = [circle((0, 0), 0.95)], [Box(-0.65, -0.2, 0.65, 0.2).corners]

UNIT = GameUnit(
    preset=DRUNKEN,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    icons={"closed": Icon(*_NO_ENTRY, colour=SIDES["red"], background=WHITE)},
)
