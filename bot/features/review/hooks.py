"""What reviews add to a player's record."""

from bot.features.ratings.records import record_lines
from db import reviews
from db.database import Queries
from languages import tr


@record_lines
async def feats_in_stats(reads: Queries, guild: int, user: int) -> list[str]:
    eliminations, honours = await reviews.feats_of(reads, guild, user)
    line = tr(
        "Rivals put out: {eliminations}. Honours: {honours}.",
        eliminations=eliminations,
        honours=honours,
    )
    return [line] if eliminations or honours else []
