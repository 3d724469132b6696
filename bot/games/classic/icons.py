"""A capital's crown."""

from renderer import Icon, polygon
from renderer.primitives.colours import GOLD

ICONS = {"capital": Icon([polygon("0,-85 40,-8 95,-58 74,72 0,72", mirrored=True)], colour=GOLD)}
