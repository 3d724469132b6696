"""One action being worked out: the game so far, the dice, and what has happened."""

from typing import TypeVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Decision, Event, Ledger, Refusal, Step
from bot.engine.core.dice import Dice
from bot.engine.core.presets import is_heeded, provided_by
from bot.engine.core.state import Game, Go, Outcome
from bot.engine.core.words import mention
from bot.engine.events import GameOver
from languages import Wording, for_storage, joined, listed, local_name, tr

D = TypeVar("D", bound=Decision)


class Play:
    """Rules change the game through this. Each change swaps in a new frozen Game."""

    def __init__(self, game: Game, dice: Dice) -> None:
        self.game = game
        self.dice = dice
        self.rules = game.ruleset.rules
        self.events: list[Event] = []

    def perform(self, action: Action) -> None:
        """Carry out an action, then run the agenda until it needs a player."""
        check(self.game, action)
        self.perform_checked(action)

    def perform_checked(self, action: Action) -> None:
        if self.rules.before(self, action):
            action.carry_out(self)
        self.run_agenda()

    def run_agenda(self) -> None:
        while (game := self.game).outcome is None:
            if outcome := self.rules.outcome(game):
                self.finish(outcome)
                return
            step = game.agenda[0]
            if not isinstance(step, Decision):
                self.pop()
                step.run(self)
            elif not game.lapsed and not game.missed:
                return
            elif absent := [p for p in self._absent if p in step.waiting_for()]:
                self.perform(step.fallback(self.game, absent[0]))
            else:
                return

    @property
    def _absent(self) -> tuple[str, ...]:
        """After one missed go, the rest of a player's set-up is played for them."""
        return self.game.lapsed if self.game.round else (*self.game.lapsed, *self.game.missed)

    def finish(self, outcome: Outcome) -> None:
        for step in self.game.agenda:
            step.wind_up(self)
        self.update(agenda=(), outcome=outcome)
        self.emit(GameOver(outcome))

    def emit(self, event: Event) -> None:
        audience = self.rules.audience(self.game, event)
        self.events.append(event if audience is None else replace(event, audience=audience))
        if is_heeded(self.rules, type(event)):
            self.rules.react(self, event)

    def update(self, **changes: object) -> None:
        self.game = replace(self.game, **changes)

    def update_go(self, **changes: object) -> None:
        self.game = replace(self.game, go=replace(self.game.go, **changes))

    def begin_go(self, player: str | None) -> None:
        self.update(go=Go(self.game.go.number + 1, player))

    def record(self, ledger: Ledger) -> None:
        self.update(ledgers=self.game.ledgers_with(ledger))

    def push(self, *steps: Step) -> None:
        """Put steps ahead of everything on the agenda, the first of them first."""
        self.game = replace(self.game, agenda=steps + self.game.agenda)

    def pop(self) -> None:
        self.game = replace(self.game, agenda=self.game.agenda[1:])

    def swap(self, step: Step) -> None:
        """Replace the current step."""
        self.game = replace(self.game, agenda=(step, *self.game.agenda[1:]))

    def set_armies(self, armies: dict[str, int]) -> None:
        self.game = replace(self.game, armies=self.game.armies | armies)

    def add_armies(self, territory: str, armies: int) -> None:
        now = self.game.armies.copy()
        now[territory] += armies
        self.game = replace(self.game, armies=now)

    def move_armies(self, origin: str, target: str, armies: int) -> None:
        now = self.game.armies.copy()
        now[origin] -= armies
        now[target] += armies
        self.game = replace(self.game, armies=now)

    def hand_over(self, territory: str, owner: str | None, armies: int) -> None:
        owners, garrisons = self.game.owners.copy(), self.game.armies
        owners[territory] = owner
        if garrisons[territory] != armies:
            garrisons = garrisons | {territory: armies}
        self.game = replace(self.game, owners=owners, armies=garrisons)

    def set_hand(self, player: str, cards: tuple[str, ...]) -> None:
        self.update(hands=self.game.hands | {player: cards})


def check(game: Game, action: Action) -> None:
    """Raise a Refusal unless the action is legal now."""
    check_standing(game, type(action), action.player)
    action.check(game)


def is_legal(game: Game, action: Action) -> bool:
    try:
        check(game, action)
    except Refusal:
        return False
    return True


def check_standing(game: Game, kind: type[Action], player: str) -> None:
    """The part of `check` that needs no details: may this player do this kind of thing now?"""
    if kind.needs and kind.needs not in provided_by(game.rules):
        title = game.ruleset.preset.title
        raise Refusal(
            tr(
                "That order is not part of this game: {title} has no {needs}.",
                title=title,
                needs=local_name(kind.needs),
            )
        )
    if game.outcome:
        raise Refusal(tr("The game is over."))
    if player not in game.players:
        raise Refusal(tr("You are not playing in this game."))
    if player in game.out:
        raise Refusal(tr("You are out of this game."))
    if kind.is_move and player not in game.waiting_for:
        others = listed(map(mention, game.waiting_for))
        raise Refusal(tr("It is not your turn. The game is waiting for {others}.", others=others))


def expect(game: Game, kind: type[D], player: str, doing: Wording) -> D:
    """The current decision, which has to be of this kind.

    `doing` is the sentence that refuses any other, or else an English verb: "buy a round".
    """
    step = game.agenda[0]
    if isinstance(step, kind):
        return step
    assert isinstance(step, Decision)
    refusal = f"You cannot {doing} now." if isinstance(for_storage(doing), str) else doing
    raise Refusal(joined([refusal, step.prompt(game, player)]))


def current(game: Game, kind: type[D]) -> D:
    """The current decision, for an action that has already been checked."""
    step = game.agenda[0]
    assert isinstance(step, kind)
    return step


def check_territories(game: Game, *names: str) -> None:
    for name in names:
        if name not in game.owners:
            raise Refusal(
                tr(
                    "There is no such {territory} on this board.",
                    territory=game.words.territory.singular,
                )
            )


def check_owner(game: Game, territory: str, owners: tuple[str, ...]) -> None:
    if territory not in game.owners or game.owners[territory] not in owners:
        check_territories(game, territory)
        raise Refusal(
            tr(
                "{territory} is not yours. Choose one of your own {territories}.",
                territory=local_name(territory),
                territories=game.words.territory.plural,
            )
        )
