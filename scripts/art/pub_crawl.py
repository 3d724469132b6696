"""Draws the pub crawl's street into its board file.

    .venv/bin/python -m scripts.art.pub_crawl

The street winds down a hill in four terraces. Each bar is drawn round the middle of its doorstep,
with y negative upwards.
"""

from collections.abc import Iterator
from math import pi
from random import Random

from maps.art import Art, Decoration, Ellipse, Figure, Label, Line, Plot, Point, Polygon, Stamp
from renderer.primitives.fonts import wrapped
from scripts.art.board_store import read_board, write_art
from scripts.art.pub_emblems import (
    CREAM,
    EMBLEMS,
    GOLD,
    GREY,
    INK,
    PINK,
    WHITE,
    blob,
    pair,
    patch,
    polar,
    stroke,
)

WIDTH, HEIGHT = 1600, 1360
PAVEMENTS = (385, 695, 1005, 1315)
PITCH = 386
HALF = 166
EAVES = -212
SKY, HAZE, FAR, NEAR = "#0b1028", "#1b2150", "#2a3168", "#10152e"
KERB, ROAD, COBBLE = "#5d6884", "#262c40", "#39415a"
WOOD, LIT, SHADE = "#4a2c20", "#ffe2a0", "#090e1826"


def _arc(across: float, down: float, base: float) -> list[Point]:
    """The left half of a dome."""
    quarter = (polar(100, pi + step * pi / 20) for step in range(11))
    return [(round(x * across / 100, 1), round(base + y * down / 100, 1)) for x, y in quarter]


def _symmetric(left: list[Point]) -> list[Point]:
    return list(dict.fromkeys([*left, *((0 - x, y) for x, y in reversed(left))]))


# Each skyline runs from the left eave to the right, in heights above the eaves.
ROOFS: dict[str, list[Point]] = {
    "gable": _symmetric([(-HALF - 12, 0), (0, -50)]),
    "steps": _symmetric(
        [(-HALF, -10), (-120, -10), (-120, -23), (-78, -23), (-78, -36), (-36, -36), (-36, -50)]
    ),
    "dome": _symmetric([(-HALF - 8, 0), (-HALF - 8, -12), *_arc(78, 40, -12)]),
    "twin": _symmetric([(-HALF - 10, 0), (-83, -46), (0, -6)]),
    "mansard": _symmetric([(-HALF - 10, 0), (-HALF + 24, -42)]),
    "wonky": [(-HALF - 14, 2), (-70, -52), (30, -24), (HALF + 12, -12), (HALF + 8, 0)],
    "battlements": _symmetric(
        [
            (x + dx, y)
            for x in (-HALF, -93, -20)
            for dx, y in ((0, -16), (0, -38), (40, -38), (40, -16))
        ][:10]
    ),
    "arch": _symmetric(_arc(HALF, 46, 0)),
    "pagoda": _symmetric(
        [(-HALF - 18, -18), (-130, -14), (-92, -24), (-66, -42), (-74, -52), (-50, -46)]
    ),
    "rock": [
        (-HALF, -8),
        (-132, -34),
        (-96, -26),
        (-48, -52),
        (6, -38),
        (58, -48),
        (104, -22),
        (140, -28),
        (HALF, -4),
    ],
}

# Each bar's roof, walls, window and trimming.
BARS = {
    "Toucans": ("gable", "boards", "arched", "awning"),
    "The Capt's Lounge": ("dome", "planks", "porthole", "bunting"),
    "The Wonky Donkey": ("wonky", "beams", "paned", "beam"),
    "Last Orders": ("steps", "bricks", "paned", "awning"),
    "The Rusty Anchor": ("mansard", "planks", "porthole", "beam"),
    "Neon Moose": ("twin", "plain", "wide", "neon"),
    "The Pickled Egg": ("arch", "bricks", "arched", "awning"),
    "Dizzy's": ("steps", "plain", "wide", "bulbs"),
    "The Sly Fox": ("twin", "beams", "paned", "beam"),
    "Hops & Dreams": ("gable", "bricks", "wide", "bunting"),
    "The Velvet Owl": ("mansard", "boards", "arched", "bulbs"),
    "Gin Palace": ("battlements", "bricks", "arched", "awning"),
    "The Jolly Otter": ("dome", "planks", "paned", "awning"),
    "Blue Lantern": ("pagoda", "boards", "porthole", "bulbs"),
    "The Foggy Goat": ("gable", "beams", "paned", "bunting"),
    "Karaoke Cave": ("rock", "plain", "wide", "neon"),
}


