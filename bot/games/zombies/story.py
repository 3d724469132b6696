"""The zombie turn, told as one short story, and what it costs a player."""

from collections import Counter

from bot.engine import Event, Noun, events, mention
from bot.engine.core.words import some_more
from bot.engine.variants.zombies import state
from bot.engine.variants.zombies.state import ZOMBIES
from bot.games.losses import Losses
from bot.games.marks import Marks
from bot.games.story import EventHandlers, Story, saying
from languages import COLON, lazy, listed, local_name, tr

_POINT = Noun("Undead Point", "Undead Points")


tell, depict = EventHandlers[Story](), EventHandlers[Marks]()
count = EventHandlers[Losses]()

tell[state.HordeFormed] = saying(lazy("☠️ The {zombies} zombies in {territory} become a Horde."))
tell[state.HordeFed] = saying(
    lazy("☠️ The Horde in {territory} stays, and is back at full strength.")
)
tell[state.Evacuated] = saying(lazy("{territory} is left empty."))


@tell.register
def _(event: state.BrokeOut, story: Story) -> None:
    battles, fallen = _take_invasions(story)
    territory = event.territory
    if event.on_horde:
        story.say(
            tr(
                "🧟 **The dead rise in {territory}**, where the Horde does not notice.",
                territory=local_name(territory),
            ),
            [event],
        )
    elif event.owner in (None, ZOMBIES):
        story.say(
            tr(
                "🧟 **The dead rise in {territory}**: one more zombie.",
                territory=local_name(territory),
            ),
            [event],
        )
    elif battles and battles[0].origins == (event.territory,) == (battles[0].target,):
        first = battles.pop(0)

        # The first of the dead is one of the defenders.
        player, armies = mention(event.owner), story.words.army(first.defender_lost + 1)
        told = (
            lazy("🧟 **The dead rise in {territory}** and are put down: {player} loses {armies}.")
            if first.defenders
            else lazy(
                "🧟 **The dead rise in {territory}** and overrun it: {player} loses {armies}."
            )
        )
        story.say(str(told(territory=local_name(territory), player=player, armies=armies)), [event])
    else:
        story.say(
            tr(
                "🧟 **The dead rise in {territory}**: {owner} loses it, and its only defender.",
                territory=local_name(territory),
                owner=mention(event.owner),
            ),
            [event],
        )
    for march in _marches(battles):
        story.say(_format_march(march), march)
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
    steps = [local_name(battle.target) for battle in march]
    if len(steps) > 12:
        steps[6:-5] = [some_more(len(steps) - 11)]
    slain = Counter[str]()
    for battle in march:
        slain[battle.defender] += battle.defender_lost
    losses = listed(
        tr("{owner} loses {lost}", owner=mention(owner), lost=lost)
        for owner, lost in slain.items()
        if lost
    )
    last = march[-1]
    result = (
        tr("wiped out")
        if last.defenders
        else tr("now {attackers} strong", attackers=last.attackers)
    )
    path = " → ".join([" + ".join(map(local_name, march[0].origins)), *steps])
    return f"🧟 {path}{COLON} {result}; {losses}." if losses else f"🧟 {path}{COLON} {result}."


@tell.register
def _(event: state.HordeMarched, story: Story) -> None:
    story.say(
        tr(
            "☠️ Horde: {origin} → {target}; {owner} loses {destroyed}.",
            origin=local_name(event.origin),
            target=local_name(event.target),
            owner=mention(event.owner),
            destroyed=event.destroyed,
        )
    )


@tell.register
def _(event: state.Struck, story: Story) -> None:
    hit, miss = tr("hit"), tr("miss")
    rolls = ", ".join(f"`{a} {b}` {miss if (a + b) % 2 else hit}" for a, b in event.rolls)
    result = (
        tr("It has {points}.", points=_POINT(event.points_left))
        if event.points_left
        else tr("It is destroyed.")
    )
    if event.player == story.reader:
        story.say(
            tr(
                "🎯 You strike at the Horde in {territory}: {rolls}. {result}",
                territory=local_name(event.territory),
                rolls=rolls,
                result=result,
            )
        )
    else:
        story.say(
            tr(
                "🎯 {player} strikes at the Horde in {territory}: {rolls}. {result}",
                player=mention(event.player),
                territory=local_name(event.territory),
                rolls=rolls,
                result=result,
            )
        )


@tell.register
def _(event: state.BrokeOff, story: Story) -> None:
    if event.player == story.reader:
        story.say(tr("You break off from the zombies, at the cost of a parting roll."))
    else:
        story.say(
            tr(
                "{player} breaks off from the zombies, at the cost of a parting roll.",
                player=mention(event.player),
            )
        )


@depict.register
def _(event: state.BrokeOut, marks: Marks) -> None:
    marks.markers[event.territory] = "outbreak"


@depict.register
def _(event: state.HordeMarched, marks: Marks) -> None:
    marks.add_arrow(event.origin, event.target, ZOMBIES, attack=True)


@count.register
def _(event: state.BrokeOut, losses: Losses) -> None:
    losses.lose(event.owner, 1, tr("to an outbreak"))


@count.register
def _(event: state.HordeMarched, losses: Losses) -> None:
    losses.lose(event.owner, event.destroyed, tr("to a Horde"))
    losses.hand_over(event.target, state.ZOMBIES)


@count.register
def _(event: state.Evacuated, losses: Losses) -> None:
    losses.hand_over(event.territory, None)
