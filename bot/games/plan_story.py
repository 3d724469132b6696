"""The events of a round that is played from plans, as sentences."""

from bot.engine import events, listed, mention
from bot.games.story import EventHandlers, Story

tell = EventHandlers[Story]()


@tell.register
def _(event: events.PlanningBegan, story: Story) -> None:
    story.say(f"**Round {event.round}:** everyone plans.")


@tell.register
def _(event: events.HandedIn, story: Story) -> None:
    story.say(f"{mention(event.player)} is ready.")


@tell.register
def _(event: events.PlanWithdrawn, story: Story) -> None:
    story.say(f"{mention(event.player)} is no longer ready.")


@tell.register
def _(event: events.PlansPlayed, story: Story) -> None:
    story.say(f"The plans are played, in the order {listed(map(mention, event.order))}.")


@tell.register
def _(event: events.PathEnded, story: Story) -> None:
    path, taken = " → ".join(event.path), event.path[1 : event.reached + 1]
    if not event.reason:
        story.say(f"✅ {path}: taken.")
    else:
        got = f"you got as far as {taken[-1]}. " if taken else ""
        story.say(f"❌ {path}: {got}{event.reason}")


@tell.register
def _(event: events.MoveCutShort, story: Story) -> None:
    story.say(f"❌ Your move from {event.origin} to {event.target}: {event.reason}")
