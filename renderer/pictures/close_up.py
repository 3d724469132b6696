"""A territory or a region, redrawn larger, with a list of what borders it."""

from collections.abc import Sequence
from dataclasses import replace
from math import ceil, dist

from PIL import Image

from languages import lazy, local_name, tr
from renderer.board.board_cache import PreparedBoard, prepared_board
from renderer.layout.board_layout import HEADER_HEIGHT, LONG_SIDE, Layout
from renderer.primitives.colours import GOLD, INK, MUTED, WHITE
from renderer.primitives.fonts import drawable, without_emoji
from renderer.primitives.geometry import Box, Path, View
from renderer.primitives.palette import using_colours
from renderer.primitives.png import as_png
from renderer.scene import Scene
from renderer.widgets.badges import WIDEST, badge_of, chip
from renderer.widgets.captions import words
from renderer.widgets.legend import draw_legend, legend_height

_SIZE = LONG_SIDE, 1000
_BADGE_HEIGHT = 68
# Neighbours are kept in view only while the close-up stays this much larger than the whole map.
_LEAST_ZOOM = 1.35
_COLUMNS, _MOST_ROWS, _ROW_HEIGHT, _HEADING_HEIGHT = 4, 5, 58, 46


def draw_close_up(scene: Scene, focus: Sequence[str]) -> bytes:
    """A PNG of one territory or of several."""
    with using_colours(scene.colours()):
        layout = close_up_layout(prepared_board(scene).layout, focus)
        listed = sorted(layout.bordering, key=layout.board.numbers.__getitem__)
        rows = min(_MOST_ROWS, ceil(len(listed) / _COLUMNS))
        below = _HEADING_HEIGHT + rows * _ROW_HEIGHT if listed else 0
        legend = legend_height(len(scene.sides), (_SIZE[0], HEADER_HEIGHT + _SIZE[1] + below))
        frame = PreparedBoard(layout).draw(scene, HEADER_HEIGHT, below + legend)
        _draw_title(frame, scene, layout)
        if listed:
            _draw_neighbours(frame, scene, layout, listed)
        draw_legend(frame, scene, legend)
    return as_png(frame)


def close_up_layout(whole: Layout, focus: Sequence[str]) -> Layout:
    whole = replace(whole, focus=frozenset(focus))
    margin = whole.badge_height * 1.5
    wanted: list[Path] = [whole.badge_box(name).grown(margin).corners for name in focus]
    wanted += [shape for name in focus for shape in whole.shapes.get(name, ())]
    box = Box.around(wanted).grown(8)
    middle = box.centre
    # A crowded map must come much closer before its badges can be read.
    least = max(_LEAST_ZOOM, 40 / whole.badge_height)
    nearby = () if whole.borders_everything else whole.bordering
    for name in sorted(nearby, key=lambda name: (dist(whole.badges[name], middle), name)):
        wider = Box.around([box.corners, whole.badge_box(name).grown(margin * 0.8).corners])
        if _zoom_for(wider) >= min(least, _zoom_for(box)):
            box = wider
    zoom = min(_zoom_for(box), 170 / whole.badge_height)

    art = Box(*whole.view.point((0, 0)), *whole.view.point((whole.art.width, whole.art.height)))
    x = _kept_within(box.centre[0], _SIZE[0] / zoom / 2, art.left, art.right)
    y = _kept_within(box.centre[1], _SIZE[1] / zoom / 2, art.top, art.bottom)
    closer = View.centred((x, y), zoom, (_SIZE[0] / 2, _SIZE[1] / 2))
    view = View(whole.view.scale * zoom, *closer.point((whole.view.x, whole.view.y)))
    # Badges grow less than the land does, which leaves room for the territories' numbers.
    badge_height = round(min(_BADGE_HEIGHT, whole.badge_height * min(zoom, zoom**0.75)))
    return replace(
        whole, view=view, size=_SIZE, badge_height=badge_height, key={}, key_height=0, zoom=zoom
    )


def _zoom_for(box: Box) -> float:
    return min(_SIZE[0] / box.width, _SIZE[1] / box.height)


def _kept_within(middle: float, half: float, low: float, high: float) -> float:
    if high - low < 2 * half:
        return (low + high) / 2
    return min(max(middle, low + half), high - half)


def _draw_title(frame: Image.Image, scene: Scene, layout: Layout) -> None:
    board = layout.board
    names = sorted(layout.focus, key=board.numbers.__getitem__)
    region = board.region_of.get(names[0])
    title = ", ".join(map(layout.title, names[:8]))
    about = (
        f"{drawable(without_emoji(local_name(region)))} {board.regions[region].bonus:+}"
        if region
        else ""
    )
    if len(names) == 1:
        about = f"t{board.numbers[names[0]]}   {about}"
    elif region and layout.focus == set(board.regions[region].territories):
        title, about = (
            drawable(without_emoji(local_name(region)), title),
            f"{board.regions[region].bonus:+}",
        )
    else:
        about = ""
    caption = words(scene.caption, 42, MUTED, INK, 300)
    caption.centre(frame, (frame.width - 14 - caption.width / 2, HEADER_HEIGHT / 2))
    x = 14
    for sprite in (words(title, 58, WHITE, INK, 740), words(about, 42, GOLD, INK, 460)):
        sprite.centre(frame, (x + sprite.width / 2, HEADER_HEIGHT / 2))
        x += sprite.width + 24


def _draw_neighbours(frame: Image.Image, scene: Scene, layout: Layout, names: list[str]) -> None:
    top, board = HEADER_HEIGHT + _SIZE[1], layout.board
    shown = names[: _COLUMNS * _MOST_ROWS]
    heading = tr("Borders")
    if len(shown) < len(names):
        heading = tr("Borders ({shown} of {total})", shown=len(shown), total=len(names))
    words(heading, 32, GOLD, INK).paste(frame, 14, top + 6)
    width, height = frame.width // _COLUMNS, 46
    for index, name in enumerate(shown):
        row, column = divmod(index, _COLUMNS)
        x, y = 10 + column * width, top + _HEADING_HEIGHT + (row + 0.5) * _ROW_HEIGHT
        if badge := badge_of(scene, scene.holding(name), height, solid=True, grows=False):
            badge.centre(frame, (x + height * WIDEST / 2, y))
        x += int(height * WIDEST) + 4
        number = chip(f"t{layout.board.numbers[name]}", 32, INK, GOLD)
        number.centre(frame, (x + number.width / 2, y))
        x += number.width + 6
        outward = not layout.focus.isdisjoint(board.ways_in[name])
        inward = not layout.focus.isdisjoint(board.neighbours[name])
        way = lazy("to {territory}") if outward else lazy("from {territory}")
        text = layout.title(name) if outward and inward else f"{way(territory=layout.title(name))}"
        title = words(text, 34, WHITE, INK, (column + 1) * width - x)
        title.centre(frame, (x + title.width / 2, y))
