"""A board made ready to draw positions on, so that a frame is little more than pasting."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from threading import Lock
from typing import TypeVar, cast

from cachetools import LRUCache, cached
from PIL import Image, ImageChops, ImageDraw

from maps.art import Point
from maps.game_map import GameMap
from renderer.board.static_layers import backdrop, overlay
from renderer.layout.arrow_paths import ArrowPathFinder
from renderer.layout.board_layout import Layout, whole_map
from renderer.layout.mark_placement import MarkPlacer
from renderer.primitives.canvas import Canvas, closed
from renderer.primitives.colours import COLOURS, FILLS, GOLD, INK, MUTED, RGB, SEA, WHITE
from renderer.primitives.geometry import Box, View
from renderer.primitives.palette import SHARED, Palette
from renderer.primitives.sprite import Sprite, sprite_cache
from renderer.primitives.textures import swatch
from renderer.scene import Holding, Scene
from renderer.styles import STYLES, SideStyle
from renderer.widgets.arrows import draw_arrow
from renderer.widgets.badges import badge_of, badge_width, chip, fill_of, marks_of
from renderer.widgets.bonus_labels import draw_bonus_label

_Draw = TypeVar("_Draw", bound=Callable[..., Sprite])
_TILES, _LOCK = sprite_cache(36_000_000), Lock()
_SERIALS = count()
_NO_HOLDING = Holding(None)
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
        self._overlay = overlay(layout)
        self._masks = {name: _land_mask(layout, name) for name in layout.shapes}
        self._placer = MarkPlacer(layout)
        self._arrow_paths = ArrowPathFinder(layout)
        self._badges = {name: _on_page(layout, name) for name in layout.in_view}

        empty = backdrop(layout)
        empty.alpha_composite(self._overlay)
        self.palette = self._palette_for(empty)
        self._base = self.palette.match(empty)

    def draw(self, scene: Scene, above: int, below: int) -> Image.Image:
        """The position, with blank bands of these heights above and below it."""
        layout, holdings = self.layout, scene.holdings
        width, height = layout.size
        frame = self.palette.blank((width, above + height + layout.key_height + below), INK)
        frame.paste(self._base, (0, above))
        for name in self._masks:
            holding = holdings.get(name, _NO_HOLDING)
            self._tile(name, fill_of(scene, holding)).paste(frame, 0, above)
            if layout.focus == {name} if layout.focus else holding.changed_hands:
                self._rim(name).paste(frame, 0, above)
        keep_off, crossed = self._draw_arrows(frame, scene, above)
        for name in layout.labels:
            pale = self._is_pale(name, holdings.get(name, _NO_HOLDING))
            if pale or name in crossed:
                self._name(name, pale).paste(frame, 0, above)
        for region in layout.bonus_labels:
            holder = scene.region_holders.get(region)
            self._bonus_label(region, scene.style(holder) if holder else None).paste(
                frame, 0, above
            )

        # Marks go before badges, so that nothing ever covers a count.
        for name in self._badges:
            holding = holdings.get(name, _NO_HOLDING)
            if marks := self._marks(scene, name, holding):
                sizes = tuple(mark.footprint for mark in marks)
                clear = badge_width(scene, holding, layout.badge_heights[name])
                spots = self._placer.place(name, clear, sizes, keep_off.get(name, ()))
                for mark, (x, y) in zip(marks, spots, strict=True):
                    mark.centre(frame, (x, y + above))
        for name, (x, y) in self._badges.items():
            holding, solid = holdings.get(name, _NO_HOLDING), name not in self._masks
            if badge := badge_of(scene, holding, layout.badge_heights[name], solid):
                badge.centre(frame, (x, y + above))
        return frame

    def _draw_arrows(
        self, frame: Image.Image, scene: Scene, above: int
    ) -> tuple[dict[str, tuple[Box, ...]], set[str]]:
        """Return the parts that each territory's marks should keep off, and the names crossed."""
        layout = self.layout
        keep_off: dict[str, tuple[Box, ...]] = {}
        crossed: set[str] = set()
        for arrow in scene.arrows:
            target = scene.holdings.get(arrow.target, _NO_HOLDING)
            clear = badge_width(scene, target, layout.badge_heights[arrow.target])
            curves = self._arrow_paths.find(arrow.origin, arrow.target, clear)
            side = scene.style(arrow.side)
            head, shaft = draw_arrow(frame, above, arrow.kind, side, curves, layout.arrow_scale)
            for name, boxes in ((arrow.origin, shaft[:8:2]), (arrow.target, shaft[-8::2])):
                keep_off[name] = (*keep_off.get(name, ()), head, *boxes)
            covered = [head.grown(head.width / 4), *shaft]
            bounds = Box.around([box.corners for box in covered])
            for name, box in layout.name_boxes.items():
                if box.overlap(bounds) and any(map(box.overlap, covered)):
                    crossed.add(name)
        if scene.arrows:
            # An arrow to somewhere out of view runs on over the bands.
            ink = self.palette.colours.index(INK)
            frame.paste(ink, (0, 0, frame.width, above))
            frame.paste(ink, (0, above + layout.size[1], *frame.size))
        return keep_off, crossed

    def _is_dimmed(self, name: str) -> bool:
        layout = self.layout
        return bool(layout.focus) and name not in layout.focus and name not in layout.bordering

    def _is_pale(self, name: str, holding: Holding) -> bool:
        empty = holding.side is None and not holding.hidden
        return empty and name in self._masks and not self._is_dimmed(name)

    @_cached
    def _name(self, name: str, pale: bool) -> Sprite:
        """To go over the name in the overlay: above an arrow, or in dark letters on pale land."""
        (x, y), text, size = self.layout.labels[name]
        box = self.layout.label_boxes[name].grown(size / 2)
        left, top = int(box.left) // 2 * 2, int(box.top) // 2 * 2
        canvas = Canvas((int(box.width) + 2, int(box.height) + 2), shades=self.layout.shades)
        ink, edge = (INK, FILLS["empty"]) if pale else (self.layout.label_ink, INK)
        canvas.write((x - left, y - top), text, size, ink, edge)
        sprite = Sprite.of(canvas, edge, (left, top))
        if pale:
            # Even the faintest edge of the dark outline beneath must be covered.
            sprite = sprite._replace(mask=canvas.image.getchannel("A").point(bool, "1"))
        return sprite

    def _marks(self, scene: Scene, name: str, holding: Holding) -> list[Sprite]:
        layout = self.layout
        marks = marks_of(scene, holding, layout.badge_height)
        if layout.focus:
            ink, paper = (INK, WHITE) if name in layout.focus else (MUTED, INK)
            ink, paper = (INK, GOLD) if name in layout.bordering else (ink, paper)
            height = max(16, round(layout.badge_height * 0.62))
            marks.insert(0, chip(f"t{layout.board.numbers[name]}", height, ink, paper))
        return marks

    @_cached
    def _tile(self, name: str, fill: SideStyle) -> Sprite:
        mask, box = self._masks[name]
        land = swatch(fill, mask.size, box[:2], self._is_dimmed(name))
        land.alpha_composite(self._overlay, source=box)
        return Sprite(self.palette.match(land), mask, box[:2])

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
    def _bonus_label(self, region: str, holder: SideStyle | None) -> Sprite:
        layout = self.layout
        label, bonus = layout.bonus_labels[region], layout.board.regions[region].bonus
        drawn = draw_bonus_label(label, bonus, layout.region_colours[region], holder).image
        flat = Image.alpha_composite(Image.new("RGBA", drawn.size, SEA), drawn)
        mask = drawn.getchannel("A").point(_MOSTLY, "1")
        corner = int(label.box.left), int(label.box.top)
        return Sprite(self.palette.match(flat), mask, corner)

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
        wanted.update(dict.fromkeys(self.layout.region_colours.values(), 500))
        return SHARED.get().extended(dict(wanted.most_common(400)))


