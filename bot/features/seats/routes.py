"""What its buttons ask for."""

from bot.ui.routes import GameRoute


class TakeSeat(GameRoute, frozen=True, tag="seat"):
    needs_member = True
