"""Builds scenes, and reads pictures back."""

from collections import Counter
from functools import cache
from io import BytesIO

from PIL import Image, ImageChops, ImageDraw

from bot.games import classic, drunken, middle_earth, zombies
from maps.catalogue import built_in
from renderer import COLOURS, Holding, Scene, Side, draw_map
from renderer.layout.board_layout import HEADER_HEIGHT, whole_map
from renderer.primitives.colours import FILLS, SIDES
from renderer.primitives.geometry import Box, View

PLAYERS = tuple(Side(colour, f"Player {colour}", "", 7, 20, 2, 3) for colour in COLOURS)
ICONS = classic.UNIT.icons | drunken.UNIT.icons | middle_earth.ICONS | zombies.ICONS
LAYERS = ("middle-earth",)
ALL_SIDES = SIDES | {"zombies": zombies.STYLE.colour}
ALL_FILLS = FILLS | ALL_SIDES


def scene(game_map, holdings=None, armies=1, shift=0, **fields):
    """The territories are dealt round the players, but for the holdings given."""
    dealt = {
        name: Holding(COLOURS[(number + shift) % len(COLOURS)], armies)
        for number, name in enumerate(game_map.board.names)
    }
    fields = {"caption": "Round 3", "doing": "to attack", "sides": PLAYERS, **fields}
    fields = {"icons": ICONS, "styles": {"zombies": zombies.STYLE}, **fields}
    fields = {"layers": LAYERS, **fields}
    return Scene(map=game_map, holdings={**dealt, **(holdings or {})}, **fields)


def opened(data):
    return Image.open(BytesIO(data)).convert("RGB")


def below_header(data):
    """A picture cut so that a layout's positions are its pixels."""
    picture = opened(data)
    return picture.crop((0, HEADER_HEIGHT, *picture.size))


def board_picture(drawn):
    return below_header(draw_map(drawn))


@cache
def layout_of(board):
    return whole_map(built_in(board), LAYERS)


def cut(picture, box):
    return picture.crop(tuple(round(edge) for edge in box))


def colours_in(picture, box=None):
    part = picture if box is None else cut(picture, box)
    return Counter({colour: n for n, colour in part.getcolors(part.width * part.height)})


@cache
def numbered_land(board):
    """A picture in which each territory's pixels hold its number."""
    layout = layout_of(board)
    image = Image.new("L", layout.size)
    for name, shapes in layout.shapes.items():
        for shape in shapes:
            ImageDraw.Draw(image).polygon(shape, layout.board.numbers[name])
    return image


def territory_at(board, point):
    number = numbered_land(board).getpixel((int(point[0]), int(point[1])))
    return built_in(board).board.names[number - 1] if number else None


def colours_on_land(picture, layout, name):
    box = Box.around(layout.shapes[name])
    part = cut(picture, box)
    elsewhere = Image.new("1", part.size, 1)
    for shape in layout.shapes[name]:
        ImageDraw.Draw(elsewhere).polygon(View(1, -box.left, -box.top).path(shape), 0)
    part.paste((1, 2, 3), mask=elsewhere)
    colours = colours_in(part)
    del colours[1, 2, 3]
    return colours


def changed_part(before, after):
    box = ImageChops.difference(before, after).getbbox()
    return Box(*box) if box else None
