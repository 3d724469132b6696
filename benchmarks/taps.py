"""The fewest taps on the panel that play the turns of `strong`.

A button is one tap, a menu choice two, opening the panel one and a confirmation one. The search
goes through the real screens, and counts an order only if the same dice give it the same effect.
"""

import argparse
import heapq
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, groupby, pairwise
from statistics import mean, median, quantiles

from msgspec import Struct

from benchmarks.goals import table_of
from bot.ai.selfplay import play_game
from bot.engine import (
    Action,
    Attack,
    Campaign,
    Event,
    Fortify,
    Game,
    Occupy,
    Place,
    SeededDice,
    apply,
)
from bot.engine.combat.attack import Occupying
from bot.features.turn.playing import _wastes_turn
from bot.features.turn.routes import GiveOrder, ShowScreen
from bot.features.turn.screens.context import PanelContext, front_after
from bot.features.turn.screens.home import screen_at
from bot.games.registry import verbs
from bot.orders.parsing.reading import read_order
from bot.ui.controls import Button, Menu
from bot.ui.routes import Route
from maps.catalogue import built_in

_PLAYERS = (3, 4, 5, 6)


class Dice:
    """Keeps what it rolls, so that an order can be tried again from any point."""

    def __init__(self, source: SeededDice, kept: list[tuple[int, ...]]) -> None:
        self.source, self.kept, self.used = source, kept, 0

    def roll(self, count: int) -> tuple[int, ...]:
        if self.used == len(self.kept):
            self.kept.append(self.source.roll(count))
        self.used += 1
        # An order that strays from the turn may ask for other dice, and is then not counted.
        return (*self.kept[self.used - 1], 1, 1)[:count]

    def pick(self, count: int) -> int:
        if self.used == len(self.kept):
            self.kept.append((self.source.pick(count),))
        self.used += 1
        return self.kept[self.used - 1][0] % count


class Step(Struct, frozen=True):
    """One trade, placement, battle, move in, fortifying move or end of a turn."""

    before: Game
    action: Action
    rolled: Sequence[tuple[int, ...]]
    after: Game
    events: Sequence[Event]


def steps_of(game: Game, action: Action, source: SeededDice) -> Iterator[Step]:
    """A path of attacks is cut into its battles and moves in."""
    dice = Dice(source, [])
    final = apply(game, action, Dice(source, dice.kept))[0]
    legs = len(action.path) - 1 if isinstance(action, Campaign) else 0
    attacks = iter([action.attack(leg) for leg in range(legs)] if legs else [action])
    while game != final:
        if legs and isinstance(game.decision, Occupying):
            single: Action = Occupy(action.player, game.decision.offer(game).most)
        else:
            single = next(attacks)
        start = dice.used
        after, events = apply(game, single, dice)
        yield Step(game, single, dice.kept[start : dice.used], after, events)
        game = after


def turns_of(seed: str, players: int) -> Iterator[list[Step]]:
    moves = play_game("classic", built_in("classic").board, {}, ["strong"] * players, seed)
    steps = (
        step
        for number, (last, move) in enumerate(pairwise(moves), 1)
        if move.action and last.game.round
        for step in steps_of(last.game, move.action, SeededDice(seed, number))
    )
    return (list(turn) for _, turn in groupby(steps, lambda step: step.before.go.number))


class Panel(PanelContext):
    """Notes what each route was made from, which saves reading thousands of them back."""

    def __init__(self, game: Game, player: str, front: str | None) -> None:
        super().__init__(table_of(game), player, front=front)
        self.made_from: dict[Route, Action] = {}

    def do(self, action: Action) -> Route:
        route = super().do(action)
        self.made_from[route] = action
        return route

    def read(self, route: GiveOrder) -> Action:
        return read_order(verbs()[route.verb], route.text, self.seen, self.player)

    def orders(self) -> Iterator[tuple[int, GiveOrder]]:
        """Every order on every screen with the taps that it takes, the fewest first."""
        serial, done = count(), set()
        waiting: list[tuple[int, int, Route]] = [(0, -1, self.see("home"))]
        while waiting:
            taps, _, route = heapq.heappop(waiting)
            if route in done:
                continue
            done.add(route)
            if isinstance(route, GiveOrder):
                yield taps, route
                continue
            assert isinstance(route, ShowScreen)
            for row in screen_at(self, route.screen, route.arguments).rows:
                controls = row.items if isinstance(row, Menu) else row
                for control in controls:
                    onward = getattr(control, "route", None)
                    if isinstance(onward, GiveOrder | ShowScreen):
                        cost = 1 if isinstance(control, Button) else 2
                        heapq.heappush(waiting, (taps + cost, next(serial), onward))


