"""What a player may do now, as ranges. Buttons, completion and computer players read these."""

from msgspec import Struct

from bot.engine.core.base import Action


class Offer(Struct, frozen=True):
    pass


class ClaimOffer(Offer, frozen=True):
    territories: tuple[str, ...]
    neutral: bool = False


class TradeOffer(Offer, frozen=True):
    cards: tuple[str, ...]
    armies: int
    # The player's own territories among the cards: one of them gets the extra armies.
    bonus_territories: tuple[str, ...] = ()


class PlaceOffer(Offer, frozen=True):
    territories: tuple[str, ...]
    armies: int
    neutral: bool = False
    # Whether the armies may be spread over several territories.
    divisible: bool = True


class AttackOffer(Offer, frozen=True):
    origin: str
    target: str


class OccupyOffer(Offer, frozen=True):
    origin: str
    target: str
    least: int
    most: int


class MoveOffer(Offer, frozen=True):
    """From 1 to `most` armies may go to any territory in `reachable(game, origin)`."""

    origin: str
    most: int
    ends_turn: bool


class EndOffer(Offer, frozen=True):
    pass


class Choice(Offer, frozen=True):
    """One whole action that a variant adds. It needs no button code of its own."""

    label: str
    action: Action
    # Choices of one group share a menu.
    group: str
    # A consequence that the player should know of first.
    warning: str = ""
    # Higher is offered first. Above 0, a computer player takes it.
    merit: float = 0
    # What is chosen first where a group is long, such as the card before the place for it.
    subject: str = ""
    # What the player needs to read to choose, such as a card's text.
    detail: str = ""
    # It gives something up, so its button must not look like one that gains something.
    gives_up: bool = False
    # It carries on what is under way, and any other move has a price. The channel is offered it
    # too, so it must be no secret.
    under_way: bool = False
