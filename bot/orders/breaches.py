"""Orders and plans that would break a truce. They are read like any other, and then asked about."""

from collections.abc import Callable, Collection
from typing import TypeVar

from msgspec.structs import replace

from bot.engine import Action, Game, Refusal, mention
from bot.engine.core.pacts import Hostile, Pact
from bot.engine.plans.preview import start_of_turn
from bot.engine.plans.steps import Steps
from bot.orders.verb import Question
from languages import listed, local_names, tr

T = TypeVar("T")


class Breach(Refusal):
    """A question. Give the same order again with these keys, if the player confirms it."""

    # With a default, it can be unpickled when it comes from a worker.
    def __init__(self, question: str, keys: Collection[str] = ()) -> None:
        super().__init__(question)
        self.keys = keys


def read_despite_truces(
    read: Callable[[Game], T], seen: Game, player: str, *questions: type[Refusal]
) -> T:
    """What the words mean. One that breaks a truce is only meant if nothing else can be."""
    try:
        return read(seen)
    except Refusal as refusal:
        free = seen.rules.without_breakable_pacts(seen, player)
        if isinstance(refusal, (Question, *questions)) or free is seen:
            raise
    return read(free)


def confirmed(
    seen: Game, player: str, steps: Steps, keys: Collection[str], untouched: Steps = ()
) -> Steps:
    """The steps, each with leave for the breaches in it. Raises a Breach to ask for that leave.

    Those that are `untouched` were written earlier, and are not what the player is now asking for.
    """
    if not seen.rules.pacts(seen, player):
        return steps
    # A truce that will be over by the player's next turn is not in a plan's way.
    game, asked_for = start_of_turn(seen, player).game, [s for s in steps if s not in untouched]
    new = {name: pact for step in asked_for for name, pact in _in_the_way(game, step).items()}
    for pact in new.values():
        if pact.key is None:
            raise Refusal(pact.ban)
    if any(pact.key not in keys for pact in new.values()):
        partners = listed(dict.fromkeys(mention(pact.partner) for pact in new.values()))
        raise Breach(
            tr(
                "🗡️ An attack on {new} breaks your truce with {partners}. Everybody will be "
                "told, and it goes on your record. `/truce` can give notice instead.",
                new=local_names(new),
                partners=partners,
            ),
            [pact.key for pact in new.values() if pact.key],
        )
    return tuple(consenting(game, step) if step in asked_for else step for step in steps)


def consenting(game: Game, action: Action) -> Action:
    """The action, with leave to break whatever pacts are in its way."""
    keys = [pact.key for pact in _in_the_way(game, action).values() if pact.key]
    if not keys or not isinstance(action, Hostile):
        return action
    return replace(action, breaking=(*action.breaking, *keys))


def _in_the_way(game: Game, action: Action) -> dict[str, Pact]:
    if not isinstance(action, Hostile) or not (pacts := game.rules.pacts(game, action.player)):
        return {}
    spared = (name for name in action.targets(game) if name in pacts)
    return {name: pacts[name] for name in spared if pacts[name].key not in action.breaking}
