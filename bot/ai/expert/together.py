"""Rounds played together, in which rivals place their armies before any attack is made."""

from msgspec.structs import replace

from bot.ai.expert.census import Census
from bot.ai.expert.position import Setting
from bot.engine import Game


def after_rivals_place(setting: Setting) -> Game:
    """The view, with each rival's new armies where they are likeliest: on its big front stacks."""
    game, layout = setting.game, setting.layout
    census, armies = Census(setting, setting.position(game)), game.armies.copy()
    for seat in filter(setting.is_rival.__getitem__, census.living):
        pull = {
            place: census.armies[place] ** 2
            for place in census.lands[seat]
            if any(census.owners[other] != seat for other in layout.neighbours[place])
        }
        left = census.arriving[seat]
        for place in sorted(pull, key=pull.__getitem__, reverse=True):
            placed = max(round(left * pull[place] / sum(pull.values())), 0)
            armies[layout.names[place]] += placed
            left -= placed
            del pull[place]
    return replace(game, armies=armies)
