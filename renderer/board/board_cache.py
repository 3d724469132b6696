"""A board made ready to draw positions on, so that a frame is little more than pasting."""

from collections import Counter
from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from itertools import count
from threading import Lock
from typing import TypeVar, cast

from cachetools import LRUCache, cached
from PIL import Image, ImageChops, ImageDraw

from languages import Language, spoken
from maps.art import Text
from renderer.board.decoration import drawn_words, without_words
from renderer.board.pieces import Pieces
from renderer.board.static_layers import backdrop, overlay
from renderer.layout.board_layout import BonusLabel, Layout, whole_map
from renderer.primitives.canvas import Canvas, Corner, Size, closed
from renderer.primitives.colours import COLOURS, INK, RGB, SEA, WHITE, mix, parse
from renderer.primitives.geometry import Box, View
from renderer.primitives.palette import SHARED, Palette
from renderer.primitives.sprite import Sprite, sprite_cache
from renderer.primitives.textures import swatch
from renderer.scene import Scene
from renderer.styles import STYLES, SideStyle
from renderer.widgets.badges import fill_of
from renderer.widgets.names import draw_bonus_label

_Draw = TypeVar("_Draw", bound=Callable[..., Sprite])
_Mask = tuple[Image.Image, tuple[int, int, int, int]]
_TILES, _LOCK = sprite_cache(20_000_000), Lock()
_SERIALS = count()
_BLEACHED = [*range(210), *[255] * 46]
_MOSTLY = [0] * 128 + [255] * 128


def _cached(draw: _Draw) -> _Draw:
    kept = cached(_TILES, lambda board, *args: (board.serial, draw, args), _LOCK)(draw)
    # A close-up's tiles are drawn once, and would only push the whole maps' out of the cache.
    return cast(_Draw, lambda board, *args: (draw if board.layout.focus else kept)(board, *args))


