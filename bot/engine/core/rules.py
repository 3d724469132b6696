"""The hooks through which every game's rules reach the core."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from bot.engine.core.dice import Dice, shuffled
from bot.engine.core.terms import (
    Battle,
    CardTerms,
    Extras,
    Income,
    March,
    Marker,
    MoveTerms,
    Progress,
    Terms,
    Threat,
)
from languages import coded

if TYPE_CHECKING:
    from bot.engine.core.base import Action, Event, Step
    from bot.engine.core.offers import Choice
    from bot.engine.core.pacts import Pact
    from bot.engine.core.play import Play
    from bot.engine.core.state import Game, Outcome
    from maps.board import Board

_USUAL_TERMS = Terms()
_NO_PACTS: Mapping[str, Pact] = {}


_MOST_LAND = coded("most-land", "most {territories}, then most {armies}")


class RuleModule:
    """A few rules that belong together.

    A game's modules are stacked into one class. Each overrides the hooks that it cares about,
    calls `super()` for what the modules before it said, and adjusts that. Modules hold no
    state: that goes in a Ledger.
    """

    # What this module brings to the game, for actions that need it.
    provides: ClassVar[str | None] = None
    # The kinds of event that its `react` is about, if not all. Others need then not reach it.
    reacts_to: ClassVar[tuple[type[Event], ...] | None] = None

    # The order of play.

    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        """Raise a Refusal if this many cannot play on this board with these options."""

    def line_up(self, players: Sequence[str], options: Mapping[str, str]) -> list[Sequence[str]]:
        """The teams that the lobby's list of players would make, if the game has teams."""
        return []

    def seating(self, players: Sequence[str], options: Mapping[str, str], dice: Dice) -> list[str]:
        return shuffled(players, dice)

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return ()

    def round_steps(self, game: Game) -> tuple[Step, ...]:
        """What a round is made of, if it is not a turn for each player."""
        return ()

    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return ()

    def round_end_steps(self, game: Game) -> tuple[Step, ...]:
        return ()

    # What a player may do.

    def allies(self, game: Game, player: str) -> tuple[str, ...]:
        """The player's whole side, the player included."""
        return (player,)

    def income(self, game: Game, player: str) -> tuple[Income, ...]:
        """The reinforcements that the player would get to place if their turn started now."""
        return ()

    def card_terms(self, game: Game) -> CardTerms:
        return CardTerms()

    def attack_ban(self, game: Game, origin: str, target: str) -> str | None:
        """Why this attack may not be made, although it crosses a border."""
        return None

    def onward_ban(self, game: Game) -> str | None:
        """Why no attack may ever go on from a territory that has just been taken."""
        return None

    def pacts(self, game: Game, player: str) -> Mapping[str, Pact]:
        """By territory: what the player has promised not to attack."""
        return _NO_PACTS

    def without_breakable_pacts(self, game: Game, player: str) -> Game:
        """For reading an order that may be meant to break one."""
        return game

    def passable(self, game: Game, player: str) -> tuple[str, ...]:
        """Own territories that a planned path may lead through, without a battle."""
        return ()

    def plain_terms(self) -> Terms:
        """What every battle's terms start from, whoever fights it and wherever."""
        return _USUAL_TERMS

    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        if not game.orders:
            return self.plain_terms()
        dice = game.orders_of(game.owners[battle.target]).defence_dice
        return replace(self.plain_terms(), defence_dice=dice)

    def move_terms(self, game: Game, player: str) -> MoveTerms:
        return MoveTerms()

    def pieces(self, game: Game, territory: str) -> int:
        """How many things stand here that can go along with armies."""
        return 0

    def choices(self, game: Game, player: str) -> tuple[Choice, ...]:
        """Extra moves for a player whom the game is waiting for."""
        return ()

    # Consequences.

    def before(self, play: Play, action: Action) -> bool:
        """Runs ahead of a legal action. Return False to have the action dropped."""
        return True

    def before_attack(self, play: Play, player: str, target: str) -> None:
        """Runs just before a battle, or anything else that counts as an attack."""

    def react(self, play: Play, event: Event) -> None:
        """Runs as each event happens."""

    def outcome(self, game: Game) -> Outcome | None:
        """Asked after every action and every step."""
        return None

    def contenders(self, game: Game) -> tuple[str, ...]:
        """Who wins if they have met their goal now. Of several, the first does."""
        player = game.go.player
        return (player,) if player and game.round and player not in game.out else ()

    def score(self, game: Game, player: str) -> tuple[int, ...]:
        """Decides a game that ends before a conquest. Later numbers break ties."""
        return len(game.territories_of(player)), game.armies_of(player)

    def turns_left(self, game: Game) -> int | None:
        """About how many turns follow this one before the score decides, if it is going to."""
        return None

    def scoring(self, game: Game) -> str:
        """The score, in words."""
        return str(
            _MOST_LAND(territories=game.words.territory.plural, armies=game.words.army.plural)
        )

    # What can be seen.

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        """The game without what the viewer may not know. No viewer means the public."""
        return game

    def audience(self, game: Game, event: Event) -> tuple[str, ...] | None:
        return event.audience

    def without_secret_pacts(self, game: Game) -> Game:
        """For showing everybody what one player can do. A missing attack would give one away."""
        return game

    def hides_the_board(self, game: Game) -> bool:
        return False

    # What to show and to aim for. These are asked about a view, never about the whole game.

    def markers(self, game: Game) -> tuple[Marker, ...]:
        return ()

    def landmarks(self, game: Game, territory: str) -> tuple[str, ...]:
        """What the board itself has here that counts in this game, such as "a port"."""
        return ()

    def threats(self, game: Game) -> tuple[Threat, ...]:
        return ()

    def forecast(self, game: Game) -> tuple[March, ...]:
        """The threats, each followed as far as it may lead."""
        moves: dict[str, list[Threat]] = {}
        for threat in self.threats(game):
            moves.setdefault(threat.origin, []).append(threat)
        return tuple(March(origin, (tuple(first),)) for origin, first in moves.items())

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        return ()

    def extras(self, game: Game, side: str) -> Extras:
        """Asked of every owner, player or not."""
        return Extras()

    def labels(self, game: Game, player: str) -> tuple[str, ...]:
        """A word or two to stand beside the player's name."""
        return ()

    def notes(self, game: Game) -> tuple[str, ...]:
        """Sentences on how the game stands."""
        return ()

    def warnings(self, game: Game, player: str) -> tuple[str, ...]:
        """Sentences that the player should read before moving."""
        return ()

    def secrets(self, game: Game, player: str) -> tuple[str, ...]:
        """Sentences for this player's eyes only."""
        return ()

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        """Territories that are worth more to this player than their place on the board says."""
        return ()

    def best_spared(self, game: Game, player: str) -> tuple[str, ...]:
        """Territories that this player may attack, but whose fall could lose them the game."""
        return ()
