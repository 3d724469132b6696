"""Classic Risk with one airlift each: a whole game for riskbot, made of its public names alone."""

from airlift.rules import Airlift, Airlifted, Airlifts
from bot.engine import CLASSIC_MODULES, CLASSIC_OPTIONS, ROUNDS, Preset, SureEnd, goal_option, mention
from bot.games import GameUnit, Icon, Marks, Story

RULES_PAGE = """Classic Risk, and one airlift for each player.

**Airlift.** Once in the game, after placing, fly all but one of a territory's armies to any other \
of yours. Your turn goes on. It is on your `/turn` panel, under **Other moves**."""

_WING = [(0, -1), (0.15, -0.3), (1, 0.25), (0.15, 0.2), (0.1, 0.65), (0.45, 0.95), (0, 0.85)]
PLANE = Icon([[*_WING, *((-x, y) for x, y in reversed(_WING))]])


def tell_airlift(event: Airlifted, story: Story) -> None:
    flown = f"{story.words.army(event.armies)} from {event.origin} to {event.target}"
    story.say(f"✈️ {mention(event.player)} flies {flown}.")


def depict_airlift(event: Airlifted, marks: Marks) -> None:
    marks.add_arrow(event.origin, event.target, event.player)


AIRLIFT = GameUnit(
    preset=Preset(
        "airlift",
        "Airlift",
        "Conquer the world, with one flight to anywhere",
        map="classic",
        any_map=True,
        players=range(2, 7),
        options=(*CLASSIC_OPTIONS, goal_option(), ROUNDS),
        modules=lambda options: (*CLASSIC_MODULES, Airlifts, SureEnd),
        package=__name__,
    ),
    rules_page=RULES_PAGE,
    buttons_only=(Airlift,),
    tellers={Airlifted: tell_airlift},
    depictions={Airlifted: depict_airlift},
    icons={"airfield": PLANE},
)
