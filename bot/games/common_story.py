"""The events that every game shares, as sentences."""

from collections.abc import Iterable, Sequence
from functools import reduce

from bot.engine import Event, Income, Noun, Outcome, Words, events, mention
from bot.engine.cards.sets import card_name
from bot.engine.core.words import CARD
from bot.engine.turn.endings import DrawOffered, LastRoundCalled
from bot.engine.turn.timeouts import MISSES_TO_LAPSE
from bot.games.story import EventHandlers, Story, saying
from languages import COLON, Phrase, joined, lazy, listed, local_name, local_names, tr

tell = EventHandlers[Story]()

_SENTENCES: dict[type[Event], Phrase] = {
    events.Deployed: lazy("{player} has finished placing."),
    events.DeploymentRevealed: lazy("Everyone has placed, and the {armies} are on the board."),
    events.TurnStarted: lazy("**Round {round}:** {player} to play."),
    events.Halted: lazy("The order stops here. {reason}"),
    events.Resigned: lazy("🏳️ {player} leaves the game. Their {armies} stay as neutrals."),
    events.Lapsed: lazy(
        "💤 The seat of {player} has lapsed, and only defends. They can take it up with `/risk "
        "join`, which turns on DMs. So can a newcomer, unless the game is private."
    ),
    events.Returned: lazy("{player} is in play again."),
    LastRoundCalled: lazy("⌛ Time is nearly up: round {round} is the last."),
    events.PlanningBegan: lazy("**Round {round}:** everyone plans."),
    events.HandedIn: lazy("{player} is ready."),
    events.PlanWithdrawn: lazy("{player} is no longer ready."),
    events.MoveCutShort: lazy("❌ Your move from {origin} to {target}: {reason}"),
}
tell |= {kind: saying(sentence) for kind, sentence in _SENTENCES.items()}
_ROLL = Noun("roll", "rolls")


@tell.register
def _(event: events.GameStarted, story: Story) -> None:
    game = story.game
    story.say(tr("Turn order: {players}.", players=", ".join(map(mention, event.players))))
    sides = dict.fromkeys(game.rules.allies(game, player) for player in event.players)
    if len(sides) < len(event.players):
        teams = reduce(_against, (listed(map(mention, side)) for side in sides))
        story.say(tr("Teams: {teams}.", teams=teams))
    for option in game.ruleset.preset.options:
        if game.options[option.name] != option.default:
            story.say(f"• {option.meaning(game.options[option.name])}.")


@tell.register
def _(event: events.Claimed, story: Story) -> None:
    if event.neutral:
        story.say(
            tr(
                "{player} claims {territory} for the neutral side.",
                player=mention(event.player),
                territory=local_name(event.territory),
            )
        )
    else:
        story.say(
            tr(
                "{player} claims {territory}.",
                player=mention(event.player),
                territory=local_name(event.territory),
            )
        )


@tell.register
def _(event: events.Placed, story: Story) -> None:
    placed = [event]
    while more := story.take(events.Placed, player=event.player, source=event.source):
        placed.append(more)
    shown = [format_placement(each.armies, local_name(each.territory)) for each in placed[:12]]
    if len(placed) > len(shown):
        shown.append(
            tr("{armies} elsewhere", armies=sum(each.armies for each in placed[len(shown) :]))
        )
    placements = with_source(listed(shown), event.source)
    story.say(
        tr("{player} places {placements}.", player=mention(event.player), placements=placements)
    )


def format_placement(armies: object, territory: str) -> str:
    return tr("{armies} on {territory}", armies=armies, territory=territory)


def with_source(text: str, source: str) -> str:
    return joined([text, f"({local_name(source)})"]) if source else text


@tell.register
def _(event: events.TookBack, story: Story) -> None:
    if placed := listed(format_placement(n, local_name(name)) for name, n in event.armies.items()):
        story.say(
            tr("↩️ {player} takes back {placed}.", player=mention(event.player), placed=placed)
        )
    else:
        story.say(tr("↩️ {player} takes back a placement.", player=mention(event.player)))


def format_income(income: Sequence[Income], words: Words) -> str:
    total = words.army(sum(part.armies for part in income))
    earned = lazy("{armies} for {source}")
    if len(income) == 1:
        return str(earned(armies=total, source=income[0].source_in(words)))
    parts = (earned(armies=part.armies, source=part.source_in(words)) for part in income)
    return f"{total}{COLON} {joined(parts, ' + ')}"


