import logging
from pathlib import Path

import pytest

from bot.settings import NAMES, environment, read_settings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_the_environment_wins_over_a_file_however_that_was_saved(riskbot, monkeypatch, encoding):
    text = '# Café\nexport DISCORD_TOKEN = "Bot a.b.c"\n\nRISKBOT_LOG_LEVEL=debug\n'
    Path(".env").write_text(f"{text}RISKBOT_SYNC_GUILD=1", encoding, newline="\r\n")
    monkeypatch.setenv("RISKBOT_SYNC_GUILD", "'2'")

    settings = read_settings(environment())

    assert (settings.token, settings.log_level, settings.sync_guild) == ("a.b.c", logging.DEBUG, 2)
    assert "a.b.c" not in repr(settings)


def test_another_programs_value_may_run_over_several_lines(riskbot):
    Path(".env").write_text('KEY="first\nsecond==\n\nthird"\nRISKBOT_SYNC_GUILD=1\n')

    assert read_settings(environment()).sync_guild == 1


def test_a_setting_that_is_not_utf_8_is_refused_by_its_line(riskbot):
    Path(".env").write_text("# Mine\nRISKBOT_DATABASE=café.db\n", "cp1252")

    assert "line 2: that is not UTF-8" in riskbot.refusal("backup", "copy")


def test_the_example_names_every_setting_and_changes_none(riskbot, monkeypatch):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    Path(".env").write_text(example)
    monkeypatch.delenv("RISKBOT_DATABASE")

    assert all(f"\n{name}=" in example for name in NAMES)
    assert read_settings(environment()) == read_settings({})


def test_the_default_database_does_not_depend_on_the_working_directory(monkeypatch, tmp_path):
    before = read_settings({}).database
    monkeypatch.chdir(tmp_path)

    assert read_settings({}).database == before


def test_a_path_in_a_file_starts_from_that_files_folder(riskbot, monkeypatch, tmp_path):
    Path(".env").write_text("RISKBOT_DATABASE=data/games.db")
    monkeypatch.delenv("RISKBOT_DATABASE")

    assert environment()["RISKBOT_DATABASE"] == str(tmp_path / "data/games.db")


@pytest.mark.parametrize(
    "line", ["a.pasted.secret", "DISCORD_TOKEN: secret", 'A="secret', "set A=secret"]
)
def test_a_line_that_is_no_setting_is_named_but_not_shown(riskbot, line):
    Path(".env").write_text(f"# Mine\n\n{line}\n")

    said = riskbot.refusal("backup", "copy")

    assert ".env, line 3" in said
    assert "secret" not in said


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "two words"),
        ("DISCORD_TOKEN", "cut.short…"),
        ("RISKBOT_DATABASE", "."),
        ("RISKBOT_DATABASE", "folder/"),
        ("RISKBOT_DATABASE", ":memory:"),
        ("RISKBOT_DATABASE", "sqlite:///games.db"),
        ("RISKBOT_DATABASE", "~nobody-at-all/games.db"),
        ("RISKBOT_DATABASE", "x" * 6000),
        ("RISKBOT_LOG_LEVEL", "loud"),
        ("RISKBOT_SYNC_GUILD", "My server"),
        ("RISKBOT_SYNC_GUILD", "٣"),
        ("RISKBOT_SYNC_GUILD", "0"),
        ("RISKBOT_SYNC_GUILD", "9" * 6000),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_setting_is_named(riskbot, monkeypatch, name, value):
    monkeypatch.setenv(name, value)

    assert name in riskbot.refusal("backup", "copy")
