"""The public names are enough for a computer player and a whole variant: the docs are the proof."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import bot.engine
import bot.games

PROJECT = Path(__file__).parents[2]
PAGE = (PROJECT / "docs" / "variants.md").read_text("utf-8")
PROGRAM = "\n".join(re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL))


def test_the_documented_player_and_variant_use_only_public_names():
    imports = [node for node in ast.walk(ast.parse(PROGRAM)) if isinstance(node, ast.ImportFrom)]
    ours = [node for node in imports if node.module.startswith("bot")]

    assert {node.module for node in ours} == {"bot.engine"}
    assert {name.name for node in ours for name in node.names} <= set(bot.engine.__all__)


def test_the_documented_player_and_variant_play_whole_games():
    # In a process of its own: a registered game, and its kinds of event, cannot be taken back.
    run = subprocess.run(
        [sys.executable, "-c", PROGRAM], cwd=PROJECT, capture_output=True, text=True
    )

    assert (run.returncode, run.stderr) == (0, "")


def test_every_public_name_and_hook_is_documented():
    hooks = [name for name in vars(bot.engine.RuleModule) if not name.startswith("_")]

    assert [
        name
        for name in (*bot.engine.__all__, *bot.games.__all__, *hooks)
        if not re.search(rf"\b{name}\b", PAGE)
    ] == []
