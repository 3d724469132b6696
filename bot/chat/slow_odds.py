"""Working out whatever shows odds: in a thread, or if the battles are big, in another process."""

import asyncio
from collections.abc import Callable, Iterable
from typing import TypeVar

from bot.engine import AttackOffer
from bot.engine.combat.odds import ODDS_LIMIT
from bot.orders.odds_query import OddsQuery
from bot.panel.context import PanelContext
from bot.panel.likely_attacks import has_odds_on_button, query_for
from bot.service.heavy.pool import run_heavy
from bot.service.tables.table import Table

T = TypeVar("T")

# A battle's odds take time as the square of its length. This much is about 40 ms.
_QUICK = 200**2
# With no stack above this, even a whole menu of battles is quick.
_SMALL_STACK = 40


def are_slow(queries: Iterable[OddsQuery]) -> bool:
    return sum(_length(query) ** 2 for query in queries) > _QUICK


def _length(query: OddsQuery) -> int:
    sides = query.attackers, query.defenders + sum(armies for _, armies in query.onward)
    if max(sides) > ODDS_LIMIT or not query.defenders:
        return 0
    # Where the slain rise, even a few defenders can outlast every attacker.
    return query.attackers if query.terms.slain_join else min(sides)


async def with_odds(
    table: Table, player: str | None, work: Callable[[], T], *, only_buttons: bool = False
) -> T:
    """`work` shows the odds of the player's attacks: all of them, or those that buttons show."""
    if player and max(table.started().armies.values()) > _SMALL_STACK:
        panel = PanelContext(table, player)
        queries = [query_for(panel, offer) for offer in panel.offered(AttackOffer)]
        if are_slow(filter(has_odds_on_button, queries) if only_buttons else queries):
            return await run_heavy(table.channel, work, game=table.game_name)
    return await asyncio.to_thread(work)
