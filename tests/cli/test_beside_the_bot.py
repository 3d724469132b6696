"""Imports and restores, as the players on Discord see them."""

import asyncio

from bot.engine.core.dice import fingerprint
from tests.cli.games import saved


async def exported(riskbot, club):
    return await asyncio.to_thread(riskbot.json, "export", club.channel.id)


async def import_here(riskbot, club, export):
    await asyncio.to_thread(riskbot.ok, "import", club.channel.id, saved(export))


async def test_a_running_bot_takes_up_an_import_at_the_next_command(riskbot, club):
    await club.start()
    export = await exported(riskbot, club)
    club.channel = club.guild.create_text_channel("elsewhere")
    await import_here(riskbot, club, export)

    await club.slash(club.fay, "status")

    assert club.said("loaded this game from a file")
    assert club.said(fingerprint((await club.table()).seeds[-1].secret)[:12])
    assert (await club.table()).link in str(club.dms(await club.on_turn())[-1].components)
    await club.play_a_move()


async def test_an_edited_game_is_played_on_in_another_server(riskbot, club):
    await club.start()
    export = await exported(riskbot, club)
    old_guild, club.guild = club.guild, club.env.create_guild()
    club.channel = club.guild.create_text_channel("risk")
    club.members = [club.guild.add_member(club.env.create_user(name)) for name in "xyz"]
    first = club.members[0]
    export["players"] = [str(member.id) for member in club.members]
    export["territories"]["Peru"] = {"owner": str(first.id), "armies": 50}
    await import_here(riskbot, club, export)

    await club.slash(first, "status")
    assert len(await club.bot.tables.open_in(club.guild.id)) == 1
    assert len(await club.bot.tables.open_in(old_guild.id)) == 1
    await club.slash(first, "place", "Peru 1")

    assert (await club.game()).armies["Peru"] == 51
    assert club.said("edited by hand")


async def test_no_clock_runs_until_the_bot_has_seen_the_import(riskbot, club, monkeypatch):
    await club.start(rules="clock=5m")
    export = await exported(riskbot, club)
    club.channel = club.guild.create_text_channel("elsewhere")
    an_hour_ago = club.env.now().timestamp() - 3600
    monkeypatch.setattr("bot.cli.archive.time", type("Clock", (), {"time": lambda: an_hour_ago}))
    await import_here(riskbot, club, export)

    await club.slash(club.fay, "status")

    assert (await exported(riskbot, club))["turn"] == export["turn"]


async def test_a_restored_game_goes_on_from_the_backup_with_new_dice(riskbot, club):
    await club.start(rules="clock=5m")
    await asyncio.to_thread(riskbot.ok, "backup", "copy.sqlite3")
    before = await club.table()
    await club.play_a_move()
    lost = await club.table()
    await club.bot.close()

    await asyncio.to_thread(riskbot.ok, "restore", "copy.sqlite3")
    await club.restart()

    table = await club.table()
    assert table.game == before.game != lost.game
    assert table.seeds[:-1] == before.seeds
    assert club.said("put a backup back")
    assert club.said(fingerprint(table.seeds[-1].secret)[:12])
    seat = table.waiting_seats[0]
    assert (seat.countdown.entry, seat.countdown.left) == (table.head, 300)
    assert seat.moves > lost.seat(seat.colour).moves, "a button from the lost moves would work"
    await club.play_a_move()
