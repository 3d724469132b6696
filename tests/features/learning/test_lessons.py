"""A practice game teaches each thing once, when it first comes up."""

from collections import Counter

from bot.engine.core.state import Go
from bot.features.learning.lessons import LESSONS


async def test_each_lesson_is_taught_once_when_it_comes_up(club):
    await club.slash(club.bob, "risk practise")
    (club.channel,) = club.channel.threads
    learner = (await club.game()).players[0]
    taught, south = Counter(), dict.fromkeys(("Peru", "Brazil", "Argentina", "Venezuela"), 30)

    async def lessons():
        panel = (await club.slash(club.bob, "turn")).content
        return {name for name, text in LESSONS.items() if str(text) in panel}

    async def after(command, order=None):
        await club.slash(club.bob, command, order)
        taught.update(new := await lessons())
        return new

    assert await lessons() == {"goal"}
    await club.arrange(south, {"Japan": 1}, to_place=9, round=2)
    assert "continent" in await lessons()
    await club.arrange({"Peru": 30, "Brazil": 30}, {"Japan": 1}, to_place=9, round=2)
    assert "continent lost" in await lessons()
    hand = ["Peru", "Japan", "Egypt", "Siam", "China"]
    await club.arrange({"Peru": 30, "Brazil": 30}, {"Japan": 1}, to_place=9, hands=[hand], round=2)
    assert "forced trade" in await lessons()
    assert await after("trade", "best") == {"card"}
    while await after("place", "Peru 1"):
        pass
    shared = dict.fromkeys((await club.game()).board.names[20:], 1)
    for _ in range(2):
        await club.arrange({"Peru": 30, "Brazil": 30}, shared, round=2, go=Go(9, learner))
    await club.end(club.bob)
    assert set((await club.table()).lessons) == set(LESSONS) - {"set"}
    assert max(taught.values()) == 1
