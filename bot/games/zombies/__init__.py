"""Zombie Hordes."""

from importlib.resources import files

from bot.engine.variants.zombies import ZOMBIE_HORDES
from bot.engine.variants.zombies.state import ZOMBIES, TieRolled
from bot.games.unit import GameUnit
from bot.games.zombies import story, verbs
from renderer import Icon, SideStyle, circle, polygon
from renderer.primitives.colours import LIME, MOSS
from renderer.primitives.geometry import Box, arc, rounded

_SKULL = arc((0, -0.2), 0.88, 0.76, 0, 360), rounded(Box(-0.5, 0.2, 0.5, 0.95), 0.15)
_FACE = circle((-0.37, -0.1), 0.26), circle((0.37, -0.1), 0.26), polygon("0,18 13,45 -13,45")
_TEETH = Box(-0.23, 0.66, -0.11, 0.96).corners, Box(0.11, 0.66, 0.23, 0.96).corners
_LOBES = ((0, -0.42), (-0.42, 0.3), (0.42, 0.3))
_HOLLOWS = [*(circle((x * 1.5, y * 1.5), 0.37) for x, y in _LOBES), circle((0, 0.06), 0.13)]

ICONS = {
    "horde": Icon(_SKULL, _FACE + _TEETH, colour=LIME, replaces_badge=True),
    "outbreak": Icon([circle(lobe, 0.55) for lobe in _LOBES], _HOLLOWS, colour=LIME),
}
STYLE = SideStyle(MOSS, Icon(_SKULL, _FACE + _TEETH), hatched=True, arrow_colour=LIME)


UNIT = GameUnit(
    preset=ZOMBIE_HORDES,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(verbs.EVACUATE, verbs.STRIKE),
    tellers=story.tell,
    silent=(TieRolled,),
    depictions=story.depict,
    losses=story.count,
    icons=ICONS,
    sides={ZOMBIES: ("🧟", STYLE)},
)
