"""Classic Risk with one airlift each: a whole game for riskbot, made of its public names alone."""

from airlift.rules import Airlifted, Airlifts
from bot.engine import (
    CLASSIC_MODULES,
    CLASSIC_OPTIONS,
    ROUNDS,
    Preset,
    SureEnd,
    goal_option,
    mention,
)
from bot.games import GameUnit, Icon, Marks, Story, polygon

RULES_PAGE = """Classic Risk, and one airlift for each player.

**Airlift.** Once in the game, after placing, fly all but one of a territory's armies to any other \
of yours. Your turn goes on. It is on your `/turn` panel, under **Other moves**."""

PLANE = Icon([polygon("0,-100 15,-30 100,25 15,20 10,65 45,95 0,85", mirrored=True)])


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
    tellers={Airlifted: tell_airlift},
    depictions={Airlifted: depict_airlift},
    icons={"airfield": PLANE},
)
