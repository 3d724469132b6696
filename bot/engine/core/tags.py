"""Finding the classes that a package stores, and keeping their tags apart."""

from collections.abc import Iterable
from typing import TypeVar

from bot.engine.core.base import Action, Event, Ledger, Step, Stored

ENGINE = "bot.engine"
# A tag has to be unique within its family.
_FAMILIES = (Action, Event, Ledger, Step)


T = TypeVar("T")


def kinds_in(package: str) -> list[type[Stored]]:
    """The stored classes that a package defines."""
    return [kind for kind in descendants(Stored) if f"{kind.__module__}.".startswith(f"{package}.")]


def descendants(base: type[T]) -> list[type[T]]:
    children = base.__subclasses__()
    return list(dict.fromkeys(kin for child in children for kin in (child, *descendants(child))))


def check_tags(kinds: Iterable[type[Stored]]) -> None:
    holders: dict[object, type[Stored]] = {}
    for kind in kinds:
        tag = kind.__struct_config__.tag
        holder = holders.setdefault((tag, *(issubclass(kind, f) for f in _FAMILIES)), kind)
        if holder is not kind:
            raise ValueError(
                f"{kind.__module__}.{kind.__name__} is stored as {tag!r}, and so is "
                f"{holder.__module__}.{holder.__name__}. Give it a `tag` of its own."
            )
