"""The events of Middle-earth, and what they cost a player."""

from collections.abc import Iterable

from bot.engine import events, mention
from bot.engine.variants.middle_earth import CARDS, advantages, fellowship, leaders, sides
from bot.engine.variants.middle_earth.adventures import effects, hands
from bot.games.losses import Losses
from bot.games.story import EventHandlers, Story
from languages import joined, lazy, listed, local_name, local_names, tr

tell = EventHandlers[Story]()
count = EventHandlers[Losses]()


_SEEN = {
    "mission": lazy("Your new mission is **{card}**."),
    "power": lazy("Your new power is **{card}**."),
    "event": lazy("Your new event is **{card}**."),
}
# For anybody else, and for the player who played it.
_PLAYED = {
    "mission": (
        lazy("📜 {player} completes the mission {card}."),
        lazy("📜 You complete the mission {card}."),
    ),
    "power": (lazy("📜 {player} plays {card}."), lazy("📜 You play {card}.")),
    "event": (lazy("📜 {player} draws the event {card}."), lazy("📜 You draw the event {card}.")),
}


def _by_place(armies: Iterable[tuple[str, int]]) -> str:
    return listed(
        tr("{armies} in {territory}", armies=n, territory=local_name(name)) for name, n in armies
    )


@tell.register
def _(event: sides.SidesTaken, story: Story) -> None:
    good, evil = listed(map(mention, event.good)), listed(map(mention, event.evil))
    story.say(
        tr(
            "Good: {good}. Evil: {evil}. Sides are not teams: everyone fights everyone.",
            good=good,
            evil=evil,
        )
    )


@tell.register
def _(event: leaders.LeaderPlaced, story: Story) -> None:
    if event.player == story.reader:
        story.say(
            tr("👑 You place a leader in {territory}.", territory=local_name(event.territory))
        )
    else:
        story.say(
            tr(
                "👑 {player} places a leader in {territory}.",
                player=mention(event.player),
                territory=local_name(event.territory),
            )
        )


@tell.register
def _(event: leaders.LeadersFell, story: Story) -> None:
    fallen = story.words.piece(event.leaders)
    if event.player == story.reader:
        story.say(
            tr(
                "⚰️ You lose {fallen} with {territory}.",
                fallen=fallen,
                territory=local_name(event.territory),
            )
        )
    else:
        story.say(
            tr(
                "⚰️ {player} loses {fallen} with {territory}.",
                player=mention(event.player),
                fallen=fallen,
                territory=local_name(event.territory),
            )
        )


@tell.register
def _(event: hands.AdventureDrawn, story: Story) -> None:
    if event.player == story.reader:
        story.say(tr("📜 You draw an adventure card at a site of power."))
    else:
        story.say(
            tr(
                "📜 {player} draws an adventure card at a site of power.",
                player=mention(event.player),
            )
        )


@tell.register
def _(event: hands.AdventureSeen, story: Story) -> None:
    card = CARDS[event.card]
    story.say(joined([_SEEN[card.kind](card=local_name(card.title)), card.text]))


@tell.register
def _(event: hands.AdventurePlayed, story: Story) -> None:
    card = CARDS[event.card]
    what = f"**{local_name(card.title)}**"
    if event.territory and card.kind == "power":
        what = tr("{card} on {territory}", card=what, territory=local_name(event.territory))
    # An event befalls everybody, so everybody needs its text.
    text = "" if story.is_digest and card.kind != "event" else f" *{card.text}*"
    gains = _take_gains(story, event.card)
    if card.kind != "event" and (own := gains.pop(event.player, None)):
        armies = story.words.army(sum(own.values()))
        what = (
            tr("{card}, which brings {armies} there", card=what, armies=armies)
            if card.kind == "power"
            else tr(
                "{card}, which brings {armies} to {places}",
                card=what,
                armies=armies,
                places=local_names(own),
            )
        )
    played = _PLAYED[card.kind][event.player == story.reader]
    story.say(f"{played(player=mention(event.player), card=what)}{text}")
    for player, gained in gains.items():
        gain = _by_place(gained.items())
        story.say(
            tr("You gain {gain}.", gain=gain)
            if player == story.reader
            else tr("{player} gains {gain}.", player=mention(player), gain=gain)
        )


