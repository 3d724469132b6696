"""The ways to win other than by conquest: a score when time runs out, a share, or goals."""

from functools import cached_property

from cachetools import LRUCache
from msgspec.structs import replace

from bot.ai.expert.numbered_board import NumberedBoard
from bot.engine import Game, RuleModule

# An end that is further off than this makes no difference yet.
_ROUNDS_IN_SIGHT = 8

_Points = tuple[list[int], dict[str, int]]
_POINTS: LRUCache[tuple[RuleModule, NumberedBoard], _Points] = LRUCache(16)


class Victory:
    def __init__(
        self, seen: Game, players: tuple[str, ...], board: NumberedBoard, unplayed: int
    ) -> None:
        """`unplayed` are the turns that have begun, and are still to count as coming."""
        self._game, self._players, self._board = seen, players, board
        if (turns := seen.rules.turns_left(seen)) is not None:
            turns += unplayed
        is_timed = turns is not None and turns < _ROUNDS_IN_SIGHT * len(players)
        self.turns_left = turns or 0
        # From 0 with no end in sight, to 1 in the game's last turn.
        self.urgency = 1 / (1 + self.turns_left / len(players)) if is_timed else 0
        goal = seen.options.get("goal", "world")
        self.has_goal = goal != "world"
        self._share = int(goal[:-1]) / 100 if goal.endswith("%") else 0
        self.goals = [
            [board.number[name] for name in seen.rules.goals(seen, player)] for player in players
        ]

    def nearness(self, seat: int, side: list[int], owners: list[int]) -> float:
        """How much of what would win at once the seat's side holds."""
        places = range(len(owners)) if self._share else self.goals[seat]
        held = sum([side[owners[place]] == side[seat] for place in places])
        return min(held / (len(places) * (self._share or 1)), 1) if held else 0

    def is_won_by(self, conquests: list[int], beaten: list[int]) -> bool:
        """Whether the last of the players would have reached their goal."""
        game, player = self._game, self._players[-1]
        conquered = tuple(self._players[seat] for seat in beaten)
        after = replace(
            game,
            owners=game.owners | {self._board.names[each]: player for each in conquests},
            out=game.out + conquered,
            beaten=game.beaten + conquered,
            go=replace(game.go, player=player, attacked=True),
        )
        outcome = game.rules.outcome(after)
        return bool(outcome and player in outcome.winners)

    @cached_property
    def points(self) -> _Points:
        """What each territory scores, and each whole region on top of that."""
        key = self._game.rules, self._board
        if key not in _POINTS:
            each = [self._score_of((place,)) for place in range(len(self._board.names))]
            regions = {
                region.name: self._score_of(region.members) - sum(each[m] for m in region.members)
                for region in self._board.regions
            }
            _POINTS[key] = each, regions
        return _POINTS[key]

    @cached_property
    def points_off_the_board(self) -> list[int]:
        landless = replace(self._game, owners=dict.fromkeys(self._game.owners))
        return [landless.rules.score(landless, player)[0] for player in self._players]

    def _score_of(self, places: tuple[int, ...]) -> int:
        game, player = self._game, self._players[0]
        owners = dict.fromkeys(game.owners) | {self._board.names[each]: player for each in places}
        score = game.rules.score(replace(game, owners=owners), player)[0]
        return score - self.points_off_the_board[0]
