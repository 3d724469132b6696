"""Playing the actions of one entry. It is pure, so any thread or process can do it."""

from collections.abc import Callable

from msgspec import Struct

from bot.engine import Action, Event, Game, SeededDice, apply


class Played(Struct, frozen=True):
    # The position after it.
    game: Game
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    used_dice: bool


def play_out(game: Game, dice: SeededDice, choose: Callable[[Game, int], Action | None]) -> Played:
    """Apply actions until `choose`, told how many are done, has no more."""
    actions: list[Action] = []
    events: list[Event] = []
    while action := choose(game, len(actions)):
        game, happened = apply(game, action, dice)
        actions.append(action)
        events += happened
    return Played(game, tuple(actions), tuple(events), dice.touched)


def play_one(game: Game, dice: SeededDice, action: Action) -> Played:
    return play_out(game, dice, lambda _, done: None if done else action)
