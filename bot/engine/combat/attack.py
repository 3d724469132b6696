"""Attacking a territory, and moving in once it falls."""

from bot.engine.combat.rolls import check_limits, dice_to_roll, fight_in_runs
from bot.engine.core.base import Action, PlayerDecision, Refusal, Step
from bot.engine.core.offers import OccupyOffer, Offer
from bot.engine.core.pacts import Hostile
from bot.engine.core.play import Play, check_owner, check_territories, current, expect
from bot.engine.core.state import Game
from bot.engine.core.terms import Battle, Terms
from bot.engine.core.words import DIE
from bot.engine.events import Conquered, Fought, Occupied
from bot.engine.turn.elimination import eliminate_if_landless
from bot.engine.turn.manoeuvres import Manoeuvring, pieces_going


class Attack(Hostile, frozen=True, tag="Attack"):
    origin: str
    target: str
    # None for the most dice.
    dice: int | None = None
    blitz: bool = False
    # A blitz makes no roll that could leave fewer armies than this.
    keep: int | None = None
    # How many of the origin's pieces go along. None for all.
    pieces: int | None = None

    def targets(self, game: Game) -> tuple[str, ...]:
        return (self.target,)

    def battle(self, game: Game) -> Battle:
        pieces = pieces_going(game, self.origin, self.pieces)
        return Battle(self.player, self.origin, self.target, pieces)

    def check(self, game: Game) -> None:
        step = expect(game, Manoeuvring, self.player, "attack")
        if step.attacks_over:
            raise Refusal(f"Fortifying ended your attacks. {step.prompt(game, self.player)}")
        check_territories(game, self.target)
        check_owner(game, self.origin, (self.player,))
        check_border(game, self.player, self.origin, self.target)
        check_attackers(game, self.origin)
        rules = game.rules
        if ban := rules.attack_ban(game, self.origin, self.target):
            raise Refusal(ban)
        self.check_dice(game, rules.battle_terms(game, self.battle(game)))
        self.check_pact(game, self.target)

    def check_dice(self, game: Game, terms: Terms) -> None:
        attackers, defenders = game.armies[self.origin], game.armies[self.target] + terms.relief
        if self.dice is None and self.keep is None and attackers > terms.stay_behind:
            return
        has = f"{self.origin} has {game.words.army(attackers)}"
        check_limits(terms, self.dice, self.keep)
        if self.keep is not None and not self.blitz:
            raise Refusal("`keep` goes with a blitz.")
        if self.keep is not None and self.keep > attackers:
            raise Refusal(f"{has}, so it cannot keep more. Keep fewer.")
        if not defenders:
            return
        most = dice_to_roll(terms, attackers, defenders)
        if self.dice is not None and self.dice > most:
            raise Refusal(f"{has}, so it can roll at most {DIE(most)}.")
        if self.dice is not None and self.dice < most and terms.parting_roll:
            raise Refusal(f"Against this enemy you always roll the most dice: {most}.")
        if not dice_to_roll(terms, attackers, defenders, self.dice, self.keep):
            rolls = "a roll and the parting roll" if terms.parting_roll else "any roll"
            raise Refusal(f"{has}, so {rolls} could leave fewer than {self.keep}. Keep fewer.")

    def carry_out(self, play: Play) -> None:
        play.rules.before_attack(play, self.player, self.target)
        game = play.game
        battle, defender = self.battle(game), game.owners[self.target]
        if not game.go.attacked:
            play.update_go(attacked=True)
        if defender is None:
            _conquer(play, battle, least=1)
            return
        terms = play.rules.battle_terms(game, battle)
        rolls, runs, attackers, defenders = fight_in_runs(
            play.dice,
            terms,
            game.armies[self.origin],
            game.armies[self.target] + terms.relief,
            once=not self.blitz,
            limit=self.dice,
            keep=self.keep,
        )
        play.set_armies({self.origin: attackers, self.target: defenders})
        sides = self.player, defender, (self.origin,), self.target
        play.emit(Fought(*sides, terms, rolls, attackers, defenders, self.blitz, runs))
        if not defenders:
            if not game.go.conquered:
                play.update_go(conquered=True)
            _conquer(play, battle, least=len(rolls[-1].attack))


def check_attackers(game: Game, origin: str) -> None:
    if not game.armies[origin]:
        raise Refusal(f"No {game.words.army.many} have moved into {origin} yet.")
    if game.armies[origin] == 1:
        raise Refusal(f"{origin} has only {game.words.army(1)}, and it takes 2 to attack.")


def check_border(game: Game, player: str, origin: str, target: str) -> None:
    # The border comes first: who holds a far-off territory may be a secret.
    if origin == target:
        raise Refusal(f"{origin} cannot attack itself. Name where from, then where to.")
    if target not in game.board.neighbours[origin]:
        if origin in game.board.neighbours[target]:
            raise Refusal(f"That border is one-way: it only leads from {target} to {origin}.")
        raise Refusal(f"{origin} does not border {target}.")
    if game.owners[target] == player:
        raise Refusal(f"{target} is already yours.")
    if game.owners[target] in game.rules.allies(game, player):
        raise Refusal(f"{target} is your ally's.")


def _conquer(play: Play, battle: Battle, least: int) -> None:
    player, origin, target = battle.attacker, battle.origin, battle.target
    loser = play.game.owners[target]
    # Told before it changes hands, so that under fog the loser still sees it go.
    play.emit(Conquered(player, origin, target, loser, battle.pieces))
    play.hand_over(target, player, 0)
    most = play.game.armies[origin] - 1
    step = Occupying(player, origin, target, least if least < most else most)
    if step.least == most:
        step.move_in(play, most)
    eliminate_if_landless(play, loser, by=player)
    if step.least < most:
        play.push(step)


class Occupying(PlayerDecision, frozen=True, tag="Occupying"):
    origin: str
    target: str
    least: int

    phase = "occupy"

    def offer(self, game: Game) -> OccupyOffer:
        return OccupyOffer(self.origin, self.target, self.least, game.armies[self.origin] - 1)

    def prompt(self, game: Game, player: str) -> str:
        most = game.words.army(self.offer(game).most)
        return f"Move {self.least} to {most} from {self.origin} into {self.target}."

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [self.offer(game)]

    def fallback(self, game: Game, player: str) -> Action:
        return Occupy(player, self.least)

    def move_in(self, play: Play, armies: int) -> None:
        play.move_armies(self.origin, self.target, armies)
        play.emit(Occupied(self.player, self.origin, self.target, armies))

    def wind_up(self, play: Play) -> None:
        self.move_in(play, self.least)

    def drop(self, play: Play, player: str) -> Step | None:
        if player != self.player:
            return self
        self.wind_up(play)
        return None


class Occupy(Action, frozen=True, tag="Occupy"):
    armies: int

    def check(self, game: Game) -> None:
        step = expect(game, Occupying, self.player, "move in")
        if step.least <= self.armies < game.armies[step.origin]:
            return
        army, advice = game.words.army.one, step.prompt(game, self.player)
        if self.armies < step.least:
            follow = "follow each die you rolled" if step.least > 1 else "move in"
            raise Refusal(f"One {army} must {follow}. {advice}")
        raise Refusal(f"One {army} must stay in {step.origin}. {advice}")

    def carry_out(self, play: Play) -> None:
        step = current(play.game, Occupying)
        play.pop()
        step.move_in(play, self.armies)
