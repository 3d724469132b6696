"""The bot's long-lived parts. Each is made once, and handed the parts that it asks for."""

from typing import TypeVar, cast, get_type_hints

T = TypeVar("T")


class Parts:
    def __init__(self, given: dict[type, object]) -> None:
        self._made = given | {Parts: self}

    def __getitem__(self, kind: type[T]) -> T:
        """The one part of that class. Its constructor's annotations say what it needs."""
        if kind not in self._made:
            needs = get_type_hints(kind.__init__)
            needs.pop("return", None)
            self._made[kind] = kind(**{name: self[need] for name, need in needs.items()})
        return cast(T, self._made[kind])
