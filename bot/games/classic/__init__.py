"""Classic Risk, with its modes. Only its goals add anything above the engine."""

from importlib.resources import files

from msgspec.structs import replace

from bot.engine import mention
from bot.engine.modes.assassin import TargetChanged
from bot.engine.modes.capitals import CapitalChosen, ChooseCapital
from bot.engine.modes.missions import MissionChanged, format_mission
from bot.engine.variants.classic import CLASSIC
from bot.games.story import Story, saying
from bot.games.unit import GameUnit
from bot.orders.verbs import verb_for
from languages import lazy, tr
from renderer import Icon, polygon
from renderer.primitives.colours import GOLD

_CROWN = polygon("0,-85 40,-8 95,-58 74,72 0,72", mirrored=True)


_tell_capital = saying(lazy("🏛️ {player} makes {territory} their capital."))


def _tell_new_target(event: TargetChanged, story: Story) -> None:
    story.say(
        tr(
            "🎯 {gone} is gone, so your target is now {target}.",
            gone=mention(event.gone),
            target=mention(event.target),
        )
    )


def _tell_new_mission(event: MissionChanged, story: Story) -> None:
    story.say(
        tr(
            "🎯 You can no longer destroy {victim}, so your mission is now to {mission}.",
            victim=mention(event.victim),
            mission=format_mission(story.game, event.mission),
        )
    )


_CAPITAL = replace(
    verb_for(ChooseCapital, "capital", lazy("Capitals: choose yours"), lazy("Brazil")),
    in_set_up=lambda game: game.options["goal"] == "capitals",
)

UNIT = GameUnit(
    preset=CLASSIC,
    rules_page=(files(__name__) / "rules.md").read_text("utf-8"),
    verbs=(_CAPITAL,),
    tellers={
        CapitalChosen: _tell_capital,
        MissionChanged: _tell_new_mission,
        TargetChanged: _tell_new_target,
    },
    headlines=(MissionChanged, TargetChanged),
    icons={"capital": Icon([_CROWN], colour=GOLD)},
)
