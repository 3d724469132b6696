"""Pictures: a Scene goes in, and a PNG or GIF comes out. Any thread may call these, at any time."""

from renderer.pictures.chart import draw_chart
from renderer.pictures.close_up import draw_close_up
from renderer.pictures.close_view import draw_close_view, needs_close_view
from renderer.pictures.hand import draw_hand
from renderer.pictures.regions import draw_regions
from renderer.pictures.standings import StandingsRow, draw_standings
from renderer.pictures.timelapse import draw_timelapse
from renderer.pictures.whole_map import draw_map
from renderer.primitives.colours import COLOURS
from renderer.primitives.geometry import circle, polygon
from renderer.scene import Arrow, CardFace, Holding, Mark, Scene, Series, Side, Throw
from renderer.styles import Icon, SideStyle

__all__ = [
    "COLOURS",
    "Arrow",
    "CardFace",
    "Holding",
    "Icon",
    "Mark",
    "Scene",
    "Series",
    "Side",
    "SideStyle",
    "StandingsRow",
    "Throw",
    "circle",
    "draw_chart",
    "draw_close_up",
    "draw_close_view",
    "draw_hand",
    "draw_map",
    "draw_regions",
    "draw_standings",
    "draw_timelapse",
    "needs_close_view",
    "polygon",
]
