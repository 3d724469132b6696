"""A plan tried out on a player's view, as the board would be if every step succeeded."""

from collections.abc import Callable
from itertools import takewhile
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.combat.attack import Attack
from bot.engine.combat.campaign import armies_for
from bot.engine.combat.odds import ODDS_LIMIT, Spread
from bot.engine.combat.path_odds import after_battle, as_certain, chance_of, mapped, mean_of
from bot.engine.combat.rolls import dice_to_roll
from bot.engine.core.base import Action, Decision, Event, Refusal
from bot.engine.core.dice import SeededDice
from bot.engine.core.offers import OccupyOffer, Offer
from bot.engine.core.play import Play
from bot.engine.core.state import UNKNOWN, Game, Go
from bot.engine.core.terms import Battle, Terms
from bot.engine.events import Conquered, TurnStarted
from bot.engine.plans.set_up import check_for_set_up
from bot.engine.plans.steps import Advance, Steps, bent, call_off_if_unlikely, is_passed_over
from bot.engine.turn.manoeuvres import EndTurn
from languages import local_name, tr

# With more than this on both sides, exact odds would keep the player waiting.
_MOST_FOR_ODDS = 150
# And so would more than this in a whole plan, adding up attackers times defenders.
_MOST_WORK = 60_000


class Forecast(Struct, frozen=True):
    step: Action
    # The position in which its moment comes, and the move that it stands for there.
    before: Game
    action: Action | None = None
    # Why it cannot work as things stand.
    fault: str | None = None
    # For a path: the chance of each battle once it is reached, as far as the view shows.
    battles: tuple[float, ...] = ()
    # The chance of the whole path, if the steps before it succeed, and what then stands at its end.
    chance: float | None = None
    armies_left: float | None = None
    # For a path: earlier steps take all of it, so it is only fought if one of them fails.
    second_try: bool = False
    # For a path that the plan goes on without: why, if not for its odds.
    called_off: str = ""
    # For any other step that leaves nothing to chance: what happens, and the position after it.
    events: tuple[Event, ...] = ()
    after: Game | None = None


class Preview(Struct, frozen=True):
    forecasts: tuple[Forecast, ...]
    # The position after the last step, with the likeliest numbers.
    game: Game

    @property
    def ends_turn(self) -> bool:
        return isinstance(self.game.decision, TurnOver)

    @property
    def sound(self) -> int:
        """How many steps come before the first that cannot work. A set-up skips those."""
        if not self.game.round:
            return len(self.forecasts)
        return len(list(takewhile(lambda forecast: not forecast.fault, self.forecasts)))

    @property
    def chance(self) -> float | None:
        """That every path is won. None if some cannot be told."""
        whole = 1.0
        for forecast in self.forecasts:
            if forecast.fault or (isinstance(forecast.step, Advance) and forecast.chance is None):
                return None
            whole *= 1 if forecast.chance is None else forecast.chance
        return whole


class TurnOver(Decision, frozen=True, tag="TurnOver"):
    """In a preview: what stands after the turn."""

    player: str

    phase = "fortify"

    def waiting_for(self) -> tuple[str, ...]:
        return (self.player,)

    def prompt(self, game: Game, player: str) -> str:
        return tr("Your turn is over by then.")

    def offers(self, game: Game, player: str) -> list[Offer]:
        return []


def preview(seen: Game, player: str, steps: Steps) -> Preview:
    """A step that cannot work is marked, and passed over."""
    trial, forecasts = _Trial(seen, player), []
    for step in steps:
        before, spreads, luckiest = trial.play.game, dict(trial.spreads), dict(trial.luckiest)
        try:
            forecasts.append(trial.try_out(step))
        except Refusal as refusal:
            trial.play.game, trial.spreads, trial.luckiest = before, spreads, luckiest
            if is_passed_over(step, refusal):
                forecasts.append(Forecast(step, before, chance=0, called_off=str(refusal)))
            else:
                forecasts.append(Forecast(step, before, fault=str(refusal)))
    return Preview(tuple(forecasts), trial.play.game)


