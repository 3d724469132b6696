"""Everything that reaches the disk, as lines that name no class.

`python -m tests.released.stored_format` adds the new ones to stored_format.txt, and removes none.
"""

import hashlib
import sqlite3
from contextlib import closing
from inspect import getsource
from pathlib import Path

import msgspec
from msgspec import inspect

from bot.archive.document import Export
from bot.chat.delivery.kept_message import Post
from bot.engine.core.base import Action, Event, Ledger, Step
from bot.features.leagues.league import League
from bot.features.ratings.results import Result
from bot.runtime.hooks import any_of, load_features
from bot.tables.history import Entry
from bot.tables.notes import Note
from bot.tables.outbox import Delivery
from bot.tables.preferences import Preferences
from bot.tables.proposals import Proposal
from bot.tables.servers import ServerSettings
from bot.tables.table import Table
from db import schema
from languages.phrases import Duration, Phrase, Several
from maps.game_map import GameMap

load_features(for_discord=True)

PINNED = Path(__file__).with_name("stored_format.txt")

ROOTS = {
    "table": Table,
    "entry": Entry,
    "delivery": any_of(Delivery),
    "result": Result,
    "preferences": Preferences,
    "server": ServerSettings,
    "post": Post,
    "league": League,
    "map": GameMap,
    "export": Export,
}
# A field of one of these types holds any of its subclasses, which their tags tell apart.
FAMILIES = {
    Action: "action",
    Event: "event",
    Step: "step",
    Ledger: "ledger",
    Note: "note",
    Proposal: "offer",
}
# These hold each other, so each is described once.
WORDINGS = (Phrase, Several, Duration)
_LIMITS = ("gt", "ge", "lt", "le", "min_length", "max_length", "pattern")


def stored_format() -> set[str]:
    lines = set(_sql())
    for name, root in ROOTS.items():
        lines.update(describe(name, inspect.type_info(root)))
    for kind in WORDINGS:
        lines.update(_struct("wording", inspect.type_info(kind)))
    for base, name in FAMILIES.items():
        for kind in _descendants(base):
            if kind.__module__.startswith("bot.") and not _is_abstract(kind):
                lines.update(_struct(name, inspect.type_info(kind)))
    return lines


def _descendants(base):
    for child in base.__subclasses__():
        yield child
        yield from _descendants(child)


def _is_abstract(kind):
    """Only a base class may go without a tag of its own, since it is never stored."""
    return kind.__subclasses__() and "tag=" not in getsource(kind).partition("):")[0]


def describe(path, kind):
    """One line for each thing that may be stored there, so that allowing more only adds lines."""
    match kind:
        case inspect.Metadata():
            yield from describe(path, kind.type)
        case inspect.UnionType():
            for member in kind.types:
                yield from describe(path, member)
        case inspect.StructType() if kind.cls in FAMILIES:
            yield f"{path}: any {FAMILIES[kind.cls]}"
        case inspect.StructType() if kind.cls in WORDINGS:
            yield f"{path}: any {kind.tag}"
        case inspect.StructType():
            yield from _struct(path, kind)
        case inspect.LiteralType():
            yield from (f"{path}: {_json(value)}" for value in kind.values)
        case inspect.DictType():
            yield from describe(f"{path}{{key}}", kind.key_type)
            yield from describe(f"{path}{{}}", kind.value_type)
        case inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from describe(f"{path}[{index} of {len(kind.item_types)}]", item)
        case inspect.CollectionType():
            yield from describe(f"{path}[]", kind.item_type)
        case _:
            name = type(kind).__name__.removesuffix("Type").lower()
            assert name in ("str", "int", "float", "bool", "none", "bytes", "raw"), (path, kind)
            limits = [(limit, getattr(kind, limit, None)) for limit in _LIMITS]
            yield f"{path}: {name}" + "".join(f" {k}={v}" for k, v in limits if v is not None)


def _struct(path, kind):
    if kind.tag is not None:
        path += f"({kind.tag_field}={kind.tag})"
    # On one line, so that a new field without a default, which old data lacks, changes it.
    required = sorted(field.encode_name for field in kind.fields if field.required)
    yield f"{path}: {'array' if kind.array_like else 'object'} needing [{' '.join(required)}]"
    for index, field in enumerate(kind.fields):
        at = f"{path}[{index}:{field.encode_name}]"
        at = at if kind.array_like else f"{path}.{field.encode_name}"
        yield from describe(at, field.type)
        if not field.required and at != "table.format":
            # What is left out, or was saved before the field existed, is read as the default.
            factory = field.default_factory
            yield f"{at} = {_json(field.default if factory is msgspec.NODEFAULT else factory())}"


def _json(value):
    return msgspec.json.encode(value).decode()


def _sql():
    yield f"sql application_id {schema.APPLICATION_ID}"
    with closing(sqlite3.connect(":memory:")) as database:
        for number, script in enumerate(schema.migrations(), start=1):
            # A released migration never runs again, so only its comments may change.
            words = [word for line in script.splitlines() for word in line.split("--")[0].split()]
            digest = hashlib.sha256(" ".join(words).encode()).hexdigest()[:16]
            yield f"sql migration {number}: {digest}"
            database.executescript(script)
        for table, index, column, kind in database.execute(
            "SELECT t.name, c.cid, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c"
            " WHERE t.type = 'table' AND t.name NOT LIKE 'sqlite%'"
        ):
            yield f"sql {table}[{index}:{column}]: {kind}"


def pinned() -> set[str]:
    return set(PINNED.read_text("utf-8").splitlines())


if __name__ == "__main__":
    new = stored_format() - pinned()
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | new)), "utf-8")
    print(f"Added {len(new)} lines to {PINNED.name}.")
