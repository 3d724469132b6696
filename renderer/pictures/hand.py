"""A player's cards."""

from collections.abc import Sequence
from math import ceil

from languages import local_name, tr
from maps.game_map import GameMap
from renderer.primitives.canvas import Canvas, closed
from renderer.primitives.colours import GOLD, INK, MUTED, RGB, SEA, SIDES, WHITE, legible_on, mix
from renderer.primitives.fonts import drawable, fitted, without_emoji, wrapped
from renderer.primitives.geometry import Box, View, circle, rounded
from renderer.primitives.png import as_png
from renderer.scene import CardFace
from renderer.styles import STYLES
from renderer.widgets.captions import draw_symbol_disc
from renderer.widgets.icons import CARD_ICONS, draw_icon

CARD_SIZE = _WIDTH, _HEIGHT = 280, 420
GAP = 28
_PAPER = (240, 236, 226)
_FRAME = mix(_PAPER, INK, 0.3)


def draw_hand(game_map: GameMap, cards: Sequence[CardFace], colour: str) -> bytes:
    """A PNG. Cards in a set are edged in gold, and a territory that is owned is in this colour."""
    rows = max(1, ceil(len(cards) / 5))
    columns = max(3, ceil(len(cards) / rows))
    canvas = Canvas((columns * (_WIDTH + GAP) + GAP, rows * (_HEIGHT + GAP) + GAP), SEA)
    for index, card in enumerate(cards):
        row, column = divmod(index, columns)
        indent = (columns - min(columns, len(cards) - row * columns)) * (_WIDTH + GAP) // 2
        x, y = GAP + indent + column * (_WIDTH + GAP), GAP + row * (_HEIGHT + GAP)
        box = Box(x, y, x + _WIDTH, y + _HEIGHT)
        if card.in_set:
            canvas.fill([rounded(box.grown(9), 29)], GOLD)
        canvas.fill([rounded(box.grown(2), 22)], INK)
        canvas.lay(_card(game_map, card, colour).image, (x, y))
        if card.in_set:
            tab = Box.at((box.centre[0], y - 3), 104, 40)
            canvas.fill([rounded(tab, 14)], GOLD)
            canvas.write(tab.centre, *fitted(tr("SET"), 36, 96), INK)
    if not cards:
        canvas.write(canvas.box.centre, tr("No cards"), 72, MUTED)
    return as_png(canvas.image.convert("RGB"))


def _card(game_map: GameMap, card: CardFace, colour: str) -> Canvas:
    canvas, box = Canvas(CARD_SIZE), Box(0, 0, *CARD_SIZE)
    canvas.fill([rounded(box, 20)], _PAPER)
    canvas.stroke(closed([rounded(box.grown(-10), 12)]), _FRAME, 2)
    middle = _WIDTH / 2
    if card.territory is None:
        canvas.write((middle, 58), *fitted(tr("WILD"), 52, _WIDTH - 40), INK)
        for row, symbol in enumerate(game_map.board.card_symbols):
            _draw_picture(canvas, symbol, Box.at((middle, 143 + row * 103), 90, 90))
        return canvas

    name = drawable(
        without_emoji(local_name(card.territory)), f"t{game_map.board.numbers[card.territory]}"
    )
    lines = wrapped(name, 38, _WIDTH - 40).split("\n")
    for row, line in enumerate(lines):
        y = 60 + (row - (len(lines) - 1) / 2) * 36
        canvas.write((middle, y), *fitted(line, 38, _WIDTH - 40, least=0.6), INK)
    _draw_land(canvas, game_map, card.territory, SIDES[colour] if card.owned else _FRAME)
    if card.owned:
        tag = Box.at((middle, 277), 136, 38)
        canvas.fill([rounded(tag, 14)], INK, 2)
        canvas.fill([rounded(tag, 14)], SIDES[colour])
        draw_symbol_disc(
            canvas, STYLES[colour], Box(tag.left + 2, tag.top, tag.left + 40, tag.bottom)
        )
        canvas.write((middle + 17, 277), *fitted(tr("YOURS"), 29, 92), legible_on(SIDES[colour]))
    if card.symbol:
        _draw_picture(canvas, card.symbol, Box.at((74, 350), 92, 92))
        canvas.write(
            (194, 352), *fitted(drawable(local_name(card.symbol)).title(), 36, 134, least=0.5), INK
        )
    return canvas


def _draw_land(canvas: Canvas, game_map: GameMap, territory: str, colour: RGB) -> None:
    window = Box(30, 104, _WIDTH - 30, 250)
    plot = game_map.art.plots.get(territory) if game_map.art else None
    if plot is None or not any(plot.shapes):
        canvas.fill([circle(window.centre, 68)], INK)
        canvas.fill([circle(window.centre, 65)], colour)
        canvas.write(window.centre, f"t{game_map.board.numbers[territory]}", 54, legible_on(colour))
        return
    box = Box.around(plot.shapes).grown(0.5)
    scale = min(window.width / box.width, window.height / box.height)
    shapes = [View.centred(box.centre, scale, window.centre).path(shape) for shape in plot.shapes]
    canvas.fill(shapes, INK, 2.5)
    canvas.fill(shapes, colour)


def _draw_picture(canvas: Canvas, symbol: str, box: Box) -> None:
    if icon := CARD_ICONS.get(symbol.lower()):
        draw_icon(canvas, icon, box.centre, box.width / 2, INK, _PAPER)
    else:
        canvas.fill([circle(box.centre, box.width * 0.46)], INK)
        canvas.write(box.centre, drawable(symbol[:1].upper(), "?"), box.width * 0.7, WHITE)
