import base64
import io
import os
import subprocess
import sys
from pathlib import Path

import pytest

from bot import create_bot
from bot.settings import environment, read_settings

APPLICATION = 1234567890123456789
TOKEN = (
    f"{base64.b64encode(b'%d' % APPLICATION).decode().rstrip('=')}.GaBc-e.{'made_up-' * 4}secret"
)
ROOT = Path(__file__).parents[2]


@pytest.fixture
def paste(monkeypatch):
    def pipe(text, encoding="utf-8"):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text.encode(encoding))))

    return pipe


def saved_token():
    return read_settings(environment()).token


def test_it_saves_the_token_for_its_owner_and_prints_the_bots_own_link_offline(
    riskbot, paste, login, monkeypatch, database
):
    monkeypatch.delenv("DISCORD_TOKEN")
    Path(".env").chmod(0o644)
    paste(f"{TOKEN}\n")

    said = riskbot.ok("setup")

    assert (saved_token(), Path(".env").stat().st_mode & 0o777) == (TOKEN, 0o600)
    assert list(Path().iterdir()) == [Path(".env")]
    assert "secret" not in said and not login.requests
    bot = create_bot({"RISKBOT_DATABASE": str(database)})
    monkeypatch.setattr(type(bot), "application_id", APPLICATION)
    assert said.splitlines()[-1] == bot.invite_link
    riskbot.ok("doctor")


@pytest.mark.parametrize(
    "form",
    [
        "  {0} \r\n",
        '"{0}"',
        "“Bot {0}”",
        "bot '{0}'",
        "`{0}`",
        "\n\ufeff{0}\u200b\xa0",
        "export DISCORD_TOKEN='{0}'",
        "{0}{0}",
    ],
)
def test_a_token_is_taken_however_it_was_pasted(riskbot, paste, form):
    paste(form.format(TOKEN))

    riskbot.ok("setup")

    assert Path(".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"


def test_a_token_is_taken_from_a_file_that_powershell_saved(riskbot, paste):
    paste(f"{TOKEN}\r\n", "utf-16")

    riskbot.ok("setup")

    assert saved_token() == TOKEN


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        (str(APPLICATION), "Application ID"),
        ("'" + "0a1b" * 16 + "'", "Public Key"),
        ("aB3_" * 8, "Client Secret"),
        ("https://example.invalid/oauth2", "a link"),
        (TOKEN[:40], "not a whole token"),
        (TOKEN[1:], "not a whole token"),
        ("é" * 5000, "not a whole token"),
        (" \n", "No token was given"),
    ],
    ids=range(8),
)
def test_anything_else_is_named_but_not_shown_and_changes_nothing(riskbot, paste, pasted, cause):
    Path(".env").write_text("DISCORD_TOKEN=the.old.one\n")
    paste(pasted)

    said = riskbot.refusal("setup")

    assert cause in said and "Reset Token" in said and pasted not in said
    assert Path(".env").read_text() == "DISCORD_TOKEN=the.old.one\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_rest_of_the_file_stays_as_it_was(riskbot, paste, encoding):
    text = '# Café\r\n\r\nexport DISCORD_TOKEN={}\r\nKEY="a\r\nDISCORD_TOKEN=b"\r\nOTHER=1'
    Path(".env").write_bytes(text.format("'old'").encode(encoding))
    paste(TOKEN)

    riskbot.ok("setup")

    assert Path(".env").read_bytes() == text.format(TOKEN).encode(encoding)


def test_the_token_gets_a_line_of_its_own_in_the_file_that_a_link_leads_to(riskbot, paste):
    Path("real").write_text("RISKBOT_SYNC_GUILD=1")
    Path(".env").unlink()
    Path(".env").symlink_to("real")
    paste(TOKEN)

    riskbot.ok("setup")

    assert Path("real").read_text() == f"RISKBOT_SYNC_GUILD=1\nDISCORD_TOKEN={TOKEN}\n"


def test_a_file_that_serve_would_refuse_is_refused_untouched(riskbot, paste):
    Path(".env").write_text("my notes")
    paste(TOKEN)

    assert ".env, line 1" in riskbot.refusal("setup")
    assert Path(".env").read_text() == "my notes"


def test_it_says_when_the_environment_has_another_token(riskbot, paste, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "the.old.one")
    paste(TOKEN)

    assert "also set in the environment" in riskbot.ok("setup")


@pytest.mark.skipif(sys.platform == "win32", reason="uses a pseudo-terminal")
def test_a_terminal_does_not_show_the_token(spawn):
    screen, terminal = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    process, shown = spawn("setup", start_new_session=True, **streams), b""
    os.close(terminal)
    with os.fdopen(screen, "r+b", buffering=0) as keyboard:
        while not shown.endswith(b": "):
            shown += keyboard.read(1000)
        keyboard.write(f"{TOKEN}\n".encode())
        while b"client_id" not in shown:
            shown += keyboard.read(1000)
        assert process.wait(60) == 0

    assert b"secret" not in shown
    assert saved_token() == TOKEN


@pytest.mark.parametrize("is_clone", [True, False], ids=["clone", "wheel"])
def test_the_token_is_found_again_from_another_folder(riskbot, tmp_path, is_clone):
    code, home, here, there = (tmp_path / name for name in ("code", "home", "here", "there"))
    for folder in code, home, here, there:
        folder.mkdir()
    for name in "bot", "db", "maps", "renderer", *(["pyproject.toml"] if is_clone else []):
        (code / name).symlink_to(ROOT / name)
    if not is_clone:
        (there / ".env").write_text("ANOTHER_PROGRAMS=1")
    env = os.environ | {"PYTHONPATH": str(code), "HOME": str(home), "XDG_CONFIG_HOME": ""}

    for command, folder in ("setup", here), ("doctor", there):
        program = [sys.executable, "-c", "from bot.cli import main; main()", command]
        subprocess.run(program, cwd=folder, env=env, input=TOKEN, text=True, check=True)

    (file,) = [code / ".env"] if is_clone else home.rglob(".env")
    assert (TOKEN in file.read_text(), file.stat().st_mode & 0o777) == (True, 0o600)
