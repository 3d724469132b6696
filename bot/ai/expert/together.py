"""Rounds played together, in which rivals place their armies before any attack is made."""

from msgspec.structs import replace

from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.position import SearchContext
from bot.engine import Game


def after_rivals_place(context: SearchContext) -> Game:
    """The view, with each rival's new armies where they are likeliest: on its big front stacks."""
    game, board = context.game, context.board
    counts, armies = ArmyCounts(context, context.position(game)), game.armies.copy()
    for seat in filter(context.is_rival.__getitem__, counts.living):
        pull = {
            place: counts.armies[place] ** 2
            for place in counts.lands[seat]
            if any(counts.owners[other] != seat for other in board.neighbours[place])
        }
        left = counts.arriving[seat]
        for place in sorted(pull, key=pull.__getitem__, reverse=True):
            placed = max(round(left * pull[place] / sum(pull.values())), 0)
            armies[board.names[place]] += placed
            left -= placed
            del pull[place]
    return replace(game, armies=armies)