@cached(LRUCache(4), lambda game_map: (game_map, SHARED.get()), Lock())
def prepared_board(game_map: GameMap) -> PreparedBoard:
    return PreparedBoard(whole_map(game_map))


def _colour_counts(image: Image.Image) -> Counter[RGB]:
    counts = image.convert("RGB").getcolors(image.width * image.height)
    return Counter({colour: pixels for pixels, colour in cast(list[tuple[int, RGB]], counts)})


def _land_mask(layout: Layout, name: str) -> tuple[Image.Image, tuple[int, int, int, int]]:
    """Hard-edged, which does not show because the outline covers the edge."""
    shapes = layout.shapes[name]
    left, top, right, bottom = box = Box.around(shapes).pixels(layout.size) or (0, 0, 1, 1)
    mask = Image.new("1", (right - left, bottom - top))
    for shape in shapes:
        ImageDraw.Draw(mask).polygon(View(1, -left, -top).path(shape), 255)
    return mask, box


def _on_page(layout: Layout, name: str) -> Point:
    """Nudge in a badge that the edge of the picture would cut."""
    (x, y), (width, height) = layout.badges[name], layout.size
    box = layout.badge_box(name)
    across, down = box.width / 2, box.height / 2
    return min(max(x, across), width - across), min(max(y, down), height - down)