def rectangle(
    left: float, top: float, right: float, bottom: float, fill: str, edge: float = 0
) -> Polygon:
    corners = ((left, top), (right, top), (right, bottom), (left, bottom))
    return Polygon(corners, fill, INK, edge) if edge else Polygon(corners, fill)


def _drinker(x: float, y: float) -> tuple[Figure, ...]:
    return blob(WOOD, x, y - 25, 7), patch(WOOD, x - 12, y, x - 9, y - 16, x + 9, y - 16, x + 12, y)


WALLS: dict[str, tuple[Figure, ...]] = {
    "plain": (),
    "planks": tuple(rectangle(-HALF, y, HALF, y + 3, SHADE) for y in range(EAVES + 20, 0, 24)),
    "boards": tuple(rectangle(x, EAVES, x + 3, 0, SHADE) for x in range(-HALF + 26, HALF - 9, 28)),
    "bricks": tuple(
        rectangle(x, y, x + 30 - 12 * (row % 2), y + 11, SHADE)
        for row, y in enumerate(range(EAVES + 8, -11, 16))
        for x in (-HALF, HALF - 30 + 12 * (row % 2))
    ),
    "beams": pair(
        stroke(WOOD, 8, HALF - 5, EAVES + 4, HALF - 5, -4),
        stroke(WOOD, 7, HALF - 6, EAVES + 36, HALF - 38, EAVES + 4),
    ),
}

WINDOWS: dict[str, tuple[Figure, ...]] = {
    "paned": (
        rectangle(-30, -84, 30, -26, LIT, 4),
        *(stroke(WOOD, 3, x, -82, x, -28) for x in (-10, 10)),
        stroke(WOOD, 3, -28, -55, 28, -55),
        rectangle(-34, -26, 34, -16, WOOD, 2),
        *(blob(PINK, x, -28, 5) for x in (-24, -8, 8, 24)),
    ),
    "arched": (
        Polygon(((-28, -22), *_symmetric(_arc(28, 28, -60)), (28, -22)), LIT, INK, 4),
        *_drinker(-5, -24),
        stroke(WOOD, 4, 3, -37, 14, -44),
        rectangle(11, -56, 20, -44, WOOD),
    ),
    "porthole": (
        Ellipse((0, -54), (31, 31), CREAM, INK, 3),
        Ellipse((0, -54), (23, 23), GOLD, INK, 3),
        *_drinker(0, -34),
    ),
    "wide": (
        rectangle(-32, -84, 32, -22, LIT, 4),
        *_drinker(-15, -24),
        *_drinker(15, -24),
        stroke(WOOD, 3, -8, -38, 0, -62, 8, -38),
    ),
}

TRIMMINGS: dict[str, tuple[Figure, ...]] = {
    "beam": (rectangle(-HALF - 4, -110, HALF + 4, -98, WOOD, 2),),
    "awning": (
        *(
            patch(
                "#ffffffcc" if n % 2 else "#090e1866",
                x,
                -114,
                x + 28,
                -114,
                x + 28,
                -99,
                x + 21,
                -93,
                x + 7,
                -93,
                x,
                -99,
            )
            for n, x in enumerate(range(-HALF - 2, HALF - 9, 28))
        ),
        stroke(INK, 3, -HALF - 3, -114, HALF + 3, -114),
    ),
    "bunting": (
        *(
            Polygon(((x, -112), (x + 22, -112), (x + 11, -94)), WHITE, INK, 1.5)
            for x in range(-HALF + 5, HALF - 20, 30)
        ),
        stroke(INK, 3, -HALF, -112, HALF, -112),
    ),
    "bulbs": (
        stroke(INK, 3, -HALF, -109, HALF, -109),
        *(Ellipse((x, -102), (6, 7), LIT, INK, 2) for x in range(-HALF + 16, HALF, 30)),
    ),
    "neon": tuple(
        stroke(colour, width, -HALF + 12, -104, HALF - 12, -104)
        for colour, width in ((INK, 14), (PINK, 9), (WHITE, 3))
    ),
}

