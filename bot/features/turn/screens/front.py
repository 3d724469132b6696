"""Where a player's last move put armies. The panel offers the moves from there first."""

from collections.abc import Sequence

from bot.engine import Event
from bot.engine.events import Fought, Moved, Occupied, Placed, TurnEnded, TurnStarted
from bot.tables.history import History

# Enough to see past a few notes, standing orders and trades.
_SEARCHED = 6


def front_after(events: Sequence[Event], player: str) -> str | None:
    for event in reversed(events):
        if isinstance(event, Occupied) and event.player == player:
            return event.target
        # Armies with a source went where the rules or a card put them.
        if isinstance(event, Placed) and event.player == player and not event.source:
            return event.territory
        if isinstance(event, Fought | Moved | TurnStarted | TurnEnded):
            break
    return None


async def front_in_log(history: History, player: str) -> str | None:
    entries = await history.standing(newest=_SEARCHED)
    return front_after([event for e in entries for event in e.events_seen_by(player)], player)
