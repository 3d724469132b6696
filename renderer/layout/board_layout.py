"""Where everything on a board goes, in pixels."""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import NamedTuple

from languages import Phrase, local_name
from languages.phrases import NAME, SHORT
from maps.art import Art, Lane, Point, RegionArt, Stamp
from maps.board import Board
from maps.game_map import GameMap
from renderer.layout.graph_layout import laid_out
from renderer.layout.land import Land
from renderer.layout.name_placement import NamePlacer, place_region_name, ways_to_write
from renderer.layout.region_colours import region_colours
from renderer.layout.true_borders import with_true_borders
from renderer.primitives.canvas import Size
from renderer.primitives.colours import MUTED, RGB, WHITE
from renderer.primitives.fonts import Name, drawable, fitted, width_of, without_emoji
from renderer.primitives.geometry import Box, Path, View, smoothed
from renderer.widgets.badges import WIDEST

LONG_SIDE = 1600
HEADER_HEIGHT = 84
LEGEND_HEIGHT = 156
BONUS_HEIGHT = 38
BONUS_TEXT_SIZE = 26
# What a bonus label needs beside its name: the holder's symbol and the bonus.
BONUS_EXTRA_WIDTH = 92
_NARROWEST = 960
_BADGE_HEIGHT = 46
_GROWN_BADGE = 26
_LABEL_SIZE = 19
_SMALLEST_LABEL, _NUMBER_SIZE = 12, 16
_KEY_ROWS = 5
# With more territories than this there is no room between the badges for anything.
_MOST_LABELLED = 400
# The side of a cell of `owner_at`, in pixels.
_CELL = 4


class BonusLabel(NamedTuple):
    box: Box
    text: str
    size: float