MOTIFS: dict[str, tuple[Figure, ...]] = {
    **{f"{name} walls": figures for name, figures in WALLS.items() if figures},
    **{f"{name} window": figures for name, figures in WINDOWS.items()},
    **TRIMMINGS,
    **{
        name: (Ellipse((0, 0), (39, 39), "#202c40", GOLD, 3), *figures)
        for name, figures in EMBLEMS.items()
    },
    "door": (
        Polygon(((-25, 0), *_symmetric(_arc(25, 22, -64)), (25, 0)), WOOD, INK, 4),
        rectangle(-13, -68, 13, -44, LIT),
        blob(GOLD, 14, -32, 3.5),
    ),
    "doorlight": (patch("#ffcc5440", -25, 0, 25, 0, 48, 38, -48, 38),),
    "attic": (Ellipse((0, 0), (10, 10), LIT, INK, 3),),
    "chimney": (
        rectangle(-12, -46, 12, 0, "#6b4a44", 3),
        rectangle(-16, -53, 16, -44, GREY, 2),
    ),
    "lamp": (
        blob("#ffcc541c", 0, -150, 46),
        blob("#ffcc5433", 0, -150, 29),
        stroke(KERB, 6, 0, -132, 0, 0),
        patch(KERB, -10, 4, -5, -24, 5, -24, 10, 4),
        Polygon(((-13, -164), (13, -164), (8, -134), (-8, -134)), LIT, INK, 2),
        patch(KERB, -17, -164, 0, -177, 17, -164),
    ),
    "star": (patch(LIT, 0, -6, 1.5, -1.5, 6, 0, 1.5, 1.5, 0, 6, -1.5, 1.5, -6, 0, -1.5, -1.5),),
    "cobble": (rectangle(-12, -2, 12, 2, COBBLE),),
    "far window": (rectangle(-3, -4, 3, 4, "#b89a55"),),
    "cat": (
        blob(GREY, 0, -11, 9, 12),
        patch(GREY, -8, -36, -3, -31, 3, -31, 8, -36, 8, -24, 0, -19, -8, -24),
        stroke(GREY, 3.5, 6, -3, 16, -6, 17, -20, smooth=True),
        *pair(blob(INK, 3.5, -27, 1.4)),
    ),
    "barrel": (
        Polygon(
            ((-13, 0), (-17, -20), (-13, -40), (13, -40), (17, -20), (13, 0)), "#a06a3c", INK, 2
        ),
        *(stroke(INK, 2, -15, y, 15, y) for y in (-11, -29)),
    ),
    "revellers": (
        *pair(
            blob(CREAM, 9, -54, 7),
            stroke(GREY, 13, 10, -40, 14, -24),
            stroke(GREY, 5, 11, -20, 6, -2),
            stroke(GREY, 5, 16, -20, 23, -3),
        ),
        stroke(GREY, 4, 14, -41, 26, -50),
        rectangle(24, -63, 33, -51, GOLD),
    ),
}


def doorsteps() -> Iterator[Point]:
    for row, pavement in enumerate(PAVEMENTS):
        for column in range(4):
            yield WIDTH / 2 + (column - 1.5) * PITCH + (-14, 14)[row % 2], pavement


def sky(random: Random) -> Iterator[Decoration]:
    yield rectangle(0, 110, WIDTH, HEIGHT, HAZE)
    stars = [(x + random.randrange(40), random.randrange(10, 115)) for x in range(5, WIDTH, 42)]
    yield Stamp("star", tuple(stars[::3]), 1.3)
    yield Stamp("star", tuple(stars[1::3] + stars[2::3]), 0.7)
    x, y = 1172, 68
    yield from (blob("#f3e3bd12", x, y, 100), blob("#f3e3bd1c", x, y, 72), blob(CREAM, x, y, 50))
    for dx, dy, radius in ((-16, -14, 10), (17, 10, 13), (-12, 24, 6), (16, -24, 5)):
        yield blob("#d9c69a", x + dx, y + dy, radius)
    for left, top, length in ((1040, 92, 120), (1085, 106, 130), (300, 60, 170), (380, 76, 150)):
        yield stroke("#2f3d70", 16, left, top, left + length, top)


