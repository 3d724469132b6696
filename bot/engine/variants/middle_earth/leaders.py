"""Leaders: where they stand, what they add to a battle, and how they are placed and lost."""

from typing import ClassVar

from bot.engine.core.base import Action, Decision, Event, Ledger, PlayerStep, Step
from bot.engine.core.offers import Choice, Offer
from bot.engine.core.play import Play, check_owner, current, expect
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Battle, Marker, Terms
from bot.engine.events import Conquered, Moved, Resigned
from bot.engine.turn.placing import hostile_neighbours
from bot.engine.variants.middle_earth.features import LEADER, has
from languages import lazy, local_name, tr, translatable

LEADERS_EACH = 2


_LEADER, _LEADERS = translatable("leader"), translatable("leaders")


class LeaderPositions(Ledger, frozen=True, tag="Posts"):
    """How many leaders stand in each territory that has any. They are its owner's."""

    leaders: dict[str, int] = {}


class LeaderPlaced(Event, frozen=True, tag="LeaderPlaced"):
    player: str
    territory: str


class LeadersFell(Event, frozen=True, tag="LeadersFell"):
    player: str
    territory: str
    leaders: int


def leaders_of(game: Game, player: str) -> dict[str, int]:
    positions = game.ledger(LeaderPositions).leaders
    return {name: count for name, count in positions.items() if game.owners[name] == player}


def _add_leaders(play: Play, territory: str, count: int) -> None:
    positions = play.game.ledger(LeaderPositions).leaders
    positions = positions | {territory: positions.get(territory, 0) + count}
    play.record(LeaderPositions({name: leaders for name, leaders in positions.items() if leaders}))


def place_leader(play: Play, player: str, territory: str) -> None:
    _add_leaders(play, territory, 1)
    play.emit(LeaderPlaced(player, territory))


def leader_merit(game: Game, territory: str) -> float:
    """A leader is of most use with a big army at the front, near a site, and without another."""
    hostile = hostile_neighbours(game, territory)
    sites = sum(has(game, name, "site") for name in hostile)
    merit = game.armies[territory] + 2 * sites if hostile else 0.5
    return merit / (1 + 10 * game.rules.pieces(game, territory))


def _best_for_leader(game: Game, player: str) -> str:
    return max(game.territories_of(player), key=lambda name: leader_merit(game, name))


class Leaders(RuleModule):
    provides: ClassVar[str | None] = _LEADERS

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), FirstLeaders())

    def pieces(self, game: Game, territory: str) -> int:
        return game.ledger(LeaderPositions).leaders.get(territory, 0)

    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        if battle.pieces:
            terms = terms.helping_attack(_LEADER)
        return terms.helping_defence(_LEADER) if self.pieces(game, battle.target) else terms

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, Resigned):
            for territory, leaders in leaders_of(play.game, event.player).items():
                _add_leaders(play, territory, -leaders)
        if isinstance(event, Conquered) and (fallen := self.pieces(play.game, event.target)):
            assert event.loser
            _add_leaders(play, event.target, -fallen)
            play.emit(LeadersFell(event.loser, event.target, fallen))
        if isinstance(event, Conquered | Moved) and event.pieces:
            _add_leaders(play, event.origin, -event.pieces)
            _add_leaders(play, event.target, event.pieces)

    def markers(self, game: Game) -> tuple[Marker, ...]:
        leaders = [
            Marker(territory, "leader", tr("a leader") if count == 1 else LEADER(count), count)
            for territory, count in game.ledger(LeaderPositions).leaders.items()
        ]
        return (*super().markers(game), *leaders)


class NewLeaders(RuleModule):
    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (*super().turn_steps(game, player), ReplaceLeader(player))


class FirstLeaders(Step, frozen=True, tag="FirstLeaders"):
    def run(self, play: Play) -> None:
        owed = play.game.living * LEADERS_EACH
        if play.game.options["setup"] == "auto":
            for player in owed:
                place_leader(play, player, _best_for_leader(play.game, player))
        else:
            play.begin_go(None)
            play.push(PlacingLeaders(owed))


class ReplaceLeader(PlayerStep, frozen=True, tag="ReplaceLeader"):
    def run(self, play: Play) -> None:
        if not leaders_of(play.game, self.player):
            play.push(PlacingLeaders((self.player,)))


class PlacingLeaders(Decision, frozen=True, tag="PlacingLeaders"):
    # A player's name, once for each leader that they have still to place.
    owed: tuple[str, ...]

    phase = "reinforce"

    def waiting_for(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.owed))

    def prompt(self, game: Game, player: str) -> str:
        if game.round:
            return tr("You have no leader left: place a new one in a territory of yours.")
        return tr("You have {leaders} to place.", leaders=LEADER(self.owed.count(player)))

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [
            Choice(
                local_name(name),
                PlaceLeader(player, name),
                tr("Place a leader"),
                merit=leader_merit(game, name),
            )
            for name in game.territories_of(player)
        ]

    def fallback(self, game: Game, player: str) -> Action:
        return PlaceLeader(player, _best_for_leader(game, player))

    def drop(self, play: Play, player: str) -> Step | None:
        others = tuple(other for other in self.owed if other != player)
        return PlacingLeaders(others) if others else None


class PlaceLeader(Action, frozen=True, tag="PlaceLeader"):
    territory: str

    needs: ClassVar[str | None] = _LEADERS

    def check(self, game: Game) -> None:
        expect(game, PlacingLeaders, self.player, lazy("You cannot place a leader now."))
        check_owner(game, self.territory, (self.player,))

    def carry_out(self, play: Play) -> None:
        owed = list(current(play.game, PlacingLeaders).owed)
        owed.remove(self.player)
        play.pop()
        if owed:
            play.push(PlacingLeaders(tuple(owed)))
        place_leader(play, self.player, self.territory)
