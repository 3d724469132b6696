"""Ranking legal moves by how likely a player is to want them.

The ranking shows on public buttons too, so it goes by nothing secret, such as a mission.
"""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from bot.engine import Action, AttackOffer, Choice, Game, MoveOffer, Offer, pending, reachable
from bot.engine.turn.placing import hostile_neighbours

T = TypeVar("T", bound=Offer)


def offered(game: Game, player: str, kind: type[T]) -> list[T]:
    wanted = pending(game, player)
    return [offer for offer in wanted.offers if isinstance(offer, kind)] if wanted else []


def chosen_among(game: Game, player: str, kind: type[Action]) -> Iterator[Action]:
    choices = sorted(offered(game, player, Choice), key=lambda choice: -choice.merit)
    return (choice.action for choice in choices if isinstance(choice.action, kind))


def borders_first(game: Game, territories: Iterable[str]) -> list[str]:
    """Territories that face an enemy come first, and of those the strongest."""

    def promise(territory: str) -> tuple[bool, float]:
        front = bool(hostile_neighbours(game, territory))
        return front, game.armies[territory] + 4 * _share_of_region(game, territory)

    return sorted(territories, key=promise, reverse=True)


def _share_of_region(game: Game, territory: str) -> float:
    region = game.board.regions.get(game.board.region_of.get(territory, ""))
    if not region:
        return 0
    owners = [game.owners[name] for name in region.territories]
    return owners.count(game.owners[territory]) / len(owners)


def claims_first(game: Game, player: str, empty: Iterable[str]) -> list[str]:
    neighbours = game.board.neighbours
    return sorted(empty, key=lambda t: -sum(game.owners[n] == player for n in neighbours[t]))


def strongest_attacks(game: Game, player: str) -> list[AttackOffer]:
    """By the weight of numbers, which is near enough to the odds and costs nothing."""

    def edge(offer: AttackOffer) -> float:
        attackers, defenders = game.armies[offer.origin] - 1, game.armies[offer.target]
        return float((attackers - defenders) / (attackers + defenders) ** 0.5)

    return sorted(offered(game, player, AttackOffer), key=edge, reverse=True)


def idlest_stacks(game: Game, player: str) -> list[MoveOffer]:
    """The biggest stacks behind the lines come first."""
    offers = offered(game, player, MoveOffer)
    return sorted(offers, key=lambda o: (bool(hostile_neighbours(game, o.origin)), -o.most))


def neediest_targets(game: Game, origin: str) -> list[str]:
    def need(territory: str) -> tuple[bool, int]:
        threats = [game.armies[name] for name in hostile_neighbours(game, territory)]
        return bool(threats), sum(threats) - game.armies[territory]

    return sorted(reachable(game, origin), key=need, reverse=True)
