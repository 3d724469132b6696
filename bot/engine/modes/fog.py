"""Fog: a player sees only their side's territories and those that border them."""

from itertools import takewhile

from msgspec.structs import replace

from bot.engine.core.base import Decision, Event, PlayerDecision
from bot.engine.core.offers import Offer
from bot.engine.core.options import Option
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import NEUTRAL, UNKNOWN, Game, Go
from bot.engine.events import Fought, Reinforced
from bot.engine.turn.placing import Placing
from languages import lazy, tr

FOG = Option(
    "fog",
    "off",
    {
        "off": lazy("Everyone sees the whole board"),
        "on": lazy("You see only your own and bordering land"),
    },
)


class Fog(RuleModule):
    def hides_the_board(self, game: Game) -> bool:
        # It falls once there is nothing left to claim, and lifts when the game ends.
        if game.outcome or None in game.owners.values():
            return False
        return not _placing_for_the_neutral(game)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        game = super().seen_by(game, viewer)
        if not self.hides_the_board(game):
            return game
        in_sight = _in_sight(game, viewer)
        game = replace(
            game,
            owners={t: owner if t in in_sight else UNKNOWN for t, owner in game.owners.items()},
            armies={t: armies if t in in_sight else 0 for t, armies in game.armies.items()},
        )
        if viewer in game.waiting_for or (game.decision and game.decision.secret):
            own = takewhile(
                lambda step: isinstance(step, PlayerDecision) and step.player == viewer,
                game.agenda[1:],
            )
            return replace(game, agenda=(game.agenda[0], *own))
        # How far a turn has got, and with how many armies, would give the board away.
        go = Go(game.go.number, game.go.player)
        return replace(game, go=go, agenda=(Unseen(game.waiting_for),))

    def audience(self, game: Game, event: Event) -> tuple[str, ...] | None:
        audience = super().audience(game, event)
        if audience is not None or not self.hides_the_board(game):
            return audience
        if isinstance(event, Reinforced):
            return tuple(p for p in self.allies(game, event.player) if not game.has_left(p))
        if not (places := event.places()):
            return None
        watchers = [p for p in game.players if _in_sight(game, p).issuperset(places)]
        # Across a one-way border, a defender may be struck from where they cannot see.
        if isinstance(event, Fought) and event.defender not in watchers:
            watchers.append(event.defender)
        return tuple(watchers)


def _placing_for_the_neutral(game: Game) -> bool:
    """Two players set up the neutral side between them, which they cannot do blind."""
    is_setting_up = not game.round and isinstance(game.decision, Placing)
    return is_setting_up and len(game.players) == 2 and NEUTRAL in game.owners.values()


def _in_sight(game: Game, viewer: str | None) -> set[str]:
    own = game.friendly_territories(viewer) if viewer and not game.has_left(viewer) else ()
    return set(own).union(*(game.board.neighbours[name] for name in own))


class Unseen(Decision, frozen=True, tag="Unseen"):
    """In a view: somebody else is deciding something."""

    players: tuple[str, ...]

    phase = "play"

    def waiting_for(self) -> tuple[str, ...]:
        return self.players

    def prompt(self, game: Game, player: str) -> str:
        return tr("The fog hides how far this go has got.")

    def offers(self, game: Game, player: str) -> list[Offer]:
        return []
