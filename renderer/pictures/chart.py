"""The closing chart: chances or armies over the game, and how the dice treated each side."""

from collections.abc import Sequence
from itertools import count
from math import ceil

from languages import tr
from maps.art import Point
from renderer.layout.board_layout import LONG_SIDE
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import INK, MUTED, PANEL, RGB, SIDES, WHITE, legible_on
from renderer.primitives.fonts import fitted, name_of, width_of
from renderer.primitives.geometry import Box, circle, rounded
from renderer.primitives.palette import SHARED
from renderer.primitives.png import as_png
from renderer.scene import Series
from renderer.styles import STYLES
from renderer.widgets.badges import short
from renderer.widgets.icons import draw_symbol

_PLOT = Box(130, 130, LONG_SIDE - 70, 690)
_LUCK_TOP, _LUCK_ROW = 900, 66


def draw_chart(series: Sequence[Series], rounds: Sequence[int] = ()) -> bytes:
    """A PNG. Given the round of each of their points, it has the chances, and else the armies.

    The luck bars double as the key to the lines.
    """
    canvas = Canvas((LONG_SIDE, _LUCK_TOP + len(series) * _LUCK_ROW + 20), INK)
    if rounds:
        _draw_chances(canvas, series, rounds)
    else:
        _draw_armies(canvas, series)
    _draw_luck(canvas, series)
    return as_png(SHARED.get().match(canvas.image))


def _round_step(span: int, most_steps: int) -> int:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most_steps >= span))


def _draw_armies(canvas: Canvas, series: Sequence[Series]) -> None:
    canvas.write((30, 56), tr("Armies after each round"), 56, WHITE, align=0)
    rounds = max([1, *(len(line.armies_by_round) for line in series)])
    peak = max([1, *(armies for line in series for armies in line.armies_by_round)])
    step = _round_step(peak, 6)
    ceiling = ceil(peak / step) * step

    def place(index: int, armies: int) -> tuple[float, float]:
        x = _PLOT.left + _PLOT.width * index / max(rounds - 1, 1)
        return x, _PLOT.bottom - _PLOT.height * armies / ceiling

    for armies in range(0, ceiling + 1, step):
        left, y = place(0, armies)
        canvas.stroke([[(left, y), (_PLOT.right, y)]], PANEL if armies else MUTED, 3)
        canvas.write((left - 28, y), *fitted(short(armies), 38, 96), MUTED, align=1)
    every = _round_step(rounds, 12)
    for number in sorted({1, *range(every, rounds + 1, every)}):
        canvas.write((place(number - 1, 0)[0], _PLOT.bottom + 50), str(number), 38, MUTED)

    traces = [[place(*entry) for entry in enumerate(_while_alive(line))] for line in series]
    _draw_lines(canvas, series, traces)


def _draw_chances(canvas: Canvas, series: Sequence[Series], rounds: Sequence[int]) -> None:
    canvas.write((30, 56), *fitted(tr("Chance of winning, by round"), 56, 820), WHITE, align=0)

    def place(index: int, chance: float) -> Point:
        x = _PLOT.left + _PLOT.width * index / max(len(rounds) - 1, 1)
        return x, _PLOT.bottom - _PLOT.height * chance

    for percent in range(0, 101, 25):
        left, y = place(0, percent / 100)
        canvas.stroke([[(left, y), (_PLOT.right, y)]], PANEL if percent else MUTED, 3)
        canvas.write((left - 20, y), *fitted(f"{percent}%", 38, 104), MUTED, align=1)
    free_from = 0.0
    for number in dict.fromkeys(rounds):
        x = place(rounds.index(number), 0)[0]
        if (number == rounds[0] or not number % _round_step(rounds[-1], 12)) and x >= free_from:
            canvas.write((x, _PLOT.bottom + 60), str(number), 38, MUTED)
            free_from = x + 70

    traces = [[place(*entry) for entry in enumerate(line.chances)] for line in series]
    _draw_lines(canvas, series, traces)
    key = {}
    for line, points in zip(series, traces, strict=True):
        for point in (points[index] for index in line.betrayals if index < len(points)):
            _draw_betrayal(canvas, point, SIDES[line.side.colour])
            key[tr("broke a truce")] = _draw_betrayal
        if line.side.out:
            _draw_exit(canvas, points[-1], SIDES[line.side.colour])
            key[tr("out")] = _draw_exit
    right = float(_PLOT.right + 40)
    for label, draw in key.items():
        canvas.write((right, 60), label, 40, MUTED, align=1)
        draw(canvas, (right - width_of(label, 40) - 42, 58), MUTED)
        right -= width_of(label, 40) + 110


