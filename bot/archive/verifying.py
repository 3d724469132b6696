"""Checking a finished game's dice against its seeds. No rules are replayed to do it."""

from msgspec import Struct

from bot.archive.document import read_export
from bot.archive.errors import ExportError
from bot.engine import SeededDice
from bot.engine.combat.rolls import losses
from bot.engine.core.dice import fingerprint
from bot.engine.events import Fought
from bot.service.tables.history import Entry
from bot.service.tables.notes import DiceSealed, Note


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
        for throw in event.throws():
            if not throw or throw != dice.roll(len(throw)):
                raise ExportError(
                    f"{where}: the log has the dice {throw}, which the seed did not roll."
                )
            checked += len(throw)
        if isinstance(event, Fought) and not _losses_follow(event):
            raise ExportError(f"{where}: the losses do not follow from the dice.")
    return checked


def _losses_follow(battle: Fought) -> bool:
    return all(
        losses(battle.terms, roll.attack, roll.defence) == (roll.attacker_lost, roll.defender_lost)
        for roll in battle.rolls
    )
