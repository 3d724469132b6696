"""What its buttons ask for."""

from typing import Literal

from bot.ui.routes import GameRoute


class ShowMap(GameRoute, frozen=True, tag="map"):
    picture: Literal["whole", "regions"]
