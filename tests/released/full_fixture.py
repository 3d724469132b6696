"""Makes a database with a little of everything that is stored, and a finished game's export.

It goes through commands wherever it can, so that it also runs against an earlier release.
"""

import asyncio
import json
import random
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from bot.archive.document import export_game
from bot.archive.importing import checked_export, import_game
from bot.archive.restoring import restore_backup
from db.backups import back_up
from tests.offline import open_club

CHANNELS = ("lobby", "first", "running", "lapsed", "imported", "shut", "untimed", "finished")


async def add_channels(club):
    """Made first of all, they get the same ids on every offline Discord."""
    channels = {name: club.guild.create_text_channel(name) for name in CHANNELS}
    await club.env.settle()
    return channels


def _ring():
    lands = [f"Höhe {letter}" for letter in "ABCDEFGHI"]
    territories = {
        name: {"neighbours": [lands[at - 1], lands[(at + 1) % len(lands)]], "card": "infantry"}
        for at, name in enumerate(lands)
    }
    board = {"title": "Ring", "territories": territories}
    board["regions"] = {"North": {"bonus": 2, "territories": lands[:3]}}
    return json.dumps({"format": 1, "board": board}).encode()


async def _settings(club):
    await club.slash(club.ada, "riskmod map add", name="ring", file=("ring.json", _ring()))
    await club.slash(club.ada, "riskmod settings", rules="map=ring clock=3d")
    role = club.guild.create_role("referee")
    await club.slash(club.ada, "riskmod settings", role=role, channels=" ".join(CHANNELS))
    await club.slash(club.bob, "risk settings", timezone="Tokyo", quiet="03:00-04:00")
    await club.slash(club.bob, "risk settings", reminders="both")


async def _closed_lobbies(club):
    lobby = await club.tap(club.bob, await club.slash(club.ada, "risk new"), "Join")
    lobby = await club.choose(club.ada, lobby, "Remove bob")
    await club.tap(club.ada, await club.tap(club.ada, lobby, "Cancel"), "Confirm")
    await club.slash(club.ada, "risk new")
    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.ada, "risk new")
    await club.restart(down_for=7 * 24 * 3600 + 60)


async def _moderated_game(club, moved_to):
    await club.start(4)
    await club.slash(club.ada, "riskmod save", name="early on")
    await club.play_a_move()
    await club.slash(await club.on_turn(), "undo")
    await club.slash(club.ada, "riskmod extend", duration="90 min")
    await club.confirm(club.ada, "riskmod skip")
    await club.confirm(club.ada, "riskmod rollback")
    await club.confirm(club.ada, "riskmod load", name="early on")
    for length in "2 days", "off", "1 day":
        await club.slash(club.bob, "risk holiday", length=length)
    await club.confirm(club.ada, "riskmod replace", player=club.cy, substitute=club.eve)
    await club.slash(club.eve, "risk join")
    await club.confirm(club.ada, "riskmod kick", player=club.dee)
    await club.confirm(club.ada, "riskmod reset")
    await club.slash(club.ada, "riskmod restore")
    game_id, club.channel = (await club.table()).id, moved_to
    await club.slash(club.ada, "riskmod move", game=game_id)


async def _lapsed_seats(club):
    await club.start(4)
    for member in club.cy, club.dee:
        with club.env._bot_scope():
            await club.bot.membership.note_leaving(await club.table(), member.id)
        await club.env.settle()
    await club.slash(club.fay, "risk join")
    await club.slash(club.ada, "risk computer")


async def _import_and_restore(club, channel, scratch):
    export = json.loads(await export_game(club.bot.parts, club.channel.id))
    next(iter(export["territories"].values()))["armies"] += 1
    with club.env.time_context():
        await import_game(club.bot.tables, channel.id, checked_export(json.dumps(export).encode()))
    back_up(club.bot.database.path, scratch / "backup")
    await restore_backup(scratch / "backup", scratch / "restored", club.now)
    club.settings = {"RISKBOT_DATABASE": str(scratch / "restored")}
    await club.restart()


async def _waiting_deliveries(club, channels):
    club.channel = channels["untimed"]
    await club.start(2, rules="clock=off")
    await club.wait(hours=23, minutes=30)
    club.channel = channels["finished"]
    await club.start(2)
    await club.slash(club.ada, "riskmod save", name="start")
    await club.confirm(club.ada, "riskmod load", name="start")

    # The bot is shut out of a channel, and the player on turn takes no DMs.
    club.channel = channels["shut"]
    await club.slash(club.ada, "risk settings", reminders="ping")
    await club.start(2)
    if await club.on_turn() is not club.ada:
        await club.pass_turn()
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013)
    await club.slash(club.ada, "riskmod pause")
    await club.slash(club.ada, "riskmod resume")

    club.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    club.env.inject_error("GET", "/guilds/*/members/*", status=503, times=None)
    await club.wait(minutes=65)
    club.channel = channels["running"]
    await club.slash(club.ada, "riskmod pause")
    await club.slash(club.ada, "riskmod resume")
    club.channel = channels["finished"]
    await club.fast_forward(lambda game: game.outcome, "strong")


async def _play(club, scratch):
    channels = await add_channels(club)
    await _settings(club)
    club.channel = channels["lobby"]
    await _closed_lobbies(club)
    await club.slash(club.cy, "risk new")
    club.channel = channels["first"]
    await _moderated_game(club, channels["running"])
    club.channel = channels["lapsed"]
    await _lapsed_seats(club)
    await _import_and_restore(club, channels["imported"], scratch)
    await _waiting_deliveries(club, channels)


async def save_full(folder: Path) -> None:
    seeds = random.Random(0)
    with (
        TemporaryDirectory() as scratch,
        patch("secrets.token_hex", lambda size: seeds.randbytes(size).hex()),
    ):
        async with open_club(Path(scratch, "first")) as club:
            await _play(club, Path(scratch))
            export = await export_game(club.bot.parts, club.channel.id)
            with club.env.time_context():
                await club.bot.close()
        (folder / "finished.json").write_bytes(export)
        with closing(sqlite3.connect(club.bot.database.path)) as connection:
            connection.execute("VACUUM INTO ?", [str(folder / "games.db")])


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    asyncio.run(save_full(target))
