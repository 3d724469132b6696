"""Choosing a number of armies or pieces. Any one of a thousand takes at most three taps."""

from collections.abc import Callable, Sequence
from math import ceil

from bot.engine.combat.campaign import half_of
from bot.features.turn.screens.context import PanelContext
from bot.ui.controls import MENU_LIMIT, ROW_LIMIT, Button, Item, Menu, Row, in_rows
from bot.ui.routes import Route
from languages import tr

Choose = Callable[[int], Route]
# The screen that shows a part of the numbers, given its start and its stop.
Narrow = Callable[[int, int], Route]

# Four menus, which leaves a row for Back.
_ON_ONE_SCREEN = 4 * MENU_LIMIT


def amount_rows(
    placeholder: str, span: range, choose: Choose, narrow: Narrow, prefix: str = ""
) -> list[Row]:
    """A menu, or else buttons for ranges: one row of them, and two beyond 500 numbers."""
    if len(span) <= MENU_LIMIT:
        return [_menu(placeholder, span, choose)]
    if len(span) <= ROW_LIMIT * _ON_ONE_SCREEN:
        size = MENU_LIMIT * ceil(len(span) / MENU_LIMIT / ROW_LIMIT)
    else:
        size = _ON_ONE_SCREEN * ceil(len(span) / _ON_ONE_SCREEN / (2 * ROW_LIMIT))
    parts = _cut(span, size)
    return in_rows([Button(prefix + _name(p), narrow(p.start, p.stop)) for p in parts])


def narrowed(
    panel: PanelContext, within: Sequence[int], choose: Choose, narrow: Narrow
) -> list[Row]:
    span = range(*within)
    if len(span) > _ON_ONE_SCREEN:
        rows = amount_rows("", span, choose, narrow)
    else:
        rows = [_menu(_name(part), part, choose) for part in _cut(span, MENU_LIMIT)]
    return [*rows, [panel.back]]


def usual_amounts(least: int, most: int, choose: Choose) -> list[Button]:
    names = {max(half_of(most), least): tr("Half"), least: tr("Min"), most: tr("All")}
    return [Button(f"{names[n]} ({n})", choose(n), "primary") for n in sorted(names, reverse=True)]


def _cut(span: range, size: int) -> list[range]:
    return [span[start : start + size] for start in range(0, len(span), size)]


def _name(part: range) -> str:
    return (
        tr("{start} to {end}", start=part[0], end=part[-1]) + "…"
        if len(part) > 1
        else f"{part[0]}…"
    )


def _menu(placeholder: str, span: range, choose: Choose) -> Menu:
    return Menu(placeholder, [Item(str(number), choose(number)) for number in span])


def piece_buttons(
    panel: PanelContext, screen: str, origin: int, target: int, going: int
) -> list[Button]:
    piece, present = panel.seen.words.piece, pieces_in(panel, panel.territory(origin))
    return [
        Button(
            tr("Take {pieces}", pieces=piece(n))
            if n
            else tr("Leave the {piece}", piece=piece.singular),
            panel.see(screen, origin, target, n),
        )
        for n in range(present + 1)[:4]
        if n != going
    ]


def pieces_in(panel: PanelContext, territory: str) -> int:
    return panel.seen.rules.pieces(panel.seen, territory)


def escort(panel: PanelContext, origin: str, going: int) -> tuple[int | None, str]:
    """The pieces that go along, as an action has them and as a heading says it."""
    present = pieces_in(panel, origin)
    words = " " + tr("with {pieces}", pieces=panel.seen.words.piece(going)) if present else ""
    return None if going == present else going, words
