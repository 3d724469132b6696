"""Finding everything that a catalogue has to translate: in the source, the boards and the games."""

import ast
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.engine import NEUTRAL
from bot.engine.variants.middle_earth import CARDS
from bot.games.registry import unit_named
from bot.orders.parsing.spellings import TYPED
from languages.phrases import NAME, NOUN
from maps.art import Text
from maps.catalogue import BUILT_IN, built_in
from renderer import COLOURS

ROOT = Path(__file__).parents[2]
GAMES = ("classic", "zombies", "drunken", "middle-earth")
_PACKAGES = ("bot", "languages", "maps", "renderer")
# Discord's limits, by the call that a message is made for.
_LIMITS = {
    **dict.fromkeys(("Button", "Link", "Choice"), 80),
    **dict.fromkeys(("Item", "Menu", "listing", "paged", "amount_rows"), 100),
    **dict.fromkeys(("Option", "goal_option", "command", "add_group", "described"), 100),
    "open_form": 45,
}
LONGEST_MESSAGE = 1900
_REMARK = "# Translators: "


class Entry(NamedTuple):
    message: str
    plural: str = ""
    context: str = ""
    source: str = ""
    remark: str = ""
    limit: int = LONGEST_MESSAGE

    @property
    def key(self) -> tuple[str, str]:
        return self.message, self.context


def entries() -> dict[tuple[str, str], Entry]:
    """Each once, with the tightest limit of its uses."""
    files = sorted(file for package in _PACKAGES for file in (ROOT / package).rglob("*.py"))
    found: dict[tuple[str, str], Entry] = {}
    for entry in (*(e for f in files for e in _in_source(f)), *_of_games(), *_typed_words()):
        first = found.setdefault(entry.key, entry)
        found[entry.key] = first._replace(limit=min(first.limit, entry.limit))
    return found


def _in_source(file: Path) -> Iterator[Entry]:
    text = file.read_text("utf-8")
    lines, source = text.splitlines(), file.relative_to(ROOT).as_posix()
    for call, limit in _calls(ast.parse(text), LONGEST_MESSAGE):
        above = lines[call.lineno - 2].strip()
        remark = above.removeprefix(_REMARK) if above.startswith(_REMARK) else ""
        for entry in _asked_for(call, source):
            yield entry._replace(source=source, remark=remark, limit=limit)


def _calls(node: ast.AST, limit: int) -> Iterator[tuple[ast.Call, int]]:
    if isinstance(node, ast.Call):
        yield node, limit
        limit = _LIMITS.get(_name_of(node), limit)
    for child in ast.iter_child_nodes(node):
        yield from _calls(child, limit)


def _name_of(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _asked_for(call: ast.Call, source: str) -> Iterator[Entry]:
    name = _name_of(call)
    if name not in ("tr", "lazy", "coded", "translatable", "Noun"):
        return
    texts = [each.value for each in call.args if isinstance(each, ast.Constant)]
    if len(texts) < len(call.args):
        if source == "languages/phrases.py":
            return
        raise ValueError(f"{source}:{call.lineno}: `{name}` takes its message as a plain string.")
    context = next((each.value.value for each in call.keywords if each.arg == "context"), "")
    if name == "Noun":
        yield Entry(*(f"{{count}} {text}" for text in texts), context=NOUN)
        yield from (Entry(text, context=NOUN) for text in texts)
    elif name == "translatable":
        yield Entry(*texts, context=NAME)
    else:
        yield Entry(*texts[name == "coded" :], context=context)


def _of_games() -> Iterator[Entry]:
    for game in GAMES:
        for paragraph in unit_named(game).rules_page.strip().split("\n\n"):
            yield Entry(paragraph, source=f"rules of {game}")
    for name in (*COLOURS, NEUTRAL):
        yield Entry(name, context=NAME, source="colours")
    for card in CARDS.values():
        yield from (Entry(n, context=NAME, source="cards") for n in (card.title, card.kind))
    for key in BUILT_IN:
        board, art = built_in(key).board, built_in(key).art
        features = [each.features for each in board.territories.values()]
        places = [name for each in features for name in each.values() if name != "yes"]
        drawn = art.with_layers(art.layers)
        words = [each.text for each in (*drawn.under, *drawn.over) if isinstance(each, Text)]
        for name in (board.title, *board.regions, *board.names, *board.card_symbols):
            yield Entry(name, context=NAME, source=key, limit=40)
        yield from (Entry(name, context=NAME, source=key) for name in (*places, *words))


def _typed_words() -> Iterator[Entry]:
    remarks = tomllib.loads((Path(__file__).parent / "typed_words.toml").read_text("utf-8"))
    for word, remark in remarks.items():
        yield Entry(word, context=TYPED, source="orders", remark=remark)
