"""Builders for engine tests: a position from only what matters, and dice that follow a script."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeVar

import pytest

from bot.engine import (
    NEUTRAL,
    Action,
    Event,
    Game,
    Ledger,
    Refusal,
    SeededDice,
    apply,
    new_game,
    pending,
    preset_named,
    view,
)
from bot.engine.cards.sets import WILD
from bot.engine.core.play import Play
from bot.engine.core.state import Go, Ruleset
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.rounds import StartRound, StartTurn
from maps.board import Board, Region, Territory
from maps.catalogue import built_in

T = TypeVar("T")

COLOURS = ("red", "blue", "yellow", "green", "purple", "orange", "pink", "brown")
RED, BLUE, YELLOW, GREEN, PURPLE, ORANGE = COLOURS[:6]


@cache
def board_named(name: str) -> Board:
    return built_in(name).board


def ring(size: int, *, one_way: bool = False) -> Board:
    """A small board, T1 to Tn in a circle, with a region for every three territories."""
    names = [f"T{number}" for number in range(1, size + 1)]
    symbols = ("artillery", "infantry", "cavalry")
    territories = {}
    for index, name in enumerate(names):
        onward, back = names[(index + 1) % size], names[index - 1]
        neighbours = (onward,) if one_way or onward == back else (onward, back)
        territories[name] = Territory(neighbours, symbols[index % 3])
    regions = {f"R{i // 3 + 1}": Region(1, tuple(names[i : i + 3])) for i in range(0, size, 3)}
    return Board("The Ring", territories, regions)


def cards(symbol: str, count: int, board: str = "classic") -> tuple[str, ...]:
    """The last few cards of one kind: far from Alaska and the Shire, where tests like to play."""
    territories = board_named(board).territories
    return tuple(name for name in territories if territories[name].card == symbol)[-count:]


def started(
    game: str = "classic",
    players: int = 3,
    *,
    board: Board | None = None,
    seed: str = "seed",
    **options: str,
) -> Game:
    """A new game, as it stands when it first needs a player."""
    board = board or board_named(preset_named(game).map)
    return new_game(game, COLOURS[:players], board, options, SeededDice(seed, 0))[0]


def position(
    game: str = "classic",
    *,
    attacking: str | None = None,
    starting: str | None = None,
    players: int = 2,
    round: int = 1,
    options: Mapping[str, str] = {},
    board: Board | None = None,
    hands: Mapping[str, Sequence[str]] = {},
    sets_traded: int = 0,
    ledgers: Sequence[Ledger] = (),
    rest: str | None = NEUTRAL,
    **holdings: Mapping[str, int],
) -> Game:
    """A game in mid-play: `position(red={"Alaska": 4}, blue={"Kamchatka": 3})`.

    Players sit in the order of COLOURS. One whose holdings are not given has one army at the far
    end of the board, and what is left is `rest`'s, with one army each, or empty if that is None.
    Either a player is `attacking`, with everything placed (red, unless told), or a player's turn
    is `starting`.
    """
    preset = preset_named(game)
    board = board or board_named(preset.map)
    ruleset = Ruleset(game, preset.resolve(options), board)
    seated = COLOURS[: max([players, *(COLOURS.index(p) + 1 for p in holdings if p in COLOURS)])]
    owners = dict.fromkeys(board.names, rest)
    armies = dict.fromkeys(board.names, 1 if rest else 0)
    spare = [name for name in board.names if not any(name in held for held in holdings.values())]
    unnamed = {player: {spare.pop(): 1} for player in seated if player not in holdings}
    for owner, held in (holdings | unnamed).items():
        for territory, count in held.items():
            assert territory in owners, f"{territory} is not on the board"
            owners[territory], armies[territory] = None if owner == "empty" else owner, count

    deck = [name for name in board.names if board.territories[name].card]
    deck += [WILD, WILD] if deck else []
    for card in (card for hand in hands.values() for card in hand):
        deck.remove(card)

    player = starting or attacking or RED
    built = Game(
        ruleset,
        seated,
        owners,
        armies,
        hands={each: tuple(hands.get(each, ())) for each in seated},
        deck=tuple(deck),
        sets_traded=sets_traded,
        round=round,
        ledgers=tuple(ledgers),
    )
    play = Play(built, scripted())
    later = [StartTurn(each) for each in seated[seated.index(player) + 1 :]]
    play.push(*later, *built.rules.round_end_steps(built), StartRound())
    if starting:
        play.push(StartTurn(player))
        play.run_agenda()
    else:
        steps = built.rules.turn_steps(built, player)
        play.push(*steps[steps.index(Manoeuvring(player)) :])
        play.update(go=Go(1, player, acted=True))
    return play.game


class ScriptedDice:
    """Fails on any roll that is not next in the script. A pick beyond the script is the first."""

    def __init__(self, rolls: Iterable[Sequence[int]], picks: Iterable[int]) -> None:
        self.rolls, self.picks = list(rolls), list(picks)

    def roll(self, count: int) -> tuple[int, ...]:
        assert self.rolls, f"an unscripted roll of {count}"
        throw = self.rolls.pop(0)
        assert len(throw) == count, f"{count} dice were rolled, but the script has {throw}"
        return tuple(sorted(throw, reverse=True))

    def pick(self, count: int) -> int:
        picked = self.picks.pop(0) if self.picks else 0
        assert picked < count, f"the script picks number {picked} of {count}"
        return picked


def scripted(*rolls: Sequence[int], picks: Iterable[int] = ()) -> ScriptedDice:
    """Throws in the order they are made: in a battle, the attacker's and then the defender's."""
    return ScriptedDice(rolls, picks)


def wins(attack: int, defence: int) -> list[list[int]]:
    """One roll with that many dice a side, in which the attacker wins every pair."""
    return [[6] * attack, [1] * defence]


def loses(attack: int, defence: int) -> list[list[int]]:
    return [[1] * attack, [6] * defence]


class Played(NamedTuple):
    game: Game
    events: list[Event]

    def of(self, kind: type[T]) -> list[T]:
        return [event for event in self.events if isinstance(event, kind)]


def played(
    game: Game, *actions: Action, rolls: Iterable[Sequence[int]] = (), picks: Iterable[int] = ()
) -> Played:
    """The game after the actions, and their events. Every scripted roll has to be made."""
    dice, events = scripted(*rolls, picks=picks), []
    for action in actions:
        game, happened = apply(game, action, dice)
        events += happened
    assert not dice.rolls, f"scripted but never rolled: {dice.rolls}"
    return Played(game, events)


def after(
    game: Game, *actions: Action, rolls: Iterable[Sequence[int]] = (), picks: Iterable[int] = ()
) -> Game:
    return played(game, *actions, rolls=rolls, picks=picks).game


def refusal(game: Game, action: Action) -> str:
    """Why the action is refused. It has to be, and with no dice rolled."""
    with pytest.raises(Refusal) as refused:
        apply(game, action, scripted())
    return str(refused.value)


def offers(game: Game, kind: type[T], player: str | None = None) -> list[T]:
    """What the player, or else the one whose go it is, is offered in their own view."""
    player = player or game.waiting_for[0]
    wanted = pending(view(game, player), player)
    assert wanted, f"the game is not waiting for {player}"
    return [offer for offer in wanted.offers if isinstance(offer, kind)]


def fallen_back(game: Game) -> Game:
    """The game after the safe move of the first player that it waits for."""
    assert game.decision
    action = game.decision.fallback(game, game.waiting_for[0])
    return apply(game, action, SeededDice("fallback", game.go.number))[0]


def set_up(game: Game) -> Game:
    """The game at its first turn, with whatever is left of set-up done by the safe moves."""
    while not game.round:
        game = fallen_back(game)
    return game


def held(game: Game, owner: str | None) -> dict[str, int]:
    return {name: game.armies[name] for name in game.territories_of(owner)}
