"""The band below the map: a card for each side."""

from math import ceil
from typing import NamedTuple

from PIL import Image

from renderer.badges import short
from renderer.canvas import Canvas, closed
from renderer.captions import draw_roundel, words
from renderer.colours import GOLD, INK, MUTED, PANEL, WHITE
from renderer.geometry import Box, rounded
from renderer.layout import LEGEND_HEIGHT
from renderer.lettering import drawable, fitted, name_of, width_of
from renderer.scene import Scene, Side
from renderer.sprite import Sprite, stored
from renderer.textures import swatch

_GAP = 6
# How the width is shared between territories, armies, cards and income.
_SHARES = (0.23, 0.3, 0.21, 0.26)


class _Column(NamedTuple):
    unit: str
    left: int
    width: int


class _Card(NamedTuple):
    """All of a card but its figures, which change too often to be kept with it."""

    colour: str
    name: str
    note: str
    to_move: bool
    out: bool
    width: int
    height: int
    columns: tuple[_Column, ...]


def draw_legend(frame: Image.Image, scene: Scene) -> None:
    if not scene.sides:
        return
    rows = 1 if frame.width / len(scene.sides) >= 360 else 2
    across = ceil(len(scene.sides) / rows)
    width = (frame.width - _GAP) // across - _GAP
    height = (LEGEND_HEIGHT - _GAP) // rows - _GAP
    for index, side in enumerate(scene.sides):
        row, column = divmod(index, across)
        x = _GAP + column * (width + _GAP)
        y = frame.height - LEGEND_HEIGHT + _GAP + row * (height + _GAP)
        _draw_side(frame, side, scene.units, Box(x, y, x + width, y + height))


def _is_tall(height: float) -> bool:
    """A tall card has room for the units under the figures. A short one has them alongside."""
    return height > LEGEND_HEIGHT / 2


def _swatch_width(width: float) -> int:
    return int(min(66, width / 6.5))


def _draw_side(frame: Image.Image, side: Side, units: tuple[str, str], box: Box) -> None:
    figures = (side.territories, side.armies, side.cards, side.income)
    left = _swatch_width(box.width) + 8
    room = min(box.width - left - 6, 520)
    columns, texts = [], []
    for unit, share, figure in zip((*units, "cards", "next"), _SHARES, figures, strict=True):
        if figure is not None and not side.out:
            columns.append(
                _Column(_singular(unit) if figure == 1 else unit, left, int(room * share))
            )
            texts.append(f"{'+' if unit == 'next' else ''}{short(figure)}")
            left += int(room * share)
    width, height = int(box.width), int(box.height)
    about = side.colour, name_of(side), side.note, side.to_move, side.out
    _card(_Card(*about, width, height, tuple(columns))).paste(frame, box.left, box.top)
    for column, text in zip(columns, texts, strict=True):
        if _is_tall(height):
            figure_sprite = words(text, 44, WHITE, PANEL, column.width - 4)
            figure_sprite.centre(frame, (box.left + column.left + column.width / 2, box.top + 86))
        else:
            space = _figure_room(column)
            figure_sprite = words(text, 28, WHITE, PANEL, space)
            x = box.left + column.left + space - figure_sprite.width
            figure_sprite.paste(frame, x, box.top + 34)


def _singular(unit: str) -> str:
    return unit.removesuffix("ies") + "y" if unit.endswith("ies") else unit.removesuffix("s")


def _unit(column: _Column) -> tuple[str, float]:
    return fitted(column.unit, 19, column.width - _figure_room(column) - 6, least=0.5)


def _figure_room(column: _Column) -> int:
    """Cards run to one figure and territories to two; armies and income need three."""
    return int(column.width * (0.3 if column.unit in ("card", "cards") else 0.46))


@stored
def _card(card: _Card) -> Sprite:
    canvas, box = Canvas((card.width, card.height), INK), Box(0, 0, card.width, card.height)
    canvas.fill([rounded(box, 10)], PANEL)
    band = Box(0, 0, _swatch_width(card.width), card.height)
    colour = swatch(card.colour, (int(band.width), card.height), dimmed=card.out)
    canvas.image.paste(colour, (0, 0), canvas.image.convert("L").point(_inside).crop(band))
    draw_roundel(canvas, card.colour, band)
    if card.to_move:
        canvas.stroke(closed([rounded(box.grown(-1.5), 9)]), WHITE, 3)

    tall = _is_tall(card.height)
    left, size, y = band.right + 12, (44 if tall else 30), (31 if tall else 19)
    y = y if card.columns else card.height // 2
    room = card.width - left - 12
    if note := drawable(card.note) or ("out" if card.out else ""):
        note, note_size = fitted(note, size * 0.72, room * 0.45)
        canvas.write((card.width - 12, y), note, note_size, GOLD, align=1)
        room -= width_of(note, note_size) + 10
    name, name_size = fitted(card.name, size, room)
    canvas.write((left, y), name, name_size, MUTED if card.out else WHITE, align=0)
    if card.out:
        canvas.stroke([[(left, y + 2), (left + width_of(name, name_size), y + 2)]], MUTED, 2.5)
    for column in card.columns:
        if tall:
            unit = fitted(column.unit, 23, column.width - 4)
            canvas.write((column.left + column.width / 2, 124), *unit, MUTED)
        else:
            canvas.write(
                (column.left + _figure_room(column) + 3, 53), *_unit(column), MUTED, align=0
            )
    return Sprite.of(canvas)


def _inside(grey: int) -> int:
    """Tell the card's panel from the darker corners round it."""
    return 255 if grey > 28 else 0
