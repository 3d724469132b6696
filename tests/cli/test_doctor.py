import shutil
import ssl
from types import SimpleNamespace

import aiohttp
import pytest

from maps.errors import MapError
from renderer.primitives import fonts
from tests.cli.games import play_into


@pytest.fixture
def riskbot(riskbot, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "made.up.secret")
    return riskbot


@pytest.mark.parametrize(
    ("token", "cause"),
    [
        ("", "no DISCORD_TOKEN"),
        ("123456789012345678", "Application ID"),
        ("aB3-" * 8, "Client Secret"),
        ("cut.short", "not a whole token"),
    ],
)
def test_it_fails_without_a_token_that_could_work(riskbot, monkeypatch, token, cause):
    monkeypatch.setenv("DISCORD_TOKEN", token)

    said = riskbot.refusal("doctor")

    assert cause in said and "riskbot setup" in said


def test_a_place_for_backups_that_cannot_be_used_is_noticed(riskbot, database):
    play_into(database, stage="lobby")
    database.with_name("backups").write_text("in the way")

    assert "No backup can be made" in riskbot.refusal("doctor")


def test_a_new_installation_is_well_and_nothing_is_created(riskbot, monkeypatch, tmp_path):
    monkeypatch.setenv("RISKBOT_DATABASE", "new/riskbot.sqlite3")

    said = riskbot.ok("doctor")

    assert [line.split()[:2] for line in said.splitlines()] == [
        ["ok", f"{name}:"] for name in ("settings", "database", "games", "maps", "font")
    ]
    assert not (tmp_path / "new").exists()


def test_it_changes_nothing_stays_offline_and_shows_no_token(riskbot, database, login):
    play_into(database, stage="lobby")
    before = {file: file.read_bytes() for file in database.parent.iterdir()}

    said = riskbot.ok("doctor")

    assert "is sound" in said
    assert "made.up.secret" not in said
    assert {file: file.read_bytes() for file in database.parent.iterdir()} == before
    assert not login.requests


def test_every_fault_is_reported_at_once_with_its_remedy(riskbot, database, monkeypatch):
    def broken(name):
        raise MapError("the file is empty", f"{name}.json")

    monkeypatch.setenv("RISKBOT_LOG_LEVEL", "loud")
    database.write_text("my diary")
    monkeypatch.setattr("bot.cli.doctor.built_in", broken)
    monkeypatch.setattr(fonts, "font", lambda size: (database.parent / "font").read_bytes())

    status, said, _ = riskbot.run("doctor")

    assert status == 2
    remedies = "DEBUG, INFO", "riskbot restore", "reinstall", "reinstall"
    faults = [line for line in said.splitlines() if not line.startswith("ok    games")]
    for line, remedy in zip(faults, remedies, strict=True):
        assert line.startswith("FIX")
        assert remedy in line


def test_a_misspelt_setting_is_noticed(riskbot, tmp_path):
    (tmp_path / ".env").write_text("RISKBOT_DB=games.sqlite3")

    assert "RISKBOT_DB is not a setting" in riskbot.refusal("doctor")


def test_a_disk_with_no_room_for_a_backup_is_noticed(riskbot, database, monkeypatch):
    play_into(database, stage="lobby")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=2**20))

    assert "has 1 MB free" in riskbot.refusal("doctor")


def test_online_it_names_the_bot(riskbot, login):
    login.status = 200

    assert "that of General" in riskbot.ok("doctor", "--online")


@pytest.mark.parametrize(("status", "cause"), [(401, "refused"), (503, "cannot be reached")])
def test_online_it_tells_a_bad_token_from_an_outage(riskbot, login, status, cause):
    login.status = status

    assert cause in riskbot.refusal("doctor", "--online")


def test_online_it_tells_a_bad_certificate_from_a_network_failure(riskbot, login, monkeypatch):
    untrusted = ssl.SSLCertVerificationError()
    untrusted.verify_message = "unable to get local issuer certificate"

    async def refuse(client, token):
        raise aiohttp.ClientConnectorCertificateError(None, untrusted)

    monkeypatch.setattr("discord.http.HTTPClient.static_login", refuse)

    assert "local issuer certificate). The network works" in riskbot.refusal("doctor", "--online")


def test_online_it_needs_a_token(riskbot, monkeypatch):
    monkeypatch.delenv("DISCORD_TOKEN")

    assert "no DISCORD_TOKEN" in riskbot.refusal("doctor", "--online")
