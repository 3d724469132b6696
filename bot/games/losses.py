"""What some events cost one player, and why."""

from collections import Counter
from collections.abc import Iterable

from bot.engine import UNKNOWN, Event, Game, events, mention
from bot.games.story import EventHandlers, Handlers, handler_for


class Losses:
    """It follows the board from a position, so that a later one shows what no event explained."""

    def __init__(self, then: Game, player: str, handlers: "Handlers[Losses]") -> None:
        self.player = player
        self.words = then.words
        self._handlers = handlers
        self.owners = dict(then.owners)
        self.armies_left = then.armies_of(player)
        self.start_afresh()

    def start_afresh(self) -> None:
        self.owners_at_start = dict(self.owners)
        # By cause, such as "attacking".
        self.armies: Counter[str] = Counter()
        # By each territory that the player lost: whose it has been since.
        self.takers: dict[str, list[str]] = {}
        self.defended: list[str] = []
        self.remarks: list[str] = []

    def follow(self, happened: Iterable[Event]) -> None:
        for event in happened:
            if handler := handler_for(self._handlers, type(event)):
                handler(event, self)

    def lose(self, owner: str | None, armies: int, cause: str) -> None:
        if owner == self.player and armies:
            self.armies[cause] += armies
            self.armies_left -= armies

    def gain(self, owner: str | None, armies: int) -> None:
        if owner == self.player:
            self.armies_left += armies

    def hand_over(self, territory: str, taker: str | None) -> None:
        if self.owners[territory] == self.player or territory in self.takers:
            self.takers.setdefault(territory, []).extend(filter(None, [taker]))
        self.owners[territory] = taker

    def settle(self, now: Game) -> None:
        """Whatever the events left out is put down as lost all the same."""
        for name, owner in now.owners.items():
            if owner != self.owners[name]:
                self.hand_over(name, None if owner == UNKNOWN else owner)
        self.lose(self.player, max(self.armies_left - now.armies_of(self.player), 0), "otherwise")


count = EventHandlers[Losses]()


@count.register
def _(event: events.Placed, losses: Losses) -> None:
    losses.gain(losses.owners[event.territory], event.armies)


@count.register
def _(event: events.Fought, losses: Losses) -> None:
    losses.gain(event.defender, event.terms.relief)
    losses.lose(event.defender, event.defender_lost, f"to {mention(event.attacker)}")
    losses.lose(event.attacker, event.attacker_lost, "attacking")
    if event.defender == losses.player:
        losses.defended.append(event.target)


@count.register
def _(event: events.Conquered, losses: Losses) -> None:
    losses.hand_over(event.target, event.player)


@count.register
def _(event: events.Moved, losses: Losses) -> None:
    """Between allies, armies change hands as they move."""
    losses.gain(losses.owners[event.origin], -event.armies)
    losses.gain(losses.owners[event.target], event.armies)
