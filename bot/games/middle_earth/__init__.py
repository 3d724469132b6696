"""Middle-earth."""

from importlib.resources import files

from bot.engine.variants.middle_earth import MIDDLE_EARTH
from bot.games.middle_earth import icons, story, verbs
from bot.games.unit import GameUnit

UNIT = GameUnit(
    preset=MIDDLE_EARTH,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(verbs.LEADER, verbs.PLAY, verbs.DISCARD),
    tellers=story.tell,
    losses=story.count,
    icons=icons.ICONS,
    art_layers=("middle-earth",),
)
