"""Searching along borders."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator


def breadth_first(
    start: str | list[str], neighbours: Callable[[str], Iterable[str]], barred: Iterable[str] = ()
) -> Iterator[tuple[str, int]]:
    """The start or starts, then all that can be got to, nearest first, with the steps it takes."""
    queue = deque((name, 0) for name in ([start] if isinstance(start, str) else start))
    seen = {*dict(queue), *barred}
    yield from queue
    while queue:
        here, steps = queue.popleft()
        for name in neighbours(here):
            if name not in seen:
                seen.add(name)
                queue.append((name, steps + 1))
                yield name, steps + 1
