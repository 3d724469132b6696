"""A finished game takes little room, and has lost nothing."""

import pytest

from bot.archive.document import export_game
from tests.tables.test_unreadable import sql


def log_size(club):
    ((rows,),) = sql(club, "SELECT total(length(record) + length(position)) FROM entries")
    ((blocks,),) = sql(
        club, "SELECT total(length(records) + length(positions)) FROM packed_entries"
    )
    return rows + blocks


async def whole_log(club, last):
    history = club.bot.tables.history(await club.table())
    return [
        (entry, await history.position(entry.number)) for entry in await history.between(1, last)
    ]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("classic", "fog=on"), ("classic", "turns=together"), ("zombies", ""), ("middle-earth", "")],
)
@pytest.mark.slow
async def test_a_packed_log_is_the_same_log_in_a_quarter_of_the_room(club, name, rules):
    await club.start(4, name, rules)
    await club.fast_forward(lambda game: game.round == 3)
    await club.slash(club.ada, "riskmod save", name="three")
    await club.fast_forward(lambda game: game.round == 4)
    await club.confirm(club.ada, "riskmod load", name="three")
    await club.fast_forward(lambda game: game.round == (9 if "together" in rules else 5))
    table = await club.table()
    before, size = await whole_log(club, table.head), log_size(club)
    standing = await club.bot.tables.history(table).standing()

    await club.confirm(club.ada, "riskmod reset")
    assert log_size(club) < size / 4
    assert await whole_log(club, table.head) == before
    assert await club.bot.tables.history(table).standing() == standing
    assert await export_game(club.bot.parts, club.channel.id)

    await club.slash(club.ada, "riskmod restore")
    assert await whole_log(club, table.head) == before
    await club.confirm(club.ada, "riskmod load", name="three")
    await club.fast_forward(lambda game: game.round == 4)
    await club.confirm(club.ada, "riskmod reset")
    assert await whole_log(club, table.head) == before
