"""An attack order of several steps: along a path, with the moves in already decided."""

from itertools import pairwise
from typing import Literal

from bot.engine.combat.attack import Attack, Occupy, Occupying, check_border
from bot.engine.core.base import Refusal
from bot.engine.core.offers import OccupyOffer
from bot.engine.core.pacts import Hostile
from bot.engine.core.play import Play, check, check_territories
from bot.engine.core.state import Game
from bot.engine.events import Halted
from languages import tr

Amount = int | Literal["all", "half", "min"]


class Campaign(Hostile, frozen=True, tag="Campaign"):
    """Everything moves forward along the path, and the first failure stops it."""

    # The origin, then each territory to attack.
    path: tuple[str, ...]
    # How many move into the last territory. A number is bent to what the rules then allow.
    move: Amount = "all"
    dice: int | None = None
    blitz: bool = False
    keep: int | None = None
    pieces: int | None = None

    def targets(self, game: Game) -> tuple[str, ...]:
        return self.path[1:]

    def attack(self, leg: int) -> Attack:
        # Only what set out from the origin is left behind; pieces met on the way go along.
        pieces = self.pieces if leg == 0 else None
        origin, target = self.path[leg : leg + 2]
        manner = self.dice, self.blitz, self.keep, pieces
        return Attack(self.player, origin, target, *manner, breaking=self.breaking)

    def occupy(self, leg: int, offer: OccupyOffer) -> Occupy:
        amount = self.move if leg == len(self.path) - 2 else "all"
        return Occupy(self.player, armies_for(offer, amount))

    def check(self, game: Game) -> None:
        if len(self.path) < 2:
            raise Refusal(tr("Name where to attack from, then where to."))
        check_territories(game, *self.path)
        self.attack(0).check(game)
        if len(self.path) > 2 and (ban := game.rules.onward_ban(game)):
            raise Refusal(tr("{ban} Name one attack at a time.", ban=ban))
        if len(set(self.path)) < len(self.path):
            raise Refusal(tr("That path crosses itself. Name each place once."))
        for origin, target in pairwise(self.path):
            check_border(game, self.player, origin, target)
        most = game.armies[self.path[0]] - len(self.path) + 1
        if isinstance(self.move, int) and not 1 <= self.move <= most:
            raise Refusal(tr("From 1 to {most} can move in. Or say `move all`.", most=max(most, 1)))

    def carry_out(self, play: Play) -> None:
        for leg in range(len(self.path) - 1):
            attack = self.attack(leg)
            try:
                check(play.game, attack)
            except Refusal as refusal:
                play.emit(Halted(self.player, refusal.reason, audience=(self.player,)))
                return
            play.perform(attack)
            if play.game.outcome or play.game.owners[attack.target] != self.player:
                return
            if isinstance(step := play.game.decision, Occupying):
                play.perform(self.occupy(leg, step.offer(play.game)))


def armies_for(offer: OccupyOffer, amount: Amount) -> int:
    named = {"all": offer.most, "half": half_of(offer.most), "min": offer.least}
    wanted = amount if isinstance(amount, int) else named[amount]
    return max(offer.least, min(wanted, offer.most))


def half_of(armies: int) -> int:
    return (armies + 1) // 2
