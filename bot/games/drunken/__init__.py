"""Drunken Risk."""

from importlib.resources import files

from bot.engine.variants.drunken import DRUNKEN
from bot.games.drunken import icons
from bot.games.unit import GameUnit

UNIT = GameUnit(
    preset=DRUNKEN,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    icons=icons.ICONS,
)
