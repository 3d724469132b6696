"""Putting armies on the board, in set-up and in a turn."""

import heapq
from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine.core.base import Action, Decision, Refusal
from bot.engine.core.offers import Offer, PlaceOffer
from bot.engine.core.play import Play, check_owner, check_territories, current, expect
from bot.engine.core.state import NEUTRAL, Game, Plain
from bot.engine.events import Placed
from languages import Phrase, lazy, local_name, local_names, tr, translatable


class Placement(Plain, frozen=True):
    territory: str
    # None for all that the order's other placements leave.
    armies: int | None = None
    neutral: bool = False


class Placing(Decision, frozen=True):
    """A decision during which armies are placed."""

    phase = "reinforce"

    def to_place(self, player: str) -> tuple[int, int]:
        """How many armies the player has in hand: their own, and the neutral side's."""
        raise NotImplementedError

    def check_open(self, game: Game, player: str) -> None:
        """Raise a Refusal if something else has to come before placing."""

    def check_shares(self, game: Game, own: dict[str, int], neutral: dict[str, int]) -> None:
        """Raise a Refusal if this step does not let the armies be divided like that."""

    def place(self, play: Play, player: str, armies: dict[str, int]) -> None:
        raise NotImplementedError

    def allowed(self, game: Game, player: str) -> tuple[str, ...]:
        """Where the player's own armies may go."""
        return game.territories_of(player)

    def place_offers(self, game: Game, player: str) -> list[PlaceOffer]:
        own, neutral = self.to_place(player)
        offers = [PlaceOffer(self.allowed(game, player), own)] if own else []
        if neutral:
            offers.append(PlaceOffer(game.territories_of(NEUTRAL), neutral, neutral=True))
        return offers

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [*self.place_offers(game, player)]

    def fallback(self, game: Game, player: str) -> Action:
        offer = self.place_offers(game, player)[0]
        return Place(player, safe_placements(game, player, offer))


class Place(Action, frozen=True, tag="Place"):
    placements: tuple[Placement, ...]

    def check(self, game: Game) -> None:
        step = expect(game, Placing, self.player, cannot_place(game))
        if not self.placements:
            raise Refusal(tr("Say where to place them."))
        step.check_open(game, self.player)
        for placement in self.placements:
            self._check_territory(game, step, placement)
        step.check_shares(game, self._shares(game, step, False), self._shares(game, step, True))

    def carry_out(self, play: Play) -> None:
        game, step = play.game, current(play.game, Placing)
        armies = self._shares(game, step, False) | self._shares(game, step, True)
        step.place(play, self.player, armies)

    def taking_the_rest(self) -> "Place":
        """The same, but that the largest share has no number, and so fits any income."""
        *numbered, largest = sorted(self.placements, key=lambda each: each.armies or 0)
        return Place(self.player, (*numbered, replace(largest, armies=None)))

    def _check_territory(self, game: Game, step: Placing, placement: Placement) -> None:
        territory = placement.territory
        check_territories(game, territory)
        is_neutral = game.owners[territory] == NEUTRAL
        has_neutrals = step.to_place(self.player)[1] > 0
        if placement.neutral:
            if not has_neutrals:
                raise Refusal(
                    tr("You have no neutral {armies} to place.", armies=game.words.army.plural)
                )
            if not is_neutral:
                raise Refusal(
                    tr(
                        "{territory} is not the neutral side's. Choose one that is.",
                        territory=local_name(territory),
                    )
                )
        elif is_neutral and has_neutrals:
            raise Refusal(
                tr(
                    "{territory} is neutral. To add to it, say `neutral {territory}`.",
                    territory=local_name(territory),
                )
            )
        elif territory not in (allowed := step.allowed(game, self.player)):
            check_owner(game, territory, (self.player,))
            raise Refusal(
                tr(
                    "These {armies} go on {allowed}.",
                    armies=game.words.army.plural,
                    allowed=local_names(allowed, "or"),
                )
            )

    def _shares(self, game: Game, step: Placing, neutral: bool) -> dict[str, int]:
        """How many of one side's armies go on each territory."""
        placements = [p for p in self.placements if p.neutral == neutral]
        if not placements:
            return {}
        army, in_hand = game.words.army, step.to_place(self.player)[neutral]
        counts = [p.armies for p in placements if p.armies is not None]
        unnumbered = len(placements) - len(counts)
        if unnumbered > 1:
            raise Refusal(
                tr("Say how many go on each {territory}.", territory=game.words.territory.singular)
            )
        if counts and min(counts) < 1:
            raise Refusal(
                tr("Place at least {armies}. You have {in_hand}.", armies=army(1), in_hand=in_hand)
            )
        if sum(counts) + unnumbered > in_hand:
            raise Refusal(tr("That is too many: you have {armies} to place.", armies=army(in_hand)))
        shares: dict[str, int] = {}
        for p in placements:
            shares[p.territory] = shares.get(p.territory, 0) + (p.armies or in_hand - sum(counts))
        return shares


def shrunk(placements: Sequence[Placement], in_hand: int) -> tuple[Placement, ...]:
    """With too few armies, the last get fewer. One with no number takes what is left."""
    kept = []
    for placement in sorted(placements, key=lambda each: each.armies is None):
        if armies := min(placement.armies or in_hand, in_hand):
            kept.append(replace(placement, armies=armies))
            in_hand -= armies
    return tuple(kept)


def whose_armies(game: Game, territory: str) -> str:
    """The source to name for armies that a player places for somebody else."""
    return translatable("for the neutral side") if game.owners[territory] == NEUTRAL else ""


def place_openly(play: Play, player: str, armies: dict[str, int], source: str = "") -> None:
    for territory, count in armies.items():
        play.add_armies(territory, count)
        play.emit(Placed(player, territory, count, source or whose_armies(play.game, territory)))


def hostile_neighbours(game: Game, territory: str) -> list[str]:
    """The bordering territories from which this one might be attacked."""
    owner = game.owners[territory]
    harmless = (None, NEUTRAL, *game.rules.allies(game, owner or NEUTRAL))
    return [name for name in game.board.neighbours[territory] if game.owners[name] not in harmless]


def own_part(game: Game, player: str, offer: PlaceOffer) -> PlaceOffer:
    """Without the allies' territories: armies go to an ally only when the player says so."""
    own = tuple(name for name in offer.territories if game.owners[name] == player)
    return replace(offer, territories=own or offer.territories)


def safe_placements(game: Game, player: str, offer: PlaceOffer) -> tuple[Placement, ...]:
    """Evenly where the standing orders say, or else on the own land most under threat."""
    wanted = [name for name in game.orders_of(player).reinforce if name in offer.territories]
    if wanted:
        shortfalls = [(0, index, name) for index, name in enumerate(wanted)]
    else:
        own = own_part(game, player, offer).territories
        hostile = {name: hostile_neighbours(game, name) for name in own}
        shortfalls = [
            (game.armies[name] - sum(game.armies[n] for n in hostile[name]), 0, name)
            for name in [name for name in own if hostile[name]] or own
        ]
    heapq.heapify(shortfalls)
    if not offer.divisible:
        return (Placement(shortfalls[0][2], offer.armies, offer.neutral),)
    shares: Counter[str] = Counter()
    for _ in range(offer.armies):
        strength, index, name = shortfalls[0]
        heapq.heapreplace(shortfalls, (strength + 1, index, name))
        shares[name] += 1
    return tuple(Placement(name, armies, offer.neutral) for name, armies in shares.items())


def cannot_place(game: Game) -> Phrase:
    return lazy("You cannot place {armies} now.", armies=game.words.army.plural)
