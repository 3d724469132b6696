"""Dice against dice. Real battles and the odds both go by these functions."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache, lru_cache, reduce
from itertools import product, repeat
from math import inf
from operator import attrgetter

from bot.engine.core.base import Refusal
from bot.engine.core.dice import Dice, SeededDice
from bot.engine.core.terms import Terms
from bot.engine.events import NO_FACE, Roll
from languages import tr

# A battle with fewer rolls than this sure to come has each of them logged.
_SHORTEST_RUN = 100
LONGEST_RUN = 100_000


def losses(terms: Terms, attack: tuple[int, ...], defence: tuple[int, ...]) -> tuple[int, int]:
    """What the attacker and the defender lose to two throws, each sorted highest first."""
    needed = 0 if terms.attacker_wins_ties else 1
    edge = len(terms.attack_bonuses) - len(terms.defence_bonuses)
    pairs = min(len(attack), len(defence))
    won = int(attack[0] + edge - defence[0] >= needed)
    for index in range(1, pairs):
        won += attack[index] - defence[index] >= needed
    return pairs - won, won


@lru_cache(maxsize=512)
def ways_to_lose(terms: Terms, attack: int, defence: int) -> Mapping[tuple[int, int], int]:
    """Each pair of losses that one roll can bring, with how many falls of the dice bring it."""
    ways = Counter[tuple[int, int]]()
    for (attack_throw, attack_ways), (defence_throw, defence_ways) in product(
        _every_throw(attack).items(), _every_throw(defence).items()
    ):
        ways[losses(terms, attack_throw, defence_throw)] += attack_ways * defence_ways
    if not is_faceless(terms, attack, defence):
        return ways
    # A double loss on each side comes to the same as two even rolls.
    upsets = abs(ways[0, 2] - ways[2, 0])
    upset = (0, 2) if ways[0, 2] > ways[2, 0] else (2, 0)
    return +Counter({upset: upsets, (1, 1): ways.total() - upsets})


def _every_throw(dice: int) -> Counter[tuple[int, ...]]:
    return Counter(tuple(sorted(t, reverse=True)) for t in product(range(1, 7), repeat=dice))


def is_faceless(terms: Terms, attack: int, defence: int) -> bool:
    """Whether low luck decides a roll of so many dice, and not their faces."""
    return terms.low_luck and min(attack, defence) == 2


def _worst_loss(terms: Terms, attack: int, defence: int) -> int:
    if is_faceless(terms, attack, defence):
        return max(lost for lost, _ in ways_to_lose(terms, attack, defence))
    return min(attack, defence)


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
        raise Refusal(
            tr(
                "An attack here rolls {count} die.",
                "An attack here rolls 1 to {count} dice.",
                count=terms.attack_dice,
            )
        )
    if keep is not None and keep < 1:
        raise Refusal(tr("`keep` is at least 1."))


def dice_to_roll(
    terms: Terms, attackers: int, defenders: int, limit: int | None = None, keep: int | None = None
) -> int:
    """The most dice that the attacker can roll next, or 0 if the attack cannot go on.

    `attackers` counts everything in the attacking territory. With `keep`, no roll is made that
    could leave fewer than that.
    """
    if not defenders:
        return 0
    # Not `min` and `max`, which here would be a tenth of a battle's time.
    dice, able = limit or terms.attack_dice, attackers - terms.stay_behind
    if able < 1:
        return 0
    if able < dice:
        dice = able
    if keep is None:
        return dice
    worst = _worst_loss(terms, dice, min(terms.defence_dice, defenders))
    if terms.parting_roll:
        attackers, defenders = survivors(terms, attackers, defenders, worst, 0)
        against = min(terms.defence_dice, defenders)
        parting = _worst_loss(terms, dice_to_roll(terms, attackers, defenders), against)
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
    rolls, _, attackers, defenders = fight_in_runs(
        dice, terms, attackers, defenders, once=once, limit=limit, keep=keep, shortest_run=inf
    )
    return rolls, attackers, defenders


def fight_in_runs(
    dice: Dice,
    terms: Terms,
    attackers: int,
    defenders: int,
    *,
    once: bool = False,
    limit: int | None = None,
    keep: int | None = None,
    shortest_run: float = _SHORTEST_RUN,
) -> tuple[tuple[Roll, ...], tuple[tuple[int, int], ...], int, int]:
    """The same battle from the same dice, as the `rolls` and `runs` of a `Fought`."""
    rolls: list[Roll] = []
    runs = []
    # Not `isinstance`: a subclass may have a `roll` of its own.
    judge, throw = _judge(terms), dice.faces if type(dice) is SeededDice else None
    while defenders and (count := dice_to_roll(terms, attackers, defenders, limit, keep)):
        against = defenders if defenders < terms.defence_dice else terms.defence_dice
        may_run = defenders > shortest_run and not once
        times = _sure_rolls(terms, attackers, defenders, count, keep) if may_run else 0
        if times >= shortest_run:
            runs.append((len(rolls), times))
            roll = roll_run(dice, terms, count, against, times)
        else:
            faces = throw(count + against) if throw else _faces(dice, terms, count, against)
            roll = judge(count, faces)
        rolls.append(roll)
        attackers, defenders = survivors(
            terms, attackers, defenders, roll.attacker_lost, roll.defender_lost
        )
        if once:
            break
    return tuple(rolls), tuple(runs), attackers, defenders


def _sure_rolls(terms: Terms, attackers: int, defenders: int, count: int, keep: int | None) -> int:
    """How many rolls will be made with the same numbers of dice, however they fall."""
    plenty = terms.stay_behind + terms.attack_dice + 2 * terms.defence_dice + (keep or 0)
    spare = min(attackers - plenty, defenders - terms.defence_dice)
    return min(spare // min(count, terms.defence_dice), LONGEST_RUN)


def roll_run(dice: Dice, terms: Terms, attack: int, defence: int, times: int) -> Roll:
    """That many rolls, each with these numbers of dice: the last one's dice, and all losses."""
    if isinstance(dice, SeededDice):
        faces = dice.faces((attack + defence) * times)
    else:
        faces = b"".join(bytes(_faces(dice, terms, attack, defence)) for _ in range(times))
    each = attack + defence
    thrown = (faces[start : start + each] for start in range(0, len(faces), each))
    won = sum(map(attrgetter("defender_lost"), map(_judge(terms), repeat(attack), thrown)))
    last = _judge(terms)(attack, faces[-each:])
    return Roll(last.attack, last.defence, times * min(attack, defence) - won, won)