def can_start(seen: Game, player: str, steps: Steps) -> bool:
    """Whether the first step can work, and would not be called off. It is quick."""
    if not seen.round or not steps:
        return True
    game, first = start_of_turn(seen, player).game, steps[0]
    try:
        move = bent(game, first)
        if isinstance(first, Advance) and isinstance(move, Attack) and not first.go_on:
            is_small = min(game.armies[move.origin], game.armies[move.target]) <= _MOST_FOR_ODDS
            call_off_if_unlikely(game, move, first.threshold if is_small else 0)
    except Refusal as refusal:
        return is_passed_over(first, refusal)
    return True


def start_of_turn(seen: Game, player: str) -> Play:
    """The player's turn as it stands, or else their next one, with nothing after it."""
    # Not the game's dice: a step that rolls any shows nothing of what they hold.
    play = Play(seen, SeededDice("preview", 0))
    if seen.round:
        if seen.go.player != player:
            _start_turn(play, player)
        own = takewhile(lambda step: isinstance(step, Decision), play.game.agenda)
        play.update(agenda=(*own, TurnOver(player)))
    return play


def _start_turn(play: Play, player: str) -> None:
    game, order = play.game, play.game.players
    has_played = game.go.player and order.index(player) < order.index(game.go.player)
    play.update(round=game.round + bool(has_played), go=Go(game.go.number + 1, player))
    play.update(agenda=(*play.rules.turn_steps(play.game, player), TurnOver(player)))
    play.emit(TurnStarted(player, play.game.round))
    while not play.game.decision:
        step = play.game.agenda[0]
        play.pop()
        step.run(play)


def assume_won(play: Play, battle: Battle, armies: dict[str, int]) -> None:
    """Take the target without dice, and leave these armies standing."""
    play.rules.before_attack(play, battle.attacker, battle.target)
    loser = play.game.owners[battle.target]
    play.emit(Conquered(battle.attacker, battle.origin, battle.target, loser, battle.pieces))
    play.hand_over(battle.target, battle.attacker, 0)
    play.set_armies(armies)
    play.update_go(attacked=True, conquered=play.game.go.conquered or loser is not None)


