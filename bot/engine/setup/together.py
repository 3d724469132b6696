"""Set-up for play by chat: everyone places at once, hidden until the last has finished."""

from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Refusal, Step
from bot.engine.core.play import Play, current
from bot.engine.core.state import NEUTRAL, Game, Plain
from bot.engine.events import Deployed, DeploymentRevealed, Placed, TookBack
from bot.engine.setup.dealing import Allowances
from bot.engine.turn.placing import Placing, whose_armies
from languages import listed, tr


class DeployTogether(Step, frozen=True, tag="DeployTogether"):
    left: Allowances

    def run(self, play: Play) -> None:
        players = play.game.living
        spare = self.left.get(NEUTRAL, 0)
        in_hand = {
            player: (self.left.get(player, 0), (spare + seat) // len(players))
            for seat, player in enumerate(players)
        }
        if any(map(sum, in_hand.values())):
            play.begin_go(None)
            play.push(Deploying(in_hand))


class SealedPlacement(Plain, frozen=True):
    player: str
    armies: dict[str, int]


class Deploying(Placing, frozen=True, tag="Deploying"):
    # What each player has still to place: their own armies, and the neutral side's.
    in_hand: dict[str, tuple[int, int]]
    sealed: tuple[SealedPlacement, ...] = ()

    secret: ClassVar[bool] = True

    def waiting_for(self) -> tuple[str, ...]:
        return tuple(player for player, armies in self.in_hand.items() if any(armies))

    def to_place(self, player: str) -> tuple[int, int]:
        return self.in_hand[player]

    def prompt(self, game: Game, player: str) -> str:
        own, neutral = self.in_hand[player]
        amounts = [game.words.army(own)] if own else []
        amounts += [tr("{neutral} neutral", neutral=neutral)] if neutral else []
        return tr(
            "You have {amounts} to place. Nobody sees them until all have placed.",
            amounts=listed(amounts),
        )

    def place(self, play: Play, player: str, armies: dict[str, int]) -> None:
        order = SealedPlacement(player, armies)
        step = self.counting(play.game, order, -1, (*self.sealed, order))
        for territory, count in armies.items():
            source = whose_armies(play.game, territory)
            play.emit(Placed(player, territory, count, source, audience=(player,)))
        if player not in step.waiting_for():
            play.emit(Deployed(player))
        play.swap(step.or_reveal())

    def counting(
        self, game: Game, order: SealedPlacement, sign: int, sealed: tuple[SealedPlacement, ...]
    ) -> "Deploying":
        """This step with the order's armies taken out of its player's hand, or put back."""
        own, neutral = self.in_hand[order.player]
        for territory, armies in order.armies.items():
            if game.owners[territory] == order.player:
                own += sign * armies
            else:
                neutral += sign * armies
        return Deploying(self.in_hand | {order.player: (own, neutral)}, sealed)

    def or_reveal(self) -> Step:
        return self if self.waiting_for() else RevealDeployment(self.sealed)

    def drop(self, play: Play, player: str) -> Step | None:
        return replace(self, in_hand=self.in_hand | {player: (0, 0)}).or_reveal()

    def wind_up(self, play: Play) -> None:
        RevealDeployment(self.sealed).wind_up(play)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        armies = dict(game.armies)
        own_orders = tuple(order for order in self.sealed if order.player == viewer)
        for order in own_orders:
            for territory, count in order.armies.items():
                armies[territory] += count
        # Of the others, the viewer learns only whether they have finished.
        in_hand = {
            player: left if player == viewer else (int(any(left)), 0)
            for player, left in self.in_hand.items()
        }
        step = Deploying(in_hand, own_orders)
        return replace(game, armies=armies, agenda=(step, *game.agenda[1:]))


class RevealDeployment(Step, frozen=True, tag="RevealDeployment"):
    sealed: tuple[SealedPlacement, ...]

    def run(self, play: Play) -> None:
        self.wind_up(play)
        play.emit(DeploymentRevealed())

    def wind_up(self, play: Play) -> None:
        for order in self.sealed:
            for territory, armies in order.armies.items():
                play.add_armies(territory, armies)


class TakeBack(Action, frozen=True, tag="TakeBack"):
    """Take back one's own last sealed order, whatever the others have placed since."""

    is_move: ClassVar[bool] = False

    def check(self, game: Game) -> None:
        step = game.decision
        if not isinstance(step, Deploying) or all(o.player != self.player for o in step.sealed):
            raise Refusal(tr("You have no hidden placement to take back."))

    def carry_out(self, play: Play) -> None:
        step = current(play.game, Deploying)
        last = max(i for i, order in enumerate(step.sealed) if order.player == self.player)
        others = step.sealed[:last] + step.sealed[last + 1 :]
        play.swap(step.counting(play.game, step.sealed[last], +1, others))
        play.emit(TookBack(self.player, step.sealed[last].armies, audience=(self.player,)))
