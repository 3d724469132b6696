"""Pictures: a Scene goes in, and a PNG or GIF comes out. Any thread may call these, at any time."""

from renderer.chart import draw_chart
from renderer.close_up import draw_close_up
from renderer.colours import COLOURS
from renderer.frame import draw_map
from renderer.hand import draw_hand
from renderer.scene import Arrow, CardFace, Holding, Scene, Series, Side, Throw, Token, TokenKind
from renderer.timelapse import draw_timelapse

__all__ = [
    "COLOURS",
    "Arrow",
    "CardFace",
    "Holding",
    "Scene",
    "Series",
    "Side",
    "Throw",
    "Token",
    "TokenKind",
    "draw_chart",
    "draw_close_up",
    "draw_hand",
    "draw_map",
    "draw_timelapse",
]
