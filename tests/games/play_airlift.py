"""Plays the example game by its buttons. Run with `examples/airlift` installed, and a folder."""

import asyncio
import sys
from pathlib import Path

from PIL import ImageChops

from tests.offline import open_club, picture_of


async def play(folder):
    async with open_club(folder / "riskbot.sqlite3") as club:
        await club.start(2, "airlift")
        assert "one airlift" in (await club.slash(club.ada, "risk rules")).content
        first, _ = await club.arrange({"Alaska": 9, "Peru": 1})
        panel = await club.tap(first, await club.slash(first, "turn"), "Airlift from Alaska")
        await club.restart()
        panel = await club.choose(first, panel, "To Peru")
        assert "flies 8 armies from Alaska to Peru" in panel.content
        assert club.said("flies 8 armies")
        assert "Peru 9 (an airfield)" in (await club.slash(first, "board")).content

        marked = await picture_of(await club.slash(first, "map"))
        await club.arrange({"Alaska": 1, "Peru": 9}, ledgers=())
        unmarked = await picture_of(await club.slash(first, "map"))
        assert ImageChops.difference(marked.convert("RGB"), unmarked.convert("RGB")).getbbox()
        marked.save(folder / "airlift.png")
        await club.fast_forward(lambda game: game.round == 3)
    print("The airlift was flown, told and drawn.")


if __name__ == "__main__":
    asyncio.run(play(Path(sys.argv[1])))