def _subject(action: Action) -> object:
    """Orders that differ in this cannot have the same effect, so they need not be tried."""
    if isinstance(action, Campaign):
        return action.path[:2]
    if isinstance(action, Attack):
        return action.origin, action.target
    return action if isinstance(action, Fortify | Occupy) else type(action)


def _front_at(steps: Sequence[Step], at: int) -> str | None:
    return front_after([e for step in steps[:at] for e in step.events], steps[at].action.player)


def _dice_from(steps: Sequence[Step], at: int) -> Dice:
    """Those of this step and all later ones, for an order that fights several battles."""
    return Dice(SeededDice("unused", 0), [roll for step in steps[at:] for roll in step.rolled])


def _ways_on(steps: Sequence[Step], at: int) -> dict[int, int]:
    """The fewest taps of one order from this step, by the step that it gets to."""
    step, ways = steps[at], dict[int, int]()
    panel, limit = Panel(step.before, step.action.player, _front_at(steps, at)), None
    for taps, route in panel.orders():
        # Orders that go further are on the home screen, or beside the one that does not.
        if limit is not None and taps > max(limit, 2):
            break
        if _subject(panel.made_from.get(route) or panel.read(route)) != _subject(step.action):
            continue
        action = panel.read(route)
        result = apply(step.before, action, _dice_from(steps, at))[0]
        for end in range(at, len(steps)):
            if steps[end].after == result:
                asks = _wastes_turn(panel.seen, action, tapped=True)
                ways.setdefault(end + 1, taps + asks)
                limit = taps if limit is None else limit
    return ways


def _placing_taps(step: Step, front: str | None) -> int:
    """In any order of territories, and each territory's share in any number of parts."""
    player, goal = step.action.player, step.after.armies
    serial, done, best = count(), set(), None
    waiting = [(0, 0, next(serial), step.before, "")]
    while waiting:
        _, spent, _, game, begun = heapq.heappop(waiting)
        if game.armies == goal:
            return spent
        if (key := (begun, *game.armies.values())) in done:
            continue
        done.add(key)
        lacking = {name: goal[name] - n for name, n in game.armies.items() if n < goal[name]}
        wanted = {begun} if begun in lacking else set(lacking)
        panel = Panel(game, player, begun or front)
        for taps, route in panel.orders():
            if not wanted or (best is not None and spent + taps >= best):
                break
            action = panel.made_from.get(route) or panel.read(route)
            if not isinstance(action, Place):
                continue
            shares = {p.territory: p.armies or 0 for p in action.placements}
            if wanted.isdisjoint(shares) or any(n > lacking.get(t, 0) for t, n in shares.items()):
                continue
            after = apply(game, panel.read(route), _dice_from([step], 0))[0]
            left = sum(after.armies[name] < goal[name] for name in lacking)
            wanted -= {name for name in shares if after.armies[name] == goal[name]}
            total = spent + taps
            best = best if left else total
            heapq.heappush(waiting, (total + bool(left), total, next(serial), after, [*shares][-1]))
    raise AssertionError(f"The panel cannot give {step.action}")


def fewest_taps(steps: Sequence[Step]) -> Counter[str]:
    """By the kind of order that they are spent on."""
    best = {0: Counter({"Opening": 1})}
    for at, step in enumerate(steps):
        if at not in best:
            continue
        if isinstance(step.action, Place):
            ways = {at + 1: _placing_taps(step, _front_at(steps, at))}
        else:
            ways = _ways_on(steps, at)
        for end, taps in ways.items():
            spent = best[at] + Counter({type(step.action).__name__: taps})
            if end not in best or spent.total() < best[end].total():
                best[end] = spent
    return best[len(steps)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--turns", type=int, default=200)
    parser.add_argument("--games", type=int, default=8)
    parser.add_argument("--seed", default="taps")
    given = parser.parse_args()
    played = [
        turn
        for number in range(given.games)
        for turn in turns_of(f"{given.seed}:{number}", _PLAYERS[number % len(_PLAYERS)])
    ]
    sample = random.Random(given.seed).sample(played, given.turns)
    spent, steps = list(map(fewest_taps, sample)), list(map(len, sample))
    totals = [taps.total() for taps in spent]
    print(f"{len(totals)} of the {len(played)} turns of {given.games} games")
    print(f"Median {median(totals):g}, 90th percentile {quantiles(totals, n=10)[-1]:g}")
    print(
        f"Baseline, one order for each step: median {median(steps):g}, "
        f"90th percentile {quantiles(steps, n=10)[-1]:g}"
    )
    print(f"Mean {mean(totals):.1f}, most {max(totals)}")
    for kind, taps in sum(spent, Counter[str]()).most_common():
        print(f"  {kind}: {taps / len(spent):.2f} a turn")


if __name__ == "__main__":
    main()
