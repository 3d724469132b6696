"""The band below the map: a card for each side."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from PIL import Image

from languages import tr
from renderer.layout.board_layout import LEGEND_HEIGHT, LONG_SIDE
from renderer.primitives.canvas import Canvas, Size, closed
from renderer.primitives.colours import GOLD, INK, MUTED, PANEL, WHITE
from renderer.primitives.fonts import CAP_HEIGHT, drawable, fitted, name_of, width_of
from renderer.primitives.geometry import Box, rounded
from renderer.primitives.sprite import Sprite, cached_sprite
from renderer.primitives.textures import swatch
from renderer.scene import Scene, Side
from renderer.styles import SideStyle
from renderer.widgets.badges import short
from renderer.widgets.captions import draw_symbol_disc, words

_GAP = 6
# How the width is shared between territories, armies, cards and income.
_SHARES = (0.23, 0.3, 0.21, 0.26)
# On a short card: the digits that each has room for at full size.
_DIGITS = (2, 3, 1.2, 3)
# More cards in a row, or shorter ones, cannot be read on a phone.
_MOST_ACROSS, _SHORT_CARD = 3, 90
# Tells a card's panel from the darker corners round it.
_INSIDE = [0] * 29 + [255] * 227


class _Column(NamedTuple):
    unit: str
    left: int
    width: int
    # On a short card, the part of the width that the figure takes, and the size of the unit.
    figure_width: int = 0
    unit_size: int = 0


class _Card(NamedTuple):
    """All of a card but its name and figures, so that every game can use the same few."""

    style: SideStyle
    note: str
    to_move: bool
    out: bool
    width: int
    height: int
    columns: tuple[_Column, ...]


class _NameLine(NamedTuple):
    """Where a card's name goes, and the note that shares its line."""

    left: int
    y: int
    size: int
    room: float
    note: str
    note_size: float


def legend_height(sides: int, above: Size) -> int:
    """Under a picture of this size. Only a third row may take the whole past its longest side."""
    if not sides:
        return 0
    rows = _rows(sides, above[0])
    wanted = _GAP + rows * (_SHORT_CARD + _GAP)
    if rows == 1:
        return LEGEND_HEIGHT
    return wanted if rows > 2 else max(LEGEND_HEIGHT, min(wanted, LONG_SIDE - above[1]))


def _rows(sides: int, width: int) -> int:
    return 1 if sides * 360 <= width else max(2, ceil(sides / _MOST_ACROSS))


def draw_legend(frame: Image.Image, scene: Scene, band: int) -> None:
    """In a band of this height, at the foot of the frame."""
    if not scene.sides:
        return
    rows = _rows(len(scene.sides), frame.width)
    across = ceil(len(scene.sides) / rows)
    width = (frame.width - _GAP) // across - _GAP
    height = min(
        LEGEND_HEIGHT - 2 * _GAP if rows == 1 else _SHORT_CARD, (band - _GAP) // rows - _GAP
    )
    # In three rows the units could not be read on a phone, so a spare place names them once.
    has_units, units = rows < 3, (*scene.units, tr("cards"), tr("next", context="income"))
    for index, side in zip(range(rows * across), (*scene.sides, None), strict=False):
        row, column = divmod(index, across)
        x = _GAP + column * (width + _GAP)
        y = frame.height - band + _GAP + row * (height + _GAP)
        box = Box(x, y, x + width, y + height)
        if side:
            _draw_side(frame, side, units, scene, box, has_units=has_units)
        elif not has_units:
            words(" · ".join(units), 44, MUTED, INK, width).centre(frame, box.centre)


def _is_tall(height: float) -> bool:
    """A tall card has room for the units under the figures. A short one has them alongside."""
    return height > _SHORT_CARD


def _baseline(height: int) -> int:
    """The foot of a short card's figures."""
    return height - height // 10


def _swatch_width(width: float, tall: bool) -> int:
    return int(min(66, width / 6.5 if tall else width / 8.5))


