"""What a player is deciding about, close enough to read on a phone.

Its land is cut from the whole map's kept tiles. Only what stands on the land is laid out afresh.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import cached
from PIL import Image

from maps.game_map import GameMap
from renderer.board.board_cache import PreparedBoard, prepared_board
from renderer.board.pieces import Pieces
from renderer.layout.board_layout import Layout
from renderer.layout.close_layout import NAME_SIZE, CloseLayout, Windows
from renderer.primitives.colours import INK, MUTED, WHITE
from renderer.primitives.fonts import fitted, name_of
from renderer.primitives.geometry import Box
from renderer.primitives.palette import using_colours
from renderer.primitives.png import as_png
from renderer.primitives.sprite import draw_row
from renderer.scene import Scene
from renderer.widgets.badges import badge_of, short
from renderer.widgets.captions import symbol_disc, words
from renderer.widgets.header import draw_header
from renderer.widgets.inset import Inset
from renderer.widgets.names import offered_name

# At the narrowest.
_HEADER, _INSET, _GAP, _ROWS = 48, (210, 120), 6, 3


class _CloseViews:
    """What one board's close views share."""

    def __init__(self, whole: Layout) -> None:
        self._windows = Windows(whole)
        self.inset = lru_cache(maxsize=4)(lambda room: Inset(whole, room))
        self.laid_out = lru_cache(maxsize=16)(self._laid_out)

    def _laid_out(self, focus: Sequence[str], offered: Sequence[str]) -> tuple[CloseLayout, Pieces]:
        layout = self._windows.layout(focus, offered)
        return layout, Pieces(layout)


@cached(WeakKeyDictionary(), lambda board: board, Lock())
def _close_views(board: PreparedBoard) -> _CloseViews:
    return _CloseViews(board.layout)


def needs_close_view(game_map: GameMap) -> bool:
    """Not a board of a few large territories, whose names can be read on the whole map."""
    art = game_map.art
    return not (art and art.label_size and art.label_size * 40 >= max(art.width, art.height))


def draw_close_view(scene: Scene, focus: Sequence[str] = ()) -> bytes:
    """A PNG of the focus and of what the scene offers, as far as they fit in one window."""
    if not focus and not scene.offered:
        raise ValueError("A close view needs a focus, or a scene that offers a territory.")
    with using_colours(scene.colours()):
        board = prepared_board(scene)
        views = _close_views(board)
        layout, pieces = views.laid_out(tuple(focus), scene.offered)
        header, gap = round(_HEADER * layout.scale), round(_GAP * layout.scale)
        room = round(_INSET[0] * layout.scale), round(_INSET[1] * layout.scale)
        width, top = layout.size[0], header + layout.size[1] + gap

        frame = board.palette.blank((width, top + room[1] + gap), INK)
        frame.paste(_land(board, scene, layout), (0, header))
        pieces.draw(frame, scene, header)
        draw_header(frame, scene, header)
        inset = views.inset(room).draw(scene, layout.window, scene.offered)
        frame.paste(inset, (gap, top + (room[1] - inset.height) // 2))
        beside = Box(inset.width + 2 * gap, top, width - gap, top + room[1])
        elsewhere = [n for n in dict.fromkeys([*focus, *scene.offered]) if n not in layout.in_view]
        _draw_notes(frame, scene, layout, elsewhere, beside)
    return as_png(frame)


def _land(board: PreparedBoard, scene: Scene, layout: CloseLayout) -> Image.Image:
    left, top, right, bottom = map(int, layout.window)
    land = board.palette.blank((right - left, bottom - top), INK)
    board.draw_land(land, scene, (-left, -top))
    if land.size == layout.size:
        return land
    return board.palette.match(land.convert("RGB").resize(layout.size, Image.Resampling.BILINEAR))


def _draw_notes(
    frame: Image.Image, scene: Scene, layout: CloseLayout, elsewhere: list[str], box: Box
) -> None:
    """What is offered but out of view, and then in the rows that are left, every side's armies."""
    size, row = ceil(NAME_SIZE * layout.scale), int(box.height) // _ROWS
    x, y = box.left, box.top
    for name in elsewhere:
        badge = badge_of(scene, scene.holding(name), int(row * 0.85), solid=False, grows=False)
        parts = [offered_name(*fitted(layout.title(name), size, box.width - row * 2.5, least=1))]
        parts += [badge] if badge else []
        width = sum(part.width + 3 for part in parts)
        if x + width > box.right:
            x, y = box.left, y + row
        if y + row > box.bottom:
            return
        x = draw_row(frame, parts, x, y + row / 2, 3) + row / 4
    y += row * bool(elsewhere)

    sides, rows = [side for side in scene.sides if not side.out], int(box.bottom - y) // row
    columns = max(2, ceil(len(sides) / max(1, rows)))
    each = int(box.width / columns)
    for index, side in enumerate(sides if rows and columns <= 5 else ()):
        parts = [symbol_disc(scene.style(side.colour), int(row * 0.85))]
        if side.armies is None and side.territories is not None:
            # Nothing is hidden: it holds land not with armies, but with what its note names.
            parts.append(words(side.note, size, WHITE, INK, each - parts[0].width - 12))
        else:
            armies = "?" if side.armies is None else short(side.armies)
            parts.append(words(armies, size, WHITE, INK))
            if (spare := (each - sum(part.width + 6 for part in parts)) // 10 * 10) > size * 2:
                parts.append(words(name_of(side), size - 2, MUTED, INK, spare))
        down, across = divmod(index, columns)
        draw_row(frame, parts, box.left + across * each, y + (down + 0.5) * row, 5)