def _draw_exit(canvas: Canvas, centre: Point, colour: RGB) -> None:
    x, y = centre
    cross = [[(x - 22, y + slope), (x + 22, y - slope)] for slope in (22, -22)]
    canvas.stroke(cross, WHITE, 22)
    canvas.stroke(cross, colour, 12)


def _draw_betrayal(canvas: Canvas, centre: Point, colour: RGB) -> None:
    x, y = centre
    canvas.fill([circle(centre, 33)], WHITE)
    canvas.fill([circle(centre, 28)], colour)
    canvas.write((x, y), "!", 50, legible_on(colour))


def _draw_lines(
    canvas: Canvas, series: Sequence[Series], traces: Sequence[Sequence[Point]]
) -> None:
    for line, points in zip(series, traces, strict=True):
        canvas.stroke([points], _edge(line), 12)
        canvas.stroke([points], SIDES[line.side.colour], 7)
    # Staggered, so that lines which run together do not hide each other's symbols.
    stride = max(1, max(map(len, traces), default=0) // 5)
    for index, (line, points) in enumerate(zip(series, traces, strict=True)):
        for point in (*points[index * stride // len(series) :: stride], *points[-1:]):
            draw_symbol(canvas, STYLES[line.side.colour], point, 21, WHITE)


def _edge(line: Series) -> RGB:
    """A colour nearly as dark as the page needs a pale edge to be followed."""
    return MUTED if sum(SIDES[line.side.colour]) < 200 else INK


def _while_alive(line: Series) -> tuple[int, ...]:
    """A line ends where its side was wiped out, rather than running on along the axis."""
    last = max((n for n, armies in enumerate(line.armies_by_round) if armies), default=-1)
    return line.armies_by_round[: last + 2]


def _draw_luck(canvas: Canvas, series: Sequence[Series]) -> None:
    title, about = tr("Luck"), tr("armies that the dice gave or took, against the odds")
    canvas.write((30, _LUCK_TOP - 56), title, 56, WHITE, align=0)
    canvas.write((width_of(title, 56) + 60, _LUCK_TOP - 50), about, 38, MUTED, align=0)
    zero, longest = 1050, 380
    most = max([1.0, *(abs(line.luck) for line in series)])
    for row, line in enumerate(sorted(series, key=lambda line: -line.luck)):
        y, side = _LUCK_TOP + (row + 0.5) * _LUCK_ROW, line.side
        canvas.fill([rounded(Box(20, y - 30, LONG_SIDE - 20, y + 30), 10)], PANEL)
        draw_symbol(canvas, STYLES[side.colour], (58, y), 19, WHITE)
        canvas.write((98, y), *fitted(name_of(side), 44, 410), WHITE, align=0)
        end = zero + longest * line.luck / most
        bar = Box(min(zero, end), y - 19, max(zero, end), y + 19)
        canvas.fill([bar.grown(2).corners], _edge(line))
        canvas.fill([bar.corners], SIDES[side.colour])
        canvas.stroke([[(zero, y - 28), (zero, y + 28)]], MUTED, 3)
        lucky = round(line.luck, 1) >= 0
        figure = fitted(
            tr("{sign}{luck:.1f}", sign="+" if lucky else "−", luck=abs(line.luck)), 42, 125
        )
        canvas.write((end + (14 if lucky else -14), y), *figure, WHITE, align=0 if lucky else 1)
