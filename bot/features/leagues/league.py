"""A league as it is stored: its rules, who is in it, and every round's matches."""

from typing import Literal

from msgspec import Struct

from bot.engine import Preset
from bot.games.registry import unit_named
from bot.tables.clocks.durations import DAY
from bot.tables.upgrade import upgraded_options

MOST_ENTRANTS = 200
MOST_ROUNDS = 12
MOST_OPEN_LEAGUES = 5
# For how long in all holidays may hold up a table, and with it the whole round.
LONGEST_HOLIDAY_HOLD = 3 * DAY
# How long a game may be unable to start, or to go on, before it is scored without more play.
LONGEST_HOLD = 3 * DAY
# How long a round waits for a game that was reset to be restored.
WAIT_AFTER_RESET = DAY

Leaving = Literal["withdrew", "lapsed", "left server", "removed"]
# A match that is `void` was reset, or never found a channel. One that `stalled` could not go on.
MatchEnding = Literal["played", "stalled", "void", "abandoned"]


class Entrant(Struct, omit_defaults=True):
    # None for somebody who has been forgotten.
    user: int | None
    name: str
    username: str
    left: Leaving | None = None


class Match(Struct, omit_defaults=True):
    """One table in one round."""

    # Indexes into the entrants. The first has the first colour, and so on.
    players: list[int]
    channel: int | None = None
    game: int | None = None
    # Since when its game has been unable to start, or to go on.
    held_since: float | None = None
    is_reset: bool = False
    is_drawn: bool = False
    ending: MatchEnding | None = None
    # For each player: how many finished ahead of them.
    places: list[int] = []
    # Those of the players who lost their seat, or stopped playing. They score nothing.
    absent: list[int] = []


class Announcement(Struct, frozen=True):
    """Something that the league has still to tell. Its words are found later."""

    what: Literal[
        "sign-up", "seating", "results", "champion", "no threads", "dropped out", "crowned"
    ]
    round: int = 0
    # Who has dropped out.
    entrant: int = 0


class League(Struct, kw_only=True):
    id: int = 0
    guild: int
    channel: int
    # Where its threads are made: the channel, or the one that it is a thread of.
    parent: int
    name: str
    game_name: str
    options: dict[str, str]
    map_key: str
    table_size: int
    round_count: int
    status: Literal["sign-up", "playing", "finished"] = "sign-up"
    # In the order in which they joined.
    entrants: list[Entrant] = []
    # Users whom a moderator has removed.
    barred: list[int] = []
    rounds: list[list[Match]] = []
    # They go to the outbox when the league is saved.
    announcements: list[Announcement] = []
    told_of_no_threads: bool = False
    # A new round is announced only once its games have their threads.
    is_seating_untold: bool = False

    @property
    def preset(self) -> Preset:
        return unit_named(self.game_name).preset

    @property
    def table_options(self) -> dict[str, str]:
        return upgraded_options(self.preset, self.options)

    @property
    def members(self) -> set[int]:
        return {entrant.user for entrant in self.entrants if entrant.user} | {*self.barred}

    @property
    def takes_entrants(self) -> bool:
        """Latecomers play from the next round, so there has to be one."""
        return self.status != "finished" and len(self.rounds) < self.round_count

    @property
    def remaining(self) -> list[int]:
        """The entrants who will be seated again."""
        return [index for index, entrant in enumerate(self.entrants) if not entrant.left]

    @property
    def current(self) -> list[Match]:
        return self.rounds[-1] if self.rounds else []

    @property
    def unfinished(self) -> list[Match]:
        return [match for match in self.current if not match.ending]

    def belongs_to(self, user: int) -> bool:
        return self.entrant(user) is not None

    def entrant(self, user: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.user == user), None)

    def users_in(self, match: Match) -> list[int]:
        return [user for player in match.players if (user := self.entrants[player].user)]

    def matches_of(self, player: int) -> list[Match]:
        return [match for matches in self.rounds for match in matches if player in match.players]

    def announce(self, announcement: Announcement) -> None:
        if announcement not in self.announcements:
            self.announcements.append(announcement)

    def finish(self) -> None:
        """End the league. A round that is not over counts for nobody."""
        if self.unfinished:
            for player in (player for match in self.rounds.pop() for player in match.absent):
                if self.entrants[player].left == "lapsed":
                    self.entrants[player].left = None
        self.status = "finished"
        for what in ("champion", "crowned") if self.rounds else ("sign-up",):
            self.announce(Announcement(what))
