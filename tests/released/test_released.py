"""What earlier releases stored opens, whole, and plays on. These fixtures are never remade."""

import json
import shutil
from pathlib import Path

import pytest

from bot.archive.document import export_game
from bot.archive.importing import checked_export, import_game
from bot.tables.unreadable import decode_table
from bot.ui.narration import narrate
from db.errors import StoreError

EXPORTS = sorted(Path(__file__).parent.glob("format-*[0-9]/*.json"))
SUMMARY = ("game", "status", "round", "players", "winners", "turn", "territories")


async def play_on(club, channel, saved):
    now = json.loads(await export_game(club.bot.parts, channel))
    assert {key: now[key] for key in SUMMARY} == {key: saved[key] for key in SUMMARY}
    assert len(now["log"]) >= len(saved["log"])

    async with club.change(channel) as change:
        table = change.table
        table.channel, table.guild = club.channel.id, club.guild.id
        for seat, member in zip(table.seats, club.members, strict=False):
            seat.user = member.id
    entries = await club.bot.tables.history(table).between(1, table.head)
    assert len(narrate(table, entries, table.game.players[0])) > 10
    await club.play_a_move()
    await club.confirm(club.ada, "riskmod load", name="round two")
    assert (await club.game()).round == 2
    await club.fast_forward(lambda game: game.outcome or game.round == 4)


def test_there_is_a_fixture_of_each_game():
    assert {path.stem for path in EXPORTS} == {"classic", "zombies", "drunken", "middle-earth"}


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_a_released_export_loads_and_plays_on(club, export):
    with club.env.time_context():
        await import_game(club.bot.tables, club.channel.id, checked_export(export.read_bytes()))
    await play_on(club, club.channel.id, json.loads(export.read_bytes()))


@pytest.mark.parametrize("export", EXPORTS, ids=lambda path: f"{path.parent.name}-{path.stem}")
async def test_a_released_database_opens_and_plays_on(club, export, tmp_path):
    saved = json.loads(export.read_bytes())
    club.settings = {"RISKBOT_DATABASE": str(shutil.copy(export.with_name("games.db"), tmp_path))}
    for preset in ("classic", "zombies", "drunken", "middle-earth"):
        club.guild.create_text_channel(preset)
    await club.restart()
    await play_on(club, saved["table"]["channel"], saved)


def test_a_game_saved_before_an_option_existed_gets_its_default():
    saved = json.loads(EXPORTS[0].read_bytes())["table"]
    del saved["options"]["rounds"], saved["game"]["ruleset"]["options"]["rounds"]
    table = decode_table(json.dumps(saved).encode())
    assert table.options["rounds"] == table.game.options["rounds"] == "off"


def test_a_game_from_a_newer_release_is_refused_as_such():
    saved = json.loads(EXPORTS[0].read_bytes())["table"] | {"format": 2, "novelty": True}
    with pytest.raises(StoreError, match="newer riskbot"):
        decode_table(json.dumps(saved).encode())
