"""Attacking zombies: their terms of battle, and the parting roll that it costs to break off."""

from msgspec.structs import replace

from bot.engine.combat.attack import Attack
from bot.engine.combat.campaign import Campaign
from bot.engine.core.base import Action, Event, Refusal
from bot.engine.core.offers import Choice
from bot.engine.core.play import Play, check, is_legal
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Battle, Terms
from bot.engine.events import Fought, Halted
from bot.engine.variants.zombies.state import ZOMBIES, BrokeOff, ZombieState, amend
from languages import local_name, tr


class FightingZombies(RuleModule):
    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        if game.owners[battle.target] != ZOMBIES:
            return terms
        return replace(terms, slain_join="defender", parting_roll=True)

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, Fought) and event.defender == ZOMBIES:
            can_go_on = event.defenders and event.attackers > event.terms.stay_behind
            amend(play, engaged=(event.origins[0], event.target) if can_go_on else None)

    def before(self, play: Play, action: Action) -> bool:
        engaged = play.game.ledger(ZombieState).engaged
        if not engaged or not action.is_move or _ends(action) == engaged:
            return super().before(play, action)
        player, (origin, target) = action.player, engaged
        play.emit(BrokeOff(player))
        Attack(player, origin, target).carry_out(play)
        amend(play, engaged=None)
        try:
            if play.game.owners[target] == player:
                raise Refusal(tr("The parting roll took {target}.", target=local_name(target)))
            check(play.game, action)
        except Refusal as refusal:
            play.emit(Halted(player, refusal.reason))
            return False
        return super().before(play, action)

    def choices(self, game: Game, player: str) -> tuple[Choice, ...]:
        choices, engaged = super().choices(game, player), game.ledger(ZombieState).engaged
        if not engaged or not is_legal(game, roll := Attack(player, *engaged)):
            return choices
        ways = {tr("Fight on"): replace(roll, blitz=True), tr("Roll again"): roll}
        return (*choices, *(Choice(way, ways[way], tr("Fight on"), under_way=True) for way in ways))

    def warnings(self, game: Game, player: str) -> tuple[str, ...]:
        warnings = super().warnings(game, player)
        engaged = game.ledger(ZombieState).engaged
        if not engaged or player != game.go.player:
            return warnings
        origin, target = engaged
        warning = tr(
            "{origin} is locked in a fight with the zombies in {target}. Any other move first "
            "costs one parting roll.",
            origin=local_name(origin),
            target=local_name(target),
        )
        return (*warnings, warning)


def _ends(action: Action) -> tuple[str, ...]:
    if isinstance(action, Attack):
        return action.origin, action.target
    return action.path[:2] if isinstance(action, Campaign) else ()
