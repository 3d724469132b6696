"""Whether truces with computer players can be abused, and how many offers they accept.

One expert offers every rival a truce in each of its turns, and breaks one whenever its own search
finds that this pays. It plays three experts, from each seat in turn.
"""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count

from bot import ai
from bot.ai.selfplay import MOST_ROUNDS, SEATS
from bot.ai.truces import accepts_truce
from bot.engine import Action, Game, SeededDice, apply, new_game, view
from bot.engine.core.play import is_legal
from bot.engine.modes.truces.actions import USUAL_ROUNDS, MakeTruce
from bot.engine.modes.truces.truce import TruceBroken
from bot.engine.turn.endings import rivals_of
from bot.orders.breaches import consenting
from maps.catalogue import built_in

PLAYERS = 4
# In rounds. A breach ends all truces with computers, so a patient schemer waits before its first.
PATIENCE = {"at once": 0, "from round 6": 6, "never": MOST_ROUNDS + 1}


def offer_truces(game: Game, schemer: str, counts: Counter[str]) -> Game:
    for rival in rivals_of(game, schemer):
        offer = MakeTruce(schemer, rival, game.round + USUAL_ROUNDS)
        if is_legal(game, offer):
            counts["offers"] += 1
            if accepts_truce(view(game, rival), rival, offer.truce):
                counts["accepted"] += 1
                game, _ = apply(game, offer, SeededDice("", 0))
    return game


def scheme(seen: Game, player: str) -> Action:
    """The move that is best with no truce in the way."""
    free = seen.rules.without_breakable_pacts(seen, player)
    return consenting(seen, ai.choose(free, player, "expert"))


def play(seed: str, patience: int, number: int) -> Counter[str]:
    dice, board = partial(SeededDice, f"{seed}:{number}"), built_in("classic").board
    game, _ = new_game("classic", SEATS[:PLAYERS], board, {}, dice(0))
    schemer, counts, offered_in = game.players[number % PLAYERS], Counter[str](), 0
    for move in count(1):
        if game.outcome or game.round > MOST_ROUNDS:
            break
        player = game.waiting_for[0]
        if player == schemer and game.round > offered_in:
            game, offered_in = offer_truces(game, schemer, counts), game.round
        seen = view(game, player)
        may_break = player == schemer and game.round >= patience
        action = scheme(seen, player) if may_break else ai.choose(seen, player, "expert")
        game, events = apply(game, action, dice(move))
        counts["broken"] += sum(isinstance(event, TruceBroken) for event in events)
    counts["wins"] += bool(game.outcome and schemer in game.outcome.winners)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--seed", default="truces")
    parser.add_argument("--breaks", choices=PATIENCE, action="append")
    options = parser.parse_args()
    print(
        "| It breaks one | Its share of wins | Offers | Accepted | Broken |\n|---|---|---|---|---|"
    )
    with ProcessPoolExecutor() as pool:
        for when in options.breaks or PATIENCE:
            games = pool.map(partial(play, options.seed, PATIENCE[when]), range(options.games))
            total = sum(games, Counter[str]())
            share, offers = total["wins"] * PLAYERS / options.games, total["offers"]
            figures = (
                f"{share:.2f} | {offers} | {total['accepted'] / offers:.0%} | {total['broken']}"
            )
            print(f"| {when} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
