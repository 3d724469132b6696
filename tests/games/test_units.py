"""Games as units. Registering cannot be undone, so that is tried in processes of their own."""

import ast
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import bot.engine
import bot.games
from bot.engine.core.tags import ENGINE, kinds_in
from bot.games.registry import gaps_in, gaps_in_play, presets, unit_named

PROJECT = Path(__file__).parents[2]
EXAMPLE = PROJECT / "examples" / "airlift"
PRELUDE = """
from msgspec.structs import replace
from airlift import AIRLIFT
from airlift.rules import Airlift, Airlifted
from bot.engine import *
from bot.games import *
from bot.games.registry import presets, unit_named, written
"""


def run(*arguments, path=(), **settings):
    env = os.environ | settings | {"PYTHONPATH": os.pathsep.join(map(str, (EXAMPLE, *path)))}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, cwd=PROJECT, env=env, capture_output=True, text=True)


def output_of(program):
    done = run("-c", PRELUDE + program)
    assert done.stderr == ""
    return done.stdout


def installed(folder, entry_points):
    """What pip leaves for Python to find a package's entry points by."""
    record = folder / "example-1.0.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: example\nVersion: 1.0\n")
    lines = [f"{name} = {target}" for name, target in entry_points.items()]
    (record / "entry_points.txt").write_text("\n".join(["[riskbot.games]", *lines]))
    return [folder]


def test_the_example_plays_by_buttons_with_its_event_told_and_its_marker_drawn(tmp_path):
    project = tomllib.loads((EXAMPLE / "pyproject.toml").read_text("utf-8"))["project"]
    path = installed(tmp_path, project["entry-points"]["riskbot.games"])
    done = run("-m", "tests.games.play_airlift", tmp_path, path=path)
    assert "told and drawn" in done.stdout, done.stderr


def test_the_example_uses_only_public_names():
    public = {"bot.engine": bot.engine.__all__, "bot.games": bot.games.__all__}
    nodes = [
        n for file in EXAMPLE.rglob("*.py") for n in ast.walk(ast.parse(file.read_text("utf-8")))
    ]
    ours = [
        n for n in nodes if isinstance(n, ast.ImportFrom) and not n.module.startswith("airlift")
    ]
    assert ours
    assert [name.name for n in ours for name in n.names if name.name not in public[n.module]] == []


def test_a_broken_package_is_left_out_and_the_doctor_says_why(tmp_path):
    path = installed(tmp_path, {"bad": "airlift:MISSING"})
    settings = {"RISKBOT_DATABASE": str(tmp_path / "db"), "path": path}
    assert run("-m", "bot", "selfplay", "--game", "drunken", **settings).returncode == 0
    assert (
        "FIX   games: The game in airlift:MISSING" in run("-m", "bot", "doctor", **settings).stdout
    )


def test_a_unit_with_a_gap_is_refused_by_name_and_leaves_nothing_behind():
    said = output_of("""
no_offers = replace(AIRLIFT.preset, modules=lambda options: (*CLASSIC_MODULES, SureEnd))
for gap in ({"preset": no_offers}, {"tellers": {}}, {"icons": {}}, {"rules_page": ""},
            {"verbs": (verb_for(Airlift, "attack", "", ""),)},
            {"preset": replace(AIRLIFT.preset, name="classic")}):
    try:
        register_game(replace(AIRLIFT, **gap))
    except ValueError as error:
        print(error, "airlift" in presets())
register_game(replace(AIRLIFT, tellers={}, silent=(Airlifted,)))
""")
    causes = ("Airlift was never offered", "Airlifted needs a teller", "'airfield' needs an icon")
    causes += ("rules page", "'attack' is taken", "`name` of its own")
    for cause, line in zip(causes, said.splitlines(), strict=True):
        assert cause in line
        assert line.endswith("False")


def test_a_verb_makes_a_slash_command_of_an_action_of_two_territories():
    said = output_of("""
verb = verb_for(Airlift, "airlift", "Fly", "Alaska Peru")
register_game(replace(AIRLIFT, verbs=(verb,)))
from bot import create_bot
from bot.orders.parsing.reading import read_order
from tests.engine.positions import position
game = position("airlift", red={"Alaska": 5, "Peru": 1})
print(written(read_order(verb, "to peru from alas", game, "red"), game))
print(create_bot({}).tree.get_command("airlift").description)
""")
    assert said == "/airlift Alaska to Peru\nFly\n"


def test_an_unrelated_class_spoils_no_saved_game_and_a_clash_is_refused_at_registration():
    said = output_of("""
from tests.engine.positions import started
class Outbreak(Step, frozen=True): ...
class Raid(Attack, frozen=True): ...
register_game(AIRLIFT)
game = started("zombies")
print(decode_game(encode_game(game)) == game, Raid.__struct_config__.tag)
try:
    register(replace(AIRLIFT.preset, name="clash", package="__main__"))
except ValueError as error:
    print(error, "clash" in presets())
""")
    assert said.startswith("True Raid\n__main__.Outbreak is stored as 'Outbreak', and so is bot.")
    assert said.endswith("False\n")


@pytest.mark.parametrize("name", presets())
def test_each_game_of_our_own_passes_the_trial(name):
    assert list(gaps_in_play(unit_named(name))) == []


def test_of_the_shared_kinds_only_these_go_untold():
    shared = [kind for kind in kinds_in(ENGINE) if ".variants." not in kind.__module__]
    untold = [gap.split()[2] for gap in gaps_in(unit_named("classic"), shared)]
    # Four bases, and a card that is told with the turn's end.
    assert sorted(untold) == ["Agreement", "CardDrawn", "Event", "Passage", "TruceSettled"]


def test_no_game_or_mode_is_named_outside_its_own_folders():
    own = ("engine/variants", "engine/modes", "engine/__init__", "games/", "/truces")
    files = [*(PROJECT / "bot").rglob("*.py"), *(PROJECT / "renderer").rglob("*.py")]
    words = (
        r"zombie|horde|drunk|middle.earth|leaders?\b|stronghold|fellowship|engine\.(?:modes|var)"
    )
    found = {
        (file.name, word)
        for file in files
        if not any(part in file.as_posix() for part in own)
        for word in re.findall(words, file.read_text("utf-8").casefold())
    }
    # `/risk settings protect` is a released option, and says which game it is for.
    assert found == {("commands.py", "zombie"), ("commands.py", "horde")}
