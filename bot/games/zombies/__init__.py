"""Zombie Hordes."""

from importlib.resources import files

from bot.engine.variants.zombies import ZOMBIE_HORDES
from bot.engine.variants.zombies.state import ZOMBIES, TieRolled
from bot.games.unit import GameUnit
from bot.games.zombies import icons, story, verbs

UNIT = GameUnit(
    preset=ZOMBIE_HORDES,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(verbs.EVACUATE, verbs.STRIKE),
    tellers=story.tell,
    silent=(TieRolled,),
    depictions=story.depict,
    losses=story.count,
    icons=icons.ICONS,
    sides={ZOMBIES: ("🧟", icons.STYLE)},
)
