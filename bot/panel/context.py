"""One player's place at a table: their view of it, and the routes that only they can use."""

from typing import TypeVar

from bot.engine import Action, Offer, pending, view
from bot.games.registry import written_briefly
from bot.panel.controls import Button
from bot.panel.routes import GiveOrder, ShowScreen
from bot.service.playing import MoveToken
from bot.service.tables.table import Table

T = TypeVar("T", bound=Offer)


class PanelContext:
    def __init__(self, table: Table, player: str, *, can_undo: bool = False) -> None:
        self.table = table
        self.can_undo = can_undo
        self.player = player
        self.token = MoveToken(table.id, player, table.seat(player).moves)
        self.seen = view(table.started(), player)
        playable = table.status == "playing" and table.paused != "moderator"
        wanted = pending(self.seen, player) if playable else None
        self.offers = wanted.offers if wanted else ()

    def offered(self, kind: type[T]) -> list[T]:
        return [offer for offer in self.offers if isinstance(offer, kind)]

    def do(self, action: Action) -> GiveOrder:
        order = written_briefly(action, self.seen)
        return GiveOrder(self.token, order.verb, order.text)

    def see(self, screen: str, *arguments: int) -> ShowScreen:
        return ShowScreen(self.token, screen, arguments)

    def number(self, territory: str) -> int:
        return self.seen.board.numbers[territory]

    def territory(self, number: int) -> str:
        return self.seen.board.names[number - 1]

    def with_armies(self, territory: str) -> str:
        return f"{territory} ({self.seen.armies[territory]})"

    @property
    def back(self) -> Button:
        return Button("Back", self.see("home"))
