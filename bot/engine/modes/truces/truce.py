"""A truce, and what the game remembers of truces."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec.structs import replace

from bot.engine.core.base import Agreement, Event, Ledger
from bot.engine.core.state import Game, Plain
from bot.engine.core.words import address, mention
from languages import listed, local_names, tr

FEWEST_SIDES = 3


class Notice(Plain, frozen=True):
    by: str
    # The truce then ends with that player's turn in this round, or with no player, with the round.
    round: int
    turn: str | None = None


class Truce(Plain, frozen=True):
    players: tuple[str, str]
    last_round: int
    # Territories and regions. With none, it holds everywhere.
    places: tuple[str, ...] = ()
    secret: bool = False
    notice: Notice | None = None

    def partner_of(self, player: str) -> str:
        return self.players[self.players[0] == player]

    def covers(self, game: Game, territory: str) -> bool:
        named = self.places
        return not named or territory in named or game.board.region_of.get(territory) in named

    def last_turn(self, game: Game) -> tuple[int, int]:
        """Its last round, and the place in that round's order of the last turn that it covers."""
        last = self.notice.turn if self.notice else None
        return self.final_round, game.players.index(last or game.players[-1])

    @property
    def final_round(self) -> int:
        return self.notice.round if self.notice else self.last_round

    def holds_in(self, game: Game, round: int, player: str | None) -> bool:
        """Whether it covers that player's turn in that round, or with None, the round's start."""
        return (round, game.players.index(player) if player else 0) <= self.last_turn(game)

    def audience(self, game: Game) -> tuple[str, ...] | None:
        """Who may know of it, or None for everybody."""
        if not self.secret or game.outcome:
            return None
        sides = (ally for player in self.players for ally in game.rules.allies(game, player))
        return tuple(p for p in sides if p in self.players or not game.has_left(p))

    def is_known_to(self, game: Game, viewer: str | None) -> bool:
        audience = self.audience(game)
        return audience is None or viewer in audience

    def between(self, reader: str | None = None) -> str:
        return listed(address(p, reader) for p in sorted(self.players, key=lambda p: p != reader))

    @property
    def kind(self) -> str:
        return tr("secret truce") if self.secret else tr("truce")

    @property
    def extent(self) -> str:
        return (
            tr("in {places}", places=local_names(self.places))
            if self.places
            else tr("on the whole board")
        )

    def term(self, reader: str | None = None) -> str:
        if not self.notice or not self.notice.turn:
            return tr("through round {final_round}", final_round=self.final_round)
        if self.notice.turn == reader:
            return tr("through your turn in round {final_round}", final_round=self.final_round)
        return tr(
            "through the turn of {player} in round {round}",
            player=mention(self.notice.turn),
            round=self.final_round,
        )


class Honour(Plain, frozen=True):
    """How a seat's present player has kept their word in this game."""

    kept: int = 0
    broken: int = 0
    kept_in_secret: int = 0


class TruceLedger(Ledger, frozen=True, tag="Truces"):
    # Those in force: at most one between any two players.
    truces: tuple[Truce, ...] = ()
    honour: dict[str, Honour] = {}

    def without(self, truce: Truce | None) -> "TruceLedger":
        return replace(self, truces=tuple(other for other in self.truces if other != truce))

    def counting(self, players: Iterable[str], field: str) -> "TruceLedger":
        honour = dict(self.honour)
        for player in players:
            so_far = honour.get(player, Honour())
            honour[player] = replace(so_far, **{field: getattr(so_far, field) + 1})
        return replace(self, honour=honour)


def truces_in(game: Game) -> tuple[Truce, ...]:
    # Asked before every attack, so it builds no empty ledger.
    for ledger in game.ledgers:
        if isinstance(ledger, TruceLedger):
            return ledger.truces
    return ()


def truces_of(game: Game, player: str) -> list[Truce]:
    return [truce for truce in truces_in(game) if player in truce.players]


def truce_between(game: Game, player: str, other: str | None) -> Truce | None:
    return next((t for t in truces_of(game, player) if t.partner_of(player) == other), None)


def sides_left(game: Game) -> int:
    return len({game.rules.allies(game, player) for player in game.living})


def kept_and_broken(game: Game, player: str) -> tuple[int, int]:
    """As the public may know it. Once the game is over, every truce that was not broken counts."""
    honour = game.ledger(TruceLedger).honour.get(player, Honour())
    rest = honour.kept_in_secret + len(truces_of(game, player)) if game.outcome else 0
    return honour.kept + rest, honour.broken


class TruceSettled(Agreement, frozen=True):
    truce: Truce

    def carried_into(self, earlier: Game) -> Game:
        """The game with this truce, in place of any other between its two players."""
        ledger = earlier.ledger(TruceLedger).without(truce_between(earlier, *self.truce.players))
        with_it = replace(ledger, truces=(*ledger.truces, self.truce))
        return replace(earlier, ledgers=earlier.ledgers_with(with_it))


class TruceMade(TruceSettled, frozen=True, tag="TruceMade"):
    pass


class NoticeGiven(TruceSettled, frozen=True, tag="NoticeGiven"):
    pass


Cause = Literal["time", "two sides", "out", "lapsed", "seat"]


class TruceEnded(Event, frozen=True, tag="TruceEnded"):
    """Nobody has broken their word."""

    truce: Truce
    cause: Cause


class TruceBroken(Event, frozen=True, tag="TruceBroken"):
    truce: Truce
    player: str

    reveals: ClassVar[bool] = True

    @property
    def victim(self) -> str:
        return self.truce.partner_of(self.player)
