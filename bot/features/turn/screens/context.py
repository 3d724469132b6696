"""One player's place at a table: their view of it, and the routes that only they can use."""

from collections.abc import Sequence
from typing import TypeVar

from bot.engine import Action, EndOffer, EndTurn, Event, Offer, PlaceOffer, pending, view
from bot.engine.events import Fought, Moved, Occupied, Placed, TurnEnded, TurnStarted
from bot.features.turn.extensions import people_buttons, question_buttons, rare_buttons, shortcuts
from bot.features.turn.routes import GiveOrder, OpenOrderForm, ShowScreen, TakeTurn, Undo, WholeNews
from bot.games.registry import written, written_briefly
from bot.orders.ranking import is_allys
from bot.tables import History, Table
from bot.ui.controls import Button
from bot.ui.routes import MoveToken, Route
from languages import joined, local_name, tr

T = TypeVar("T", bound=Offer)
# Enough to see past a few notes, standing orders and trades.
_SEARCHED = 6


class PanelContext:
    """Screens know a position only by `seen`, `offers`, `player` and `front`.

    They get every route from here, so a subclass can run them on another position.
    """

    # Whether each order is given as it is tapped, so that the player can see how it went.
    is_live = True

    def __init__(
        self,
        table: Table,
        player: str,
        *,
        can_undo: bool = False,
        front: str | None = None,
        extra: Sequence[Button] = (),
    ) -> None:
        self.table = table
        # Buttons that belong to the message's text, and that the home screen makes room for.
        self.extra = extra
        self.can_undo = can_undo
        self.player = player
        # Where the player's last move of this turn put armies, by conquest or by placing.
        self.front = front
        self.token = MoveToken(table.id, player, table.seat(player).moves)
        self.seen = view(table.started(), player)
        playable = table.status == "playing" and not table.play_is_paused
        wanted = pending(self.seen, player) if playable else None
        self.offers = wanted.offers if wanted else ()

    def offered(self, kind: type[T]) -> list[T]:
        return [offer for offer in self.offers if isinstance(offer, kind)]

    def do(self, action: Action) -> Route:
        order = written_briefly(action, self.seen)
        return self.order(order.verb, order.text)

    def named_by(self, action: Action) -> tuple[str, ...]:
        """The territories in its order, which is all that is known of a game's own action."""
        names = []

        def noting(territory: str) -> str:
            names.append(territory)
            return territory

        written(action, self.seen, noting)
        return tuple(names)

    def order(self, verb: str, text: str) -> Route:
        return GiveOrder(self.token, verb, text)

    def see(self, screen: str, *arguments: int) -> Route:
        return ShowScreen(self.token, "", screen, arguments)

    def number(self, territory: str) -> int:
        return self.seen.board.numbers[territory]

    def territory(self, number: int) -> str:
        return self.seen.board.names[number - 1]

    def with_armies(self, territory: str) -> str:
        whose = ", " + tr("ally's") if is_allys(self.seen, self.player, territory) else ""
        return joined([local_name(territory), f"({self.seen.armies[territory]}{whose})"])

    def has_long_text(self) -> bool:
        """Whether the news of a new turn, or a plan, stands above the buttons."""
        return bool(self.offered(PlaceOffer) or self.table.seat(self.player).draft)

    def shortcuts(self) -> list[Button]:
        """The buttons that come first on the home screen."""
        return shortcuts.collect(self.table, self.player, bool(self.offers))

    def closing_row(self) -> list[Button]:
        """The buttons that end the home screen."""
        undo = [Button(tr("Undo"), Undo(self.token))] if self.can_undo else []
        if self.offers:
            return [*self.end_buttons(), *undo]
        refresh = Button(tr("Refresh"), TakeTurn(self.table.id))
        return [*undo, *self.planning_and_people(), refresh]

    def planning_and_people(self) -> list[Button]:
        planning = rare_buttons.collect(self.table, self.player, bool(self.offers))
        return [*planning, *people_buttons.collect(self.table, self.player)]

    def rare_buttons(self) -> list[Button]:
        """The buttons that end the screen behind **More…**."""
        typing = Button(tr("Type an order"), OpenOrderForm(self.token))
        return [*self.planning_and_people(), typing] if self.offers else []

    def questions(self) -> list[Button]:
        """The buttons for whatever waits for the player's answer."""
        return question_buttons.collect(self.table, self.player)

    def end_buttons(self) -> list[Button]:
        return [
            Button(tr("End turn"), self.do(EndTurn(self.player))) for _ in self.offered(EndOffer)
        ]

    @property
    def back(self) -> Button:
        return Button(tr("Back"), self.see("home"))


def news_button(table: Table, since: int) -> Button:
    return Button(tr("What happened"), WholeNews(table.id, since))


def front_after(events: Sequence[Event], player: str) -> str | None:
    for event in reversed(events):
        if isinstance(event, Occupied) and event.player == player:
            return event.target
        # Armies with a source went where the rules or a card put them.
        if isinstance(event, Placed) and event.player == player and not event.source:
            return event.territory
        if isinstance(event, Fought | Moved | TurnStarted | TurnEnded):
            break
    return None


async def front_in_log(history: History, player: str) -> str | None:
    entries = await history.standing(newest=_SEARCHED)
    return front_after([event for e in entries for event in e.events_seen_by(player)], player)
