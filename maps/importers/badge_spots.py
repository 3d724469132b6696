"""Standing each badge on its own land, as large as the map allows, with room below for a name."""

from collections.abc import Sequence
from math import hypot, inf

from PIL import Image

from maps.art import Point

# In pixels of the finished picture: about the room for the land, and the badges' heights to try.
_FRAME = 1600, 1250
_READABLE, _SMALL = (46, 42, 38, 34), (28, 22, 17)
# A smaller badge is tried while more than this share stand off their land.
_MOST_ASTRAY = 0.03
# In badge heights: the room that one needs with its name, where it may move to, and the points
# that tell whose land it covers.
_ACROSS, _DOWN = 2.1, 1.5
_MOVES = [(x / 4, y / 4) for x in range(-10, 11) for y in range(-10, 11) if hypot(x, y) <= 10]
_PROBES = (-0.8, -0.3), (0.8, -0.3), (-0.8, 0.3), (0.8, 0.3), (0, 0.8)
_ROUNDS = 24

_Choice = tuple[float, float, float]


def on_their_land(areas: Image.Image, homes: Sequence[Point]) -> tuple[list[Point], float] | None:
    """Positions near the author's, and their badge height. None if even small ones do not fit."""
    (width, height), margin = areas.size, max(areas.size) / 18
    left, top, right, bottom = areas.getbbox() or (0, 0, width, height)
    shown = min(width, right - left + margin), min(height, bottom - top + margin)
    pixel = max(shown[0] / _FRAME[0], shown[1] / _FRAME[1])
    homes = [anchor_for(areas, n, home, home) or home for n, home in enumerate(homes, start=1)]
    best = None
    # Trying badges that could never fit is what takes long.
    tallest = max(_SMALL[-1], (_FRAME[0] * _FRAME[1] / len(homes) / 14) ** 0.5)
    for pixels in (each for each in (*_READABLE, *_SMALL) if each <= tallest):
        if best and pixels in _SMALL:
            break
        badge = pixels * pixel
        if spots := _settled(_choices(areas, homes, badge), badge):
            best = spots, round(badge, 2)
            astray = sum(_number_at(areas, at) != n for n, at in enumerate(spots, start=1))
            if astray <= _MOST_ASTRAY * len(spots):
                break
    return best


def _choices(areas: Image.Image, homes: Sequence[Point], badge: float) -> list[list[_Choice]]:
    """For each territory, the cost of each spot and where it is, cheapest first."""
    pixels, (width, height) = areas.tobytes(), areas.size
    probes = [int(dy * badge) * width + int(dx * badge) for dx, dy in _PROBES]

    def cost(number: int, at: int) -> float:
        under = [pixels[at + probe] for probe in probes]
        spilt = 0.7 * (len(under) - under.count(number)) - 0.45 * under.count(0)
        return spilt + (0 if pixels[at] == number else 6 if pixels[at] else 2)

    return [
        sorted(
            (cost(number, int(y) * width + int(x)) + 0.7 * hypot(dx, dy), x, y)
            for dx, dy in _MOVES
            if badge <= (x := round(left + dx * badge, 1)) < width - badge
            and badge / 2 <= (y := round(top + dy * badge, 1)) < height - badge
        )
        for number, (left, top) in enumerate(homes, start=1)
    ]


def _settled(choices: list[list[_Choice]], badge: float) -> list[Point] | None:
    """Each badge in turn takes its best spot, while overlapping costs more in every round."""
    if not all(choices):
        return None
    across, down = badge * _ACROSS, badge * _DOWN
    spots = [own[0][1:] for own in choices]
    for attempt in range(_ROUNDS):
        price, crowded = 1.3**attempt / badge**2, False
        for index, own in enumerate(choices):
            left, top = own[0][1:]
            near = [
                (x, y)
                for other, (x, y) in enumerate(spots)
                if abs(x - left) < badge * 7 and abs(y - top) < badge * 7 and other != index
            ]
            least, shared = inf, 0.0
            for cost, x, y in own:
                if cost >= least:
                    break
                overlap = sum(
                    (across - abs(x - a)) * (down - abs(y - b))
                    for a, b in near
                    if abs(y - b) < down and abs(x - a) < across
                )
                if cost + price * overlap < least:
                    least, shared, spots[index] = cost + price * overlap, overlap, (x, y)
            crowded |= shared > badge**2 / 12
        if not crowded:
            return spots
    return None


def anchor_for(areas: Image.Image, number: int, badge: Point, home: Point) -> Point | None:
    """A spot inside the territory, for a badge that is not."""
    if _number_at(areas, badge) == number or number > 255:
        return None
    if _number_at(areas, home) == number:
        return home
    pixels, value = areas.tobytes(), bytes([number])
    # The middle of its first run in the row halfway down it, or in the next row that has one.
    halfway = (pixels.find(value) + pixels.rfind(value)) // 2
    start = pixels.find(value, halfway - halfway % areas.width)
    if start < 0:
        return None
    y, x = divmod(start, areas.width)
    row = pixels[start : start + areas.width - x]
    return x + (len(row) - len(row.lstrip(value))) / 2, y + 0.5


def _number_at(areas: Image.Image, at: Point) -> object:
    return areas.getpixel((int(at[0]), int(at[1])))
