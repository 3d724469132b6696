"""What a turn leaves in the channel, and asks of Discord: `python -m benchmarks.channel`."""

import asyncio
import logging
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.offline import labels, open_club

_PATH = ("Alaska", "Kamchatka", "Japan", "Mongolia", "China")
_MOST_BLITZES = 3


async def typed_turn(club):
    """Four conquests, with each move in."""
    await club.start(3)
    first, *_ = await club.arrange({"Alaska": 40}, {"Peru": 1}, to_place=3)
    yield 1
    await club.slash(first, "place", "Alaska")
    for leg in range(4):
        await club.slash(first, "attack", f"{_PATH[leg]} {_PATH[leg + 1]} blitz")
        await club.slash(first, "occupy", "all")
    await club.slash(first, "end")


async def tapped_round(club):
    """Five players in round 3, who each tap the first placement and up to three blitzes."""
    await club.start(5)
    await club.fast_forward(lambda game: game.round == 3)
    yield 5
    for _ in range(5):
        member, go, blitzes = await club.on_turn(), (await club.game()).go.number, 0
        panel = await club.slash(member, "turn")
        while (await club.game()).go.number == go:
            wanted = ("Confirm", "Trade", "+", *["Blitz"] * (blitzes < _MOST_BLITZES), "End turn")
            offered = labels(panel)
            label = next((w for w in wanted if any(x.startswith(w) for x in offered)), offered[0])
            blitzes += label == "Blitz"
            panel = await club.tap(member, panel, label)
        await club.wait(hours=3)


def _requests(club):
    return sum(kind == "HTTP" for kind, *_ in club.env.backend.transcript)


async def measure(scenario, seed):
    dice = Random(seed)
    with (
        TemporaryDirectory() as folder,
        patch("secrets.token_hex", lambda size: dice.randbytes(size).hex()),
    ):
        async with open_club(Path(folder, "riskbot.sqlite3")) as club:
            async for turns in scenario(club):  # noqa: B007  It pauses once, where measuring starts.
                earlier, requests = {message.id for message in club.public()}, _requests(club)
            left = [message.content for message in club.public() if message.id not in earlier]
            return len(left), sum(map(len, left)), (_requests(club) - requests) / turns


async def main():
    logging.disable(logging.WARNING)
    for scenario in (typed_turn, tapped_round):
        results = [await measure(scenario, seed) for seed in range(3)]
        messages, characters, requests = (sum(each) / 3 for each in zip(*results, strict=True))
        print(
            f"{scenario.__name__}: {messages:.1f} messages, {characters:.0f} characters, "
            f"{requests:.1f} requests a turn"
        )


if __name__ == "__main__":
    asyncio.run(main())
