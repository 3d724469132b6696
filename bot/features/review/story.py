"""The part of a review that everybody sees."""

from collections.abc import Sequence

from msgspec import Struct

from bot.ai.chances import Shares, can_be_judged, chances, shares_of_armies
from bot.engine import Event, Game
from bot.features.review.honours import AnyHonour, eliminations_in, honours_in
from bot.features.review.turns import PastTurn, StoredGame
from bot.runtime.hooks import Hook

# The players whom an event shows breaking their word.
traitors_in = Hook[[Event], Sequence[str]]()

# A turn that moves the winner's share by less than this has turned nothing.
_LEAST_SWING = 0.1


class TurningPoint(Struct, frozen=True):
    # As **Turn by turn** counts.
    turn: int
    entry: int
    round: int
    # Whose turn it was, unless all played at once.
    player: str | None
    has_aftermath: bool
    winner: str
    before: float
    after: float


class Story(Struct, frozen=True):
    # For each point of the chart: the start of each turn, and then the end of the game.
    rounds: list[int] = []
    # By player, for as long as they were in the game. Empty where chances cannot be judged.
    chances: dict[str, list[float]] = {}
    # By player, the points at which they had just broken a truce.
    betrayals: dict[str, list[int]] = {}
    turning_point: TurningPoint | None = None
    honours: list[AnyHonour] = []
    eliminations: list[tuple[str, int]] = []


def story_of(stored: StoredGame) -> Story:
    if not (turns := stored.turns()):
        return Story()
    end = turns[-1].after
    is_judged = can_be_judged(end)
    shares = [(chances if is_judged else shares_of_armies)(turn.before) for turn in turns]
    final = [final_chances(end)] if is_judged and end.outcome and end.outcome.winners else []
    points = shares + (final or [shares_of_armies(end)] * (not is_judged))
    betrayals: dict[str, list[int]] = {}
    for index, turn in enumerate(turns, start=1):
        for player in {each for event in turn.events() for each in traitors_in.collect(event)}:
            betrayals.setdefault(player, []).append(index)
    return Story(
        [*(turn.before.round for turn in turns), end.round][: len(points)],
        {player: _line(player, points) for player in end.players} if is_judged else {},
        betrayals,
        _turning_point(turns, points),
        honours_in(turns, shares if is_judged else []),
        eliminations_in(turns),
    )


def final_chances(end: Game) -> Shares:
    """Sides that share a win or a draw share the chance."""
    winners = end.outcome.winners if end.outcome else ()
    sides = {end.rules.allies(end, player) for player in winners}
    return {player: (player in winners) / (len(sides) or 1) for player in end.living}


def _line(player: str, points: Sequence[Shares]) -> list[float]:
    """It ends at nothing, at the first point at which the player is out."""
    alive = [round(shares[player], 4) for shares in points if player in shares]
    return alive if len(alive) == len(points) else [*alive, 0]


def _turning_point(turns: Sequence[PastTurn], points: Sequence[Shares]) -> TurningPoint | None:
    """The turn in which the winner gained most."""
    end = turns[-1].after
    if not end.outcome or not end.outcome.winners or end.outcome.drawn:
        return None
    # An ally who was beaten has no chance of their own.
    winner = max(end.outcome.winners, key=lambda player: player in end.living)
    swings = [
        TurningPoint(
            *(turn.number, turn.began_in, turn.before.round, turn.player, turn.has_aftermath),
            *(winner, before[winner], after[winner]),
        )
        for turn, before, after in zip(turns, points, points[1:], strict=False)
        if turn.is_play and winner in after and after[winner] - before[winner] >= _LEAST_SWING
    ]
    return max(swings, key=lambda each: each.after - each.before, default=None)
