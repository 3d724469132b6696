"""The buttons that lead from one picture of the map to another."""

from typing import Literal

from bot.engine import Words
from bot.features.turn.extensions import channel_buttons
from bot.features.turn.screens.picture_buttons import picture_label
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.framing import PictureKind
from bot.ui.routes import GameRoute
from maps.board import Board


class ShowMap(GameRoute, frozen=True, tag="map"):
    picture: Literal["whole", "regions"]


class ShowSeal(GameRoute, frozen=True, tag="seal"): ...


def map_buttons(game_id: int, board: Board, words: Words, shown: PictureKind) -> list[Button]:
    """The buttons that change the picture, for a map that has no panel under it."""
    if shown == "regions":
        return [Button(picture_label("whole", words), ShowMap(game_id, "whole"))]
    regions = Button(picture_label("regions", words), ShowMap(game_id, "regions"))
    return [regions] if board.regions else []


@channel_buttons
def way_to_regions(table: Table) -> list[Button]:
    game = table.started()
    return (
        map_buttons(table.id, game.board, game.words, "whole") if table.status == "playing" else []
    )
