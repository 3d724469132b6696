"""A truce, as an offer to one rival."""

from typing import Annotated

from msgspec import Meta

from bot.ai.truces import accepts_truce
from bot.engine import Game, Refusal, check, mention, view
from bot.engine.core.presets import provided_by
from bot.engine.modes.truces import are_binding
from bot.engine.modes.truces.actions import MOST_ROUNDS, PROVIDES, MakeTruce
from bot.engine.modes.truces.truce import kept_and_broken, truce_between
from bot.tables import Table, TableChange
from bot.tables.notes import Word
from bot.tables.proposals import OFFERS, Proposal
from languages import joined, lazy, tr

MOST_PLACES = 12
_HOW_COMPUTERS_ANSWER = lazy(
    "A computer accepts a truce that suits it, and never from the leader, or after a betrayal."
)


def has_truces(game: Game) -> bool:
    return PROVIDES in provided_by(game.rules)


def check_has_truces(game: Game) -> None:
    if not has_truces(game):
        raise Refusal(tr("This game is played without truces."))


def format_record(kept: int, broken: int) -> str:
    return tr("{kept} kept, {broken} broken", kept=kept, broken=broken)


class TruceOffer(Proposal, tag="truce"):
    partner: Word
    last_round: int
    places: Annotated[tuple[str, ...], Meta(max_length=MOST_PLACES)] = ()
    secret: bool = False
    # How many truces its maker has kept and broken in the server's other games.
    elsewhere: tuple[int, int] = (0, 0)

    topic = lazy("a truce")
    asks = OFFERS
    is_private = True

    @property
    def action(self) -> MakeTruce:
        return MakeTruce(self.maker or "", self.partner, self.last_round, self.places, self.secret)

    @property
    def subject(self) -> object:
        return frozenset((self.maker, self.partner))

    @property
    def terms(self) -> object:
        return self.subject, self.last_round, frozenset(self.places), self.secret

    def open_until_round(self) -> int:
        return min(super().open_until_round(), self.last_round)

    def involves(self, colour: str) -> bool:
        return colour in (self.maker, self.partner)

    def check(self, table: Table) -> None:
        game = table.running()
        check_has_truces(game)
        check(game, self.action)
        if self.last_round > (latest := game.round + MOST_ROUNDS):
            raise Refusal(
                tr(
                    "A truce can end at most {most_rounds} rounds ahead, which is round "
                    "{latest}. You can renew it later.",
                    most_rounds=MOST_ROUNDS,
                    latest=latest,
                )
            )

    def voters(self, table: Table) -> list[int]:
        return [user] if (user := table.seat(self.partner).user) else []

    def suits_computers(self, table: Table) -> bool:
        if not table.seat(self.partner).computer:
            return True
        return accepts_truce(view(table.started(), self.partner), self.partner, self.action.truce)

    def what(self, reader: str | None) -> str:
        truce = self.action.truce
        kind = tr("a secret truce") if self.secret else tr("a public truce")
        if reader == self.maker:
            kind = tr("{kind} with {partner}", kind=kind, partner=mention(self.partner))
        return joined([joined([kind, truce.extent]), truce.term()], ", ")

    def standing(self, table: Table) -> str:
        kept, broken = kept_and_broken(table.started(), self.maker or "")
        record = format_record(kept + self.elsewhere[0], broken + self.elsewhere[1])
        return tr("Their truces: {record}.", record=record)

    def remarks(self, table: Table) -> list[str]:
        if table.seat(self.partner).computer:
            return [str(_HOW_COMPUTERS_ANSWER)]
        game = table.started()
        remarks = [
            tr("It cannot be broken.") if are_binding(game) else tr("Breaking it is announced.")
        ]
        if truce_between(game, self.maker or "", self.partner):
            remarks.append(tr("It takes the place of your present one."))
        return remarks

    def carry_out(self, change: TableChange) -> None:
        change.act(self.action, "orders")
