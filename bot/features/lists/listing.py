"""A server's list of games. The hub and `/risk open` show the same one, to different readers."""

from collections.abc import Sequence

from msgspec import Struct

from bot.features.finding.seats import is_listed, is_open_to, needs_substitute
from bot.features.leagues.buttons import ShowLeague
from bot.features.leagues.league import League
from bot.features.leagues.store import LeagueStore
from bot.features.leagues.words import open_league_line
from bot.features.lists import words
from bot.runtime.parts import Parts
from bot.tables import Table, TableStore
from bot.ui.controls import Button, Row, in_rows
from bot.ui.formatting import MESSAGE_LIMIT, length
from db import games
from db.database import Database
from languages import tr

PAGE = 8
_WINNERS_SHOWN, _RESULTS_SEARCHED = 3, 12
# For what stands above and below the list, and for its commands once they are mentions.
_ROOM = MESSAGE_LIMIT - 350


class Listing(Struct, frozen=True):
    tables: list[Table]
    leagues: list[League]
    won: list[Table]


async def listing_of(parts: Parts, guild: int) -> Listing:
    """All that may be listed. What its readers may not see has still to be taken out."""
    store = parts[TableStore]
    rows = await games.finished_in_guild(parts[Database].reads, guild, 0, 0, _RESULTS_SEARCHED)
    ended = filter(is_listed, await store.readable(rows))
    return Listing(
        list(filter(is_listed, await store.open_in(guild))),
        [x for x in await parts[LeagueStore].in_server(guild) if x.status != "finished"],
        [table for table in ended if (end := table.started().outcome) and end.winners],
    )


def in_order(tables: Sequence[Table], user: int | None) -> list[Table]:
    """Seats that need a substitute, then the lobbies nearest to starting, then the rest."""

    def rank(table: Table) -> tuple[bool, bool, int, int]:
        is_lobby = table.status == "lobby"
        waiting = table.free_seats if is_lobby else 0
        return not is_open_to(table, user), is_lobby == is_open_to(table, user), waiting, -table.id

    return sorted(tables, key=rank)


def page_of_list(
    listing: Listing, tables: Sequence[Table], user: int | None, *, is_first: bool = True
) -> tuple[list[str], list[Row], int]:
    """The lines and buttons for as many of those tables as fit, and how many that is."""
    leagues, won = (listing.leagues, listing.won[:_WINNERS_SHOWN]) if is_first else ([], [])
    for count in range(min(PAGE, len(tables)), -1, -1):
        # At least one game is shown, if need be in place of the winners.
        lines = _lines(tables[:count], leagues, won if count != 1 or len(tables) == 1 else [], user)
        if length("\n".join(lines)) <= _ROOM or not count:
            break
    rows: list[Row] = [[Button(f"🏆 {x.name}", ShowLeague(x.id)) for x in leagues]]
    rows += in_rows([words.open_game_button(table, user) for table in tables[:count]])
    return lines, rows, count


def _lines(
    tables: Sequence[Table], leagues: Sequence[League], won: Sequence[Table], user: int | None
) -> list[str]:
    sections: dict[str, list[str]] = {}
    for table in tables:
        heading = tr("Lobbies") if table.status == "lobby" else tr("Being played")
        if needs_substitute(table) and is_open_to(table, user):
            heading = tr("Seats that need a player")
        sections.setdefault(heading, []).append(words.open_game_line(table))
    sections[tr("Leagues")] = list(map(open_league_line, leagues))
    sections[tr("Lately won")] = list(map(words.result_line, won))
    return [line for name, part in sections.items() if part for line in (f"**{name}**", *part)]
