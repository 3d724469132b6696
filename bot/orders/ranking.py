"""Ranking legal moves by how likely a player is to want them.

The ranking shows on public buttons too, so it goes by nothing secret, such as a mission.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from typing import TypeVar

from bot.engine import (
    Action,
    Attack,
    AttackOffer,
    Choice,
    Game,
    MoveOffer,
    Offer,
    reachable,
)
from bot.engine.api import offers_to
from bot.engine.turn.placing import hostile_neighbours

T = TypeVar("T", bound=Offer)


def offered(game: Game, player: str, kind: type[T]) -> list[T]:
    return [offer for offer in offers_to(game, player) if isinstance(offer, kind)]


def chosen_among(game: Game, player: str, kind: type[Action]) -> Iterator[Action]:
    """Each subject's best comes before any subject's second, so that none is crowded out."""
    own = [choice for choice in offered(game, player, Choice) if isinstance(choice.action, kind)]
    ranks = zip_longest(*by_subject(own).values())
    return (choice.action for rank in ranks for choice in rank if choice)


def by_subject(choices: Iterable[Choice]) -> dict[str, list[Choice]]:
    """The most merit first, both among subjects and within each."""
    subjects: dict[str, list[Choice]] = {}
    for choice in sorted(choices, key=lambda choice: -choice.merit):
        subjects.setdefault(choice.subject, []).append(choice)
    return subjects


def is_allys(game: Game, player: str, territory: str) -> bool:
    owner = game.owners[territory]
    return owner != player and owner in game.rules.allies(game, player)


def borders_first(game: Game, player: str, territories: Iterable[str]) -> list[str]:
    """Those that face an enemy first, by their armies and what they could take. Allies' last."""

    at_peace = game.rules.pacts(game, player)

    def promise(territory: str) -> tuple[bool, bool, float]:
        foes = [foe for foe in hostile_neighbours(game, territory) if foe not in at_peace]
        gain = max((_share_of_region(game, player, foe) for foe in foes), default=0)
        strength = game.armies[territory] + 4 * gain + min(len(foes), 3)
        return game.owners[territory] == player, bool(foes), strength

    return sorted(territories, key=promise, reverse=True)


def _share_of_region(game: Game, player: str, territory: str) -> float:
    region = game.board.regions.get(game.board.region_of.get(territory, ""))
    if not region:
        return 0
    owners = [game.owners[name] for name in region.territories]
    return owners.count(player) / len(owners)


def claims_first(game: Game, player: str, empty: Iterable[str]) -> list[str]:
    neighbours = game.board.neighbours
    return sorted(empty, key=lambda t: -sum(game.owners[n] == player for n in neighbours[t]))


def rank_attacks(game: Game, offers: Sequence[Offer]) -> list[AttackOffer]:
    """By the weight of numbers, which is near enough to the odds and costs nothing."""
    under_way = [
        AttackOffer(offer.action.origin, offer.action.target)
        for offer in offers
        if isinstance(offer, Choice) and offer.under_way and isinstance(offer.action, Attack)
    ]

    def promise(offer: AttackOffer) -> tuple[bool, float]:
        attackers, defenders = game.armies[offer.origin] - 1, game.armies[offer.target]
        edge = float((attackers - defenders) / (attackers + defenders) ** 0.5)
        # Entering an empty territory earns no card, so it ranks as an even fight.
        return offer in under_way, edge if defenders else 0

    attacks = [offer for offer in offers if isinstance(offer, AttackOffer)]
    return sorted(attacks, key=promise, reverse=True)


def rank_stacks(game: Game, offers: Iterable[MoveOffer]) -> list[MoveOffer]:
    """The biggest stacks behind the lines come first."""
    return sorted(offers, key=lambda o: (bool(hostile_neighbours(game, o.origin)), -o.most))


def neediest_targets(game: Game, origin: str) -> list[str]:
    """The borders of a whole region come first, then the most outnumbered. Allies' come last."""
    player = game.owners[origin] or ""

    def need(territory: str) -> tuple[bool, bool, bool, int]:
        threats = [game.armies[name] for name in hostile_neighbours(game, territory)]
        own, held = game.owners[territory] == player, _share_of_region(game, player, territory) == 1
        return own, bool(threats), held, sum(threats) - game.armies[territory]

    return sorted(reachable(game, origin), key=need, reverse=True)
