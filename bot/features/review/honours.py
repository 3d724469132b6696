"""Honours. Each has a bar to clear, so a game in which nothing stood out has none."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from bot.ai.chances import Shares
from bot.engine import Game, blitz_odds, mention
from bot.engine.events import Conquered, Eliminated, Fought
from bot.features.review.turns import PastTurn
from bot.ui.odds import percent_to_win
from languages import local_name, tr

# Of a fair share of the chances.
_DEEP_ENOUGH = 0.4
# In territories, and as a share of the board.
_SHORTEST_SWEEP, _SWEEP_SHARE = 5, 0.2
_SURE_ATTACK = 0.9
# Odds take time that grows with the sides.
_LARGEST_STAND = 200


class Honour(Struct, frozen=True):
    player: str
    # The entry in which the turn that earned it began.
    entry: int
    round: int

    def text(self, game: Game) -> str:
        raise NotImplementedError


class Comeback(Honour, frozen=True, tag="comeback"):
    chance: float

    def text(self, game: Game) -> str:
        return tr(
            "**The comeback:** {player} won from a chance of {chance} in round {round}.",
            player=mention(self.player),
            chance=percent_to_win(self.chance),
            round=self.round,
        )


class Sweep(Honour, frozen=True, tag="sweep"):
    taken: int

    def text(self, game: Game) -> str:
        return tr(
            "**The longest sweep:** {player} took {territories} in round {round}.",
            player=mention(self.player),
            territories=game.words.territory(self.taken),
            round=self.round,
        )


class Stand(Honour, frozen=True, tag="stand"):
    territory: str
    attackers: int
    defenders: int
    chance: float

    def text(self, game: Game) -> str:
        return tr(
            "**The unlikeliest stand:** {player} held {territory} with {defenders} against "
            "{attackers} in round {round}, with a chance of {chance}.",
            player=mention(self.player),
            territory=local_name(self.territory),
            defenders=self.defenders,
            attackers=self.attackers,
            round=self.round,
            chance=percent_to_win(self.chance),
        )


AnyHonour = Comeback | Sweep | Stand


def honours_in(turns: Sequence[PastTurn], chances: Sequence[Shares]) -> list[AnyHonour]:
    """`chances` are those as each turn began, or none."""
    found = (
        min(_comebacks(turns, chances), key=lambda each: each.chance, default=None),
        max(_sweeps(turns), key=lambda each: each.taken, default=None),
        min(_stands(turns), key=lambda each: each.chance, default=None),
    )
    return [honour for honour in found if honour]


def _comebacks(turns: Sequence[PastTurn], chances: Sequence[Shares]) -> Iterator[Comeback]:
    end = turns[-1].after
    # Somebody whose rivals have all left has not come back.
    if not end.outcome or end.outcome.drawn or not _was_fought_out(end):
        return
    # Allies share one chance, and the honour goes to one who was there at the end.
    winner = max(end.outcome.winners, key=end.living.__contains__, default="")
    sides = {end.rules.allies(end, player) for player in end.players}
    for turn, shares in zip(turns, chances, strict=False):
        if shares.get(winner, 1) < _DEEP_ENOUGH / len(sides):
            yield Comeback(winner, turn.began_in, turn.before.round, shares[winner])


def _was_fought_out(game: Game) -> bool:
    winners = game.outcome.winners if game.outcome else ()
    last_out = game.out[-1] if game.out else None
    is_opposed = any(player not in (*winners, *game.lapsed) for player in game.living)
    return is_opposed or (last_out in game.beaten and not game.lapsed)


def _sweeps(turns: Sequence[PastTurn]) -> Iterator[Sweep]:
    for turn in turns:
        game = turn.before
        taken = Counter(event.player for event in turn.events() if isinstance(event, Conquered))
        for player in game.players:
            if taken[player] >= max(_SHORTEST_SWEEP, _SWEEP_SHARE * len(game.owners)):
                yield Sweep(player, turn.began_in, game.round, taken[player])


def _stands(turns: Sequence[PastTurn]) -> Iterator[Stand]:
    for turn in turns:
        for battle in (event for event in turn.events() if isinstance(event, Fought)):
            terms, game = battle.terms, turn.before
            is_spent = battle.defenders and battle.attackers <= terms.stay_behind
            if not is_spent or terms.slain_join or battle.defender not in game.players:
                continue
            attackers = battle.attackers + battle.attacker_lost
            defenders = battle.defenders + battle.defender_lost
            if max(attackers, defenders) <= _LARGEST_STAND:
                # With as few dice as were rolled at first, if the attacker chose to roll few.
                dice = len(battle.rolls[0].attack)
                win = blitz_odds(terms, attackers, defenders - terms.relief, dice).win
                if win >= _SURE_ATTACK:
                    where = battle.defender, turn.began_in, game.round, battle.target
                    yield Stand(*where, attackers, defenders, 1 - win)


def eliminations_in(turns: Sequence[PastTurn]) -> list[tuple[str, int]]:
    """For each one, the player who made it and the entry."""
    return [
        (event.by, entry.number)
        for turn in turns
        for entry in turn.entries
        for event in entry.events
        if isinstance(event, Eliminated) and event.by in turn.before.players
    ]
