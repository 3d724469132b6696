"""Each player's chance of winning, in the position at the end of the expert's turn.

A player's strength is counted in armies, as a weighted sum of STRENGTH. Their rating is a weighted
sum of RATING, chiefly the logarithm of that strength, and the chances are the ratings' softmax.
"""

from functools import cache
from importlib.resources import files
from math import exp, log
from operator import mul

import msgspec
from msgspec import Struct

from bot.ai.expert.army_counts import GARRISON, ArmyCounts
from bot.ai.expert.hazards import hazards
from bot.ai.expert.position import Position, SearchContext
from bot.ai.expert.replies import BREAKING, KILLING, Row, ways_to_break, ways_to_kill

STRENGTH = (
    "armies",
    "one",
    "set_value",
    "land",
    "land_income",
    "arriving_soon",
    "bonus",
    "bonus_collected",
    "bonus_secure",
    "bonus_beside_dear_sets",
    "prospects",
    "biggest_stack",
    "idle_armies",
    "exposed_land",
    "exposed_armies",
    "exposed_in_a_duel",
    "cards",
    "loot",
)
# Each of these is multiplied by the logarithm of the strength.
SHARPNESS = ("one", "duel", "urgency", "urgency_with_a_turn")
RATING = (
    "death",
    "kills",
    "moves_first",
    "score",
    "final_score",
    "score_at_risk",
    "has_a_turn",
)
NAMES = {
    "breaking": BREAKING,
    "killing": KILLING,
    "strength": STRENGTH,
    "sharpness": SHARPNESS,
    "rating": RATING,
}
# For being near to a mission, the capitals or a share of the board. This one is not fitted.
_NEAR_GOAL = 2.5


class Weights(Struct, frozen=True):
    breaking: Row
    killing: Row
    strength: Row
    sharpness: Row
    rating: Row


class Features(Struct, frozen=True):
    strength: Row
    sharpness: Row
    rating: Row


def profile_of(context: SearchContext) -> str:
    """Which of the fitted sets of weights suits the game."""
    if context.victory.urgency:
        return "timed"
    return "flat" if context.card_terms.sets in ("fixed", "off") else "rising"


@cache
def fitted(profile: str) -> Weights:
    return read_weights(files("bot.ai.expert").joinpath("weights.json").read_bytes(), profile)


def read_weights(document: bytes, profile: str) -> Weights:
    named = msgspec.json.decode(document)[profile]
    return Weights(*(tuple(named[part][name] for name in NAMES[part]) for part in NAMES))


