"""Middle-earth."""

from importlib.resources import files

from bot.engine.variants.middle_earth import MIDDLE_EARTH
from bot.games.middle_earth import story, verbs
from bot.games.unit import GameUnit
from renderer import Icon, circle, polygon
from renderer.primitives.colours import GOLD, INK, MAGENTA, MUTED
from renderer.primitives.geometry import View, star

_HELMET = polygon("0,-95 45,-80 72,-40 76,55 22,98 0,98", mirrored=True)
_VISOR = polygon("0,-5 54,-24 54,8 20,24 20,100 0,100", mirrored=True)
# Nothing else on a board has this outline or this pink, so the eye finds it on any land.
_BURST = (star(12, 0.82), INK), (View(0.9).path(star(12, 0.8)), MAGENTA)
_RING = (circle((0, 0), 0.53), INK), (circle((0, 0), 0.44), GOLD), (circle((0, 0), 0.25), INK)

ICONS = {
    "leader": Icon([_HELMET], [_VISOR], owned=True),
    "shield": Icon([polygon("0,-95 35,-76 80,-70 76,12 48,62 0,98", mirrored=True)], colour=MUTED),
    "fellowship": Icon(layers=_BURST + _RING),
}


UNIT = GameUnit(
    preset=MIDDLE_EARTH,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(verbs.LEADER, verbs.PLAY, verbs.DISCARD),
    tellers=story.tell,
    losses=story.count,
    icons=ICONS,
    art_layers=("middle-earth",),
)
