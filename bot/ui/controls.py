"""Buttons and menus. Each carries the route that a tap on it takes."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Literal

from msgspec import Struct

from bot.engine.core.words import some_more
from bot.ui.framing import PictureKind
from bot.ui.routes import Route
from languages import tr
from renderer import Arrow

# Discord's limits.
MENU_LIMIT = 25
ROW_LIMIT = 5
MOST_ROWS = 5
ID_LIMIT = 100
# In characters of a label: a phone's width, and what a button takes besides its label.
_LINE, _PADDING = 49, 4

Style = Literal["primary", "secondary", "success", "danger"]


class Button(Struct, frozen=True):
    label: str
    route: Route
    style: Style = "secondary"
    # The territories that its label names, which the picture marks.
    about: tuple[str, ...] = ()
    is_disabled: bool = False


class Link(Struct, frozen=True):
    label: str
    url: str


class Item(Struct, frozen=True):
    label: str
    route: Route
    description: str = ""


class Menu(Struct, frozen=True):
    placeholder: str
    items: Sequence[Item] = ()
    # With this in place of items, Discord lists the server's members. Its handler gets the choice.
    for_members: Route | None = None
    # How many of them can be chosen at once.
    most: int = 1

    def __bool__(self) -> bool:
        return bool(self.items or self.for_members)


Row = Menu | Sequence[Button | Link]


class Screen(Struct, frozen=True):
    rows: Sequence[Row]
    # What is being chosen. The home screen has none: the turn's own prompt stands there.
    heading: str = ""
    # The territories in question, which the picture closes in on before those of the buttons.
    focus: tuple[str, ...] = ()
    # The attack or move whose details are being chosen.
    proposed: Arrow | None = None
    # The picture that it opens with, and whether buttons lead to the others.
    picture: PictureKind = "close"
    has_picture_buttons: bool = True


def page_buttons(start: int, size: int, count: int, turn: Callable[[int], Route]) -> list[Button]:
    """Previous and Next, for a list that is shown so many lines at a time."""
    before = [Button(tr("Previous"), turn(max(start - size, 0)))] if start > 0 else []
    return before + ([Button(tr("Next"), turn(start + size))] if start + size < count else [])


def in_rows(buttons: Sequence[Button | Link]) -> list[Row]:
    return [buttons[start : start + ROW_LIMIT] for start in range(0, len(buttons), ROW_LIMIT)]


def in_lines(buttons: Sequence[Button]) -> list[Row]:
    """Rows that each take one line on a phone, where a longer row would wrap."""
    lines: list[list[Button]] = []
    for button in buttons:
        width = sum(len(b.label) + _PADDING for b in (*lines[-1], button)) if lines else inf
        if width > _LINE or len(lines[-1]) == ROW_LIMIT:
            lines.append([])
        lines[-1].append(button)
    return [*lines]


def with_more_buttons(rows: Sequence[Row], buttons: Sequence[Button | Link]) -> list[Row]:
    """Add buttons, in a row of their own under a panel. With no room, its last row gives way."""
    filled = [row for row in rows if row]
    if 1 < len(filled) < MOST_ROWS:
        return [*filled, buttons]
    for index, row in reversed(list(enumerate(filled))):
        if not isinstance(row, Menu) and len(row) + len(buttons) <= ROW_LIMIT:
            return [*filled[:index], [*row, *buttons], *filled[index + 1 :]]
    return [*filled[: MOST_ROWS - 1], buttons]


def page_of(count: int, start: int) -> range:
    """Which of so many things are on the page that starts there. One place is kept for `More`."""
    if count <= MENU_LIMIT:
        return range(count)
    start = start if start < count else 0
    return range(start, min(start + MENU_LIMIT - 1, count))


def paged(
    placeholder: str, items: list[Item], page: range, count: int, turn: Callable[[int], Route]
) -> Menu:
    """A menu with one page of `items`. `turn` gives the route for the page with another start."""
    if count <= MENU_LIMIT:
        return Menu(placeholder, items)
    more = Item(tr("More…"), turn(page.stop), some_more(count - page.stop))
    return Menu(
        placeholder,
        [*items, more if page.stop < count else Item(tr("Back to the first…"), turn(0))],
    )


def listing(placeholder: str, items: list[Item], start: int, turn: Callable[[int], Route]) -> Menu:
    page = page_of(len(items), start)
    return paged(placeholder, items[page.start : page.stop], page, len(items), turn)