@dataclass(frozen=True, eq=False)
class Layout:
    board: Board
    art: Art
    view: View
    size: Size
    badge_height: int
    # The bonus labels that the art gives no place, and the height of the key that holds them.
    key: dict[str, BonusLabel]
    key_height: int = 0
    # For a close-up: what it is of, and how much larger than on the whole map.
    focus: frozenset[str] = frozenset()
    zoom: float = 1

    @cached_property
    def badges(self) -> dict[str, Point]:
        return {name: self.view.point(plot.badge) for name, plot in self.art.plots.items()}

    @cached_property
    def shapes(self) -> dict[str, list[Path]]:
        """The land in view, largest first, so that an enclave is drawn over what surrounds it."""
        found: list[tuple[float, str, list[Path]]] = []
        for name, plot in self.art.plots.items():
            shapes: list[Path] = [self.view.path(shape) for shape in plot.shapes if len(shape) > 2]
            if shapes and Box.around(shapes).pixels(self.size):
                boxes = [Box.around([shape]) for shape in shapes]
                found.append((max(box.width * box.height for box in boxes), name, shapes))
        return {name: shapes for _, name, shapes in sorted(found, reverse=True)}

    @cached_property
    def has_shapes(self) -> bool:
        return any(plot.shapes for plot in self.art.plots.values())

    def strokes_of(self, lane: Lane) -> list[list[Point]]:
        return [self.view.path(smoothed(stroke)) for stroke in lane.strokes]

    def has_land(self, name: str) -> bool:
        return bool(self.art.plots[name].shapes)

    def owner_at(self, point: Point) -> str | None:
        """Whose land lies there, to within a few pixels."""
        return self._coarse_land.owner(point[0] / _CELL, point[1] / _CELL)

    @cached_property
    def _coarse_land(self) -> Land:
        shrunk = View(1 / _CELL).path
        shapes = {name: list(map(shrunk, shapes)) for name, shapes in self.shapes.items()}
        return Land(shapes, (self.size[0] // _CELL + 1, self.size[1] // _CELL + 1))

    @property
    def is_graph(self) -> bool:
        return self.art.picture is None and not self.has_shapes

    def is_dimmed(self, name: str) -> bool:
        return bool(self.focus) and name not in self.focus and name not in self.bordering

    @property
    def is_crowded(self) -> bool:
        """So full of edges that it must do without frills, for a frame to stay under 300 kB."""
        return len(self.art.plots) > 50 and not self.focus and not self.is_graph

    @property
    def shades(self) -> int:
        """The steps in a soft edge. Each one adds about 7% to the size of a frame."""
        return 2 if self.is_crowded else 8 if self.focus else 3

    @cached_property
    def in_view(self) -> tuple[str, ...]:
        page = Box(0, 0, *self.size).grown(-self.badge_height / 2 if self.focus else 1)
        return tuple(name for name, at in self.badges.items() if page.holds(at))

    @cached_property
    def bordering(self) -> frozenset[str]:
        """What borders the focus, in either direction."""
        outward = {other for name in self.focus for other in self.board.neighbours[name]}
        inward = {other for name in self.focus for other in self.board.ways_in[name]}
        return frozenset(outward | inward) - self.focus

    @property
    def borders_everything(self) -> bool:
        """Whether the focus has so many neighbours, and no other land, that they are no news."""
        return 8 < len(self.bordering) == len(self.badges) - len(self.focus)

    @property
    def arrow_scale(self) -> int:
        """The badge height that arrows are in proportion to. Tiny ones would not be noticed."""
        return max(self.badge_height, _GROWN_BADGE)

    def badge_box(self, name: str, width: float = WIDEST) -> Box:
        height = self.badge_heights[name]
        return Box.at(self.badges[name], height * width, height)

    @cached_property
    def badge_heights(self) -> dict[str, int]:
        """A graph shows owners only by its badges, so small ones grow where they have room."""
        least = self.badge_height
        if self.focus or not self.is_graph or least >= _GROWN_BADGE:
            return dict.fromkeys(self.badges, least)
        names = sorted(self.badges, key=self.badges.__getitem__)
        room = _room([self.badges[name] for name in names], _GROWN_BADGE, WIDEST, _SMALLEST_LABEL)
        # In steps, so that there are fewer different badges to draw.
        return {
            name: max(least, int(height + 1) // 3 * 3 - 1)
            for name, height in zip(names, room, strict=True)
        }

    @cached_property
    def cramped(self) -> frozenset[str]:
        """Where a badge that grew would cover a name, or another badge."""
        badges = {name: self.badge_box(name, 1.92) for name in self.in_view}
        if len(badges) > _MOST_LABELLED:
            return frozenset(badges)
        names, cramped = [box.grown(-3) for box in self.label_boxes.values()], set()
        for name, box in badges.items():
            grown = Box.at(box.centre, box.width * 1.14, box.height)
            grown = grown._replace(top=box.top - box.height * 0.4, bottom=box.bottom - 4)
            others = (other for other in badges.values() if other is not box)
            if any(map(grown.overlap, names)) or any(map(grown.overlap, others)):
                cramped.add(name)
        return frozenset(cramped)

    @cached_property
    def labels(self) -> dict[str, Name]:
        if not self.art.labelled and not self.focus:
            return {}
        size = self._label_size(None)
        badges = {name: self.badge_box(name, 1.9) for name in self.in_view}
        placer = NamePlacer(badges, Box(0, 0, *self.size), max(size, _NUMBER_SIZE) * 10)
        given = {name: label for name in self.in_view if (label := self._given_label(name))}
        for name, label in given.items():
            placer.put(name, label)
        # The art has left room for the English only.
        translated = [name for name in given if self._is_translated(name)]
        plaques = [label.box for label in self.bonus_labels.values()] if translated else []
        # Twice, since the first are fitted among names that are still English.
        for name in translated * 2:
            placer.refit(name, given[name], (self.title(name), _shortened(name)), plaques)
        # Where room runs short, it goes to what a close-up is about.
        names = [name for name in self.in_view if name not in placer.placed]
        names.sort(key=lambda name: (name not in self.focus, name not in self.bordering))
        # Every badge is sure of its number before any takes more room for its name.
        # A close-up gives the numbers as marks.
        if not self.focus and len(self.badges) <= _MOST_LABELLED:
            for name in names:
                number = self._number(name)
                wordings = [(number, max(size, _NUMBER_SIZE)), (number, _SMALLEST_LABEL)]
                placer.place(name, wordings, must=True)
        if size >= _SMALLEST_LABEL:
            sizes = size, max(_SMALLEST_LABEL, size * 0.8)
            for name in names:
                wordings = [way for each in sizes for way in ways_to_write(self.title(name), each)]
                placer.place(name, wordings, must=False)
        return placer.placed

    @cached_property
    def region_names(self) -> dict[str, Name]:
        """For the regions that have no bonus label on the land to be found by."""
        if self.focus or not self.art.labelled or len(self.badges) > _MOST_LABELLED:
            return {}
        badges = {name: self.badge_box(name, 2) for name in self.badges}
        taken = [*badges.values(), *badges.values(), *self.label_boxes.values(), *self.signs]
        land, placed = cache(lambda: Land(self.shapes, self.size)), {}
        # The smallest regions have the least choice, so they choose first.
        for name, region in sorted(self.board.regions.items(), key=lambda r: len(r[1].territories)):
            art = self.art.regions.get(name, RegionArt())
            text = drawable(without_emoji(self.region_title(name)))
            if text and region.territories and not art.plaque:
                placed[name] = place_region_name(text, region.territories, badges, taken, land())
                taken.append(placed[name].box.grown(3))
        return placed

    @cached_property
    def signs(self) -> list[Box]:
        """Lanes, barriers and other stamps say something, so labels keep off them if they can."""
        art, side = self.art, self.badge_height / 2
        stamps = [at for stamp in art.over if isinstance(stamp, Stamp) for at in stamp.at]
        on_lanes = [at for lane in art.lanes for line in lane.strokes for at in line]
        return [
            *(Box.at(at, side, side) for at in self.view.path(stamps)),
            *(Box.at(at, 12, 12) for at in self.view.path(on_lanes)),
        ]

    @cached_property
    def label_boxes(self) -> dict[str, Box]:
        return {name: label.box for name, label in self.labels.items()}

    @property
    def region_boxes(self) -> list[Box]:
        names = [name.box for name in self.region_names.values()]
        return names + [label.box for label in self.bonus_labels.values()]

    @property
    def name_boxes(self) -> dict[str, Box]:
        """The labels that arrows must leave readable. A crowd of numbers has to give way."""
        return {} if self._is_numbered else self.label_boxes

    @property
    def _is_numbered(self) -> bool:
        return self._label_size(None) < _SMALLEST_LABEL

    @property
    def label_ink(self) -> RGB:
        """Hundreds of numbers in white would outshine the badges."""
        return MUTED if self._is_numbered and self.is_graph else WHITE

    def _label_size(self, given: float | None) -> float:
        if given := given or self.art.label_size:
            on_whole_map = given * self.view.scale / self.zoom
            return min(on_whole_map * self.zoom, max(on_whole_map * self.zoom**0.7, 24))
        return max(_LABEL_SIZE * self.badge_height / _BADGE_HEIGHT, self.badge_height**0.8 * 0.9)

    def _given_label(self, name: str) -> Name | None:
        label = self.art.plots[name].label
        if label is None:
            return None
        text = self.title(name) if label.text is None else label.text
        placed = Name(self.view.point(label.at), text, self._label_size(label.size))
        if not self.focus:
            return placed
        (x, y), box = self.badges[name], placed.box
        # A name that sits right under its badge would drift away from it as the land grows.
        snug = (self.badge_height + box.height) / 2 + 4
        if abs(placed.at[0] - x) < self.zoom * 4 and snug < placed.at[1] - y < 56 * self.zoom:
            placed = placed._replace(at=(x, y + snug))
        x = min(max(placed.at[0], box.width / 2 + 4), self.size[0] - box.width / 2 - 4)
        return placed._replace(at=(x, placed.at[1])) if placed.box.bottom < self.size[1] else None

    def title(self, name: str) -> str:
        return drawable(without_emoji(local_name(name)), self._number(name))

    def short_title(self, name: str, in_art: str | None) -> str:
        """For where room is short. The art's own is in the map's language."""
        if self._is_translated(name):
            return _shortened(name)
        return " ".join(in_art.split()) if in_art else self.title(name)

    def region_title(self, name: str) -> str:
        in_art = self.art.regions.get(name, RegionArt()).text
        return _shortened(name) if self._is_translated(name) else in_art or name

    @staticmethod
    def _is_translated(name: str) -> bool:
        return _shortened(name) != name or local_name(name) != name

    def _number(self, name: str) -> str:
        return f"t{self.board.numbers[name]}"

    @cached_property
    def bonus_labels(self) -> dict[str, BonusLabel]:
        bonus_labels, given = dict(self.key), self.art.bonus_size
        for name, label in self.key.items():
            if self._is_translated(name):
                text, size = fitted(
                    self.region_title(name), label.size, width_of(label.text, label.size), 0.5
                )
                bonus_labels[name] = BonusLabel(label.box, text, size)
        size = given * self.view.scale / self.zoom if given else BONUS_TEXT_SIZE
        for name, region in self.art.regions.items():
            if region.plaque and name in self.board.regions:
                label = bonus_label(self.region_title(name), size, size * 15.4)
                box = Box.at(self.view.point(region.plaque), label.box.width, label.box.height)
                if not self.focus or all(map(Box(0, 0, *self.size).holds, box.corners)):
                    bonus_labels[name] = label._replace(box=box)
        return bonus_labels

    @cached_property
    def region_colours(self) -> dict[str, RGB]:
        return region_colours(self.board, self.art)


def _shortened(name: str) -> str:
    return Phrase(name, context=NAME).worded(SHORT)


def art_of(game_map: GameMap) -> Art:
    art = game_map.art
    # Some map editors save every position as 0, 0.
    if art is None or len({plot.badge for plot in art.plots.values()}) * 2 <= len(art.plots):
        return laid_out(game_map.board)
    return art


def whole_map(game_map: GameMap, layers: tuple[str, ...] = ()) -> Layout:
    board, art = game_map.board, art_of(game_map).with_layers(layers)
    tallest = LONG_SIDE - HEADER_HEIGHT - LEGEND_HEIGHT
    part = _part_worth_showing(art)
    width = min(LONG_SIDE, max(_NARROWEST, round(tallest * part.width / part.height)))
    key = _key(board, art, width)
    key_height = int(max((label.box.bottom + 6 for label in key.values()), default=0))
    scale = min(width / part.width, (tallest - key_height) / part.height)
    height = max(1, round(part.height * scale)) if width == LONG_SIDE else tallest - key_height
    view = View.centred(part.centre, scale, (width / 2, height / 2))
    key = {
        name: label._replace(box=Box.around([View(1, 0, height).path(label.box.corners)]))
        for name, label in key.items()
    }
    badge_height = art.badge_height * scale if art.badge_height else _uncrowded(art, scale)
    badge_height = min(120, max(12, round(badge_height)))
    layout = Layout(board, art, view, (width, height), badge_height, key, key_height)
    if not layout.has_shapes:
        return layout
    # Lanes keep off the badges, and off the names that will stand under them.
    boxes = ((name, layout.badge_box(name, 1.7)) for name in layout.badges)
    badges = {name: box._replace(bottom=box.bottom + box.height / 3) for name, box in boxes}
    land = Land(layout.shapes, layout.size)
    return replace(layout, art=with_true_borders(art, board, land, badges, view))


def _part_worth_showing(art: Art) -> Box:
    """A picture is only a backdrop to shapes, so what lies far from them is left out."""
    plots = art.plots.values()
    if art.picture is None or not any(plot.shapes for plot in plots):
        return Box(0, 0, art.width, art.height)
    points = [[plot.badge, *(at for shape in plot.shapes for at in shape)] for plot in plots]
    points += [list(stroke) for lane in art.lanes for stroke in lane.strokes]
    points += [[region.plaque] for region in art.regions.values() if region.plaque]
    box = Box.around(points).grown(max(art.width, art.height) / 36)
    return Box(*box.pixels((art.width, art.height)) or (0, 0, art.width, art.height))


def _uncrowded(art: Art, scale: float) -> float:
    """The tallest badge that keeps nearly all of them clear of each other, at two digits."""
    spots = sorted(View(scale).path([plot.badge for plot in art.plots.values()]))
    room = _room(spots, _BADGE_HEIGHT, 2.2)
    # Badges may fill only so much of the page, or nothing else of the map would show.
    sparse: float = (art.width * art.height * scale**2 / len(spots) / 10) ** 0.5
    return min(sorted(room)[len(room) // 12], sparse)


def _room(spots: list[Point], most: float, width: float, gap: float = 0) -> list[float]:
    """For spots from left to right, how tall a badge of this shape can be, with a gap below."""
    room = [most] * len(spots)
    for index, (x, y) in enumerate(spots):
        for other in range(index + 1, len(spots)):
            across = (spots[other][0] - x) / width
            if across > most:
                break
            clear = max(across, (abs(spots[other][1] - y) - gap) / 1.15)
            room[index], room[other] = min(room[index], clear), min(room[other], clear)
    return room


def bonus_label(name: str, size: float, room: float) -> BonusLabel:
    text, fitting = fitted(drawable(without_emoji(name), "?"), size, room)
    scale = size / BONUS_TEXT_SIZE
    width = round(width_of(text, fitting) + BONUS_EXTRA_WIDTH * scale)
    return BonusLabel(Box(0, 0, width, round(BONUS_HEIGHT * scale)), text, fitting)


def _key(board: Board, art: Art, width: int) -> dict[str, BonusLabel]:
    """Rows of bonus labels, made smaller if they are many. What still does not fit is left out."""
    regions = {name: art.regions.get(name, RegionArt()) for name in board.regions}
    unplaced = {name: region.text or name for name, region in regions.items() if not region.plaque}
    for size, rows in ((BONUS_TEXT_SIZE, 3), (20, 4), (15, _KEY_ROWS)):
        key, x, row = {}, 8.0, 0
        for name, text in unplaced.items():
            label = bonus_label(text, size, size * 9)
            if x + label.box.width > width - 8:
                x, row = 8, row + 1
            if row == rows:
                break
            y = 8 + row * (label.box.height + 6)
            key[name] = label._replace(box=Box(x, y, x + label.box.width, y + label.box.height))
            x += label.box.width + 6
        else:
            break
    return key
