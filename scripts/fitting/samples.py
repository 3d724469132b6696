"""Played games, as the rows that the fits take."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from benchmarks.sparring import PLAYERS
from bot.ai.expert.army_counts import ArmyCounts
from bot.ai.expert.evaluation import RATING, SHARPNESS, STRENGTH, Evaluation, Weights
from bot.ai.expert.position import SearchContext
from bot.ai.expert.replies import Row, ways_to_break, ways_to_kill
from bot.ai.selfplay import SEATS
from bot.engine import Game
from scripts.fitting.games import Played
from scripts.fitting.regression import Positions


def counts_after(before: Game, after: Game) -> ArmyCounts:
    """As the player who has just ended their turn would have foreseen it."""
    context = SearchContext(before, before.go.player)
    return ArmyCounts(context, replace(context.position(after), earns_card=False))


def replies(games: Sequence[Played]) -> Iterator[tuple[str, Row, bool]]:
    """Each opening that a player had as their turn began, and whether they took it."""
    for played in games:
        for turn, (_, later) in pairwise(played.turns):
            counts = counts_after(*turn)
            players = counts.context.players
            for region, holder in counts.regions:
                if holder < len(players) and (row := ways_to_break(counts, region, holder).get(0)):
                    yield "breaking", row, region.name not in later.regions_of(players[holder])
            for victim in counts.living:
                if row := ways_to_kill(counts, victim).get(0):
                    yield "killing", row, players[victim] in later.out


def positions(games: Sequence[Played], weights: Weights) -> Positions:
    """The rating gains a column for each kind of player, so that skill is not put down to land."""
    kinds, shape = list(PLAYERS), (sum(len(played.turns) for played in games), len(SEATS))
    sizes = len(STRENGTH), len(SHARPNESS), len(RATING) + len(kinds)
    strength, sharpness, rating = (np.zeros((*shape, size)) for size in sizes)
    living, is_last, wins = np.zeros(shape, bool), np.zeros(shape[0], bool), np.zeros(shape)
    index = 0
    for played in games:
        for before, after in played.turns:
            counts = counts_after(before, after)
            if not counts.rivals:
                continue
            for seat, features in Evaluation(counts.context, weights).features(counts).items():
                player = counts.context.players[seat]
                at = index, SEATS.index(player)
                skill = [kind == played.kinds[player] for kind in kinds]
                strength[at], sharpness[at] = features.strength, features.sharpness
                rating[at], living[at] = (*features.rating, *skill), True
            index += 1
        is_last[index - 1] = True
        for winner in (winners := after.outcome.winners if after.outcome else ()):
            wins[index - 1, SEATS.index(winner)] = 1 / len(winners)
    return Positions(*(a[:index] for a in (strength, sharpness, rating, living, is_last, wins)))
