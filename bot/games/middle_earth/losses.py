"""What a player loses in Middle-earth besides their battles."""

from bot.engine.variants.middle_earth.adventures.effects import BattalionsLost
from bot.engine.variants.middle_earth.leaders import LeadersFell
from bot.games.losses import Losses
from bot.games.story import EventHandlers

count = EventHandlers[Losses]()


@count.register
def _(event: BattalionsLost, losses: Losses) -> None:
    losses.lose(event.owner, event.armies, f"to the card {event.card}")


@count.register
def _(event: LeadersFell, losses: Losses) -> None:
    if event.player == losses.player:
        fallen = losses.words.piece(event.leaders)
        losses.remarks.append(f"⚰️ You lost {fallen} with {event.territory}.")
