"""Searching along borders."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator


def breadth_first(
    start: str, neighbours: Callable[[str], Iterable[str]], barred: Iterable[str] = ()
) -> Iterator[tuple[str, int]]:
    """Every other territory that can be got to, nearest first, with the steps that takes."""
    seen, queue = {start, *barred}, deque([(start, 1)])
    while queue:
        here, steps = queue.popleft()
        for name in neighbours(here):
            if name not in seen:
                seen.add(name)
                queue.append((name, steps + 1))
                yield name, steps