def _take_gains(story: Story, card: str) -> dict[str, dict[str, int]]:
    """The battalions that the card has just brought each player, by territory."""
    gains: dict[str, dict[str, int]] = {}
    while placed := story.take(events.Placed, source=card):
        gains.setdefault(placed.player, {})[placed.territory] = placed.armies
    return gains


@tell.register
def _(event: hands.AdventureDiscarded, story: Story) -> None:
    if event.player == story.reader:
        story.say(tr("You discard an adventure card."))
    elif not story.is_digest:
        story.say(tr("{player} discards an adventure card.", player=mention(event.player)))


@tell.register
def _(event: effects.BattalionsLost, story: Story) -> None:
    losses = {event.owner: [event]}
    while more := story.take(effects.BattalionsLost):
        losses.setdefault(more.owner, []).append(more)
    for owner, lost in losses.items():
        loss = _by_place((each.territory, each.armies) for each in lost)
        story.say(
            tr("You lose {loss}.", loss=loss)
            if owner == story.reader
            else tr("{owner} loses {loss}.", owner=mention(owner), loss=loss),
            lost,
        )


@tell.register
def _(event: advantages.DefenceFired, story: Story) -> None:
    if event.battalions:
        story.say(
            tr(
                "🛡️ **{card}** brought {armies} to {territory} just in time.",
                card=local_name(event.card),
                armies=story.words.army(event.battalions),
                territory=local_name(event.territory),
            )
        )
    else:
        story.say(
            tr(
                "🛡️ **{card}** guards {territory} for the rest of this turn.",
                card=local_name(event.card),
                territory=local_name(event.territory),
            )
        )


@tell.register
def _(event: fellowship.FellowshipMoved, story: Story) -> None:
    if event.target and event.roll:
        story.say(
            tr(
                "💍 The Fellowship rolls `{roll}` and goes from {origin} to {target}.",
                roll=event.roll,
                origin=local_name(event.origin),
                target=local_name(event.target),
            )
        )
    elif event.target:
        story.say(
            tr(
                "💍 The Fellowship goes from {origin} to {target}.",
                origin=local_name(event.origin),
                target=local_name(event.target),
            )
        )
    elif event.roll:
        story.say(
            tr(
                "💍 The Fellowship rolls `{roll}` and casts the Ring into the fire of {origin}.",
                roll=event.roll,
                origin=local_name(event.origin),
            )
        )
    else:
        story.say(
            tr(
                "💍 The Fellowship casts the Ring into the fire of {origin}.",
                origin=local_name(event.origin),
            )
        )


@tell.register
def _(event: fellowship.FellowshipStayed, story: Story) -> None:
    if event.roll:
        story.say(
            tr(
                "💍 The Fellowship rolls `{roll}` and stays in {territory}.",
                roll=event.roll,
                territory=local_name(event.territory),
            )
        )
    else:
        story.say(
            tr(
                "💍 The Fellowship is held up, and stays in {territory}.",
                territory=local_name(event.territory),
            )
        )


@count.register
def _(event: effects.BattalionsLost, losses: Losses) -> None:
    losses.lose(event.owner, event.armies, tr("to the card {card}", card=local_name(event.card)))


@count.register
def _(event: leaders.LeadersFell, losses: Losses) -> None:
    if event.player == losses.player:
        fallen = losses.words.piece(event.leaders)
        losses.remarks.append(
            tr(
                "⚰️ You lost {fallen} with {territory}.",
                fallen=fallen,
                territory=local_name(event.territory),
            )
        )
