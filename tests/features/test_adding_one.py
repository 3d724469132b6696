"""A new feature is one folder and one line, as docs/architecture.md says."""

import os
import subprocess
import sys
from pathlib import Path

PROJECT = Path(__file__).parents[2]

FOLDER = {
    "__init__.py": "",
    "notices.py": """
from bot.ui.notices import Notice

class Cheered(Notice, frozen=True, tag="cheered"):
    def text(self, table):
        return "Somebody is cheering for you."

class CheersTakenBack(Notice, frozen=True, tag="uncheered"):
    def text(self, table):
        return "The cheers are taken back."
""",
    "hooks.py": """
from bot.features.cheers.notices import CheersTakenBack
from bot.tables.hooks import on_rewind

@on_rewind
def take_cheers_back(change):
    change.notify(change.table.host, CheersTakenBack)
""",
    "commands.py": """
from bot.chat.interactions import Reply, command, handles
from bot.features.cheers.notices import Cheered
from bot.ui.routes import GameRoute

class Cheer(GameRoute, frozen=True, tag="cheer"): ...

@command("risk cheer", "Cheer for the host")
async def ask(reply: Reply) -> None:
    table, _ = await reply.table()
    await reply.ask_to_confirm("Cheer for the host?", Cheer(table.id))

@handles(Cheer)
async def cheer(reply: Reply) -> None:
    async with reply.bot.tables.change_for(reply.caller) as change:
        change.notify(change.table.host, Cheered)
    await reply.in_place("Hooray.")
""",
}

PROGRAM = """
import asyncio, sys
import bot.features

bot.features.__path__.append(sys.argv[1])
bot.features.FEATURES += ("cheers",)

from tests.offline import open_club

async def play():
    async with open_club(sys.argv[1] + "/games.sqlite3") as club:
        await club.start(2)
        print((await club.confirm(club.bob, "risk cheer")).content)
        await club.play_a_move()
        await club.confirm(club.ada, "riskmod rollback")
        print(*(dm.content for dm in club.dms(club.ada)))

asyncio.run(play())
"""


def test_a_folder_brings_its_command_button_notice_and_rewind_hook(tmp_path):
    (tmp_path / "cheers").mkdir()
    for name, text in FOLDER.items():
        (tmp_path / "cheers" / name).write_text(text, "utf-8")

    command, env = [sys.executable, "-c", PROGRAM, tmp_path], os.environ | {"PYTHONUTF8": "1"}
    done = subprocess.run(command, cwd=PROJECT, env=env, capture_output=True, encoding="utf-8")

    assert done.stdout.startswith("Hooray."), done.stderr
    assert "Somebody is cheering for you." in done.stdout
    assert "The cheers are taken back." in done.stdout
