"""Measures the engine, beside baselines from the same run. Exits with 1 if a target is missed.

.venv/bin/python -m benchmarks.engine [--games 60]
"""

import argparse
import sys
import time
from collections.abc import Callable
from copy import deepcopy
from functools import partial
from itertools import pairwise

from benchmarks.longest_zombie_turn import longest_chain, longest_zombie_turn, most_hordes
from bot.ai.selfplay import play_game
from bot.engine import Action, EndTurn, Game, SeededDice, Terms, apply, blitz_odds, encode_game
from bot.engine.combat.rolls import fight
from bot.engine.events import Fought
from maps.catalogue import built_in

FEWEST_ACTIONS_A_SECOND, MOST_SECONDS_FOR_ODDS, MOST_SECONDS_FOR_ZOMBIES = 20_000, 1.0, 0.05
ARMIES, SAMPLED_BATTLES, ZOMBIE_SEEDS = 1000, 100, 20

# Each with its floor.
BATTLES = {
    "plain": (Terms(), None),
    "a floor of 200": (Terms(), 200),
    "one defending die": (Terms(defence_dice=1), None),
    "a brawl": (Terms(attack_dice=1, defence_dice=1), None),
    "a leader": (Terms(attack_bonuses=("leader",)), None),
    "a leader in a stronghold": (Terms(defence_bonuses=("stronghold", "leader")), None),
    "against zombies": (Terms(slain_join="defender", parting_roll=True), None),
    "zombies attacking": (
        Terms(stay_behind=0, attacker_wins_ties=True, slain_join="attacker"),
        None,
    ),
}


def seconds(work: Callable[[], object], tries: int = 1) -> float:
    """Process time, and the least of the tries, so that a busy machine counts for little."""
    times = []
    for _ in range(tries):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def self_play(games: int) -> list[tuple[Game, Action, str, int]]:
    """Every action of some classic games, recorded so that thinking is no part of the timing."""
    board, recorded = built_in("classic").board, []
    for number in range(games):
        seed, levels = f"benchmark:{number}", ["simple"] * (2 + number % 5)
        moves = pairwise(play_game("classic", board, {}, levels, seed))
        for count, (before, move) in enumerate(moves, start=1):
            assert move.action
            recorded.append((before.game, move.action, seed, count))
    return recorded


def actions(games: int) -> bool:
    recorded = self_play(games)
    sample = [game for game, *_ in recorded[::50]]

    def replay() -> None:
        for game, action, seed, number in recorded:
            apply(game, action, SeededDice(seed, number))

    rate = len(recorded) / seconds(replay, tries=3)
    saves = len(sample) / seconds(lambda: [encode_game(game) for game in sample], tries=3)
    copies = len(sample) / seconds(lambda: [deepcopy(game) for game in sample])
    print(f"Classic self-play: {len(recorded):,} actions of {games} games, a blitz counted as one")
    print(f"  {rate:9,.0f} actions a second (target {FEWEST_ACTIONS_A_SECOND:,})")
    print(f"  {saves:9,.0f} games saved as JSON a second (baseline)")
    print(f"  {copies:9,.0f} deep copies of a game a second (baseline)")
    return rate >= FEWEST_ACTIONS_A_SECOND


def odds() -> bool:
    print(f"Odds of {ARMIES:,} against {ARMIES:,} (target {MOST_SECONDS_FOR_ODDS:.0f} s)")
    print(f"  {'':26}{'exact':>9}  baseline: {SAMPLED_BATTLES} sampled battles")
    slowest = 0.0
    for name, (terms, keep) in BATTLES.items():
        exact = seconds(partial(blitz_odds, terms, ARMIES, ARMIES, None, keep))
        battle = partial(fight, SeededDice(name, 1), terms, ARMIES, ARMIES, keep=keep)
        sampled = sum(seconds(battle) for _ in range(SAMPLED_BATTLES))
        print(f"  {name:26}{exact:7.2f} s  {sampled:.2f} s")
        slowest = max(slowest, exact)
    return slowest < MOST_SECONDS_FOR_ODDS


def zombie_turn(name: str, game: Game) -> float:
    """Reports the slowest of several seeds, and returns its time."""
    ending = EndTurn(game.waiting_for[0])

    def work_out(seed: int) -> list[Fought]:
        _, events = apply(game, ending, SeededDice("benchmark", seed))
        return [event for event in events if isinstance(event, Fought)]

    took, seed = max((seconds(partial(work_out, s), tries=3), s) for s in range(ZOMBIE_SEEDS))
    throws = [len(throw) for battle in work_out(seed) for throw in battle.throws()]
    dice = SeededDice("benchmark", seed)
    baseline = seconds(lambda: [dice.roll(count) for count in throws], tries=3)
    armies, rolls = sum(game.armies.values()), len(throws) // 2
    print(f"  {name:26}{armies:7,}{rolls:7,}{took * 1000:8.1f} ms  {baseline * 1000:.1f} ms")
    return took


def zombies() -> bool:
    print(f"The longest zombie turns (target {MOST_SECONDS_FOR_ZOMBIES * 1000:.0f} ms)")
    print(f"  {'':26}{'armies':>7}{'rolls':>7}{'turn':>11}  baseline: its battles' dice alone")
    slowest = max(
        zombie_turn("21 stacks, all tied", longest_zombie_turn()),
        zombie_turn("a chain of 23 invasions", longest_chain()),
        zombie_turn("14 Hordes", most_hordes()),
    )
    print("  Every roll is made, so the time grows with the armies. Not held to the target:")
    for garrison in (10, 300, 1000):
        zombie_turn(f"garrisons of {garrison:,}", longest_zombie_turn(garrison))
    return slowest < MOST_SECONDS_FOR_ZOMBIES


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60, help="self-play games to replay")
    met = [actions(max(parser.parse_args().games, 1)), odds(), zombies()]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
