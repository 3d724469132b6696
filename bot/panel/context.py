"""One player's place at a table: their view of it, and the routes that only they can use."""

from typing import TypeVar

from bot.engine import Action, EndOffer, EndTurn, Offer, pending, view
from bot.games.registry import written, written_briefly
from bot.orders.ranking import is_allys
from bot.panel.controls import Button, Style
from bot.panel.endings import ending_buttons
from bot.panel.plan_buttons import goal_buttons, start_button
from bot.panel.routes import (
    GiveOrder,
    OpenOrderForm,
    OpenPlanner,
    Route,
    ShowScreen,
    TakeTurn,
    Undo,
)
from bot.service.planning import may_plan, path_odds_are_slow
from bot.service.playing import MoveToken
from bot.service.tables.table import Table

T = TypeVar("T", bound=Offer)


class PanelContext:
    """Screens know a position only by `seen`, `offers`, `player` and `front`.

    They get every route from here, so a subclass can run them on another position.
    """

    # Whether each order is given as it is tapped, so that the player can see how it went.
    is_live = True

    def __init__(
        self, table: Table, player: str, *, can_undo: bool = False, front: str | None = None
    ) -> None:
        self.table = table
        self.can_undo = can_undo
        self.player = player
        # Where the player's last move of this turn put armies, by conquest or by placing.
        self.front = front
        self.token = MoveToken(table.id, player, table.seat(player).moves)
        self.seen = view(table.started(), player)
        playable = table.status == "playing" and table.paused != "moderator"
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
        return ShowScreen(self.token, screen, arguments)

    def number(self, territory: str) -> int:
        return self.seen.board.numbers[territory]

    def territory(self, number: int) -> str:
        return self.seen.board.names[number - 1]

    def with_armies(self, territory: str) -> str:
        whose = ", ally's" if is_allys(self.seen, self.player, territory) else ""
        return f"{territory} ({self.seen.armies[territory]}{whose})"

    def shortcuts(self) -> list[Button]:
        """At most two, which come first on the home screen."""
        table, player = self.table, self.player
        if not may_plan(table, player):
            return []
        if table.seat(player).plan:
            return [start_button(table, player), Button("My plan…", OpenPlanner(table.id))]
        # Otherwise they are in the planner, where the wait for them holds up no move.
        is_quick = self.offers and not path_odds_are_slow(self.seen, player)
        return goal_buttons(table, player) if is_quick else []

    def closing_row(self) -> list[Button]:
        """The home screen's last row."""
        table, player = self.table, self.player
        row = self.end_buttons()
        if self.can_undo:
            row.append(Button("Undo", Undo(self.token)))
        if may_plan(table, player) and not table.seat(player).plan:
            style: Style = "secondary" if self.offers else "primary"
            row.append(Button("Plan…", OpenPlanner(table.id), style))
        if self.offers:
            return [*row, Button("Type an order", OpenOrderForm(self.token))]
        return [*row, Button("Refresh", TakeTurn(table.id))]

    def endings(self) -> list[Button]:
        """At most one, which ends the game."""
        return ending_buttons(self.table, self.player)

    def end_buttons(self) -> list[Button]:
        return [Button("End turn", self.do(EndTurn(self.player))) for _ in self.offered(EndOffer)]

    @property
    def back(self) -> Button:
        return Button("Back", self.see("home"))