def terrace(random: Random, pavement: int) -> Iterator[Decoration]:
    """The dark town behind a row of bars, and the street in front of it."""
    windows, left = [], 0
    while left < WIDTH:
        right, top = left + random.randrange(60, 120), pavement - random.randrange(205, 250)
        ridge = top - random.choice((0, 18))
        yield patch(
            random.choice((FAR, NEAR)),
            left,
            pavement,
            left,
            top,
            (left + right) / 2,
            ridge,
            right,
            top,
            right,
            pavement,
        )
        windows += [
            (x, top + 16) for x in range(left + 16, right - 10, 22) if random.random() < 0.4
        ]
        left = right
    yield Stamp("far window", tuple(windows))
    yield rectangle(0, pavement, WIDTH, pavement + 45, ROAD)
    yield rectangle(0, pavement, WIDTH, pavement + 12, KERB)
    cobbles = [
        (x + shift, pavement + down)
        for shift, down in ((0, 23), (30, 35))
        for x in range(12, WIDTH, 60)
    ]
    yield Stamp("cobble", tuple(cobbles))


def draw(names: tuple[str, ...]) -> Art:
    random = Random(16)
    under = [*sky(random), *(part for y in PAVEMENTS for part in terrace(random, y))]
    over: list[Decoration] = []
    plots = {}
    for number, (name, (x, y)) in enumerate(zip(names, doorsteps(), strict=True)):
        roof, walls, window, trimming = BARS[name]
        side = random.choice((-1, 1))
        skyline = [(dx, EAVES + dy) for dx, dy in ROOFS[roof]]
        outline = dict.fromkeys([(-HALF, 0), (-HALF, EAVES), *skyline, (HALF, EAVES), (HALF, 0)])
        label = Label((x - 42 * side, y - 163), wrapped(name, 44, 200))
        plots[name] = Plot((x, y - 47), (tuple((x + dx, y + dy) for dx, dy in outline),), label)

        under.append(Stamp("doorlight", ((x - 128 * side, y),)))
        if roof in ("gable", "wonky", "dome", "arch"):
            under.append(Stamp("chimney", ((x + 112 * side, y + EAVES - 4),)))
        if WALLS[walls]:
            over.append(Stamp(f"{walls} walls", ((x, y),)))
        tiles = tuple((x + dx, y + dy) for dx, dy in [(-HALF, EAVES), *skyline, (HALF, EAVES)])
        over += [
            Polygon(tiles, "#090e184d"),
            Line((tiles[0], tiles[-1]), INK, 3),
            *(Stamp("attic", ((x + dx, y + EAVES - 19),)) for dx in _attics(roof)),
            Stamp(trimming, ((x, y),)),
            Stamp("door", ((x - 128 * side, y),)),
            Stamp(f"{window} window", ((x + 124 * side, y),)),
            Stamp(name, ((x + 116 * side, y - 163),)),
        ]
        if number % 4 < 3:
            alley = x + PITCH / 2
            over.append(Stamp("lamp", ((alley, y),)))
            if extra := (None, "barrel", "revellers", None, "cat")[number % 5]:
                over.append(Stamp(extra, ((alley + 4, y + 22),)))
    return Art(
        WIDTH,
        HEIGHT,
        plots,
        background=SKY,
        under=tuple(under),
        over=tuple(over),
        motifs=MOTIFS,
        badge_height=76,
        label_size=44,
    )


def _attics(roof: str) -> tuple[int, ...]:
    return {
        "twin": (-83, 83),
        "mansard": (-90, 0, 90),
        "wonky": (-66,),
        "battlements": (),
        "rock": (),
    }.get(roof, (0,))


if __name__ == "__main__":
    write_art("pub-crawl", draw(read_board("pub-crawl").names))
