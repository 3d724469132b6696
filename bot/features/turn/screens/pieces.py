"""Choosing how many pieces go along with an attack or a move."""

from bot.features.turn.screens.context import PanelContext
from bot.ui.controls import Button


def piece_buttons(
    panel: PanelContext, screen: str, origin: int, target: int, going: int
) -> list[Button]:
    piece, present = panel.seen.words.piece, pieces_in(panel, panel.territory(origin))
    return [
        Button(
            f"Take {piece(n)}" if n else f"Leave the {piece.one}",
            panel.see(screen, origin, target, n),
        )
        for n in range(present + 1)[:4]
        if n != going
    ]


def pieces_in(panel: PanelContext, territory: str) -> int:
    return panel.seen.rules.pieces(panel.seen, territory)


def escort(panel: PanelContext, origin: str, going: int) -> tuple[int | None, str]:
    """For an action, and for a heading."""
    present = pieces_in(panel, origin)
    words = f" with {panel.seen.words.piece(going)}" if present else ""
    return None if going == present else going, words
