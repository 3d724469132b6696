"""Measures the renderer on every built-in board, beside baselines from the same run.

.venv/bin/python -m benchmarks.render [--frames 10000] [BOARD ...]
"""

import argparse
import resource
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from io import BytesIO
from itertools import count, islice
from multiprocessing import get_context
from random import Random
from statistics import mean, quantiles
from typing import TypeVar

from msgspec.structs import replace
from PIL import Image, ImageDraw

from maps.catalogue import BUILT_IN, built_in
from maps.game_map import GameMap
from renderer import (
    COLOURS,
    Arrow,
    Holding,
    Scene,
    Side,
    Throw,
    draw_close_view,
    draw_map,
    draw_regions,
    draw_timelapse,
)
from renderer.layout.board_layout import whole_map
from renderer.primitives.canvas import closed
from renderer.primitives.colours import FILLS, INK, SEA
from renderer.primitives.png import as_png_by_pillow

Result = TypeVar("Result")
TIMED_FRAMES, TURNS, ACTIONS_A_TURN = 300, 300, 6


SIX_PLAYERS = COLOURS[:6]


def war(game_map: GameMap) -> Iterator[Scene]:
    """Endless mid-game positions for six players, each one attack on from the last."""
    chance, board = Random(1), game_map.board
    layers = tuple(game_map.art.layers) if game_map.art else ()
    owners = {name: chance.choice(SIX_PLAYERS) for name in board.names}
    armies = {name: chance.randint(1, 15) for name in board.names}
    for action in count():
        turn = action // ACTIONS_A_TURN
        mover = SIX_PLAYERS[turn % len(SIX_PLAYERS)]
        origin = chance.choice([name for name in owners if owners[name] == mover] or board.names)
        target = chance.choice(board.neighbours[origin])
        defender, taken = owners[target], chance.random() < 0.5
        owners[origin], owners[target] = mover, mover if taken else defender
        for name in (origin, target):
            armies[name] = round(chance.lognormvariate(1.5, 1.1)) + 1
        holdings = {name: Holding(owners[name], armies[name]) for name in board.names}
        holdings[origin] = Holding(mover, armies[origin], change=-chance.randint(1, 4))
        holdings[target] = Holding(owners[target], armies[target], change=-2, changed_hands=taken)
        sides = []
        for colour in SIX_PLAYERS:
            held = [armies[name] for name in owners if owners[name] == colour]
            figures = len(held), sum(held), len(held) % 5, max(3, len(held) // 3)
            sides.append(Side(colour, f"General {colour}", "", *figures, to_move=colour == mover))
        holders = {
            name: owners[region.territories[0]]
            for name, region in board.regions.items()
            if len({owners[territory] for territory in region.territories}) == 1
        }
        throws = tuple(
            Throw(side, tuple(chance.randint(1, 6) for _ in range(dice)))
            for side, dice in ((mover, 3), (defender, 2))
        )
        caption, arrow = (
            f"Round {turn // len(SIX_PLAYERS) + 1}",
            Arrow(origin, target, mover, "attack"),
        )
        position = tuple(sides), holdings, holders, (arrow,), throws
        yield Scene(game_map, caption, "to attack", *position, layers=layers)


def timed(
    work: Callable[..., Result], *arguments: object, clock: Callable[[], float] = time.thread_time
) -> tuple[float, Result]:
    """In CPU time, which other work on the machine disturbs least."""
    start = clock()
    result = work(*arguments)
    return clock() - start, result


def flood_fill_seconds(scene: Scene) -> float:
    """The usual way: pour each owner's colour into a ready outline, and encode that."""
    layout = whole_map(scene.map)
    outline = Image.new("RGB", layout.size, SEA)
    for shapes in layout.shapes.values():
        for line in closed(shapes):
            ImageDraw.Draw(outline).line(list(line), INK, 3)
    start = time.thread_time()
    for name, holding in scene.holdings.items():
        plot = layout.art.plots[name]
        x, y = layout.view.point(plot.anchor or plot.badge)
        ImageDraw.floodfill(outline, (int(x), int(y)), FILLS[holding.side or "empty"])
    as_png_by_pillow(outline)
    return time.thread_time() - start


def against_a_frame(scenes: Iterator[Scene], draw: Callable[[Scene], bytes]) -> str:
    """Turn about with the whole map, so that both meet the same machine."""
    own, whole, sizes = [], [], []
    for scene in islice(scenes, TIMED_FRAMES):
        seconds, png = timed(draw, scene)
        own.append(seconds)
        sizes.append(len(png))
        whole.append(timed(draw_map, scene)[0])
    return (
        f"{mean(own) * 1e3:.1f} ms: {sum(own) / sum(whole):.2f} times a frame, "
        f"the first {own[0] * 1e3:.0f} ms, at most {max(sizes) / 1e3:.0f} kB"
    )


def close_view(scene: Scene) -> bytes:
    """Of the last battle's target, with four ways on from it."""
    front = scene.arrows[0].target
    offered = front, *scene.map.board.neighbours[front][:4]
    return draw_close_view(replace(scene, offered=offered), [front])


def peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e6 if sys.platform == "darwin" else peak / 1e3


def measure(board: str, frames: int) -> list[str]:
    loading, game_map = timed(built_in, board)
    scenes = war(game_map)
    first, _ = timed(draw_map, next(scenes))

    whole, encoding, sizes, peaks = [], [], [], []
    for number, scene in enumerate(islice(scenes, frames), start=1):
        seconds, png = timed(draw_map, scene)
        sizes.append(len(png))
        # The first frames, while the caches are still filling: a long run would flatter.
        if number <= TIMED_FRAMES:
            picture = Image.open(BytesIO(png))
            picture.load()
            whole.append(seconds)
            encoding.append(timed(as_png_by_pillow, picture)[0])
        if number % (frames // 4) == 0:
            peaks.append(f"{peak_megabytes():.0f}")
    frame, encoded, flooded = mean(whole), mean(encoding), flood_fill_seconds(next(scenes))

    close, regions = (against_a_frame(scenes, draw) for draw in (close_view, draw_regions))

    turns = list(islice(scenes, 0, TURNS * ACTIONS_A_TURN, ACTIONS_A_TURN))
    lapse, gif = timed(draw_timelapse, turns)
    with ThreadPoolExecutor(1) as pool:
        busy = pool.submit(draw_timelapse, turns)
        beside: list[float] = []
        while len(beside) < 2 or not busy.done():
            beside.append(timed(draw_map, next(scenes), clock=time.perf_counter)[0])
    return [
        f"{board}: {picture.width} × {picture.height}",
        f"  frame         {frame * 1e3:.1f} ms, 95% under {quantiles(whole, n=20)[-1] * 1e3:.1f}",
        f"  encoding      {encoded * 1e3:.1f} ms: a frame takes {frame / encoded:.2f} times that",
        f"  flood fill    {flooded * 1e3:.0f} ms: {flooded / frame:.0f} times a frame",
        f"  size          {mean(sizes) / 1e3:.0f} kB, at most {max(sizes) / 1e3:.0f}",
        f"  close view    {close}",
        f"  regions       {regions}",
        f"  first frame   {loading + first:.2f} s",
        f"  peak memory   {', '.join(peaks)} MB after each quarter of {frames:,} frames",
        f"  time-lapse    {lapse:.1f} s and {len(gif) / 1e6:.1f} MB for {TURNS} turns",
        f"  frame beside  {mean(beside) * 1e3:.0f} ms during one, at most {max(beside) * 1e3:.0f}",
    ]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the renderer.")
    parser.add_argument("boards", nargs="*", default=BUILT_IN)
    parser.add_argument("--frames", type=int, default=400, help="10000 shows that memory is flat")
    options = parser.parse_args()
    for name in options.boards:
        # A process each, so that every first frame really is the first.
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            print("\n".join(process.submit(measure, name, max(4, options.frames)).result()))
