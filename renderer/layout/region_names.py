"""Places regions' names among their territories."""

from bisect import bisect
from collections.abc import Iterator, Mapping, Sequence
from math import dist, inf
from statistics import fmean

from maps.art import Point
from renderer.layout.land import Land
from renderer.primitives.fonts import Name, fitted, wrapped
from renderer.primitives.geometry import Box

_SIZES = (28, 23, 19, 15)
_MOST_TRIED = 14


def place_region_name(
    text: str, members: Sequence[str], badges: Mapping[str, Box], taken: list[Box], land: Land
) -> Name:
    """As large as fits between the region's badges, and as near to their middle."""
    spots = [badges[name].centre for name in members]
    middle = fmean(x for x, _ in spots), fmean(y for _, y in spots)
    central = sorted((badges[n] for n in members), key=lambda box: dist(box.centre, middle))
    central = central[:_MOST_TRIED]
    spots = [box.centre for box in central]
    around = Box.around([spots]).grown(200)
    obstacles = sorted(filter(around.overlap, taken), key=lambda box: box.top)
    tops, tallest = [box.top for box in obstacles], max(box.height for box in obstacles)
    others = [box.centre for n, box in badges.items() if n not in members and box.overlap(around)]

    choices: list[tuple[float, Name, Box]] = []
    for size in _SIZES:
        line = fitted(text, size, size * 12, least=1)[0]
        for lines in dict.fromkeys((line, wrapped(line, size, 0))):
            box = Name(middle, lines, size).box
            for at in _beside(central, box):
                cost = (_SIZES[0] - size) * 12 + dist(at, middle)
                choices.append((cost, Name(at, lines, size), Box.at(at, box.width, box.height)))
    best, least, page = choices[0][1], inf, Box(0, 0, *land.size)
    for cost, name, box in sorted(choices):
        if cost >= least:
            break
        level = obstacles[bisect(tops, box.top - tallest) : bisect(tops, box.bottom)]
        cost += 2 * (sum(map(box.overlap, level)) + box.width * box.height - box.overlap(page))
        if cost >= least:
            continue
        # Nearer to another region's badge than to its own, it would seem to name that region.
        own = min(dist(name.at, spot) for spot in spots)
        if any(dist(name.at, other) < own - 4 for other in others):
            cost += 250
        x, y = name.at
        under = (land.owner(x + box.width * share, y) for share in (-0.4, -0.2, 0, 0.2, 0.4))
        cost += 200 * sum(owner is not None and owner not in members for owner in under)
        if cost < least:
            best, least = name, cost
    return best


def _beside(badges: list[Box], name: Box) -> Iterator[Point]:
    for badge in badges:
        across, down = (badge.width + name.width) / 2 + 4, (badge.height + name.height) / 2 + 1
        x, y = badge.centre
        yield from ((x + dx * across, y + dy * down) for dx in (0, -0.4, 0.4) for dy in (-1, 1))
        yield from ((x - across, y), (x + across, y))
