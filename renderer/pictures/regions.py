"""The board by its regions: each one's extent, bonus, holder and entrances."""

from functools import lru_cache
from math import ceil
from threading import Lock
from weakref import WeakKeyDictionary

from cachetools import cached
from msgspec.structs import replace
from PIL import Image, ImageDraw

from languages import local_name, tr
from renderer.board.board_cache import PreparedBoard, prepared_board
from renderer.layout.board_layout import HEADER_HEIGHT, bonus_label
from renderer.layout.regions_layout import RegionsLayout
from renderer.primitives.colours import GOLD, INK, MUTED, PANEL, RGB, WHITE
from renderer.primitives.fonts import name_of
from renderer.primitives.geometry import Box, Path, View
from renderer.primitives.palette import using_colours
from renderer.primitives.png import as_png
from renderer.primitives.sprite import draw_row
from renderer.scene import Scene
from renderer.styles import STYLES, Icon, SideStyle
from renderer.widgets.arrows import crossing_sign
from renderer.widgets.badges import badge_of, fill_of
from renderer.widgets.captions import symbol_disc, words

_MOST_LISTED, _ROW, _TEXT_SIZE = 16, 68, 38


@cached(WeakKeyDictionary(), lambda board: board, Lock())
def _regions_layout(board: PreparedBoard) -> RegionsLayout:
    return RegionsLayout(board.layout)


@lru_cache(maxsize=512)
def _plain(colour: RGB) -> SideStyle:
    return SideStyle(colour, Icon())


def draw_regions(scene: Scene, title: str = "Regions") -> bytes:
    """A PNG. Only entrances show their armies. Other territories show just whose they are."""
    with using_colours(scene.colours()):
        board = prepared_board(scene)
        width, height = board.layout.size
        columns = 2 if width > 1400 else 1
        listed = list(scene.map.board.regions)[:_MOST_LISTED]
        table = ceil(len(listed) / columns) * _ROW + 8
        frame = board.palette.blank((width, HEADER_HEIGHT + height + table), INK)
        _draw_board(frame, scene, board)
        _draw_title(frame, board, title)
        for index, region in enumerate(listed):
            row, column = divmod(index, columns)
            x, y = column * width // columns, HEADER_HEIGHT + height + 8 + row * _ROW
            _draw_entry(frame, scene, board, region, Box(x, y, x + width // columns, y + _ROW))
    return as_png(frame)


def _draw_board(frame: Image.Image, scene: Scene, board: PreparedBoard) -> None:
    whole, layout = board.layout, _regions_layout(board)
    inks = {name: whole.region_colours[region] for name, region in whole.board.region_of.items()}
    fills = {name: _plain(inks.get(name, STYLES["neutral"].colour)) for name in whole.badges}
    board.draw_fills(frame, fills, HEADER_HEIGHT)
    spots = {name: (x, y + HEADER_HEIGHT) for name, (x, y) in whole.badges.items()}
    for name, at in spots.items():
        if not whole.has_land(name):
            height = whole.badge_heights[name]
            patch, ink = Box.at(at, height * 2.5, height * 1.6), fills[name].colour
            ImageDraw.Draw(frame).rounded_rectangle(patch, height / 2, board.palette.nearest(ink))
    named = [name for name in layout.entrances if name in whole.labels]
    board.pieces.draw_names(frame, replace(scene, offered=()), HEADER_HEIGHT, named)
    for (x, y), direction, one_way in layout.crossings:
        crossing_sign(direction, one_way, whole.arrow_scale).centre(frame, (x, y + HEADER_HEIGHT))
    for region, pointer in layout.pointers.items():
        _draw_pointer(frame, board, pointer, whole.region_colours[region])
    for region, label in layout.labels.items():
        holder = scene.region_holders.get(region)
        sprite = board.bonus_label(region, label, scene.style(holder) if holder else None)
        sprite.paste(frame, 0, HEADER_HEIGHT)
    badges = {}
    for name, height in whole.badge_heights.items():
        holding = scene.holding(name)
        if name in layout.entrances:
            badges[name] = badge_of(scene, holding, height, False, name not in whole.cramped)
        elif holding.side or holding.hidden:
            symbol_disc(fill_of(scene, holding), round(height * 0.85)).centre(frame, spots[name])
    board.pieces.draw_badges(frame, badges, HEADER_HEIGHT)


def _draw_pointer(frame: Image.Image, board: PreparedBoard, line: Path, colour: RGB) -> None:
    for ink, width in ((INK, 12), (colour, 6)):
        points = View(1, 0, HEADER_HEIGHT).path(line)
        ImageDraw.Draw(frame).line(points, board.palette.nearest(ink), width)


def _draw_title(frame: Image.Image, board: PreparedBoard, title: str) -> None:
    frame.paste(board.palette.nearest(INK), (0, 0, frame.width, HEADER_HEIGHT))
    draw_row(frame, [words(title, 50, WHITE, INK, 500)], 14, HEADER_HEIGHT / 2, 0)
    key = [crossing_sign((1, 0), False, 52), words(tr("entrance"), 42, MUTED, INK)]
    draw_row(frame, key, frame.width - sum(part.width + 12 for part in key), HEADER_HEIGHT / 2, 8)


def _draw_entry(
    frame: Image.Image, scene: Scene, board: PreparedBoard, region: str, box: Box
) -> None:
    """Its label, how many entrances it has, and who holds it or the most of it."""
    facts, middle = scene.map.board, box.centre[1] - 3
    panel = box._replace(bottom=box.bottom - 6, right=box.right - 6)
    frame.paste(board.palette.nearest(PANEL), panel.pixels(frame.size))
    label = bonus_label(local_name(region), _TEXT_SIZE - 2, 230)
    left, top = box.left + 6, box.top + 5
    place = Box(left, top, left + 350, top + label.box.height)
    board.bonus_label(region, label._replace(box=place), None).paste(frame)

    parts = [crossing_sign((1, 0), False, 34)]
    parts.append(words(str(len(facts.entrances[region])), _TEXT_SIZE + 6, WHITE, PANEL))
    starts = [place.right + 6, place.right + 60]
    for side, held in scene.shares_of(region)[:1]:
        names, x = facts.regions[region].territories, place.right + 118
        total = len(names)
        or_more = "+" if any(scene.holding(name).hidden for name in names) else ""
        text = tr("all", context="territories") if held == total else f"{held}{or_more}/{total}"
        share = words(text, _TEXT_SIZE + 6, WHITE, PANEL)
        end = box.right - 16 - share.width
        ink = GOLD if held == total else MUTED
        parts += [symbol_disc(scene.style(side.colour), 50), share]
        parts.append(words(name_of(side), _TEXT_SIZE, ink, PANEL, int(end - x - 62)))
        starts += [x, end, x + 56]
    for part, x in zip(parts, starts, strict=True):
        part.paste(frame, x, middle - part.height / 2)
