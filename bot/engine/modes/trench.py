"""Trench warfare: the front moves by one territory a turn."""

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger
from bot.engine.core.options import Option
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.events import Conquered
from languages import lazy, local_name, tr

TRENCH = Option(
    "trench",
    "off",
    {
        "off": lazy("An attack can go on from what it has just taken"),
        "on": lazy("You attack only from what you held when the turn began"),
    },
)


class ChangedHands(Ledger, frozen=True, tag="ChangedHands"):
    """The territories that have been taken in one go, each with whoever held it as that began."""

    go: int = 0
    first_holders: dict[str, str | None] = {}


def _first_holders(game: Game) -> dict[str, str | None]:
    changed = game.ledger(ChangedHands)
    return changed.first_holders if changed.go == game.go.number else {}


class Trench(RuleModule):
    reacts_to = (Conquered,)

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, Conquered):
            holders = {event.target: event.loser} | _first_holders(play.game)
            play.record(ChangedHands(play.game.go.number, holders))

    def attack_ban(self, game: Game, origin: str, target: str) -> str | None:
        holder = game.owners[origin]
        if _first_holders(game).get(origin, holder) != holder:
            return tr(
                "{origin} has only just been taken. {rule}",
                origin=local_name(origin),
                rule=self.onward_ban(game),
            )
        return super().attack_ban(game, origin, target)

    def onward_ban(self, game: Game) -> str | None:
        return tr("In trench warfare, you attack only from what you held when the turn began.")

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        seen = super().seen_by(game, viewer)
        # Under fog, where others have fought is not for the viewer to know.
        own = {
            name: was for name, was in _first_holders(game).items() if game.owners[name] == viewer
        }
        return replace(seen, ledgers=seen.ledgers_with(ChangedHands(game.go.number, own)))
