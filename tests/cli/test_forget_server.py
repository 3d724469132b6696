import asyncio
import gc
import sqlite3
from contextlib import closing

from bot.archive.document import export_game
from maps.catalogue import built_in
from maps.loading import encode_map
from tests.offline import open_club


async def fill_two_servers(database):
    """Each gets settings, a map of its own, a rated game and a running one."""
    async with open_club(database) as club:
        servers = []
        for title in (b"Goneland", b"Keptland"):
            club.guild = club.env.create_guild()
            role = club.guild.create_role("mod", permissions=club.MODERATOR)
            club.channel = club.guild.create_text_channel("risk")
            club.members = [club.guild.add_member(m.user, roles=[role]) for m in club.members]
            club.ada, club.bob = club.members[:2]
            await club.env.settle()
            own = "own.json", encode_map(built_in("classic")).replace(b"Alaska", title)
            await club.slash(club.ada, "riskmod map add", name="own", file=own)
            await club.start(2, rules="map=own")
            await club.fast_forward(lambda game: game.round == 3)
            await club.confirm(club.bob, "resign")
            await club.start(2, rules="map=own")
            await club.slash(club.ada, "riskmod save", name="start")
            servers.append(club.guild.id)
    return servers


def counts(database):
    tables = ("games", "servers", "maps", "results", "checkpoints", "members", "posts")
    with closing(sqlite3.connect(database)) as connection:
        return [connection.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables]


def test_one_servers_data_is_deleted_after_asking_and_the_rest_is_kept(riskbot, database):
    gone, _ = asyncio.run(fill_two_servers(database))
    before = counts(database)
    assert all(before)

    assert "--yes" in riskbot.refusal("forget-server", gone)
    assert counts(database) == before
    said = riskbot.ok("forget-server", gone, "--yes")
    assert "games (2)" in said and "within four weeks" in said

    assert counts(database) == [count // 2 for count in before]
    # The file is written once the last connection to it has been collected.
    gc.collect()
    assert b"Goneland" not in database.read_bytes()
    assert b"Keptland" in database.read_bytes()
    assert "holds nothing" in riskbot.refusal("forget-server", gone, "--yes")


def test_a_finished_game_that_was_imported_goes_too(riskbot, database, tmp_path):
    async def play():
        async with open_club(tmp_path / "elsewhere.sqlite3") as club:
            await club.start(2)
            await club.confirm(club.bob, "resign")
            export = await export_game(club.bot.parts, club.channel.id)
            return club.guild.id, club.channel.id, export

    guild, channel, export = asyncio.run(play())
    (tmp_path / "game.json").write_bytes(export)
    riskbot.ok("import", channel + 1, "game.json")
    assert "games (1)" in riskbot.ok("forget-server", guild, "--yes")
    assert not any(counts(database))


def test_a_running_game_that_was_imported_elsewhere_outlives_its_old_server(riskbot, tmp_path):
    async def play():
        async with open_club(tmp_path / "riskbot.sqlite3") as club:
            await club.start(2)
            return club.guild.id, club.channel.id

    guild, channel = asyncio.run(play())
    (tmp_path / "game.json").write_text(riskbot.ok("export", channel))
    riskbot.ok("import", channel + 1, "game.json")
    assert "games (1)" in riskbot.ok("forget-server", guild, "--yes")
    assert riskbot.json("export", channel + 1)["status"] == "playing"
