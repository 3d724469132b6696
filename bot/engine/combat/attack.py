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
from languages import lazy, local_name, tr

CANNOT_ATTACK, CANNOT_MOVE_IN = lazy("You cannot attack now."), lazy("You cannot move in now.")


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
        step = expect(game, Manoeuvring, self.player, CANNOT_ATTACK)
        if step.attacks_over:
            raise Refusal(
                tr("Fortifying ended your attacks. {prompt}", prompt=step.prompt(game, self.player))
            )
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
        origin, armies = self.origin, game.words.army(attackers)
        check_limits(terms, self.dice, self.keep)
        if self.keep is not None and not self.blitz:
            raise Refusal(tr("`keep` goes with a blitz."))
        if self.keep is not None and self.keep > attackers:
            raise Refusal(
                tr(
                    "{origin} has {armies}, so it cannot keep more. Keep fewer.",
                    origin=local_name(origin),
                    armies=armies,
                )
            )
        if not defenders:
            return
        most = dice_to_roll(terms, attackers, defenders)
        if self.dice is not None and self.dice > most:
            raise Refusal(
                tr(
                    "{origin} has {armies}, so it can roll at most {dice}.",
                    origin=local_name(origin),
                    armies=armies,
                    dice=DIE(most),
                )
            )
        if self.dice is not None and self.dice < most and terms.parting_roll:
            raise Refusal(
                tr("Against this enemy you always roll the most dice: {most}.", most=most)
            )
        if not dice_to_roll(terms, attackers, defenders, self.dice, self.keep):
            raise Refusal(
                tr(
                    "{origin} has {armies}, so a roll and the parting roll could leave fewer "
                    "than {keep}. Keep fewer.",
                    origin=local_name(origin),
                    armies=armies,
                    keep=self.keep,
                )
                if terms.parting_roll
                else tr(
                    "{origin} has {armies}, so any roll could leave fewer than {keep}. Keep fewer.",
                    origin=local_name(origin),
                    armies=armies,
                    keep=self.keep,
                )
            )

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
        raise Refusal(
            tr(
                "No {armies} have moved into {origin} yet.",
                armies=game.words.army.plural,
                origin=local_name(origin),
            )
        )
    if game.armies[origin] == 1:
        raise Refusal(
            tr(
                "{origin} has only {armies}, and it takes 2 to attack.",
                origin=local_name(origin),
                armies=game.words.army(1),
            )
        )


def check_border(game: Game, player: str, origin: str, target: str) -> None:
    # The border comes first: who holds a far-off territory may be a secret.
    if origin == target:
        raise Refusal(
            tr(
                "{origin} cannot attack itself. Name where from, then where to.",
                origin=local_name(origin),
            )
        )
    if target not in game.board.neighbours[origin]:
        if origin in game.board.neighbours[target]:
            raise Refusal(
                tr(
                    "That border is one-way: it only leads from {target} to {origin}.",
                    target=local_name(target),
                    origin=local_name(origin),
                )
            )
        raise Refusal(
            tr(
                "{origin} does not border {target}.",
                origin=local_name(origin),
                target=local_name(target),
            )
        )
    if game.owners[target] == player:
        raise Refusal(tr("{target} is already yours.", target=local_name(target)))
    if game.owners[target] in game.rules.allies(game, player):
        raise Refusal(tr("{target} is your ally's.", target=local_name(target)))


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
        return tr(
            "Move {least} to {most} from {origin} into {target}.",
            least=self.least,
            most=most,
            origin=local_name(self.origin),
            target=local_name(self.target),
        )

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
        step = expect(game, Occupying, self.player, CANNOT_MOVE_IN)
        if step.least <= self.armies < game.armies[step.origin]:
            return
        army, advice = game.words.army.singular, step.prompt(game, self.player)
        if self.armies >= step.least:
            raise Refusal(
                tr(
                    "One {army} must stay in {origin}. {advice}",
                    army=army,
                    origin=local_name(step.origin),
                    advice=advice,
                )
            )
        if step.least > 1:
            raise Refusal(
                tr("One {army} must follow each die you rolled. {advice}", army=army, advice=advice)
            )
        raise Refusal(tr("One {army} must move in. {advice}", army=army, advice=advice))

    def carry_out(self, play: Play) -> None:
        step = current(play.game, Occupying)
        play.pop()
        step.move_in(play, self.armies)
