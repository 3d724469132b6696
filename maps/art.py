"""The part of a map that the renderer needs: where things are, and what shape they have."""

from msgspec import Struct

Point = tuple[float, float]


class Plot(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """One territory's place in the picture."""

    badge: Point
    # Closed outlines, one per island. With none, the territory is only its badge.
    shapes: tuple[tuple[Point, ...], ...] = ()


class Art(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    width: int
    height: int
    plots: dict[str, Plot]
    # A PNG or JPEG of this size that goes under everything else.
    picture: bytes | None = None