def _faces(dice: Dice, terms: Terms, attack: int, defence: int) -> tuple[int, ...]:
    if is_faceless(terms, attack, defence):
        return tuple(face for _ in range(attack + defence) for face in dice.roll(1))
    return dice.roll(attack) + dice.roll(defence)


@lru_cache(maxsize=4)
def _judge(terms: Terms) -> Callable[[int, Sequence[int]], Roll]:
    """The roll made by so many attacking dice among some faces, which fall in few enough ways
    to remember. Faces that sort alike share one Roll."""
    rolls = cache(lambda attack, defence: Roll(attack, defence, *losses(terms, attack, defence)))

    @lru_cache(2 * 6**5)
    def judged(attack: int, faces: Sequence[int]) -> Roll:
        if is_faceless(terms, attack, len(faces) - attack):
            return _faceless_roll(terms, attack, faces)
        return rolls(*_throws(faces, attack))

    return judged


def _faceless_roll(terms: Terms, attack: int, faces: Sequence[int]) -> Roll:
    """The faces, in the order in which they fell, are a number in base 6. The lowest are upsets."""
    defence, number = len(faces) - attack, reduce(lambda high, face: high * 6 + face - 1, faces, 0)
    ways = ways_to_lose(terms, attack, defence).items()
    lost = next((lost for lost, count in ways if lost != (1, 1) and number < count), (1, 1))
    return Roll((NO_FACE,) * attack, (NO_FACE,) * defence, *lost)


def _throws(faces: Sequence[int], attack: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return tuple(sorted(faces[:attack], reverse=True)), tuple(sorted(faces[attack:], reverse=True))
