"""The events of Middle-earth, and what they cost a player."""

from bot.engine import events, listed, mention
from bot.engine.variants.middle_earth import CARDS, advantages, fellowship, leaders, sides
from bot.engine.variants.middle_earth.adventures import effects, hands
from bot.games.losses import Losses
from bot.games.story import EventHandlers, Story

tell = EventHandlers[Story]()
count = EventHandlers[Losses]()


@tell.register
def _(event: sides.SidesTaken, story: Story) -> None:
    good, evil = listed(map(mention, event.good)), listed(map(mention, event.evil))
    story.say(f"Good: {good}. Evil: {evil}. Sides are not teams: everyone fights everyone.")


@tell.register
def _(event: leaders.LeaderPlaced, story: Story) -> None:
    story.say(f"👑 {story.does(event.player, 'place')} a leader in {event.territory}.")


@tell.register
def _(event: leaders.LeadersFell, story: Story) -> None:
    fallen = story.words.piece(event.leaders)
    story.say(f"⚰️ {story.does(event.player, 'lose')} {fallen} with {event.territory}.")


@tell.register
def _(event: hands.AdventureDrawn, story: Story) -> None:
    story.say(f"📜 {story.does(event.player, 'draw')} an adventure card at a site of power.")


@tell.register
def _(event: hands.AdventureSeen, story: Story) -> None:
    card = CARDS[event.card]
    story.say(f"Your new {card.kind} is **{card.title}**. {card.text}")


@tell.register
def _(event: hands.AdventurePlayed, story: Story) -> None:
    card = CARDS[event.card]
    where = f" on {event.territory}" if event.territory else ""
    verb, what = {
        "mission": ("complete", f"the mission **{card.title}**"),
        "power": ("play", f"**{card.title}**{where}"),
        "event": ("draw", f"the event **{card.title}**"),
    }[card.kind]
    # An event befalls everybody, so everybody needs its text.
    text = "" if story.is_digest and card.kind != "event" else f" *{card.text}*"
    gains = _take_gains(story, event.card)
    if card.kind != "event" and (own := gains.pop(event.player, None)):
        place = "there" if card.kind == "power" else f"to {listed(own)}"
        what += f", which brings {story.words.army(sum(own.values()))} {place}"
    story.say(f"📜 {story.does(event.player, verb)} {what}.{text}")
    for player, gained in gains.items():
        places = listed(f"{count} in {name}" for name, count in gained.items())
        story.say(f"{story.does(player, 'gain')} {places}.")


def _take_gains(story: Story, card: str) -> dict[str, dict[str, int]]:
    """The battalions that the card has just brought each player, by territory."""
    gains: dict[str, dict[str, int]] = {}
    while placed := story.take(events.Placed, source=card):
        gains.setdefault(placed.player, {})[placed.territory] = placed.armies
    return gains


@tell.register
def _(event: hands.AdventureDiscarded, story: Story) -> None:
    if event.player == story.reader or not story.is_digest:
        story.say(f"{story.does(event.player, 'discard')} an adventure card.")


@tell.register
def _(event: effects.BattalionsLost, story: Story) -> None:
    losses = {event.owner: [event]}
    while more := story.take(effects.BattalionsLost):
        losses.setdefault(more.owner, []).append(more)
    for owner, lost in losses.items():
        places = listed(f"{each.armies} in {each.territory}" for each in lost)
        story.say(f"{story.does(owner, 'lose')} {places}.")


@tell.register
def _(event: advantages.DefenceFired, story: Story) -> None:
    if event.battalions:
        effect = f"brought {story.words.army(event.battalions)} to {event.territory} just in time"
    else:
        effect = f"guards {event.territory} for the rest of this turn"
    story.say(f"🛡️ **{event.card}** {effect}.")


@tell.register
def _(event: fellowship.FellowshipMoved, story: Story) -> None:
    rolls = f"rolls `{event.roll}` and " if event.roll else ""
    if event.target:
        story.say(f"💍 The Fellowship {rolls}goes from {event.origin} to {event.target}.")
    else:
        story.say(f"💍 The Fellowship {rolls}casts the Ring into the fire of {event.origin}.")


@tell.register
def _(event: fellowship.FellowshipStayed, story: Story) -> None:
    why = f"rolls `{event.roll}`" if event.roll else "is held up,"
    story.say(f"💍 The Fellowship {why} and stays in {event.territory}.")


@count.register
def _(event: effects.BattalionsLost, losses: Losses) -> None:
    losses.lose(event.owner, event.armies, f"to the card {event.card}")


@count.register
def _(event: leaders.LeadersFell, losses: Losses) -> None:
    if event.player == losses.player:
        fallen = losses.words.piece(event.leaders)
        losses.remarks.append(f"⚰️ You lost {fallen} with {event.territory}.")
