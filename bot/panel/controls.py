"""Buttons and menus. Each carries the route that a tap on it takes."""

from collections.abc import Callable, Sequence
from math import ceil
from typing import Literal

from msgspec import Struct

from bot.panel.routes import Route

# Discord's limits.
MENU_LIMIT = 25
ROW_LIMIT = 5
ID_LIMIT = 100

Style = Literal["primary", "secondary", "success", "danger"]


class Button(Struct, frozen=True):
    label: str
    route: Route
    style: Style = "secondary"


class Link(Struct, frozen=True):
    label: str
    url: str


class Item(Struct, frozen=True):
    label: str
    route: Route
    description: str = ""


class Menu(Struct, frozen=True):
    placeholder: str
    items: Sequence[Item]


Row = Menu | Sequence[Button | Link]


def page_of(count: int, start: int) -> range:
    """Which of so many things are on the page that starts there. One place is kept for `More`."""
    if count <= MENU_LIMIT:
        return range(count)
    start = start if start < count else 0
    return range(start, min(start + MENU_LIMIT - 1, count))


def paged(
    placeholder: str, items: list[Item], page: range, count: int, turn: Callable[[int], Route]
) -> Menu:
    """`items` are those on the page. `turn` gives the route for the page with another start."""
    if count <= MENU_LIMIT:
        return Menu(placeholder, items)
    more = Item("More…", turn(page.stop), f"{count - page.stop} more")
    return Menu(
        placeholder, [*items, more if page.stop < count else Item("Back to the first…", turn(0))]
    )


def numbers(
    placeholder: str, span: range, choose: Callable[[int], Route], narrow: Callable[[range], Route]
) -> Menu:
    """Every number in the span: one by one if they fit, and otherwise as ranges to pick from."""
    if len(span) <= MENU_LIMIT:
        return Menu(placeholder, [Item(str(number), choose(number)) for number in span])
    size = max(ceil(len(span) / MENU_LIMIT), 10)
    parts = [span[start : start + size] for start in range(0, len(span), size)]
    return Menu(placeholder, [Item(f"{part[0]} to {part[-1]}", narrow(part)) for part in parts])
