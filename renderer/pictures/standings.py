"""A league's standings: a row for each player, with their points round by round."""

from collections.abc import Sequence

from msgspec import Struct

from languages import tr
from renderer.primitives.canvas import Canvas
from renderer.primitives.colours import GOLD, INK, MUTED, PANEL, WHITE
from renderer.primitives.fonts import drawable, fitted
from renderer.primitives.geometry import Box, rounded
from renderer.primitives.palette import SHARED
from renderer.primitives.png import as_png

_WIDTH, _TOP, _ROW, _CELL = 1000, 196, 62, 88
_TOTAL_RIGHT, _CELLS_RIGHT, _NAME_LEFT = _WIDTH - 40, _WIDTH - 170, 122
# More would leave no room for the names.
_MOST_ROUNDS = 5


class StandingsRow(Struct, frozen=True):
    place: int
    # The first that the font can draw is shown.
    names: tuple[str, ...]
    by_round: Sequence[str]
    total: str
    has_left: bool = False


def draw_standings(title: str, caption: str, rows: Sequence[StandingsRow]) -> bytes:
    """A PNG. Of a long league, only the latest rounds have columns."""
    canvas = Canvas((_WIDTH, _TOP + len(rows) * _ROW + 18), INK)
    canvas.write((24, 54), *fitted(drawable(title, tr("League")), 60, _WIDTH - 48), WHITE, align=0)
    canvas.write((24, 116), *fitted(caption, 38, _WIDTH - 48), MUTED, align=0)
    rounds = range(len(rows[0].by_round) if rows else 0)[-_MOST_ROUNDS:]
    columns = {n: _CELLS_RIGHT - (rounds[-1] - n + 0.5) * _CELL for n in rounds}
    for number, x in columns.items():
        canvas.write((x, _TOP - 26), tr("R{round}", round=number + 1), 32, MUTED)
    canvas.write((_TOTAL_RIGHT, _TOP - 26), tr("Points"), 32, MUTED, align=1)
    room = _CELLS_RIGHT - len(rounds) * _CELL - _NAME_LEFT
    for index, row in enumerate(rows):
        y = _TOP + (index + 0.5) * _ROW
        ink = MUTED if row.has_left else GOLD if row.place == 1 else WHITE
        if not row.has_left:
            canvas.fill([rounded(Box(16, y - 28, _WIDTH - 16, y + 28), 10)], PANEL)
        canvas.write((_NAME_LEFT - 26, y), str(row.place), 40, ink, align=1)
        name = drawable(*row.names, tr("Player {number}", number=row.place))
        canvas.write((_NAME_LEFT, y), *fitted(name, 42, room), ink, align=0)
        for number, x in columns.items():
            canvas.write((x, y), row.by_round[number], 36, MUTED)
        canvas.write((_TOTAL_RIGHT, y), row.total, 44, ink, align=1)
    return as_png(SHARED.get().match(canvas.image))
