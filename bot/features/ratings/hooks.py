"""Rating a game as it ends, in the same transaction."""

from collections.abc import Sequence

from bot.features.ratings.records import add_results
from bot.features.ratings.results import results_of
from bot.tables import Entry, TableChange
from bot.tables.finishing import Finisher
from bot.tables.hooks import on_ending


@on_ending
def rate(change: TableChange, order: Sequence[Finisher], log: Sequence[Entry]) -> None:
    if by_user := results_of(change.table, log, order):
        change.writes.append(
            lambda queries: add_results(queries, change.table, by_user, change.now)
        )
