"""Classic Risk, with its modes."""

from importlib.resources import files

from bot.engine.modes.capitals import ChooseCapital
from bot.engine.variants.classic import CLASSIC
from bot.games.classic import icons, story
from bot.games.unit import GameUnit
from bot.orders.verbs.choices import verb_for

UNIT = GameUnit(
    preset=CLASSIC,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(verb_for(ChooseCapital, "capital", "Capitals: choose yours", "Brazil"),),
    tellers=story.tell,
    icons=icons.ICONS,
)