def _draw_side(
    frame: Image.Image,
    side: Side,
    units: tuple[str, ...],
    scene: Scene,
    box: Box,
    *,
    has_units: bool,
) -> None:
    figures = (side.territories, side.armies, side.cards, side.income)
    width, height, tall = int(box.width), int(box.height), _is_tall(box.height)
    left = _swatch_width(width, tall) + 8
    size, slots = _slots(units, min(width - left - 6, 520), tall)
    columns, texts = [], []
    singles = *scene.single_units, tr("card"), units[-1]
    signs = ("", ""), ("", ""), ("", f"+{side.other_cards}" if side.other_cards else ""), ("+", "")
    for slot, figure, single, (sign, more) in zip(slots, figures, singles, signs, strict=True):
        if figure is not None and not side.out:
            unit = single if figure == 1 and not more else slot.unit
            columns.append(slot._replace(unit=unit if has_units else "", left=left))
            texts.append(f"{sign}{short(figure)}{more}")
            left += slot.width
    note = drawable(side.note) or (tr("out") if side.out else "")
    about = scene.style(side.colour), note, side.to_move, side.out
    card = _Card(*about, width, height, tuple(columns))
    _card(card).paste(frame, box.left, box.top)
    _name(name_of(side), _first_line(card), side.out).paste(frame, box.left, box.top)
    for column, text in zip(columns, texts, strict=True):
        if tall:
            sprite = words(text, size, WHITE, PANEL, column.width - 4)
            sprite.centre(frame, (box.left + column.left + column.width / 2, box.top + 86))
        else:
            sprite = _figure(text, size, column.figure_width)
            x = box.left + column.left + column.figure_width - sprite.width
            sprite.paste(frame, x, box.top + _baseline(height) + 2 - sprite.height)


@lru_cache(maxsize=64)
def _slots(units: tuple[str, ...], room: int, tall: bool) -> tuple[int, list[_Column]]:
    """The size of the figures, and their columns. The units give way before the figures do."""
    if tall:
        return 44, [_Column(u, 0, int(room * part)) for u, part in zip(units, _SHARES, strict=True)]
    digit = width_of("0", 100) / 100
    lengths = [width_of(unit, 100) / 100 for unit in units]
    room -= 6 * len(units)
    size = int(min(48, max(room / 9, (room - 13 * sum(lengths)) / digit / sum(_DIGITS))))
    widths = [ceil(digits * digit * size) for digits in _DIGITS]
    each = (room - sum(widths)) / sum(lengths)
    return size, [
        _Column(unit, 0, width + int(length * each) + 6, width, int(min(20, each)))
        for unit, width, length in zip(units, widths, lengths, strict=True)
    ]


@cached_sprite
def _figure(text: str, size: int, room: int) -> Sprite:
    """Cut close, because the name is right above it."""
    text, fitting = fitted(text, size, room + 2, least=0.4)
    canvas = Canvas((int(width_of(text, fitting)) + 1, int(fitting * CAP_HEIGHT) + 4), PANEL)
    canvas.write(canvas.box.centre, text, fitting, WHITE)
    return Sprite.of(canvas)


@lru_cache(maxsize=512)
def _first_line(card: _Card) -> _NameLine:
    tall = _is_tall(card.height)
    left, size = _swatch_width(card.width, tall) + 12, 44 if tall else (card.height - 21) * 10 // 19
    y = 31 if tall else size * 3 // 5
    if not card.columns:
        size, y = max(size, 30), card.height // 2
    room = card.width - left - 12.0

    note, note_size = fitted(card.note, size * (0.72 if tall else 0.9), room * 0.45)
    room -= width_of(note, note_size) + 10 if note else 0
    return _NameLine(left, y, size, room, note, note_size)


@cached_sprite
def _name(name: str, line: _NameLine, out: bool) -> Sprite:
    name, size = fitted(name, line.size, line.room)
    # Clear of the card's outline above, and of its figures below.
    top, width = max(3, line.y - int(line.size * 0.62)), width_of(name, size)
    y = line.y - top
    canvas = Canvas((int(width) + 6, y + int(line.size * 0.6)), PANEL)
    canvas.write((3, y), name, size, MUTED if out else WHITE, align=0)
    if out:
        canvas.stroke([[(3, y + 2), (3 + width, y + 2)]], MUTED, 2.5)
    return Sprite.of(canvas, offset=(line.left - 3, top))


@cached_sprite
def _card(card: _Card) -> Sprite:
    canvas, box = Canvas((card.width, card.height), INK), Box(0, 0, card.width, card.height)
    canvas.fill([rounded(box, 10)], PANEL)
    tall = _is_tall(card.height)
    band = Box(0, 0, _swatch_width(card.width, tall), card.height)
    colour = swatch(card.style, (int(band.width), card.height), dimmed=card.out)
    canvas.image.paste(colour, (0, 0), canvas.image.convert("L").point(_INSIDE).crop(band))
    draw_symbol_disc(canvas, card.style, band)
    if card.to_move:
        canvas.stroke(closed([rounded(box.grown(-1.5), 9)]), WHITE, 3)

    if (line := _first_line(card)).note:
        canvas.write((card.width - 12, line.y), line.note, line.note_size, GOLD, align=1)
    for column in card.columns:
        if tall:
            unit = fitted(column.unit, 23, column.width - 4)
            canvas.write((column.left + column.width / 2, 124), *unit, MUTED)
        else:
            x = column.left + column.figure_width + 2
            y = _baseline(card.height) - column.unit_size * CAP_HEIGHT / 2
            canvas.write((x, y), column.unit, column.unit_size, MUTED, align=0)
    return Sprite.of(canvas)
