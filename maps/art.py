"""The part of a map that the renderer needs: where things are, and what shape they have.

Positions and sizes are in the art's own units, with y running down. Art that is 1600 wide and at
most 1360 high, or 1360 high and at most 1600 wide, is drawn at one pixel to the unit; any other is
scaled to fit that. The turn goes above the art and the legend below it, so leave no room for them.

From the bottom up, a picture is: background, `picture`, the regions' halos, `under`, territories
in their owners' colours, their outlines, barriers, `over`, lanes, arrows, bonus labels, names,
badges. The renderer adds the lanes and barriers that the shapes need to agree with the borders.
"""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

Point = tuple[float, float]
# "#rrggbb", or "#rrggbbaa" to let what lies below show through.
Colour = Annotated[str, Meta(pattern="^#([0-9a-fA-F]{6}|[0-9a-fA-F]{8})$")]
Length = Annotated[float, Meta(gt=0, le=100_000)]


class _Data(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class Polygon(_Data, frozen=True, tag="polygon"):
    points: tuple[Point, ...]
    fill: Colour | None = None
    outline: Colour | None = None
    # Of the outline.
    width: Length = 1


class Line(_Data, frozen=True, tag="line"):
    """An open line with round ends and corners."""

    points: tuple[Point, ...]
    colour: Colour
    width: Length = 2
    # The length of each dash and of each gap. None is a solid line.
    dash: tuple[Length, Length] | None = None
    # Curve through the points rather than joining them straight.
    smooth: bool = False


class Ellipse(_Data, frozen=True, tag="ellipse"):
    centre: Point
    # Across, then down.
    radii: tuple[Length, Length]
    fill: Colour | None = None
    outline: Colour | None = None
    # Of the outline.
    width: Length = 1


class Text(_Data, frozen=True, tag="text"):
    # The middle of the text.
    at: Point
    # A newline starts another centred line.
    text: str
    size: Length
    colour: Colour
    outline: Colour | None = None
    # Degrees anticlockwise.
    angle: float = 0


Figure = Polygon | Line | Ellipse | Text


class Stamp(_Data, frozen=True, tag="stamp"):
    """Copies of one of the art's motifs, such as a tree or a window, drawn in the order given."""

    motif: str
    # Where the motif's own (0, 0) goes, once per copy.
    at: tuple[Point, ...]
    scale: Length = 1


Decoration = Figure | Stamp


class Label(_Data, frozen=True):
    """A territory's name in the picture: white, edged in black, so that it reads on any owner."""

    # The middle of the text. Each line is as high as the size, and a letter about half as wide.
    at: Point
    # A shorter form, or one with newlines. None is the name as it stands.
    text: str | None = None
    # None is the art's label_size.
    size: Length | None = None


class Plot(_Data, frozen=True):
    """One territory's place in the picture."""

    # The middle of the badge that holds the army count.
    badge: Point
    # Closed outlines, one per island, filled with the owner's colour. They have no holes: a
    # smaller territory is drawn over a larger one. With none, the territory is only its badge.
    shapes: tuple[tuple[Point, ...], ...] = ()
    # With none, the name goes under the badge, if there is room for it.
    label: Label | None = None
    # For a badge that stands outside its territory: the spot inside that it points to.
    anchor: Point | None = None


class Lane(_Data, frozen=True):
    """A border between territories that do not touch, drawn as a dashed line with a dot at each
    shore. If the border is one-way it gets an arrowhead."""

    ends: tuple[str, str]
    # Curves through these points, from the first end to the second. A lane that wraps round the
    # board has two strokes: out to one edge, and in from the other. Arrows then wrap as well.
    # With none, the lane runs straight from badge to badge.
    strokes: tuple[tuple[Point, ...], ...] = ()


class RegionArt(_Data, frozen=True):
    # Of the halo round its coasts and of its bonus label. Pale colours work best. None picks one.
    colour: Colour | None = None
    # The middle of the bonus label that gives its name, bonus and holder: 38 pixels high, and about
    # 95 wide plus 13 a letter. With none, the bonus label goes in a key below the art.
    plaque: Point | None = None
    # A shorter name for the bonus label.
    text: str | None = None


class Layer(_Data, frozen=True):
    """Decoration that is true only in some games. It goes on top of the art's own."""

    under: tuple[Decoration, ...] = ()
    over: tuple[Decoration, ...] = ()


class Art(_Data, frozen=True):
    width: int
    height: int
    # With no shapes anywhere and no picture, the map is drawn as a graph, every border a line.
    plots: dict[str, Plot]
    # A PNG or JPEG of this size that goes under everything else.
    picture: bytes | None = None
    background: Colour = "#122033"
    lanes: tuple[Lane, ...] = ()
    # By the names of the board's regions. Any may be left out.
    regions: dict[str, RegionArt] = {}
    # Decoration, drawn in order. Over a territory, a see-through colour tints its owner's.
    # A board has about 180 colours of its own, so use bands rather than smooth gradients.
    under: tuple[Decoration, ...] = ()
    over: tuple[Decoration, ...] = ()
    # Small drawings round (0, 0), for stamps to repeat.
    motifs: dict[str, tuple[Figure, ...]] = {}
    # A badge is up to 2.25 times as wide as it is high. 46 pixels can be read on a phone, and 40
    # only just. None is 46 pixels, or less if the badges stand too close together for that.
    badge_height: Length | None = None
    # None is 19 pixels, or less where the badges are smaller.
    label_size: Length | None = None
    # Of the names on the bonus labels that the art places, which grow with them. None is 26 pixels.
    bonus_size: Length | None = None
    # False if the picture already names the territories. Close-ups name them regardless.
    labelled: bool = True
    # By name. One is drawn only in a game that asks for it.
    layers: dict[str, Layer] = {}

    def with_layers(self, names: Collection[str]) -> "Art":
        """The art with those of these layers that it has drawn in."""
        layers = [layer for name, layer in self.layers.items() if name in names]
        under = self.under + tuple(each for layer in layers for each in layer.under)
        over = self.over + tuple(each for layer in layers for each in layer.over)
        return replace(self, under=under, over=over, layers={})
