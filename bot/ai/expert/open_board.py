"""For games in which armies move anywhere and attack anywhere, so that only numbers matter.

Everyone is taken to end a turn with their armies spread evenly. A plan is then how many territories
to take from which rival, and it is judged after a whole round of replies.
"""

from collections.abc import Iterator
from functools import cache

from msgspec.structs import replace

from bot.ai.expert.position import SearchContext

# Each seat's territories and armies.
Holdings = list[tuple[int, float]]

# A territory is worth its income for this many turns, as the player sees it and as rivals do.
_TURNS = 2.0
_RIVALS_TURNS = 3.0
_SHARPNESS = 3.0
# How much of a plan's value is that after the replies, and not that before them.
_FORESIGHT = 0.75
_SPITE = 0.1


class OpenBoard:
    def __init__(self, context: SearchContext) -> None:
        self.context = context
        game = context.game
        self.garrisons = [
            sorted(game.territories_of(player), key=game.armies.__getitem__)
            for player in context.players
        ]
        self.toll = max(context.toll_rates)
        self.income = cache(self._income)
        turns = context.rules.turns_left(game)
        self.turns_left = 1000 if turns is None else turns

    def target(self) -> str | None:
        """The first territory of the best plan, if it attacks at all."""
        context, armies = self.context, self.context.game.armies
        sides = [(len(own), float(sum([armies[n] for n in own]))) for own in self.garrisons]
        best, most = None, self._value(sides)
        for seat, held in enumerate(self.garrisons):
            names = [name for name in held if name not in context.pacts]
            if context.is_rival[seat]:
                for after in self._conquests(sides, context.me, seat, [armies[n] for n in names]):
                    if (value := self._value(after)) > most:
                        best, most = names[0], value
        return best

    def _conquests(
        self, sides: Holdings, seat: int, victim: int, garrisons: list[float] | list[int]
    ) -> Iterator[Holdings]:
        """The sides after each further territory, for as long as the armies last."""
        for defenders in garrisons:
            (land, armies), (their_land, their_armies) = sides[seat], sides[victim]
            armies -= self.toll * defenders
            if armies < land + 1:
                return
            sides = sides[:]
            sides[seat] = land + 1, armies
            sides[victim] = their_land - 1, (their_armies - defenders) * (their_land > 1)
            yield sides

    def _value(self, sides: Holdings) -> float:
        me = self.context.me
        now = self._share(sides, me, _TURNS, 0)
        for seat in range(min(me, self.turns_left)):
            if sides[seat][0]:
                sides = self._reply(sides, seat)
        return (1 - _FORESIGHT) * now + _FORESIGHT * self._share(sides, me, _TURNS, me)

    def _reply(self, sides: Holdings, seat: int) -> Holdings:
        """It goes on taking the most rewarding territory while one rewards it."""
        side, (land, armies) = self.context.side, sides[seat]
        sides = sides[:]
        sides[seat] = land, armies + self.income(land, self._round_of(seat))
        while True:
            best, most = sides, self._share(sides, seat, _RIVALS_TURNS, seat + 1)
            for victim, (land, armies) in enumerate(sides):
                if land and side[victim] != side[seat]:
                    for after in self._conquests(sides, seat, victim, [armies / land]):
                        share = self._share(after, seat, _RIVALS_TURNS, seat + 1) * (1 + _SPITE)
                        if share > most:
                            best, most = after, share
            if best is sides:
                return sides
            sides = best

    def _share(self, sides: Holdings, seat: int, turns: float, played: int) -> float:
        """The side's chance of winning, when that many more turns have been played."""
        rounds_left = (self.turns_left - played) / len(sides)
        each = self.income(4, self.context.game.round + 2) / 4
        worth = min(max(rounds_left, 0.02), 1)
        odds = [(armies * worth + land * each * turns) ** _SHARPNESS for land, armies in sides]
        side = self.context.side
        own = sum([o for other, o in enumerate(odds) if side[other] == side[seat]])
        return float(own / sum(odds))

    def _round_of(self, seat: int) -> int:
        context, order = self.context, self.context.game.players.index
        return context.game.round + (order(context.players[seat]) <= order(context.player))

    def _income(self, land: int, round_: int) -> int:
        game, player = self.context.game, self.context.player
        owners = dict.fromkeys(game.owners) | dict.fromkeys(self.context.board.names[:land], player)
        then = replace(game, owners=owners, round=round_)
        return sum([income.armies for income in self.context.rules.income(then, player)])
