"""The games that come with riskbot, and the modes that can be added to them."""

from bot.engine.core.presets import register
from bot.engine.variants.classic import CLASSIC
from bot.engine.variants.drunken import DRUNKEN
from bot.engine.variants.middle_earth import MIDDLE_EARTH
from bot.engine.variants.zombies import ZOMBIE_HORDES

for _preset in (CLASSIC, ZOMBIE_HORDES, DRUNKEN, MIDDLE_EARTH):
    register(_preset)