class PreparedBoard:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # Keys the cache in place of the board itself, which the cache must not keep alive.
        self.serial = next(_SERIALS)
        # The art's own words are left to each language, so that all can share the land.
        wordless = replace(layout, art=without_words(layout.art))
        self._overlay = overlay(wordless)
        self._masks, self._all_land = _land_masks(layout)
        empty = backdrop(wordless)
        empty.alpha_composite(self._overlay)
        self.palette = self._palette_for(empty)
        self._base = self.palette.match(empty)
        self._by_language: dict[Language, PreparedBoard] = {}
        self._lay_out_words(layout)

    def _lay_out_words(self, layout: Layout) -> None:
        self.layout, self.pieces, self.language = layout, Pieces(layout), spoken()
        self._region_names = [self._region_name(region) for region in layout.region_names]
        under, over = (
            [self._words(each) for each in layer if isinstance(each, Text)]
            for layer in (layout.art.under, layout.art.over)
        )
        # A tile is added to the empty board's pixels, so nothing else may be drawn on its land.
        self._words_under, self._words_over = [w.behind(self._all_land) for w in under], over

    def for_the_reader(self) -> "PreparedBoard":
        """The same land and tiles, with the words of the language being spoken."""
        if spoken() is self.language:
            return self
        if spoken() not in self._by_language:
            other = copy(self)
            other._by_language = {}
            other._lay_out_words(replace(self.layout))
            self._by_language[spoken()] = other
        return self._by_language[spoken()]

    def draw(self, scene: Scene, above: int, below: int) -> Image.Image:
        """The position, with blank bands of these heights above and below it."""
        layout = self.layout
        width, height = layout.size
        frame = self.palette.blank((width, above + height + layout.key_height + below), INK)
        self.draw_land(frame, scene, (0, above))
        holders = {region: scene.style(side) for region, side in scene.region_holders.items()}
        labels = [self.bonus_label(r, at, holders.get(r)) for r, at in layout.bonus_labels.items()]
        self.pieces.draw(frame, scene, above, [*self._region_names, *labels])
        return frame

    def draw_land(self, frame: Image.Image, scene: Scene, corner: Corner) -> None:
        """With the board's top left at this corner, which may be outside the frame."""
        focus = self.layout.focus
        frame.paste(self._base, corner)
        for words in self._words_under:
            words.paste(frame, *corner)
        for name in self._shown(frame.size, corner):
            holding = scene.holding(name)
            self._tile(name, fill_of(scene, holding)).add(frame, *corner)
            if focus == {name} if focus else holding.changed_hands:
                self._rim(name).paste(frame, *corner)
        for words in self._words_over:
            words.paste(frame, *corner)

    def draw_fills(self, frame: Image.Image, fills: Mapping[str, SideStyle], above: int) -> None:
        """The land in colours that are not its owners'."""
        frame.paste(self._base, (0, above))
        for name in self._masks:
            self._tile(name, fills[name]).add(frame, 0, above)
        for words in (*self._words_under, *self._words_over):
            words.paste(frame, 0, above)

    def _shown(self, size: Size, corner: Corner) -> list[str]:
        x, y = corner
        return [
            name
            for name, (_, (left, top, right, bottom)) in self._masks.items()
            if -right < x < size[0] - left and -bottom < y < size[1] - top
        ]

    @_cached
    def _tile(self, name: str, fill: SideStyle) -> Sprite:
        """What has to be added to the empty board's pixels to fill the territory."""
        mask, box = self._masks[name]
        land = swatch(fill, mask.size, box[:2], self.layout.is_dimmed(name))
        land.alpha_composite(self._overlay, source=box)
        empty = self._base.crop(box)
        filled = Image.composite(self.palette.match(land), empty, mask)
        return Sprite(ImageChops.subtract_modulo(filled, empty), offset=box[:2])

    @_cached
    def _rim(self, name: str) -> Sprite:
        """A white line just inside the territory's outline."""
        land, box = self._masks[name]
        outline = closed([View(1, -box[0], -box[1]).path(s) for s in self.layout.shapes[name]])
        canvas = Canvas(land.size)
        canvas.stroke(outline, WHITE, min(12, self.layout.badge_height / 4))
        mask = ImageChops.logical_and(land, canvas.image.getchannel("A").point(_MOSTLY, "1"))
        white = Image.new("RGBA", land.size, WHITE)
        white.alpha_composite(self._overlay, source=box)
        # The shading inside a border would turn it grey.
        white = white.point(_BLEACHED * 4)
        return Sprite(self.palette.match(white), mask, box[:2])

    @_cached
    def bonus_label(self, region: str, label: BonusLabel, holder: SideStyle | None) -> Sprite:
        layout, bonus = self.layout, self.layout.board.regions[region].bonus
        canvas = draw_bonus_label(label, bonus, layout.region_colours[region], holder)
        return self._sprite(canvas, SEA, label.box)

    def _region_name(self, region: str) -> Sprite:
        label = self.layout.region_names[region]
        box = label.box.grown(label.size / 3)
        canvas = Canvas((int(box.width), int(box.height)), shades=3)
        canvas.write(
            canvas.box.centre, label.text, label.size, self.layout.region_colours[region], INK
        )
        return self._sprite(canvas, INK, box)

    def _words(self, text: Text) -> Sprite:
        layout = self.layout
        canvas, box = drawn_words(text, layout.view, layout.size, layout.shades)
        return self._sprite(canvas, parse(text.outline or layout.art.background)[:3], box)

    def _sprite(self, canvas: Canvas, matte: RGB, box: Box) -> Sprite:
        flat = Image.alpha_composite(Image.new("RGBA", canvas.size, matte), canvas.image)
        mask = canvas.image.getchannel("A").point(_MOSTLY, "1")
        return Sprite(self.palette.match(flat), mask, (int(box.left), int(box.top)))

    def _palette_for(self, empty: Image.Image) -> Palette:
        """Count colours in small copies: the empty board, and its overlay on each player's land."""
        small = max(1, empty.width // 5), max(1, empty.height // 5)
        sample = empty.resize(small, Image.Resampling.NEAREST).convert("RGB")
        if self.layout.art.picture is not None:
            sample = sample.quantize(200, Image.Quantize.FASTOCTREE).convert("RGB")
        wanted = _colour_counts(sample)
        if self.layout.art.over:
            tint = self._overlay.resize(small, Image.Resampling.NEAREST)
            for colour in COLOURS:
                tinted = _colour_counts(Image.alpha_composite(swatch(STYLES[colour], small), tint))
                wanted.update({shade: pixels // 4 for shade, pixels in tinted.most_common(80)})
        for words in (*self.layout.art.under, *self.layout.art.over):
            if isinstance(words, Text):
                wanted[parse(words.colour)[:3]] += 300
        for ink in self.layout.region_colours.values():
            # The view of the regions fills the land with these, and shades its borders.
            wanted.update({ink: 5000, mix(ink, INK, 0.15): 300, mix(ink, INK, 0.55): 100})
        return SHARED.get().extended(dict(wanted.most_common(400)))


def prepared_board(scene: Scene) -> PreparedBoard:
    return _prepared(scene).for_the_reader()


@cached(LRUCache(4), lambda scene: (scene.map, scene.layers, SHARED.get()), Lock())
def _prepared(scene: Scene) -> PreparedBoard:
    return PreparedBoard(whole_map(scene.map, scene.layers))


def _colour_counts(image: Image.Image) -> Counter[RGB]:
    counts = image.convert("RGB").getcolors(image.width * image.height)
    return Counter({colour: pixels for pixels, colour in cast(list[tuple[int, RGB]], counts)})


def _land_masks(layout: Layout) -> tuple[dict[str, _Mask], Image.Image]:
    """Each territory's, and one of all the land. Where two overlap, the later has the pixels.

    They are hard-edged, which does not show because the outline covers the edge.
    """
    masks, taken = {}, Image.new("1", layout.size)
    for name, shapes in reversed(layout.shapes.items()):
        left, top, right, bottom = box = Box.around(shapes).pixels(layout.size) or (0, 0, 1, 1)
        mask = Image.new("1", (right - left, bottom - top))
        for shape in shapes:
            ImageDraw.Draw(mask).polygon(View(1, -left, -top).path(shape), 255)
        mask.paste(0, mask=taken.crop(box))
        taken.paste(255, box, mask)
        masks[name] = mask, box
    return masks, taken
