"""The events that every game shares, as sentences."""

from collections.abc import Sequence

from bot.engine import Event, Income, Noun, Outcome, Words, events, listed, mention
from bot.engine.cards.sets import card_name
from bot.engine.core.words import CARD
from bot.engine.turn.endings import DrawOffered, LastRoundCalled
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.games.story import EventHandlers, Story, saying

tell = EventHandlers[Story]()

_SENTENCES: dict[type[Event], str] = {
    events.Deployed: "{player} has finished placing.",
    events.DeploymentRevealed: "Everyone has placed, and the {words.army.many} are on the board.",
    events.TurnStarted: "**Round {round}:** {player} to play.",
    events.Halted: "The order stops here. {reason}",
    events.Resigned: "🏳️ {player} leaves the game. Their {words.army.many} stay as neutrals.",
    events.Lapsed: "💤 The seat of {player} has lapsed, and only defends. "
    "They can take it up with `/risk join`, which turns on DMs. So can a newcomer, unless the "
    "game is private.",
    events.Returned: "{player} is in play again.",
    LastRoundCalled: "⌛ Time is nearly up: round {round} is the last.",
    events.PlanningBegan: "**Round {round}:** everyone plans.",
    events.HandedIn: "{player} is ready.",
    events.PlanWithdrawn: "{player} is no longer ready.",
    events.MoveCutShort: "❌ Your move from {origin} to {target}: {reason}",
}
tell |= {kind: saying(sentence) for kind, sentence in _SENTENCES.items()}
_ROLL = Noun("roll", "rolls")


@tell.register
def _(event: events.GameStarted, story: Story) -> None:
    game = story.game
    story.say(f"Turn order: {', '.join(map(mention, event.players))}.")
    sides = dict.fromkeys(game.rules.allies(game, player) for player in event.players)
    if len(sides) < len(event.players):
        story.say(f"Teams: {' against '.join(listed(map(mention, side)) for side in sides)}.")
    for option in game.ruleset.preset.options:
        if game.options[option.name] != option.default:
            story.say(f"• {option.meaning(game.options[option.name])}.")


@tell.register
def _(event: events.Claimed, story: Story) -> None:
    whose = " for the neutral side" if event.neutral else ""
    story.say(f"{mention(event.player)} claims {event.territory}{whose}.")


@tell.register
def _(event: events.Placed, story: Story) -> None:
    placed = [event]
    while more := story.take(events.Placed, player=event.player, source=event.source):
        placed.append(more)
    shown = [f"{each.armies} on {each.territory}" for each in placed[:12]]
    if len(placed) > len(shown):
        shown.append(f"{sum(each.armies for each in placed[len(shown) :])} elsewhere")
    source = f" ({event.source})" if event.source else ""
    story.say(f"{mention(event.player)} places {listed(shown)}{source}.")


@tell.register
def _(event: events.TookBack, story: Story) -> None:
    placed = listed(f"{armies} on {name}" for name, armies in event.armies.items())
    story.say(f"↩️ {mention(event.player)} takes back {placed or 'a placement'}.")


def format_income(income: Sequence[Income], words: Words) -> str:
    total = words.army(sum(part.armies for part in income))
    if len(income) == 1:
        return f"{total} for {income[0].source}"
    return f"{total}: {' + '.join(f'{part.armies} for {part.source}' for part in income)}"


@tell.register
def _(event: events.Reinforced, story: Story) -> None:
    story.say(f"{mention(event.player)} gets {format_income(event.income, story.words)}.")


@tell.register
def _(event: events.Traded, story: Story) -> None:
    cards = listed(card_name(story.game, card) for card in event.cards)
    story.say(f"🃏 {mention(event.player)} trades {cards} for {story.words.army(event.armies)}.")


def _throw(dice: tuple[int, ...], bonuses: tuple[str, ...]) -> str:
    highest, *others = sorted(dice, reverse=True)
    faces = " ".join([f"{highest}{'+1' * len(bonuses)}", *map(str, others)])
    return f"`{faces}` ({listed(bonuses)})" if bonuses else f"`{faces}`"


