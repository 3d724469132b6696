"""Dice against dice. Real battles and the odds both go by these functions."""

from bot.engine.core.dice import Dice
from bot.engine.core.refusal import Refusal
from bot.engine.core.terms import Terms
from bot.engine.events import Roll


def losses(terms: Terms, attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
    """What the attacker and the defender lose to two throws, each sorted highest first."""
    needed = 0 if terms.attacker_wins_ties else 1
    edge = len(terms.attack_bonuses) - len(terms.defence_bonuses)
    pairs = min(len(attack), len(defence))
    won = int(attack[0] + edge - defence[0] >= needed)
    for index in range(1, pairs):
        won += attack[index] - defence[index] >= needed
    return pairs - won, won


def survivors(
    terms: Terms, attackers: int, defenders: int, attacker_lost: int, defender_lost: int
) -> tuple[int, int]:
    if terms.slain_join == "attacker":
        attackers += defender_lost
    elif terms.slain_join == "defender":
        defenders += attacker_lost
    return attackers - attacker_lost, defenders - defender_lost


def check_limits(terms: Terms, limit: int | None, keep: int | None) -> None:
    if limit is not None and not 1 <= limit <= terms.attack_dice:
        allowed = "1 die" if terms.attack_dice == 1 else f"1 to {terms.attack_dice} dice"
        raise Refusal(f"An attack here rolls {allowed}.")
    if keep is not None and keep < 1:
        raise Refusal("`keep` is at least 1.")


def dice_to_roll(
    terms: Terms, attackers: int, defenders: int, limit: int | None = None, keep: int | None = None
) -> int:
    """The most dice that the attacker can roll next, or 0 if the attack cannot go on.

    `attackers` counts everything in the attacking territory. With `keep`, no roll is made that
    could leave fewer than that.
    """
    if not defenders:
        return 0
    dice = min(limit or terms.attack_dice, attackers - terms.stay_behind)
    if keep is None or dice < 1:
        return max(dice, 0)
    worst = min(dice, terms.defence_dice, defenders)
    if terms.parting_roll:
        attackers, defenders = survivors(terms, attackers, defenders, worst, 0)
        parting = min(dice_to_roll(terms, attackers, defenders), terms.defence_dice, defenders)
        return dice if attackers - parting >= keep else 0
    return dice if attackers - worst >= keep else max(attackers - keep, 0)


def fight(
    dice: Dice,
    terms: Terms,
    attackers: int,
    defenders: int,
    *,
    once: bool = False,
    limit: int | None = None,
    keep: int | None = None,
) -> tuple[tuple[Roll, ...], int, int]:
    """The rolls made, and the attackers and defenders left after them."""
    rolls = []
    while count := dice_to_roll(terms, attackers, defenders, limit, keep):
        attack, defence = dice.roll(count), dice.roll(min(terms.defence_dice, defenders))
        attacker_lost, defender_lost = losses(terms, attack, defence)
        rolls.append(Roll(attack, defence, attacker_lost, defender_lost))
        attackers, defenders = survivors(terms, attackers, defenders, attacker_lost, defender_lost)
        if once:
            break
    return tuple(rolls), attackers, defenders