class Evaluation:
    def __init__(self, context: SearchContext, weights: Weights | None = None) -> None:
        self.context = context
        self.weights = weights or fitted(profile_of(context))

    def value(self, position: Position) -> float:
        """The chance that the player's side wins."""
        is_friend = self.context.is_friend
        chances = self.standings(position)
        return sum([chance for seat, (chance, _) in chances.items() if is_friend[seat]])

    def standings(self, position: Position) -> dict[int, tuple[float, float]]:
        """Each living seat's chance and strength."""
        context, weights = self.context, self.weights
        counts = ArmyCounts(context, position)
        if not counts.rivals:
            return dict.fromkeys(counts.living, (1 / len(counts.living), 1.0))
        ratings, strengths = {}, {}
        for seat, each in self.features(counts).items():
            strength = sum(map(mul, weights.strength, each.strength))
            strengths[seat] = max(strength + position.credit * (seat == context.me), 1.0)
            sharpness = sum(map(mul, weights.sharpness, each.sharpness))
            ratings[seat] = sharpness * log(strengths[seat])
            ratings[seat] += sum(map(mul, weights.rating, each.rating))
            if context.victory.has_goal:
                nearness = context.victory.nearness(seat, context.side, position.owners)
                ratings[seat] += _NEAR_GOAL * nearness**3
        top = max(ratings.values())
        odds = {seat: exp(rating - top) for seat, rating in ratings.items()}
        whole = sum(odds.values())
        return {seat: (odds[seat] / whole, strengths[seat]) for seat in odds}

    def features(self, counts: ArmyCounts) -> dict[int, Features]:
        context, victory, living = self.context, self.context.victory, counts.living
        overrun = hazards(context, counts.position)
        collected, secure = self._bonuses(counts, overrun)
        death, kills, loot = self._eliminations(counts)
        for place, chance in overrun.items():
            counts.total[counts.owners[place]] -= chance * counts.armies[place]
        duel, urgency, set_value = 1 / counts.rivals, victory.urgency, context.set_value
        scores = self._scores(counts) if urgency else [0] * context.nobody
        # So that a point counts for less on a bigger board.
        point = urgency * 10 / len(counts.owners)
        features = {}
        for order, seat in enumerate(living):
            biggest, idle, exposed_land, exposed_armies = _front(counts, seat, overrun)
            land, waits = len(counts.lands[seat]), order / (len(living) - 1)
            has_turn = min(max(victory.turns_left - order, 0) / 2, 1) * urgency
            strength = (
                counts.total[seat],
                1,
                set_value,
                land,
                max((land - 1 - waits * exposed_land / 3) / 3, 3),
                counts.arriving[seat] * (1 - waits),
                counts.bonus[seat],
                collected[seat],
                secure[seat],
                collected[seat] * set_value / (set_value + 15),
                counts.prospects[seat],
                biggest,
                idle,
                exposed_land,
                exposed_armies,
                exposed_armies * duel * waits,
                counts.cards[seat] * set_value / 3,
                loot[seat],
            )
            at_risk = exposed_land + counts.bonus[seat] - secure[seat]
            rating = (
                death[seat],
                kills[seat],
                (1 - waits) * duel,
                scores[seat] * point,
                scores[seat] * point * urgency**2,
                at_risk * point * min(victory.turns_left, 1),
                has_turn,
            )
            features[seat] = Features(strength, (1, duel, urgency, has_turn), rating)
        return features

    def _bonuses(self, counts: ArmyCounts, overrun: dict[int, float]) -> tuple[list[float], ...]:
        """The bonus that each can expect in its next turn, and that would outlast every rival's."""
        collected, secure = [0.0] * len(counts.lands), [0.0] * len(counts.lands)
        for region, holder in counts.regions:
            until_turn = after_turn = 1.0
            for seat, row in ways_to_break(counts, region, holder).items():
                if seat < holder:
                    until_turn *= 1 - chance_of(self.weights.breaking, row)
                else:
                    after_turn *= 1 - chance_of(self.weights.breaking, row)
            for place in region.members if overrun else ():
                until_turn *= 1 - overrun.get(place, 0)
            collected[holder] += region.bonus * until_turn
            secure[holder] += region.bonus * until_turn * after_turn
        return collected, secure

    def _eliminations(self, counts: ArmyCounts) -> tuple[list[float], ...]:
        """Each one's chance of going out within a round, and the kills and cards it can expect."""
        seats = len(counts.lands)
        alive, kills, loot = [1.0] * seats, [0.0] * seats, [0.0] * seats
        openings = [
            (seat, victim, chance_of(self.weights.killing, row))
            for victim in counts.living
            for seat, row in ways_to_kill(counts, victim).items()
        ]
        for seat, victim, chance in sorted(openings):
            chance *= alive[seat] * alive[victim]
            alive[victim] -= chance
            kills[seat] += chance
            loot[seat] += chance * counts.cards[victim] * self.context.set_value / 3
        return [1 - chance for chance in alive], kills, loot

    def _scores(self, counts: ArmyCounts) -> list[int]:
        victory = self.context.victory
        each, regions = victory.points
        scores = [
            extra + sum([each[place] for place in land])
            for extra, land in zip(victory.points_off_the_board, counts.lands, strict=False)
        ]
        for region, holder in counts.regions:
            scores[holder] += regions[region.name]
        return scores


def chance_of(weights: Row, row: Row) -> float:
    return 1 / (1 + exp(min(-sum(map(mul, weights, row)), 50.0)))


def _front(counts: ArmyCounts, seat: int, overrun: dict[int, float]) -> tuple[float, ...]:
    """The biggest stack that can attack, the armies that cannot, and what rivals could take."""
    owners, armies, arriving = counts.owners, counts.armies, counts.arriving
    context, rates = counts.context, counts.context.toll_rates
    side, own_side, nobody = context.side, context.side[seat], context.nobody
    ways_in, neighbours = context.board.ways_in, context.board.neighbours
    biggest = idle = exposed_land = exposed_armies = 0.0
    peace = context.peace
    for place in counts.lands[seat]:
        here, threat = armies[place], 0.0
        for other in ways_in[place]:
            owner = owners[other]
            if side[owner] != own_side and owner != nobody:
                force = armies[other] + arriving[owner]
                if peace:
                    force *= context.menace(owner, seat, place)
                if force > threat:
                    threat = force
        if threat:
            odds = ((threat - 1) / (rates[place] * here + GARRISON)) ** 4
            chance = odds / (1 + odds)
            exposed_land += chance / here
            exposed_armies += chance * (here - 1)
        if here > 1:
            for other in neighbours[place]:
                if side[owners[other]] != own_side:
                    if here > biggest:
                        biggest = here * (1 - overrun.get(place, 0))
                    break
            else:
                idle += here - 1
    return biggest, idle, exposed_land, exposed_armies