@tell.register
def _(event: events.Reinforced, story: Story) -> None:
    story.say(
        tr(
            "{player} gets {income}.",
            player=mention(event.player),
            income=format_income(event.income, story.words),
        )
    )


@tell.register
def _(event: events.Traded, story: Story) -> None:
    cards = listed(card_name(story.game, card) for card in event.cards)
    story.say(
        tr(
            "🃏 {player} trades {cards} for {armies}.",
            player=mention(event.player),
            cards=cards,
            armies=story.words.army(event.armies),
        )
    )


def _throw(dice: tuple[int, ...], bonuses: tuple[str, ...]) -> str:
    highest, *others = sorted(dice, reverse=True)
    faces = " ".join([f"{highest}{'+1' * len(bonuses)}", *map(str, others)])
    return f"`{faces}` ({local_names(bonuses)})" if bonuses else f"`{faces}`"


def format_dice(battle: events.Fought) -> str:
    """How it was fought, with the last roll and what it all cost."""
    last, terms = battle.rolls[-1], battle.terms
    attack = _throw(last.attack, terms.attack_bonuses)
    defence = _throw(last.defence, terms.defence_bonuses)
    dice = tr("{attack} against {defence}", attack=attack, defence=defence)
    if not last.has_faces:
        dice = tr("{rolls} with low luck", rolls=_ROLL(battle.times_rolled))
    elif battle.times_rolled > 1:
        dice = tr("{rolls}, ending {dice}", rolls=_ROLL(battle.times_rolled), dice=dice)
    lost, killed = battle.attacker_lost, battle.defender_lost
    told = tr("{dice}. Lost {lost}, killed {killed}.", dice=dice, lost=lost, killed=killed)
    if terms.slain_join and lost:
        told = tr(
            "{dice}. Lost {lost}, killed {killed}, and the slain rise.",
            dice=dice,
            lost=lost,
            killed=killed,
        )
    origin = battle.origins[0]
    left = tr(
        "{origin} has {attackers}, {target} {defenders}.",
        origin=local_name(origin),
        attackers=battle.attackers,
        target=local_name(battle.target),
        defenders=battle.defenders,
    )
    return joined([told, left]) if battle.defenders else told


@tell.register
def _(event: events.Fought, story: Story) -> None:
    origin = event.origins[0]
    told = tr(
        "{attacker} {attacks} {target} ({defender}) from {origin}: {dice}",
        attacker=mention(event.attacker),
        attacks=story.words.attacks,
        target=local_name(event.target),
        defender=mention(event.defender),
        origin=local_name(origin),
        dice=format_dice(event),
    )
    if conquest := story.take(events.Conquered):
        taken, armies = _conquest(conquest, story)
        result = (
            tr("Takes {taken}, and moves in {armies}.", taken=taken, armies=armies)
            if armies
            else tr("Takes {taken}.", taken=taken)
        )
        story.say(f"🚩 {told} {result}")
    else:
        story.say(f"⚔️ {told}")


@tell.register
def _(event: events.Conquered, story: Story) -> None:
    player, (taken, armies) = mention(event.player), _conquest(event, story)
    if event.loser:
        story.say(
            tr(
                "🚩 {player} takes {taken}, and moves in {armies}.",
                player=player,
                taken=taken,
                armies=armies,
            )
            if armies
            else tr("🚩 {player} takes {taken}.", player=player, taken=taken)
        )
    elif armies:
        story.say(
            tr(
                "🚩 {player} walks into {taken}, and moves in {armies}.",
                player=player,
                taken=taken,
                armies=armies,
            )
        )
    else:
        story.say(tr("🚩 {player} walks into {taken}.", player=player, taken=taken))


def _conquest(event: events.Conquered, story: Story) -> tuple[str, str]:
    """What was taken, and what moved in, if that has been settled."""
    occupied = story.take(events.Occupied)
    taken = with_pieces(local_name(event.target), event.pieces, story.words)
    return taken, story.words.army(occupied.armies) if occupied else ""


def with_pieces(what: str, pieces: int, words: Words) -> str:
    return tr("{what} with {pieces}", what=what, pieces=words.piece(pieces)) if pieces else what


@tell.register
def _(event: events.Occupied, story: Story) -> None:
    story.say(
        tr(
            "{player} moves {armies} into {target}.",
            player=mention(event.player),
            armies=story.words.army(event.armies),
            target=local_name(event.target),
        )
    )


