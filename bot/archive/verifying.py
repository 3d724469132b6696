"""Checking a finished game's dice against its seeds. No rules are replayed to do it."""

from msgspec import Struct

from bot.archive.document import read_export
from bot.archive.errors import ExportError
from bot.engine import SeededDice, Terms
from bot.engine.combat.rolls import LONGEST_RUN, is_faceless, losses, roll_run
from bot.engine.core.dice import fingerprint
from bot.engine.events import Fought, Roll
from bot.tables import Entry
from bot.tables.notes import DiceSealed, Note

# Far more than any game rolls at once. It keeps a forged run from using up the memory.
_MOST_DICE = 20
# Low luck counts every way in which the dice could fall.
_MOST_FACELESS = 7


class Verified(Struct, frozen=True):
    dice: int
    # To compare with what the channel was told before any die was rolled.
    fingerprints: tuple[str, ...]


def verify_export(data: bytes) -> Verified:
    _, table, log = read_export(data)
    if table.status != "finished":
        raise ExportError("That game is not over. Its dice can be checked once it is.")
    seeds = {seed.first_entry: seed.secret for seed in table.seeds}
    secret, checked = "", 0
    for entry in log:
        if entry.number in seeds:
            secret = seeds[entry.number]
            if not _seals(entry.note, fingerprint(secret)):
                raise ExportError(f"Entry {entry.number}: the seed is not the one that was sealed.")
        checked += _check_entry(entry, SeededDice(secret, entry.number))
    return Verified(checked, tuple(map(fingerprint, seeds.values())))


def _seals(note: Note | str, expected: str) -> bool:
    return expected in note if isinstance(note, str) else note == DiceSealed(expected)


def _check_entry(entry: Entry, dice: SeededDice) -> int:
    where, checked = f"Entry {entry.number}, in round {entry.round}", 0
    for event in entry.events:
        if isinstance(event, Fought):
            for roll, times in event.counted_rolls():
                checked += _check_roll(roll, times, event.terms, dice, where)
        else:
            checked += sum(_check_throw(throw, dice, where) for throw in event.throws())
    return checked


def _check_throw(throw: tuple[int, ...], dice: SeededDice, where: str) -> int:
    if not throw or throw != dice.roll(len(throw)):
        raise ExportError(f"{where}: the log has the dice {throw}, which the seed did not roll.")
    return len(throw)


def _check_roll(roll: Roll, times: int, terms: Terms, dice: SeededDice, where: str) -> int:
    attack, defence = len(roll.attack), len(roll.defence)
    is_possible = 0 < attack <= _MOST_DICE and 0 < defence <= _MOST_DICE
    if times != 1 and not (is_possible and 1 < times <= LONGEST_RUN):
        raise ExportError(f"{where}: no battle has such a run of {times:,} rolls.")
    if is_possible and is_faceless(terms, attack, defence):
        if attack + defence > _MOST_FACELESS or roll != roll_run(
            dice, terms, attack, defence, times
        ):
            raise ExportError(f"{where}: the losses do not follow from the seed.")
        return (attack + defence) * times
    earlier = Roll((), (), 0, 0)
    if times > 1:
        earlier = roll_run(dice, terms, attack, defence, times - 1)
    for throw in (roll.attack, roll.defence):
        _check_throw(throw, dice, where)
    last = roll.attacker_lost - earlier.attacker_lost, roll.defender_lost - earlier.defender_lost
    if last != losses(terms, roll.attack, roll.defence):
        raise ExportError(f"{where}: the losses do not follow from the dice.")
    return (attack + defence) * times
