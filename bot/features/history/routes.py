"""What its buttons ask for."""

from bot.ui.routes import GameRoute


class ShowTurn(GameRoute, frozen=True, tag="past"):
    # 0 is the set-up.
    index: int


class OlderLog(GameRoute, frozen=True, tag="log"):
    entry: int
    shown: int
    # Empty for anybody.
    player: str = ""
    # Its number, or 0 for anywhere.
    territory: int = 0
