"""One player's place at a table: their view of it, and the taps that only they can use."""

from typing import TypeVar

from bot.engine import Action, Offer, pending, view
from bot.orders.writing import written_briefly
from bot.panel.controls import Button, tap
from bot.service.tables.table import Table

T = TypeVar("T", bound=Offer)


class PanelContext:
    def __init__(self, table: Table, player: str, *, can_undo: bool = False) -> None:
        self.table = table
        self.can_undo = can_undo
        self.player = player
        self.seen = view(table.started(), player)
        playable = table.status == "playing" and table.paused != "moderator"
        wanted = pending(self.seen, player) if playable else None
        self.offers = wanted.offers if wanted else ()

    def offered(self, kind: type[T]) -> list[T]:
        return [offer for offer in self.offers if isinstance(offer, kind)]

    def with_token(self, route: str, *arguments: object) -> str:
        return tap(
            route, self.table.id, self.player, self.table.seat(self.player).moves, *arguments
        )

    def do(self, action: Action) -> str:
        order = written_briefly(action, self.seen)
        return self.with_token("do", order.verb, order.text)

    def see(self, screen: str, *arguments: int) -> str:
        return self.with_token("see", screen, *arguments)

    def number(self, territory: str) -> int:
        return self.seen.board.numbers[territory]

    def territory(self, number: int) -> str:
        return self.seen.board.names[number - 1]

    def with_armies(self, territory: str) -> str:
        return f"{territory} ({self.seen.armies[territory]})"

    @property
    def back(self) -> Button:
        return Button("Back", self.see("home"))