def format_dice(battle: events.Fought) -> str:
    """How it was fought, with the last roll and what it all cost."""
    last, terms = battle.rolls[-1], battle.terms
    attack = _throw(last.attack, terms.attack_bonuses)
    dice = f"{attack} against {_throw(last.defence, terms.defence_bonuses)}"
    if not last.has_faces:
        dice = f"{_ROLL(battle.times_rolled)} with low luck"
    elif battle.times_rolled > 1:
        dice = f"{_ROLL(battle.times_rolled)}, ending {dice}"
    risen = ", and the slain rise" if terms.slain_join and battle.attacker_lost else ""
    told = f"{dice}. Lost {battle.attacker_lost}, killed {battle.defender_lost}{risen}."
    left = f"{battle.origins[0]} has {battle.attackers}, {battle.target} {battle.defenders}."
    return f"{told} {left}" if battle.defenders else told


@tell.register
def _(event: events.Fought, story: Story) -> None:
    whom = f"{event.target} ({mention(event.defender)}) from {event.origins[0]}"
    told = f"{mention(event.attacker)} {story.words.attacks} {whom}: {format_dice(event)}"
    if conquest := story.take(events.Conquered):
        story.say(f"🚩 {told} Takes {_format_conquest(conquest, story)}")
    else:
        story.say(f"⚔️ {told}")


@tell.register
def _(event: events.Conquered, story: Story) -> None:
    verb = "takes" if event.loser else "walks into"
    story.say(f"🚩 {mention(event.player)} {verb} {_format_conquest(event, story)}")


def _format_conquest(event: events.Conquered, story: Story) -> str:
    occupied = story.take(events.Occupied)
    moved = f", and moves in {story.words.army(occupied.armies)}" if occupied else ""
    return f"{event.target}{with_pieces(event.pieces, story.words)}{moved}."


def with_pieces(pieces: int, words: Words) -> str:
    return f" with {words.piece(pieces)}" if pieces else ""


@tell.register
def _(event: events.Occupied, story: Story) -> None:
    story.say(
        f"{mention(event.player)} moves {story.words.army(event.armies)} into {event.target}."
    )


@tell.register
def _(event: events.Moved, story: Story) -> None:
    moved = story.words.army(event.armies) + with_pieces(event.pieces, story.words)
    story.say(f"{mention(event.player)} moves {moved} from {event.origin} to {event.target}.")


@tell.register
def _(event: events.TurnEnded, story: Story) -> None:
    draws = " and draws a card" if story.take(events.CardDrawn) else ""
    story.say(f"{mention(event.player)} ends the turn{draws}.")


@tell.register
def _(event: events.CardSeen, story: Story) -> None:
    story.say(f"Your new card is {card_name(story.game, event.card)}.")


@tell.register
def _(event: events.Eliminated, story: Story) -> None:
    taken = (
        f", who takes {CARD(event.cards)}" if event.cards and event.by in story.game.players else ""
    )
    story.say(f"💀 {mention(event.player)} is out, beaten by {mention(event.by)}{taken}.")


@tell.register
def _(event: events.TimedOut, story: Story) -> None:
    player = mention(event.player)
    if event.drafted:
        story.say(f"⏰ Time ran out for {player}, whose plan counts as it stood.")
    elif event.skipped and event.placed_by_plan:
        story.say(f"The turn of {player} is played for them, with their plan's placements.")
    elif event.skipped:
        story.say(f"Standing orders take over for {player}.")
    else:
        played = (
            "their plan's placements were made"
            if event.placed_by_plan
            else "standing orders played"
        )
        is_last_chance = event.missed == MISSES_TO_LAPSE - 1
        warning = " One more missed turn and the seat lapses." if is_last_chance else ""
        story.say(f"⏰ Time ran out for {player}, so {played}.{warning}")


@tell.register
def _(event: events.GameOver, story: Story) -> None:
    story.say(format_outcome(event.outcome))


def format_outcome(outcome: Outcome) -> str:
    winners = listed(map(mention, outcome.winners))
    if not outcome.winners:
        return f"The game is abandoned, with no winner: {outcome.reason}."
    if outcome.drawn and len(outcome.winners) == 1:
        return f"🤝 The game ends in a draw, and only {winners} was still playing."
    if outcome.drawn:
        return f"🤝 The game is a draw between {winners}, {outcome.reason}."
    return f"🏆 {winners} {'wins' if len(outcome.winners) == 1 else 'win'}: {outcome.reason}."


@tell.register
def _(event: DrawOffered, story: Story) -> None:
    if event.withdrawn:
        story.say(f"{mention(event.player)} no longer offers a draw.")
    elif event.agreeing:
        story.say(f"🤝 {mention(event.player)} agrees to a draw.")
    else:
        story.say(
            f"🤝 {mention(event.player)} offers a draw, until the end of the next round. "
            "`/draw` agrees."
        )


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
