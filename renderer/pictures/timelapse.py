"""The whole war as an animated GIF."""

from collections.abc import Sequence

from PIL import GifImagePlugin, Image, ImageChops

from renderer.board.board_cache import prepared_board
from renderer.pictures.whole_map import compose
from renderer.primitives.palette import SPARE_INDEX, using_colours
from renderer.scene import Scene

MOST_FRAMES = 100
# In milliseconds.
_RUNNING_TIME, _QUICKEST, _SLOWEST, _FIRST, _LAST = 18_000, 180, 700, 1200, 4000
_UNCHANGED = [255] + [0] * 255
_LEAVE_IN_PLACE = 1


def draw_timelapse(scenes: Sequence[Scene], frame_ms: int | None = None) -> bytes:
    """Half the size of the map. A long game is thinned evenly, keeping its first and last turns."""
    if not scenes:
        raise ValueError("A time-lapse needs at least one scene.")
    frames = min(len(scenes), MOST_FRAMES)
    chosen = [scenes[n * (len(scenes) - 1) // max(1, frames - 1)] for n in range(frames)]
    pace = frame_ms or min(_SLOWEST, max(_QUICKEST, _RUNNING_TIME // frames))
    with using_colours(scenes[0].colours()):
        palette = prepared_board(scenes[0]).palette

    # Written a frame at a time: Image.save would hold every one of them in memory.
    parts: list[bytes] = []
    before, most_sides = None, max(len(scene.sides) for scene in chosen)
    for index, scene in enumerate(chosen):
        frame = palette.match(compose(scene, most_sides).convert("RGB").reduce(2))
        indices = Image.frombytes("L", frame.size, frame.tobytes())
        if before is None:
            frame.putpalette(bytes(frame.getpalette() or ()).ljust(768, b"\0"))
            parts += GifImagePlugin.getheader(frame, info={"loop": 0, "optimize": False})[0]
        else:
            same = ImageChops.difference(indices, before).point(_UNCHANGED, "1")
            frame.paste(SPARE_INDEX, mask=same)
        duration = _LAST if index == frames - 1 else pace if index else _FIRST
        parts += GifImagePlugin.getdata(
            frame, duration=duration, transparency=SPARE_INDEX, disposal=_LEAVE_IN_PLACE
        )
        before = indices
    return b"".join([*parts, b";"])
