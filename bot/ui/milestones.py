"""What changes the game, found by comparing two views of it."""

from collections.abc import Iterator

from bot.engine import UNKNOWN, Game, listed
from bot.engine.core.words import address


def milestones(then: Game, now: Game, reader: str | None) -> list[str]:
    if now.outcome or not now.round:
        return []
    return [*_regions(then, now, reader), *_prizes(then, now, reader)]


def _regions(then: Game, now: Game, reader: str | None) -> Iterator[str]:
    gained: dict[str, list[str]] = {}
    for name, region in now.board.regions.items():
        before, after = ({game.owners[t] for t in region.territories} for game in (then, now))
        if before == after:
            continue
        loser = next((p for p in now.living if before == {p} and after - {p, UNKNOWN}), None)
        holder = next((p for p in now.players if after == {p}), None)
        if holder and loser:
            passed = f"from {address(loser, reader)} to {address(holder, reader)}"
            yield f"🌍 {name} (+{region.bonus}) has passed {passed}."
        elif holder:
            gained.setdefault(holder, []).append(f"{name} (+{region.bonus})")
        elif loser:
            yield f"💥 {name} is broken: {address(loser, reader)} lost its +{region.bonus}."
    for holder, names in gained.items():
        belong = "belong" if names[1:] else "belongs"
        yield f"🌍 {listed(names)} now {belong} to {address(holder, reader)}."


def _prizes(then: Game, now: Game, reader: str | None) -> Iterator[str]:
    for marker in now.rules.markers(now) if then.round else ():
        was, owner = then.owners[marker.territory], now.owners[marker.territory]
        if marker.is_prize and was and owner and was != owner and UNKNOWN not in (was, owner):
            passed = f"from {address(was, reader)} to {address(owner, reader)}"
            yield f"🏰 {marker.territory}, {marker.name}, has passed {passed}."
