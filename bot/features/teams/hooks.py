"""When a team's thread has to be made, or its members changed."""

from bot.engine.events import Resigned
from bot.tables import Seat, TableChange
from bot.tables.hooks import on_change, on_seat_change
from bot.tables.outbox import Delivery


class TeamThreads(Delivery, frozen=True, tag="TeamThreads"):
    """Give each team a private thread, with its present players in it."""

    def lane(self, game_id: int, channel: int) -> int:
        # A lane of the game's own, since making threads must hold up neither channel nor player.
        return -game_id


class JoinThread(TeamThreads, frozen=True, tag="JoinThread"):
    """Add a player to a thread."""

    user: int
    thread: int

    @property
    def disturbs(self) -> int:
        return self.user


@on_change
def gather_teams(change: TableChange) -> None:
    table = change.table
    begins = change.was_finished or not change.before
    has_lost_one = table.team_threads and any(isinstance(e, Resigned) for e in change.events)
    if table.status == "playing" and (begins or has_lost_one) and table.teams:
        change.send(TeamThreads())


@on_seat_change
def let_successor_in(change: TableChange, seat: Seat) -> None:
    if change.table.team_threads:
        change.send(TeamThreads())