@tell.register
def _(event: events.Moved, story: Story) -> None:
    armies = with_pieces(story.words.army(event.armies), event.pieces, story.words)
    story.say(
        tr(
            "{player} moves {armies} from {origin} to {target}.",
            player=mention(event.player),
            armies=armies,
            origin=local_name(event.origin),
            target=local_name(event.target),
        )
    )


@tell.register
def _(event: events.TurnEnded, story: Story) -> None:
    if story.take(events.CardDrawn):
        story.say(tr("{player} ends the turn and draws a card.", player=mention(event.player)))
    else:
        story.say(tr("{player} ends the turn.", player=mention(event.player)))


@tell.register
def _(event: events.CardSeen, story: Story) -> None:
    story.say(tr("Your new card is {card}.", card=card_name(story.game, event.card)))


@tell.register
def _(event: events.Eliminated, story: Story) -> None:
    player, rival = mention(event.player), mention(event.by)
    if event.cards and event.by in story.game.players:
        story.say(
            tr(
                "💀 {player} is out, beaten by {rival}, who takes {cards}.",
                player=player,
                rival=rival,
                cards=CARD(event.cards),
            )
        )
    else:
        story.say(tr("💀 {player} is out, beaten by {rival}.", player=player, rival=rival))


@tell.register
def _(event: events.TimedOut, story: Story) -> None:
    player = mention(event.player)
    if event.drafted:
        story.say(tr("⏰ Time ran out for {player}, whose plan counts as it stood.", player=player))
    elif event.skipped and event.placed_by_plan:
        story.say(
            tr(
                "The turn of {player} is played for them, with their plan's placements.",
                player=player,
            )
        )
    elif event.skipped:
        story.say(tr("Standing orders take over for {player}.", player=player))
    else:
        played = tr("⏰ Time ran out for {player}, so standing orders played.", player=player)
        if event.placed_by_plan:
            played = tr(
                "⏰ Time ran out for {player}, so their plan's placements were made.", player=player
            )
        is_last_chance = event.missed == MISSES_TO_LAPSE - 1
        story.say(
            joined(
                [played, tr("One more missed turn and the seat lapses.") if is_last_chance else ""]
            )
        )


@tell.register
def _(event: events.GameOver, story: Story) -> None:
    story.say(format_outcome(event.outcome))


def format_outcome(outcome: Outcome) -> str:
    winners = listed(map(mention, outcome.winners))
    if not outcome.winners:
        return tr("The game is abandoned, with no winner: {reason}.", reason=outcome.reason)
    if outcome.drawn and len(outcome.winners) == 1:
        return tr(
            "🤝 The game ends in a draw, and only {winners} was still playing.", winners=winners
        )
    if outcome.drawn:
        return tr(
            "🤝 The game is a draw between {winners}, {reason}.",
            winners=winners,
            reason=outcome.reason,
        )
    return tr(
        "🏆 {winners} wins: {reason}.",
        "🏆 {winners} win: {reason}.",
        winners=winners,
        reason=outcome.reason,
        count=len(outcome.winners),
    )


@tell.register
def _(event: DrawOffered, story: Story) -> None:
    if event.withdrawn:
        story.say(tr("{player} no longer offers a draw.", player=mention(event.player)))
    elif event.agreeing:
        story.say(tr("🤝 {player} agrees to a draw.", player=mention(event.player)))
    else:
        story.say(
            tr(
                "🤝 {player} offers a draw, until the end of the next round. `/draw` agrees.",
                player=mention(event.player),
            )
        )


@tell.register
def _(event: events.PlansPlayed, story: Story) -> None:
    story.say(
        tr(
            "The plans are played, in the order {players}.",
            players=listed(map(mention, event.order)),
        )
    )


@tell.register
def _(event: events.PathEnded, story: Story) -> None:
    path, taken = format_path(event.path), event.path[1 : event.reached + 1]
    if not event.reason:
        story.say(tr("✅ {path}: taken.", path=path))
    else:
        got = tr("you got as far as {taken}.", taken=local_name(taken[-1])) if taken else ""
        story.say(f"❌ {path}{COLON} {joined([got, event.reason])}")


def format_path(path: Iterable[str]) -> str:
    return joined(map(local_name, path), " → ")


def _against(team: str, other: str) -> str:
    return tr("{team} against {other}", team=team, other=other)
