"""Save a database and exports for later releases to open. Run it once for each new format.

.venv/bin/python -m tests.released.save_fixtures tests/released/format-2

That folder gets one of each game, and `format-2-full` a little of everything else.
"""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.archive.document import export_game
from bot.games.registry import presets
from tests.offline import open_club
from tests.released.full_fixture import save_full


async def save(folder: Path, database: Path) -> None:
    async with open_club(database) as club:
        await club.slash(club.bob, "risk settings", timezone="Tokyo", quiet="13:00-14:00")
        await club.slash(club.ada, "riskmod settings", rules="clock=2d")
        for name in presets():
            club.channel = club.guild.create_text_channel(name)
            await club.env.settle()
            await club.start(3, name, "goal=missions fog=on" if name == "classic" else "")
            await club.slash(club.cy, "risk settings", defence=1, reinforce="t1")
            await club.fast_forward(lambda game: game.round == 2)
            await club.slash(club.ada, "riskmod save", name="round two")
            await club.confirm(club.ada, "riskmod rollback", moves=2)
            await club.fast_forward(lambda game: game.round > 1 and game.go.conquered)
            (folder / f"{name}.json").write_bytes(
                await export_game(club.bot.parts, club.channel.id)
            )
        # Leave deliveries in the outbox too.
        club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
        await club.slash(club.ada, "riskmod pause")
        await club.slash(club.ada, "riskmod resume")
    with closing(sqlite3.connect(database)) as connection:
        connection.execute("VACUUM INTO ?", [str(folder / "games.db")])


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    with TemporaryDirectory() as scratch:
        asyncio.run(save(target, Path(scratch) / "riskbot.sqlite3"))
    full = target.with_name(f"{target.name}-full")
    full.mkdir()
    asyncio.run(save_full(full))
