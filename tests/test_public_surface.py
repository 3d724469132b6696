"""What the docs show keeps working. public_surface.txt may gain lines, never lose one."""

import inspect
import re
from pathlib import Path

import click
from msgspec import StructMeta

import bot
from bot import engine, games
from bot.games.registry import presets
from bot.tables.options import TABLE_OPTIONS
from maps.catalogue import BUILT_IN, built_in
from scripts.write_docs import shell_commands, slash_commands

PROJECT = Path(__file__).parent.parent
PINNED = Path(__file__).with_name("public_surface.txt")


def _parameters(name, function):
    parameters = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    for place, parameter in enumerate(parameters):
        position = "keyword" if parameter.kind is parameter.KEYWORD_ONLY else place
        required = " required" * (parameter.default is parameter.empty)
        yield f"python {name} {position} {parameter.name}{required}"


def surface():
    for command in slash_commands():
        yield f"slash /{command.qualified_name}"
        for option in command.parameters:
            kind = option.type.name + " required" * option.required
            yield f"slash /{command.qualified_name} {option.name} {kind}"
    for path, command in shell_commands():
        yield f"shell {path}"
        for option in command.params:
            names = (
                option.opts if isinstance(option, click.Option) else [option.human_readable_name]
            )
            yield from (f"shell {path} {name}{' required' * option.required}" for name in names)
    example = (PROJECT / ".env.example").read_text("utf-8")
    yield from (f"setting {name}" for name in re.findall(r"^(\w+)=", example, re.MULTILINE))
    for name in BUILT_IN:
        yield f"map {name}: {', '.join(built_in(name).board.names)}"
    for name, preset in presets().items():
        yield from (f"default {name} {option}={value}" for option, value in preset.defaults.items())
        yield from (f"option {name} {option}" for option in TABLE_OPTIONS)
        yield from (f"option {name} {o.name}={value}" for o in preset.options for value in o.values)
    pages = [PROJECT / "README.md", *PROJECT.glob("docs/*.md"), *PROJECT.glob("examples/**/*.py")]
    shown = {word for page in pages for word in re.findall(r"\w+", page.read_text("utf-8"))}
    for module in (bot, engine, games):
        for name in shown.intersection(module.__all__):
            yield f"python {name}"
            thing = getattr(module, name)
            if inspect.isfunction(inspect.unwrap(thing)) or isinstance(thing, StructMeta):
                yield from _parameters(name, thing)
    for name, hook in vars(engine.RuleModule).items():
        if inspect.isfunction(hook) and name in shown:
            yield from _parameters(f"RuleModule.{name}", hook)


def test_the_public_surface_is_as_pinned():
    pinned, now = set(PINNED.read_text("utf-8").splitlines()), set(surface())
    assert pinned - now == set(), "these were released, and have to keep working"
    assert now - pinned == set(), "add these to public_surface.txt, if they are meant to be public"
