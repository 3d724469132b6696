"""The band above the map: the round, whose turn it is, and the last roll."""

from PIL import Image

from languages import tr
from renderer.layout.board_layout import HEADER_HEIGHT
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import GOLD, INK, MUTED, WHITE, legible_on
from renderer.primitives.fonts import name_of, without_emoji
from renderer.primitives.geometry import Box, circle, rounded
from renderer.primitives.sprite import Sprite, cached_sprite, draw_row
from renderer.scene import Scene
from renderer.styles import SideStyle
from renderer.widgets.badges import chip
from renderer.widgets.captions import name_tag, words

_MARGIN = 14
_TAG_HEIGHT = 66
# Pips by their place on a three-by-three grid.
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def draw_header(frame: Image.Image, scene: Scene, height: int = HEADER_HEIGHT) -> None:
    def scaled(size: int) -> int:
        return size * height // HEADER_HEIGHT

    margin, tag_height = scaled(_MARGIN), scaled(_TAG_HEIGHT)
    dice = _roll(scene, scaled(60 if frame.width > scaled(1300) else 46))
    right = frame.width - margin - sum(sprite.width + 6 for sprite in dice)
    draw_row(frame, dice, right + 6, height / 2, 6)

    room = right - 2 * margin
    caption = words(scene.caption, scaled(42), MUTED, INK, room // 4)
    movers = [side for side in scene.sides if side.to_move]
    room -= caption.width + margin * (len(movers) + 2)
    doing_room = min(room - tag_height * len(movers), room * 0.55) if movers else room
    doing = words(without_emoji(scene.doing), scaled(50), WHITE, INK, max(40, int(doing_room)))
    # In steps, so that tags are not redrawn for every small change of room.
    each = (room - doing.width) // max(1, len(movers)) // 20 * 20
    tags = [
        name_tag(scene.style(side.colour), name_of(side), tag_height, min(each, 560))
        for side in movers
    ]
    draw_row(frame, [caption], margin, height / 2, 0)
    draw_row(frame, [*tags, doing], caption.width + margin * 2.5, height / 2, margin)


def _roll(scene: Scene, size: int) -> list[Sprite]:
    sprites: list[Sprite] = []
    for throw in scene.throws:
        if sprites:
            sprites.append(words(tr("vs"), size // 2, MUTED, INK))
        faces = [_die(scene.style(throw.side), face, size) for face in throw.dice]
        if throw.bonus:
            faces.insert(1, chip(f"{throw.bonus:+}", size * 2 // 3, GOLD, INK))
        sprites += faces
    return sprites


@cached_sprite
def _die(side: SideStyle, face: int, size: int) -> Sprite:
    canvas, box = Canvas((size, size), INK), Box(0, 0, size, size)
    canvas.fill([rounded(box, size / 5)], side.colour)
    places = (divmod(int(place), 3) for place in _PIPS[face])
    centres = ((size * (0.25 + column / 4), size * (0.25 + row / 4)) for row, column in places)
    canvas.fill([circle(centre, size / 10) for centre in centres], legible_on(side.colour))
    return Sprite.of(canvas)
