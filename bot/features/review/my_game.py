"""The part of a review that is one player's own. It goes by what they could see at the time."""

from collections.abc import Sequence
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.ai.chances import can_be_judged, chances
from bot.engine import Game, Refusal, view
from bot.engine.core.codec import to_json
from bot.engine.plans.preview import preview
from bot.engine.plans.steps import Advance
from bot.features.plans.suggestions import suggest
from bot.features.ratings.results import luck_by_side
from bot.features.review.story import final_chances
from bot.features.review.turns import PastTurn, StoredGame
from languages import Wording

# Of a longer game, the expert goes over the turns in which the player did worst.
_MOST_TURNS_REPLAYED = 15
# Less than this is within what the evaluation gets wrong.
_WORTH_TELLING = 0.03
# In armies. A turn that the dice cut short does not show what its player meant to do.
_BAD_LUCK = -1.5


class OwnTurn(Struct, frozen=True):
    turn: int
    round: int
    # The player's chance as it began, and what their choices added to that.
    before: float
    gain: float


class Advice(Struct, frozen=True):
    turn: OwnTurn
    # The entry in which that turn began.
    entry: int
    # What the expert expects its own plan to have added.
    gain: float
    why: Wording
    # The plan's steps, as JSON.
    steps: bytes


class MyGame(Struct, frozen=True):
    # In armies.
    luck: float
    turns: int
    is_judged: bool = False
    # The player's first chance, and how far each of these moved it.
    start: float = 0
    dice: float = 0
    choices: float = 0
    others: float = 0
    # If all played at once, `choices` are everybody's.
    took_turns: bool = True
    best: OwnTurn | None = None
    advice: Advice | None = None


def my_game(stored: StoredGame, player: str, since: int) -> MyGame:
    """Of the turns that had not ended by the entry `since`, when the player took the seat."""
    turns = [
        t for t in stored.turns() if t.entries[-1].number > since and player in t.before.living
    ]
    luck = luck_by_side(event for turn in turns for event in turn.events())[player]
    played = [turn for turn in turns if turn.player in (player, None) and turn.is_play]
    if not turns or not can_be_judged(turns[0].before):
        return MyGame(luck, len(played))
    start = before = _chance(turns[0].before, player)
    dice, others, own = 0.0, 0.0, list[tuple[OwnTurn, PastTurn]]()
    for turn in turns:
        after = _chance(turn.after, player)
        by_dice = after - _chance(_with_usual_dice(turn), player)
        dice += by_dice
        if turn.player in (player, None) and turn.is_play:
            gain = after - by_dice - before
            own.append((OwnTurn(turn.number, turn.before.round, before, gain), turn))
        else:
            others += after - by_dice - before
        before = after
    best = max((each for each, _ in own), key=lambda each: each.gain, default=None)
    return MyGame(
        *(luck, len(played), True, start, dice, sum(each.gain for each, _ in own), others),
        turns[0].player is not None,
        best if best and best.gain >= _WORTH_TELLING else None,
        _most_to_gain(own, player),
    )


def _chance(game: Game, player: str) -> float:
    """Of the player's side. An ally who is beaten stops counting from then on."""
    if game.outcome:
        return final_chances(game).get(player, float(player in game.outcome.winners))
    seen = view(game, player)
    side = [each for each in game.rules.allies(game, player) if each in game.living]
    return chances(seen)[side[0]] if side and not game.has_left(player) else 0


def _with_usual_dice(turn: PastTurn) -> Game:
    """The position after the turn, with each side's luck taken back out of its biggest stacks."""
    game, armies = turn.after, turn.after.armies.copy()
    for side, luck in luck_by_side(turn.events()).items():
        surplus = round(luck)
        for name in sorted(game.territories_of(side), key=armies.__getitem__, reverse=True):
            taken = min(surplus, armies[name] - 1)
            armies[name] -= taken
            surplus -= taken
    return replace(game, armies=armies)


def _most_to_gain(own: Sequence[tuple[OwnTurn, PastTurn]], player: str) -> Advice | None:
    """Where all play at once, no plan can be judged apart from the others."""
    fair = [each for each in own if luck_by_side(each[1].events())[player] > _BAD_LUCK]
    alone = sorted((each for each in fair if each[1].player), key=lambda each: each[0].gain)
    found = filter(None, (_advice(*each, player) for each in alone[:_MOST_TURNS_REPLAYED]))
    better = [advice for advice in found if advice.gain - advice.turn.gain >= _WORTH_TELLING]
    return max(better, key=lambda advice: advice.gain - advice.turn.gain, default=None)


def _advice(own: OwnTurn, turn: PastTurn, player: str) -> Advice | None:
    seen = view(turn.before, player)
    try:
        plan = suggest(seen, player)
    except Refusal:
        return None
    foreseen = preview(seen, player, plan.steps)
    odds = [each.chance for each in foreseen.forecasts if isinstance(each.step, Advance)]
    if None in odds or not plan.steps:
        return None
    after = foreseen.game
    following = after.living[(after.living.index(player) + 1) % len(after.living)]
    # The next turn begins, and a conquest has earned a card.
    drawn = after.deck[:1] if after.go.conquered else ()
    after = replace(
        after,
        go=replace(seen.go, player=following),
        round=after.round + (following == after.living[0]),
        hands=after.hands | {player: after.hands[player] + drawn},
    )
    # A plan that fails is taken to leave things as the player's own turn did, or no better.
    chance, if_it_fails = prod(filter(None, odds)) * all(odds), min(own.gain, 0)
    gain = chance * (chances(after)[player] - own.before) + (1 - chance) * if_it_fails
    return Advice(own, turn.began_in, gain, plan.why, to_json(plan.steps))
