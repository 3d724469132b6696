"""Write the pages that are made from the code: `.venv/bin/python -m scripts.write_docs`."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from discord import app_commands

from bot.chat.interactions.commands import COMMANDS
from bot.cli import riskbot
from bot.engine import Option
from bot.engine.variants.middle_earth import CARDS
from bot.features.learning.words import rules_page
from bot.games.registry import presets
from bot.runtime.hooks import load_features
from bot.tables.options import CLOCK
from maps.catalogue import BUILT_IN

DOCS = Path(__file__).parent.parent / "docs"
_MADE_BY = "<!-- Made by scripts/write_docs.py. Change the code, and run that again. -->"


def slash_commands() -> Iterator[app_commands.Command[Any, ..., Any]]:
    load_features(for_discord=True)
    for top in COMMANDS:
        commands = top.walk_commands() if isinstance(top, app_commands.Group) else [top]
        yield from (command for command in commands if isinstance(command, app_commands.Command))


def shell_commands(
    group: click.Group = riskbot, path: str = "riskbot"
) -> Iterator[tuple[str, click.Command]]:
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from shell_commands(command, f"{path} {name}")
        elif command:
            yield f"{path} {name}", command


def _slash_row(command: app_commands.Command[Any, ..., Any]) -> str:
    names = [p.name if p.required else f"[{p.name}]" for p in command.parameters]
    options = "<br>".join(f"`{p.name}`: {p.description}" for p in command.parameters)
    usage = " ".join([f"/{command.qualified_name}", *names])
    return f"| `{usage}` | {command.description} | {options} |"


def _shell_row(path: str, command: click.Command) -> str:
    arguments = [p.human_readable_name for p in command.params if isinstance(p, click.Argument)]
    options = [
        f"`{max(p.opts, key=len)}`{f': {p.help}' if p.help else ''}"
        for p in command.params
        if isinstance(p, click.Option)
    ]
    summary = " ".join((command.help or "").split())
    return f"| `{' '.join([path, *arguments])}` | {summary} | {'<br>'.join(options)} |"


def commands_page() -> Iterator[str]:
    head = "| Command | Does | Options |", "|---|---|---|"
    ordered = sorted(slash_commands(), key=lambda command: command.qualified_name)
    yield "# Commands"
    for title, root in (
        ("Playing", None),
        ("Games and settings", "risk"),
        ("Moderators", "riskmod"),
    ):
        yield from ("", f"## {title}", "", *head)
        yield from (
            _slash_row(c) for c in ordered if (c.root_parent and c.root_parent.name) == root
        )
    yield from ("", "## The command line", "", "From a clone, `./scripts/run` is `riskbot`.")
    yield "With no command it serves if a token is set, and otherwise opens the playground."
    yield "A mistake prints one line on stderr, and exits with 2."
    yield from ("", *head, *(_shell_row(*each) for each in shell_commands()))


def _option_row(option: Option) -> str:
    values = [
        f"`{value}`{' (default)' * (value == option.default)}: {line}"
        for value, line in option.values.items()
    ]
    if option.other_meaning:
        values.append("Or type another")
    return f"| `{option.name}` | {'<br>'.join(values)} |"


def games_page() -> Iterator[str]:
    yield "# The four games"
    yield from (
        "",
        "`/risk rules` shows the same. The [manual](manual.md#modes) explains the modes.",
    )
    told: list[Option] = []
    for preset in presets().values():
        yield from (
            "",
            f"## {preset.title}",
            "",
            f"`/risk new game:{preset.name}`",
            "",
            rules_page(preset),
            "",
        )
        if shared := [f"`{option.name}`" for option in preset.options if option in told]:
            yield from (f"Options as above: {', '.join(shared)}.", "")
        if own := [option for option in preset.options if option not in told]:
            yield from ("| Option | Values |", "|---|---|", *map(_option_row, own))
        told += own
    yield from ("", "### The adventure cards", "", "| Card | Kind | Text |", "|---|---|---|")
    yield from (f"| {title} | {card.kind} | {card.text} |" for title, card in CARDS.items())
    yield from ("", "## Every game", "", "| Option | Values |", "|---|---|", _option_row(CLOCK))
    yield "| `ends` | `off` (default), or a date such as `Sunday 20:00`, `5 Jan` or `in 3 days` |"
    boards = ", ".join(f"`{name}`" for name in BUILT_IN)
    yield f"| `map` | Classic Risk and Zombie Hordes: {boards}, or a server's own |"


def pages() -> dict[Path, str]:
    lines = {"commands.md": commands_page(), "games.md": games_page()}
    return {
        DOCS / name: "\n".join([_MADE_BY, *page, ""]).replace("\n\n\n", "\n\n")
        for name, page in lines.items()
    }


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, "utf-8")
