"""What things are worth to the strong player, all counted in its own armies."""

import zlib
from functools import cache, cached_property
from math import sqrt

from msgspec.structs import replace

from bot.ai.strong.free_moves import all_plan_at_once, moves_are_free
from bot.ai.viewpoint import Viewpoint
from bot.engine import UNKNOWN, Game

# How many turns of income a gain is expected to bring before it is lost again.
_TURNS_HELD = 3.0
_TURNS_HELD_WITH_NO_BORDERS = 0.5
_REGION_TURNS_HELD = 5.0
_TURNS_DENIED = 2.0
_GOAL = 3.0
_GARRISON = 0.5
_POINT = 8.0
_POINT_OF_A_SHARE = 1.0
# In average garrisons.
_POINT_BY_ROUNDS_LEFT = (5.0, 1.0, 0.5)
# Each round makes a kill worth this much more, so that careful players cannot sit for ever.
_IMPATIENCE = 0.01
_IMPATIENCE_WITH_NO_BORDERS = 0.15
_MOST_FOR_A_KILL = 1.6
_ROUNDS_OF_SURPRISE, _MOST_ROUNDS_LATE = 12, 7


class Worth:
    def __init__(self, me: Viewpoint) -> None:
        self.me = me
        self.game = game = me.game
        self.rivals = [player for player in game.living if player not in me.allies]
        self.goals = dict.fromkeys(me.goals)
        self.lands: dict[str | None, list[str]] = {}
        for name, owner in me.owners.items():
            self.lands.setdefault(owner, []).append(name)
        # Who holds each region, if one side holds all of it.
        self.holders = {
            name: me.owners[region.territories[0]]
            for name, region in game.board.regions.items()
            if len({me.owners[territory] for territory in region.territories}) == 1
        }
        self.prize = cache(self._prize)

    @cached_property
    def kill(self) -> float:
        """One rival army. In a duel that is about one's own; in a crowd the bystanders gain."""
        ours = sum(map(self._strength, self.me.allies))
        theirs = sum(map(self._strength, (*self.rivals, UNKNOWN)))
        impatience = _IMPATIENCE_WITH_NO_BORDERS if moves_are_free(self.me) else _IMPATIENCE
        return min(ours / theirs + impatience * self._rounds_waited, _MOST_FOR_A_KILL)

    @property
    def _rounds_waited(self) -> int:
        """Where all plan at once, a player who always strikes in the same round is easily met."""
        game = self.game
        if not all_plan_at_once(self.me) or not moves_are_free(self.me):
            return game.round
        position = repr(sorted(game.owners.items())) + self.me.player
        return game.round + zlib.crc32(position.encode()) % _ROUNDS_OF_SURPRISE - _MOST_ROUNDS_LATE

    @cached_property
    def card(self) -> float:
        game = self.game
        if not game.deck and not game.discards:
            return 0
        sets = self.me.rules.card_terms(game).sets
        # Roughly what a set will pay once each player has traded one more.
        traded = game.sets_traded + len(game.living)
        rising = max(4 + 2 * traded, 5 * traded - 10)
        return {"fixed": 9, "capped": min(rising, 95)}.get(sets, rising) / 3

    @cached_property
    def land(self) -> float:
        """The reinforcements that one more territory will bring, regions aside."""
        game = self.game
        income = self.me.rules.income(self._world_conquered, self.me.player)
        plain = sum(part.armies for part in income if part.source not in game.board.regions)
        turns = _TURNS_HELD_WITH_NO_BORDERS if moves_are_free(self.me) else _TURNS_HELD
        return turns * plain / len(game.owners)

    @cached_property
    def point(self) -> float:
        """One point of the score, which matters only if the game may end before a conquest."""
        game, me = self.game, self.me
        last = game.options.get("rounds", "off")
        if last.isdigit() and int(last) - game.round < len(_POINT_BY_ROUNDS_LEFT):
            garrison = sum(game.armies.values()) / len(game.armies)
            return garrison * _POINT_BY_ROUNDS_LEFT[int(last) - game.round]
        # A game that counts more than land has a score because it is usually decided by one.
        own_score = me.rules.score(self._world_conquered, me.player)[0] != len(game.owners)
        if own_score:
            return _POINT
        return _POINT_OF_A_SHARE if game.options.get("goal", "").endswith("%") else 0

    @cached_property
    def missing(self) -> dict[str, list[str]]:
        """The territories still to take, in each region that the player could complete."""
        me, missing = self.me, {}
        for name, region in self.game.board.regions.items():
            lacking = [t for t in region.territories if me.owners[t] != me.player]
            if region.bonus > 0 and lacking and all(me.owners[t] not in me.allies for t in lacking):
                missing[name] = lacking
        return missing

    @cached_property
    def next_regions(self) -> list[str]:
        """The regions to complete, the best value for their defenders first."""

        def promise(name: str) -> float:
            return self.region(name) / sum(self.me.defenders(t) + 1 for t in self.missing[name])

        return sorted(self.missing, key=promise, reverse=True)

    def region(self, name: str) -> float:
        """A region with many ways in is soon broken."""
        region = self.game.board.regions[name]
        inside = set(region.territories)
        gates = sum(not inside.issuperset(self.me.neighbours[territory]) for territory in inside)
        return region.bonus * _REGION_TURNS_HELD / sqrt(gates or 1)

    def breaking(self, name: str) -> float:
        if self.holders.get(name) not in self.rivals:
            return 0
        # However far behind the player is, it does not leave a rival's bonus alone.
        return self.game.board.regions[name].bonus * _TURNS_DENIED * max(self.kill, 0.5)

    def elimination(self, rival: str) -> float:
        income = sum(part.armies for part in self.me.rules.income(self.game, rival))
        return len(self.game.hands[rival]) * self.card + income * _TURNS_HELD * self.kill

    def _prize(self, name: str) -> float:
        """Taking one territory, apart from any card or region that comes with it."""
        me, land = self.me, self.land
        prize = land - _GARRISON + _GOAL * (name in self.goals)
        if me.owners[name] in self.rivals or me.owners[name] == UNKNOWN:
            prize += self.kill * (me.defenders(name) + land)
        if self.point:
            prize += self.point * (self._score_with({name: me.player}) - self._score)
        for region in self.next_regions[:1]:
            if name in self.missing[region]:
                prize += self.region(region) / len(self.missing[region]) / 2
        return prize

    @cached_property
    def _world_conquered(self) -> Game:
        owners = dict.fromkeys(self.game.owners, self.me.player)
        return replace(self.game, owners=owners, round=self.game.round + 1)

    @cached_property
    def _score(self) -> int:
        return self._score_with({})

    def _score_with(self, conquests: dict[str, str]) -> int:
        game = replace(self.game, owners=self.game.owners | conquests)
        return self.me.rules.score(game, self.me.player)[0]

    def _strength(self, side: str) -> float:
        armies = sum(map(self.me.defenders, self.lands.get(side, ())))
        return armies + self.card * len(self.game.hands.get(side, ()))


def claim_worth(worth: Worth, name: str) -> float:
    """Build towards a region that can be held, and let no rival have one for nothing."""
    me, board = worth.me, worth.game.board
    claim = len(me.own_beside(name)) / 10 + (name in worth.goals)
    if (region := board.region_of.get(name)) is None:
        return claim
    owners = [me.owners[territory] for territory in board.regions[region].territories]
    empty, foreign = owners.count(None), [o for o in owners if o not in (None, me.player)]
    claim += worth.region(region) / (empty + 2 * len(foreign))
    if empty == 1 and len(set(owners) - {None}) == 1 and foreign and foreign[0] in worth.rivals:
        claim += worth.region(region)
    return claim


def neutral_worth(worth: Worth, name: str) -> float:
    """The neutral side does most good in a rival's way, and out of one's own."""
    me, board = worth.me, worth.game.board
    region = board.region_of.get(name)
    near = (*board.neighbours[name], *(board.regions[region].territories if region else ()))
    owners = [me.owners[other] for other in near]
    return (sum(map(owners.count, worth.rivals)) - owners.count(me.player)) / len(near)
