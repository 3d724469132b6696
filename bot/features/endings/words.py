"""How everybody finished."""

from collections.abc import Sequence

from bot.engine import Game, mention
from bot.features.leagues.words import RESET_IN_A_LEAGUE
from bot.features.ratings.results import why_unrated
from bot.runtime.hooks import Hook
from bot.tables import Entry, Table
from bot.tables.finishing import Finisher, finishing_order
from bot.ui.formatting import holder_of
from db.results import ResultRow
from languages import COLON, lazy, tr

# What else the finale tells, given the whole log.
finale_lines = Hook[[Table, Sequence[Entry]], Sequence[str]]()

_FATES = {
    "beaten": lazy("out"),
    "resigned": lazy("resigned"),
    "stopped": lazy("stopped playing"),
    "left": lazy("lost their seat"),
}
_UNRATED = {
    "too short": lazy(
        "-# This game is not rated, because it ended before everyone had had two turns."
    ),
    "one side": lazy("-# This game is not rated, because it takes people on two sides."),
    "no conquest": lazy("-# This game is not rated, because no player took a territory."),
}


def ending_lines(table: Table, entries: Sequence[Entry], results: Sequence[ResultRow]) -> list[str]:
    """The finishing order, with ratings. `entries` are the game's whole log."""
    game, order, lines = table.started(), finishing_order(table, entries), []
    rated = {row.user_id: row for row in results if row.user_id}
    for each in order:
        how = _FATES.get(each.fate) or _score(game, each)
        line = f"`{each.place + 1}` {_name(table, each)}{COLON} {how}"
        if row := rated.get(each.user or 0):
            line += " · " + tr("rating {rating} ({change:+})", rating=row.rating, change=row.change)
        lines.append(line)
    if order and table.is_rated and not results and (why := why_unrated(table, entries)):
        lines.append(str(_UNRATED[why]))
    return lines


def _name(table: Table, finisher: Finisher) -> str:
    if finisher.colour:
        return mention(finisher.colour)
    held = (
        mention(holder_of(seat, number))
        for seat in table.seats
        for number, holder in enumerate(seat.earlier)
        if holder.user == finisher.user
    )
    return next(held, tr("An earlier player"))


def _score(game: Game, finisher: Finisher) -> str:
    player = finisher.colour or ""
    held = game.words.territory(len(game.territories_of(player)))
    return ", ".join(
        [*game.rules.labels(game, player), held, game.words.army(game.armies_of(player))]
    )


WIN_CLAIMABLE = lazy(
    "🏁 Every rival's seat has been lapsed for a turn's time. You can claim the win with `/risk "
    "win`, or play on."
)


def leaving_warning(table: Table, leaver: str) -> str:
    game = table.game
    if game and len({game.rules.allies(game, p) for p in game.living if p != leaver}) == 1:
        return tr("That ends the game, and cannot be taken back.")
    return ""


def format_closing(table: Table) -> str:
    """Why a game was not played to its end."""
    if table.closed == "stalled":
        return tr("The game could not go on, so its league has scored it as it stood.")
    if table.league:
        return tr(
            "A moderator has reset the game. {reset_in_a_league}",
            reset_in_a_league=RESET_IN_A_LEAGUE,
        )
    return tr("A moderator has reset the game.")
