"""The way in: start a game, see what is pending, apply an action, look as one player."""

from collections.abc import Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.core.base import Action, Event, Refusal
from bot.engine.core.dice import Dice
from bot.engine.core.offers import Offer
from bot.engine.core.play import Play, check
from bot.engine.core.presets import preset_named
from bot.engine.core.state import UNKNOWN, Game, Ruleset
from bot.engine.events import GameStarted
from bot.engine.turn.rounds import StartRound
from bot.engine.turn.timeouts import forget_misses
from languages import tr
from maps.board import Board


class Pending(Struct, frozen=True):
    """What the game wants from one player."""

    phase: str
    prompt: str
    offers: tuple[Offer, ...]


def new_game(
    name: str, players: Sequence[str], board: Board, options: Mapping[str, str], dice: Dice
) -> tuple[Game, list[Event]]:
    preset = preset_named(name)
    ruleset = Ruleset(name, preset.resolve(options), board)
    preset.check_players(len(players))
    if len(set(players)) != len(players):
        raise Refusal(tr("Each player needs a name of their own."))
    ruleset.rules.check_table(board, ruleset.options, len(players))
    seated = tuple(ruleset.rules.seating(players, ruleset.options, dice))
    game = Game(
        ruleset,
        seated,
        owners=dict.fromkeys(board.names),
        armies=dict.fromkeys(board.names, 0),
        hands=dict.fromkeys(seated, ()),
    )
    play = Play(game, dice)
    play.emit(GameStarted(seated))
    play.push(*ruleset.rules.setup_steps(game), StartRound())
    play.run_agenda()
    return play.game, play.events


def apply(game: Game, action: Action, dice: Dice) -> tuple[Game, list[Event]]:
    """The game after the action, and what happened. Raises a Refusal if it is not legal."""
    check(game, action)
    play = Play(game, dice)
    if action.is_move:
        if game.missed:
            forget_misses(play, action.player)
        if not game.go.acted and game.go.player == action.player:
            play.update_go(acted=True)
    play.perform_checked(action)
    return play.game, play.events


def pending(game: Game, player: str) -> Pending | None:
    """None unless the game is waiting for this player."""
    step = game.decision
    if step is None or player not in step.waiting_for():
        return None
    return Pending(step.phase, step.prompt(game, player), offers_to(game, player))


def offers_to(game: Game, player: str) -> tuple[Offer, ...]:
    """Those of `pending`, without the cost of wording its prompt."""
    step = game.decision
    if step is None or player not in step.waiting_for():
        return ()
    return (*step.offers(game, player), *game.rules.choices(game, player))


def view(game: Game, viewer: str | None) -> Game:
    """The game as one player may know it, or with no viewer, as the public may."""
    hands = game.hands.copy()
    for player, hand in hands.items():
        if hand and player != viewer:
            hands[player] = _face_down(len(hand))
    deck, discards = _face_down(len(game.deck)), _face_down(len(game.discards))
    seen = replace(game, hands=hands, deck=deck, discards=discards)
    if game.orders:
        orders = {
            player: own if player == viewer else replace(own, reinforce=(), protect=())
            for player, own in game.orders.items()
        }
        seen = replace(seen, orders=orders)
    if game.agenda:
        seen = game.agenda[0].seen_by(seen, viewer)
    return game.ruleset.rules.seen_by(seen, viewer)


@cache
def _face_down(cards: int) -> tuple[str, ...]:
    return (UNKNOWN,) * cards


def moves_are_secret(game: Game) -> bool:
    """Whether an order given now must be kept from the other players."""
    return bool(game.decision and game.decision.secret) or game.rules.hides_the_board(game)
