"""What every computer player has in common: reading the offers, in the order of a turn."""

from abc import ABC, abstractmethod
from typing import TypeVar

from bot.ai.viewpoint import Viewpoint
from bot.engine import (
    Action,
    AttackOffer,
    Choice,
    Claim,
    ClaimOffer,
    EndOffer,
    EndTurn,
    Fortify,
    Game,
    MoveOffer,
    Occupy,
    OccupyOffer,
    Offer,
    Place,
    Placement,
    PlaceOffer,
    Refusal,
    Trade,
    TradeOffer,
    pending,
    reachable,
    write_plan,
)

T = TypeVar("T", bound=Offer)


class ComputerPlayer(ABC):
    """Made afresh for each move."""

    def __init__(self, seen: Game, player: str) -> None:
        wanted = pending(seen, player)
        if wanted is None:
            raise Refusal("The game is not waiting for that player.")
        self.phase, self.offers = wanted.phase, wanted.offers
        self.me = Viewpoint(seen, player)

    def offered(self, kind: type[T]) -> list[T]:
        return [offer for offer in self.offers if isinstance(offer, kind)]

    def move(self) -> Action:
        game, player = self.me.game, self.me.player
        if self.phase == "plan":
            return write_plan(game, player, lambda seen: type(self)(seen, player).move())
        if choices := [choice for choice in self.offered(Choice) if choice.merit > 0]:
            return max(choices, key=lambda choice: choice.merit).action
        if claims := self.offered(ClaimOffer):
            return Claim(player, self.claim(claims[0]))
        trades, places = self.offered(TradeOffer), self.offered(PlaceOffer)
        if trades and (not places or self.wants_to_trade(trades[0])):
            return Trade(player, trades[0].cards)
        if places:
            shares = self.place(places[0]).items()
            return Place(player, tuple(Placement(*share, places[0].neutral) for share in shares))
        if conquests := self.offered(OccupyOffer):
            return Occupy(player, self.occupy(conquests[0]))
        if self.offered(EndOffer):
            attacks = [a for a in self.offered(AttackOffer) if a.target not in self.me.spared]
            return self.manoeuvre(attacks, self.offered(MoveOffer)) or EndTurn(player)
        assert game.decision
        return game.decision.fallback(game, player)

    def errand(self, moves: list[MoveOffer]) -> Fortify | None:
        """A goal that is already the player's can only be waiting for a piece, so send one."""
        me = self.me
        for move in moves if me.goals else ():
            if move.origin in me.with_pieces and move.origin not in me.goals:
                for name in reachable(me.game, move.origin):
                    if name in me.goals and name not in me.with_pieces:
                        return Fortify(me.player, move.origin, name, armies=1, pieces=1)
        return None

    @abstractmethod
    def claim(self, offer: ClaimOffer) -> str: ...

    @abstractmethod
    def wants_to_trade(self, offer: TradeOffer) -> bool: ...

    @abstractmethod
    def place(self, offer: PlaceOffer) -> dict[str, int]: ...

    @abstractmethod
    def occupy(self, offer: OccupyOffer) -> int: ...

    @abstractmethod
    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        """The next attack or move, or None to end the turn."""
