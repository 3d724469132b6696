"""Adds to a map's art what it needs to agree with its rules: lanes, and barriers."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from maps.art import Art, Decoration, Lane, Line, Polygon, Stamp
from maps.board import Board
from renderer.layout.land import Land
from renderer.layout.lane_routes import LaneRouter
from renderer.primitives.geometry import Box, Path, View, evenly

BARRIER_WIDTH = 12
_PEAK_MOTIF, _PEAK_GAP = "barrier's peak", 13
_PEAK = (Polygon(((-5, 4), (0, -5), (5, 4)), "#a4b2c8"),)
# Past this many a territory, lanes would hide the land and show nothing.
_MOST_LANES_EACH = 4


def with_true_borders(
    art: Art, board: Board, land: Land, badges: Mapping[str, Box], view: View
) -> Art:
    """Barriers go under the art's own decoration, so that its rivers and mountains cover them."""
    to_art = view.inverse
    borders = {frozenset(ends): ends for ends in board.borders()}
    shown = land.adjoining | {frozenset(lane.ends) for lane in art.lanes}
    missing = [ends for pair, ends in borders.items() if pair not in shown]
    router = LaneRouter(land, badges)
    lanes = [
        Lane(ends, tuple(tuple(to_art.path(stroke)) for stroke in router.strokes(*ends)))
        for ends in (missing if len(missing) <= _MOST_LANES_EACH * len(badges) else ())
    ]
    closed = [
        line for pair, lines in land.frontiers.items() if pair not in borders for line in lines
    ]
    return replace(
        art,
        lanes=(*art.lanes, *lanes),
        over=(*_barriers(closed, to_art), *art.over),
        motifs={**art.motifs, _PEAK_MOTIF: _PEAK},
    )


def _barriers(lines: list[Path], to_art: View) -> Iterator[Decoration]:
    for line in lines:
        yield Line(tuple(to_art.path(line)), "#090e18", BARRIER_WIDTH * to_art.scale)
    if peaks := [at for line in lines for at in evenly(line, _PEAK_GAP / 2)[1::2]]:
        yield Stamp(_PEAK_MOTIF, tuple(to_art.path(peaks)), to_art.scale)
