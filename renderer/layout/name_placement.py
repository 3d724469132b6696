"""Finds room for names: a territory's beside its badge, and a region's among its territories."""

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
# Of the size that the art gives a name.
_SHRINKING = (1, 0.92, 0.85)


class NamePlacer:
    def __init__(self, badges: Mapping[str, Box], page: Box, reach: float) -> None:
        """Badges further apart than `reach` are never in each other's names' way."""
        self.placed: dict[str, Name] = {}
        self._boxes: dict[str, Box] = {}
        self._badges, self._page, self._reach = badges, page, reach
        self._nearby: dict[str, list[str]] = {}

    def put(self, name: str, label: Name, margin: float = 0) -> None:
        self.placed[name], self._boxes[name] = label, _room_for(label, margin)

    def refit(self, name: str, given: Name, titles: Sequence[str], taken: Sequence[Box]) -> None:
        """Put other words where a label was meant to stand, or failing that, beside its badge."""
        sizes = [given.size * share for share in _SHRINKING]
        ways = [way for size in sizes for title in titles for way in ways_to_write(title, size)]
        wordings = list(dict.fromkeys(ways))
        others = [*taken, *(box for other, box in self._boxes.items() if other != name)]
        badge, old = self._badges[name], given.box
        for text, size in wordings:
            # It keeps its distance from the badge, on whichever side that is.
            box = Name(given.at, text, size).box
            x = given.at[0] + (box.width - old.width) / 2 * (
                (old.left > badge.centre[0]) - (old.right < badge.centre[0])
            )
            y = given.at[1] + (box.height - old.height) / 2 * (
                (old.top > badge.centre[1]) - (old.bottom < badge.centre[1])
            )
            label = Name((x, y), text, size)
            room = _room_for(label, 0)
            is_on_page = all(map(self._page.holds, label.box.corners))
            if (
                is_on_page
                and not any(map(room.overlap, others))
                and not any(map(label.box.grown(-2).overlap, self._badges.values()))
            ):
                self.put(name, label)
                return
        self.place(name, wordings, must=True)

    def place(
        self, name: str, wordings: Sequence[tuple[str, float]], *, must: bool, margin: float = 0
    ) -> None:
        """The first wording that is clear of the rest, or if it `must`, the least hidden."""
        if name not in self._nearby:
            around = self._badges[name].grown(self._reach)
            self._nearby[name] = [n for n, box in self._badges.items() if around.overlap(box)]
        others = [other for other in self._nearby[name] if other != name]
        names = [self._boxes[other] for other in others if other in self._boxes]
        badges = [self._badges[other] for other in others]
        # Names are mostly under their badges, so one just under another badge would seem to be its.
        feet = [box._replace(bottom=box.bottom + box.height / 5) for box in badges]
        best, least = None, inf
        for label, box, below in self._spots(name, wordings, margin, beside=must):
            hidden = sum(map(box.overlap, [*names, *(badges if below else feet)]))
            hidden += 3 * (box.width * box.height - box.overlap(self._page))
            if hidden < least:
                best, least = label, hidden
            if hidden < 1:
                break
        if best and (must or least < 1):
            self.put(name, best, margin)

    def _spots(
        self, name: str, wordings: Sequence[tuple[str, float]], margin: float, beside: bool
    ) -> Iterator[tuple[Name, Box, bool]]:
        badge, page = self._badges[name], self._page
        x, y = badge.centre
        boxes = [_room_for(Name((x, y), *wording), margin) for wording in wordings]
        sideways = (1, -1) if beside else ()
        for side, shifts in ((1, (0, -0.2, 0.2)), (-1, (0, -0.2, 0.2)), (0, sideways)):
            for wording, box in zip(wordings, boxes, strict=True):
                across = box.width if side else (badge.width + box.width) / 2 + 2
                down = y + side * ((badge.height + box.height) / 2 + 2 - margin / 2)
                for shift in shifts:
                    half = box.width / 2 + 2
                    at = min(max(x + shift * across, half), page.right - half), down
                    if side or at[0] == x + shift * across:
                        yield Name(at, *wording), Box.at(at, box.width, box.height), side == 1


def _room_for(label: Name, margin: float) -> Box:
    """With a space at each end, so that two names side by side do not read as one."""
    box, space = label.box.grown(margin), label.size / 6
    return box._replace(left=box.left - space, right=box.right + space)


def ways_to_write(text: str, size: float) -> list[tuple[str, float]]:
    """On one line and on two, with the better first."""
    line = fitted(text, size, size * 16, least=1)[0]
    ways = wrapped(line, size, size * 6), wrapped(line, size, 0), line
    return [(way, size) for way in dict.fromkeys(ways)]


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
