"""The zombie turn, told as one short story, and what it costs a player."""

from collections import Counter

from bot.engine import Event, Noun, events, listed, mention
from bot.engine.variants.zombies import state
from bot.engine.variants.zombies.state import ZOMBIES
from bot.games.losses import Losses
from bot.games.marks import Marks
from bot.games.story import EventHandlers, Story, saying

_POINT = Noun("Undead Point", "Undead Points")


tell, depict = EventHandlers[Story](), EventHandlers[Marks]()
count = EventHandlers[Losses]()

tell[state.HordeFormed] = saying("☠️ The {zombies} zombies in {territory} become a Horde.")
tell[state.HordeFed] = saying("☠️ The Horde in {territory} stays, and is back at full strength.")
tell[state.Evacuated] = saying("{territory} is left empty.")


@tell.register
def _(event: state.BrokeOut, story: Story) -> None:
    battles, fallen = _take_invasions(story)
    opening = f"🧟 **The dead rise in {event.territory}**"
    if event.on_horde:
        story.say(f"{opening}, where the Horde does not notice.")
    elif event.owner in (None, ZOMBIES):
        story.say(f"{opening}: one more zombie.")
    elif battles and battles[0].origins == (event.territory,) == (battles[0].target,):
        first = battles.pop(0)
        result = "are put down" if first.defenders else "overrun it"
        # The first of the dead is one of the defenders.
        lost = story.words.army(first.defender_lost + 1)
        story.say(f"{opening} and {result}: {mention(event.owner)} loses {lost}.")
    else:
        story.say(f"{opening}: {mention(event.owner)} loses it, and its only defender.")
    for march in _marches(battles):
        story.say(_format_march(march))
    story.to_tell.extendleft(reversed(fallen))


def _take_invasions(story: Story) -> tuple[list[events.Fought], list[Event]]:
    """The zombies' battles that come next, and the players who fell in them."""
    battles: list[events.Fought] = []
    fallen: list[Event] = []
    kinds = (events.Fought, events.Conquered, events.Eliminated, state.TieRolled)
    while story.to_tell and isinstance(story.to_tell[0], kinds):
        event = story.to_tell.popleft()
        if isinstance(event, events.Fought):
            battles.append(event)
        elif isinstance(event, events.Eliminated):
            fallen.append(event)
    return battles, fallen


def _marches(battles: list[events.Fought]) -> list[list[events.Fought]]:
    """The battles of each stack, chain by chain."""
    marches: list[list[events.Fought]] = []
    for battle in battles:
        if marches and battle.origins == (marches[-1][-1].target,):
            marches[-1].append(battle)
        else:
            marches.append([battle])
    return marches


def _format_march(march: list[events.Fought]) -> str:
    # A chain can cross a whole board, and the picture shows the steps that the line leaves out.
    steps = [battle.target for battle in march]
    if len(steps) > 12:
        steps[6:-5] = [f"{len(steps) - 11} more"]
    slain = Counter[str]()
    for battle in march:
        slain[battle.defender] += battle.defender_lost
    losses = listed(f"{mention(owner)} loses {lost}" for owner, lost in slain.items() if lost)
    last = march[-1]
    result = "wiped out" if last.defenders else f"now {last.attackers} strong"
    path = " → ".join([" + ".join(march[0].origins), *steps])
    return f"🧟 {path}: {result}; {losses}." if losses else f"🧟 {path}: {result}."


@tell.register
def _(event: state.HordeMarched, story: Story) -> None:
    destroyed = f"{mention(event.owner)} loses {event.destroyed}"
    story.say(f"☠️ Horde: {event.origin} → {event.target}; {destroyed}.")


@tell.register
def _(event: state.Struck, story: Story) -> None:
    rolls = ", ".join(f"`{a} {b}` {'miss' if (a + b) % 2 else 'hit'}" for a, b in event.rolls)
    result = f"It has {_POINT(event.points_left)}" if event.points_left else "It is destroyed"
    strikes = story.does(event.player, "strike")
    story.say(f"🎯 {strikes} at the Horde in {event.territory}: {rolls}. {result}.")


@tell.register
def _(event: state.BrokeOff, story: Story) -> None:
    story.say(
        f"{story.does(event.player, 'break')} off from the zombies, at the cost of a parting roll."
    )


@depict.register
def _(event: state.BrokeOut, marks: Marks) -> None:
    marks.markers[event.territory] = "outbreak"


@depict.register
def _(event: state.HordeMarched, marks: Marks) -> None:
    marks.add_arrow(event.origin, event.target, ZOMBIES, attack=True)


@count.register
def _(event: state.BrokeOut, losses: Losses) -> None:
    losses.lose(event.owner, 1, "to an outbreak")


@count.register
def _(event: state.HordeMarched, losses: Losses) -> None:
    losses.lose(event.owner, event.destroyed, "to a Horde")
    losses.hand_over(event.target, state.ZOMBIES)


@count.register
def _(event: state.Evacuated, losses: Losses) -> None:
    losses.hand_over(event.territory, None)
