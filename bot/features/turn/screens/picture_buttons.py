"""Which picture goes with a screen, and the buttons that lead to the others."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import Words
from bot.features.turn import routes
from bot.ui.controls import MOST_ROWS, ROW_LIMIT, Button, Menu, Row, Screen
from bot.ui.framing import Framing, PictureKind
from languages import capitalised, tr
from maps.game_map import GameMap
from renderer import needs_close_view

# The first of each pair always finds room, so that one button can go round all three.
_ONWARD: dict[PictureKind, tuple[PictureKind, ...]] = {
    "close": ("whole",),
    "whole": ("regions", "close"),
    "regions": ("close", "whole"),
}


def picture_label(kind: PictureKind, words: Words) -> str:
    return {"close": tr("Close view"), "whole": tr("Whole map")}.get(kind) or capitalised(
        words.region.plural
    )


def framed(
    screen: Screen, here: routes.ShowScreen, game_map: GameMap, words: Words
) -> tuple[Screen, Framing]:
    """The screen with those buttons, and its picture. The whole map stands in for any
    other that would show nothing more."""
    buttons = [b for row in screen.rows if not isinstance(row, Menu) for b in row]
    offered = tuple(dict.fromkeys(t for b in buttons if isinstance(b, Button) for t in b.about))
    is_short_of_room = not screen.has_picture_buttons
    useful = {
        "whole": True,
        "close": bool(screen.focus or offered) and (is_short_of_room or needs_close_view(game_map)),
        "regions": bool(game_map.board.regions),
    }
    wanted = here.picture or screen.picture
    kind = wanted if useful[wanted] else "whole"
    onward = [
        Button(picture_label(other, words), replace(here, picture=other))
        for other in _ONWARD[kind]
        if useful[other] and screen.has_picture_buttons
    ]
    rows = _with_buttons(screen.rows, onward)
    return replace(screen, rows=rows), Framing(kind, screen.focus, offered, screen.proposed)


def _with_buttons(rows: Sequence[Row], buttons: list[Button]) -> list[Row]:
    """The rows with those buttons: in the last row, or a new one, or wherever there is room."""
    rows = [row for row in rows if (row.items if isinstance(row, Menu) else row)]
    if not buttons:
        return rows
    of_buttons = {n: list(row) for n, row in enumerate(rows) if not isinstance(row, Menu)}
    roomy = [n for n, row in of_buttons.items() if len(row) < ROW_LIMIT]
    if len(rows) < MOST_ROWS and len(rows) - 1 not in roomy:
        return [*rows, buttons]
    if roomy:
        rows[roomy[-1]] = [*of_buttons[roomy[-1]], *buttons][:ROW_LIMIT]
    return rows
