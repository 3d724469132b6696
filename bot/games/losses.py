"""What some events cost one player, and why."""

from collections import Counter
from collections.abc import Iterable, Mapping

from bot.engine import NEUTRAL, UNKNOWN, Event, Game, events, mention
from bot.games.story import EventHandlers, Handlers, handler_for
from languages import tr


class Losses:
    """It follows the board from a position, so that a later one shows what no event explained."""

    def __init__(self, then: Game, player: str, handlers: "Handlers[Losses]") -> None:
        self.player = player
        self.words = then.words
        self._handlers = handlers
        self.owners = dict(then.owners)
        self.armies_left = then.armies_of(player)
        # By cause, such as "attacking".
        self.armies: Counter[str] = Counter()
        # By each territory that the player lost: whose it has been since.
        self.takers: dict[str, list[str]] = {}
        # By each territory that has changed hands: who took it last.
        self.taken_by: dict[str, str | None] = {}
        self.defended: list[str] = []
        self.remarks: list[str] = []
        self._holders: Mapping[str, str] = {}

    def follow(self, happened: Iterable[Event], holders: Mapping[str, str]) -> None:
        """`holders` names those who played then, for the seats that have changed hands since."""
        self._holders = holders
        for event in happened:
            if handler := handler_for(self._handlers, type(event)):
                handler(event, self)

    def follow_own_turn(self, happened: Iterable[Event]) -> None:
        """Keep up with the board, but count nothing: a turn is told with what it cost."""
        armies, remarks, lost = self.armies.copy(), self.remarks.copy(), set(self.takers)
        self.follow(happened, {})
        self.armies, self.remarks = armies, remarks
        self.takers = {name: takers for name, takers in self.takers.items() if name in lost}

    def holder_of(self, side: str) -> str:
        return self._holders.get(side, side)

    def lose(self, owner: str | None, armies: int, cause: str) -> None:
        if owner == self.player and armies:
            self.armies[cause] += armies
            self.armies_left -= armies

    def gain(self, owner: str | None, armies: int) -> None:
        if owner == self.player:
            self.armies_left += armies

    def hand_over(self, territory: str, taker: str | None) -> None:
        named = self.taken_by[territory] = taker and self.holder_of(taker)
        if self.owners[territory] == self.player or territory in self.takers:
            self.takers.setdefault(territory, []).extend(filter(None, [named]))
        self.owners[territory] = taker

    def settle(self, now: Game) -> None:
        """Whatever the events left out is put down as lost all the same."""
        self._holders = {}
        for name, owner in now.owners.items():
            if owner != self.owners[name]:
                # The neutral side takes nothing: it has been left the land by a resignation.
                self.hand_over(name, None if owner in (UNKNOWN, NEUTRAL) else owner)
        self.lose(
            self.player, max(self.armies_left - now.armies_of(self.player), 0), tr("otherwise")
        )
        self.armies_left = now.armies_of(self.player)


count = EventHandlers[Losses]()


@count.register
def _(event: events.Placed, losses: Losses) -> None:
    losses.gain(losses.owners[event.territory], event.armies)


@count.register
def _(event: events.Fought, losses: Losses) -> None:
    losses.gain(event.defender, event.terms.relief)
    attacker = mention(losses.holder_of(event.attacker))
    losses.lose(event.defender, event.defender_lost, tr("to {attacker}", attacker=attacker))
    losses.lose(event.attacker, event.attacker_lost, tr("attacking"))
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
