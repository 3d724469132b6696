"""Truces: two rivals promise not to attack each other, and the game remembers."""

import zlib
from collections.abc import Callable, Mapping
from typing import ClassVar, get_args

from msgspec.structs import replace

from bot.engine.core.base import Event
from bot.engine.core.codec import to_json
from bot.engine.core.options import Option
from bot.engine.core.pacts import Pact
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Progress
from bot.engine.core.words import mention
from bot.engine.events import GoBegan, Lapsed, WentOut
from bot.engine.modes.truces.actions import PROVIDES, end_truce
from bot.engine.modes.truces.truce import (
    FEWEST_SIDES,
    Honour,
    Truce,
    TruceBroken,
    TruceLedger,
    sides_left,
    truce_between,
    truces_in,
    truces_of,
)
from languages import joined, lazy, local_name, tr

TRUCES = Option(
    "truces",
    "on",
    {
        "on": lazy("Rivals can agree truces, and break them in front of everybody"),
        "binding": lazy("Rivals can agree truces, which cannot be broken"),
        "off": lazy("There are no truces"),
    },
    applies=lambda options, players: options.get("teams") != "2",
)


class Truces(RuleModule):
    provides: ClassVar[str | None] = PROVIDES
    reacts_to = (*get_args(GoBegan), *get_args(WentOut), Lapsed)

    def pacts(self, game: Game, player: str) -> Mapping[str, Pact]:
        pacts = super().pacts(game, player)
        for truce in truces_in(game):
            if player in truce.players:
                pacts = {**pacts, **_pacts(game, truce, player)}
        return pacts

    def without_breakable_pacts(self, game: Game, player: str) -> Game:
        game = super().without_breakable_pacts(game, player)
        if not truces_of(game, player) or are_binding(game):
            return game
        return _with_only(game, lambda truce: player not in truce.players)

    def without_secret_pacts(self, game: Game) -> Game:
        return _with_only(super().without_secret_pacts(game), lambda truce: not truce.secret)

    def before_attack(self, play: Play, player: str, target: str) -> None:
        super().before_attack(play, player, target)
        game = play.game
        truce = truce_between(game, player, game.owners[target])
        if truce and truce.covers(game, target):
            play.record(game.ledger(TruceLedger).without(truce).counting([player], "broken"))
            play.emit(TruceBroken(truce, player))

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        game = play.game
        for truce in truces_in(game):
            if isinstance(event, GoBegan) and not truce.holds_in(game, game.round, game.go.player):
                end_truce(play, truce, "time")
            elif isinstance(event, WentOut | Lapsed) and event.player in truce.players:
                end_truce(play, truce, "lapsed" if isinstance(event, Lapsed) else "out")
            elif isinstance(event, WentOut) and sides_left(game) < FEWEST_SIDES:
                end_truce(play, truce, "two sides")

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        game = super().seen_by(game, viewer)
        return (
            game
            if game.outcome
            else _with_only(game, lambda truce: truce.is_known_to(game, viewer))
        )

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        found = [_progress(game, truce, viewer) for truce in truces_in(game)]
        return (*super().progress(game, viewer), *found)

    def notes(self, game: Game) -> tuple[str, ...]:
        notes = [format_truce(truce) for truce in truces_in(game) if not game.outcome]
        return (*super().notes(game), *notes)


def _pacts(game: Game, truce: Truce, player: str) -> dict[str, Pact]:
    partner, is_binding = truce.partner_of(player), are_binding(game)
    # Notice changes no promise, so a breach that was confirmed before it still is.
    terms = zlib.crc32(to_json(replace(truce, notice=None)))
    ban = lazy(
        "{territory} is under your {truce} with {partner}, {term}.",
        truce=truce.kind,
        partner=mention(partner),
        term=truce.term(player),
    )
    rule = tr("In this game a truce cannot be broken.") if is_binding else ""
    return {
        name: Pact(
            partner,
            joined([ban(territory=local_name(name)), rule]),
            None if is_binding else f"{name} {terms:x}",
        )
        for name in game.territories_of(partner)
        if truce.covers(game, name)
    }


def are_binding(game: Game) -> bool:
    return game.options["truces"] == "binding"


def _progress(game: Game, truce: Truce, viewer: str | None) -> Progress:
    if viewer not in truce.players:
        return Progress(
            tr(
                "{truce} between {players} {term}",
                truce=truce.kind,
                players=truce.between(),
                term=truce.term(),
            )
        )
    assert viewer
    own = tr("{truce} with {partner}", truce=truce.kind, partner=mention(truce.partner_of(viewer)))
    own = joined([own, truce.extent if truce.places else ""])
    if truce.notice or truce.last_round == game.round:
        alarm = tr(
            "Your {truce} is about to end: it holds {term}.", truce=own, term=truce.term(viewer)
        )
        return Progress(alarm, True)
    return Progress(joined([own, truce.term(viewer)]))


def format_truce(truce: Truce, reader: str | None = None) -> str:
    notice = tr("{by} has given notice.", by=mention(truce.notice.by)) if truce.notice else ""
    told = tr(
        "🕊️ A {truce} between {players} holds {extent}, {term}.",
        truce=truce.kind,
        players=truce.between(reader),
        extent=truce.extent,
        term=truce.term(reader),
    )
    return joined([told, notice])


def _with_only(game: Game, is_kept: Callable[[Truce], bool]) -> Game:
    """The game with only those truces, and no trace of any secret one that is over."""
    for index, ledger in enumerate(game.ledgers):
        if isinstance(ledger, TruceLedger):
            honour = {
                p: Honour(h.kept, h.broken) for p, h in ledger.honour.items() if h.kept or h.broken
            }
            left = TruceLedger(tuple(filter(is_kept, ledger.truces)), honour)
            others = game.ledgers[:index] + game.ledgers[index + 1 :]
            return replace(game, ledgers=(*others, left) if left != TruceLedger() else others)
    return game


def truces_module(options: Mapping[str, str]) -> list[type[RuleModule]]:
    """The module, unless the options turn it off."""
    return [] if options.get("truces") == "off" else [Truces]