class _Trial:
    def __init__(self, seen: Game, player: str) -> None:
        self.player = player
        self.play = start_of_turn(seen, player)
        # Every number that a territory may hold by now. The position has their mean.
        self.spreads: dict[str, Spread | None] = {}
        # The most that one may hold after its battles. That decides whether it can attack at all.
        self.luckiest: dict[str, int] = {}
        self.work = 0

    def try_out(self, step: Action) -> Forecast:
        before = self.play.game
        if not before.round:
            check_for_set_up(before, step)
            return Forecast(step, before)
        if isinstance(step, Advance):
            self._check(step)
            return self._advance(step)
        # It is there for the case that the move which would end the turn is skipped.
        is_spare_end = isinstance(step, EndTurn) and isinstance(before.decision, TurnOver)
        if is_spare_end or not (action := bent(before, step)):
            return Forecast(step, before)
        play, dice = self.play, SeededDice("preview", 0)
        play.dice, play.events = dice, []
        action.carry_out(play)
        self._follow_changes(before)
        if dice.touched:
            return Forecast(step, before, action)
        return Forecast(step, before, action, events=tuple(play.events), after=play.game)

    def _follow_changes(self, before: Game) -> None:
        for name, spread in self.spreads.items():
            change = self.play.game.armies[name] - before.armies[name]
            self.luckiest[name] = max(self.luckiest[name] + change, 1)
            if spread and change:
                self.spreads[name] = mapped(mapped(spread, change.__add__), lambda n: max(n, 1))

    def _check(self, leg: Advance) -> None:
        """After a battle, a refusal tells what would be there, since the board shows otherwise."""
        game, origin = self.play.game, leg.path[0]
        if (most := self.luckiest.get(origin)) is None:
            leg.check(game)
            return
        at_best = replace(game, armies=game.armies | {origin: max(most, 2)})
        replace(leg, keep=None).check(at_best)
        attack, army = leg.bent(at_best), game.words.army
        terms = game.rules.battle_terms(game, attack.battle(game))
        if most < 2:
            raise Refusal(
                tr(
                    "{origin} would have only {armies} by then, and it takes 2 to attack.",
                    origin=local_name(origin),
                    armies=army(1),
                )
            )
        if not dice_to_roll(terms, most, game.armies[attack.target] or 1, attack.dice, leg.keep):
            raise Refusal(
                tr(
                    "{origin} would have at most {armies} by then, which is too few to attack "
                    "and keep {keep}.",
                    origin=local_name(origin),
                    armies=army(most),
                    keep=leg.keep,
                )
            )

    def _advance(self, step: Advance) -> Forecast:
        before, chances = self.play.game, list[float | None]()
        legs: tuple[Advance, ...] = (step,)
        passable = before.rules.passable(before, self.player)
        if set(step.path[1:]).issubset(passable):
            return Forecast(step, before, chance=1, second_try=True)
        while legs:
            chances.append(1 if legs[0].path[1] in passable else self._conquer(legs[0]))
            legs = legs[0].onward()
        known = tuple(chance for chance in chances if chance is not None)
        if len(known) < len(chances):
            return Forecast(step, before, battles=known)
        left = mean_of(self.spreads[step.path[-1]] or ())
        return Forecast(step, before, battles=known, chance=prod(known), armies_left=left)

    def _conquer(self, leg: Advance) -> float | None:
        """Returns the battle's chance, if that can be told."""
        self._check(leg)
        play, game, attack = self.play, self.play.game, leg.bent(self.play.game)
        origin, target, battle = attack.origin, attack.target, attack.battle(game)
        spread = self.spreads.get(origin, ((game.armies[origin], 1.0),))
        most = spread[-1][0] if spread else game.armies[origin]
        terms, defenders = game.rules.battle_terms(game, battle), game.armies[target]
        self.work += most * defenders
        too_big = min(most, defenders) > _MOST_FOR_ODDS or max(most, defenders) > ODDS_LIMIT
        too_big |= self.work > _MOST_WORK
        known = spread is not None and game.owners[target] != UNKNOWN and not too_big
        won: Spread = ((max(game.armies[origin] - defenders, 2), 1.0),)
        chance = None
        if spread and known:
            fought = after_battle(
                terms, spread, defenders, leg.dice, leg.keep, (leg.threshold or 0) / 100
            )
            chance = chance_of(fought)
            # If it would be called off, what follows is still checked as if it had been won.
            fought = fought or after_battle(terms, spread, defenders, leg.dice, leg.keep)
            won = as_certain(fought) or won
        going = _moving_in(leg, terms, defenders)
        after = {origin: mapped(won, lambda n: n - going(n)), target: mapped(won, going)}
        luckiest = self.luckiest.get(origin, game.armies[origin])
        self.luckiest |= {origin: luckiest - going(luckiest), target: going(luckiest)}
        assume_won(play, battle, {name: round(mean_of(each)) for name, each in after.items()})
        self.spreads |= {name: each if known else None for name, each in after.items()}
        return chance


def _moving_in(leg: Advance, terms: Terms, defenders: int) -> Callable[[int], int]:
    """How many move in, of so many. A winning roll costs nothing, so they all rolled it."""

    amount = leg.move_in().amount

    def going(attackers: int) -> int:
        if amount == "all":
            return attackers - 1
        least = dice_to_roll(terms, attackers, defenders, leg.dice) or 1
        return armies_for(OccupyOffer("", "", least, attackers - 1), amount)

    return going
