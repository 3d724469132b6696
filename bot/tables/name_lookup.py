"""Picking one of a few names, such as a map's or a checkpoint's, from what was typed."""

from collections.abc import Iterable

from bot.engine import Refusal, listed
from bot.orders.parsing.tokens import quoted, squeezed


def named(typed: str, names: Iterable[str], what: str) -> str:
    """The name that was meant, whatever its letter case and punctuation."""
    names = list(names)
    for name in names:
        if squeezed(name) == squeezed(typed[:100]):
            return name
    choices = listed((f"`{name}`" for name in names[:25]), "or")
    advice = f"Choose {choices}." if names else "There are none yet."
    raise Refusal(f"There is no {what} called {quoted(typed)}. {advice}")


def is_off(typed: str) -> bool:
    return typed.strip().casefold() in ("off", "none", "no", "clear", "-")
