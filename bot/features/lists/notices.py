"""The work of keeping a hub current."""

from bot.engine.core.codec import to_json
from bot.tables.outbox import Delivery
from bot.tables.servers import settings_of
from db import outbox
from db.database import Queries


class HubUpdate(Delivery, frozen=True, tag="HubUpdate"):
    """Bring the server's hub up to date, and see to it that this is done again."""

    coalesces = never_gives_up = True
    guild: int

    def lane(self, game_id: int, channel: int) -> int:
        # One of its own. A server's id is far beyond those of games and leagues.
        return -self.guild


async def update_hub_at(queries: Queries, guild: int, due: float) -> None:
    if (await settings_of(queries, guild)).hub:
        await enqueue_update(queries, guild, due)


async def enqueue_update(queries: Queries, guild: int, due: float) -> None:
    update = HubUpdate(guild)
    await outbox.add(queries, None, update.lane(0, 0), due, to_json(update), guild)
