"""Loading the features, and the hooks by which earlier code calls on later features."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from typing import Any, Generic, ParamSpec, TypeVar

from msgspec import Struct

from bot.engine.core.tags import descendants

P = ParamSpec("P")
R = TypeVar("R")
T = TypeVar("T")

# These files of a feature never import discord.py, so workers and the command line load them too.
_ALWAYS_LOADED = ("notices", "hooks")


@cache
def load_features(*, for_discord: bool = False) -> list[str]:
    """Import what the features register, and return their packages in order."""
    packages = [f"bot.features.{name}" for name in import_module("bot.features").FEATURES]
    for package in packages:
        for module in iter_modules(import_module(package).__path__):
            if for_discord or module.name in _ALWAYS_LOADED:
                import_module(f"{package}.{module.name}")
    return packages


class Hook(Generic[P, R]):
    """A decorator that registers callbacks. They are called in the order of their features."""

    def __init__(self) -> None:
        self._callbacks: defaultdict[str, list[Callable[P, R]]] = defaultdict(list)
        self._in_order: list[Callable[P, R]] | None = None

    def __call__(self, callback: Callable[P, R]) -> Callable[P, R]:
        assert callback.__module__.startswith("bot.features."), "Only a feature can use a hook."
        self._callbacks[".".join(callback.__module__.split(".")[:3])].append(callback)
        self._in_order = None
        return callback

    def __iter__(self) -> Iterator[Callable[P, R]]:
        if self._in_order is None:
            self._in_order = [
                each for package in load_features() for each in self._callbacks.get(package, ())
            ]
        return iter(self._in_order)

    def run(self, *arguments: P.args, **named: P.kwargs) -> list[R]:
        return [callback(*arguments, **named) for callback in self]

    def collect(self: "Hook[P, Sequence[T]]", *arguments: P.args, **named: P.kwargs) -> list[T]:
        """Join what the callbacks return."""
        return [item for items in self.run(*arguments, **named) for item in items]


@cache
def any_of(base: type[Struct]) -> Any:
    """The union of that class's tagged descendants, the features' own among them."""
    load_features()
    return reduce(or_, (kind for kind in descendants(base) if kind.__struct_config__.tag))
