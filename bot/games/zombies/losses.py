"""What the zombies cost a player outside their battles."""

from bot.engine.variants.zombies import state
from bot.games.losses import Losses
from bot.games.story import EventHandlers

count = EventHandlers[Losses]()


@count.register
def _(event: state.BrokeOut, losses: Losses) -> None:
    losses.lose(event.owner, 1, "to an outbreak")


@count.register
def _(event: state.HordeMarched, losses: Losses) -> None:
    losses.lose(event.owner, event.destroyed, "to a Horde")
    losses.hand_over(event.target, state.ZOMBIES)


@count.register
def _(event: state.Evacuated, losses: Losses) -> None:
    losses.hand_over(event.territory, None)
