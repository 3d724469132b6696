"""A closed bar's no-entry sign."""

from renderer import Icon, circle
from renderer.primitives.colours import SIDES, WHITE
from renderer.primitives.geometry import Box

_BAR = Box(-0.65, -0.2, 0.65, 0.2).corners

ICONS = {"closed": Icon([circle((0, 0), 0.95)], [_BAR], colour=SIDES["red"], background=WHITE)}
