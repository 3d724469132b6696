"""The ordinary zombies' turn. Each invasion is a step, so the game can end between two."""

from msgspec.structs import replace

from bot.engine.combat.rolls import fight_in_runs
from bot.engine.core.base import Step
from bot.engine.core.dice import one_of
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.terms import Terms
from bot.engine.events import Conquered, Fought
from bot.engine.turn.elimination import eliminate_if_landless
from bot.engine.variants.zombies.state import ZOMBIES, BrokeOut, hordes, stacks
from bot.engine.variants.zombies.targets import chain_targets, pick_target


def zombie_terms(rules: RuleModule) -> Terms:
    return replace(
        rules.plain_terms(), stay_behind=0, attacker_wins_ties=True, slain_join="attacker"
    )


class Outbreak(Step, frozen=True, tag="Outbreak"):
    def run(self, play: Play) -> None:
        game = play.game
        territory = one_of(game.board.names, play.dice)
        owner = game.owners[territory]
        play.emit(BrokeOut(territory, owner, on_horde=territory in hordes(game)))
        if owner not in (None, ZOMBIES):
            play.add_armies(territory, -1)
            _overrun(play, (territory,), territory, zombies=1)
        elif territory not in hordes(game):
            play.hand_over(territory, ZOMBIES, game.armies[territory] + 1)


class Invasions(Step, frozen=True, tag="Invasions"):
    # The stacks that have not had their go. None before the first invasion.
    to_go: tuple[str, ...] | None = None

    def run(self, play: Play) -> None:
        armies = play.game.armies
        to_go = stacks(play.game) if self.to_go is None else self.to_go
        picks = {origin: target for origin in to_go if (target := pick_target(play, origin))}
        if not picks:
            return
        biggest = max(armies[origin] for origin in picks)
        leader = one_of([origin for origin in picks if armies[origin] == biggest], play.dice)
        joining = [
            origin for origin in picks if origin != leader and picks[origin] == picks[leader]
        ]
        play.push(Invasions(tuple(origin for origin in picks if picks[origin] != picks[leader])))
        _invade(play, (leader, *joining), picks[leader])


class Chain(Step, frozen=True, tag="Chain"):
    territory: str
    # The living units that it held when it was invaded.
    held: int

    def run(self, play: Play) -> None:
        if chain_targets(play.game, self.territory, self.held):
            target = pick_target(play, self.territory)
            assert target
            _invade(play, (self.territory,), target)


def _invade(play: Play, origins: tuple[str, ...], target: str) -> None:
    zombies = sum(play.game.armies[origin] for origin in origins)
    held = play.game.armies[target]
    for origin in origins:
        play.hand_over(origin, None, 0)
    if _overrun(play, origins, target, zombies):
        play.push(Chain(target, held))


def _overrun(play: Play, origins: tuple[str, ...], target: str, zombies: int) -> bool:
    """Fight until one side is gone. True if that is the living."""
    owner = play.game.owners[target]
    assert owner
    living, terms = play.game.armies[target], zombie_terms(play.rules)
    rolls, runs, zombies, living = fight_in_runs(play.dice, terms, zombies, living)
    play.set_armies({target: living})
    if rolls:
        sides = ZOMBIES, owner, origins, target
        play.emit(Fought(*sides, terms, rolls, zombies, living, runs=runs))
    if living:
        return False
    play.emit(Conquered(ZOMBIES, origins[0], target, owner))
    play.hand_over(target, ZOMBIES, zombies)
    eliminate_if_landless(play, owner, by=ZOMBIES)
    return True
