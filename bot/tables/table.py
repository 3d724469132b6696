"""A table is a game with everything round it: its channel, seats, clocks and dice seeds."""

from typing import Literal

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from bot.engine import Game, Preset, Refusal
from bot.engine.core.codec import decode_actions, to_json
from bot.engine.plans.handing_in import handed_in
from bot.engine.plans.steps import Steps
from bot.games.registry import unit_named
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.durations import DAY
from bot.tables.clocks.quiet_hours import Span
from bot.tables.proposals import Proposal
from languages import Wording, tr, translatable

# What stands for a name where no person's is known. Each is shown in the reader's language.
STAND_INS = EARLIER_PLAYER, FORMER_PLAYER, OPEN_SEAT = (
    translatable("Earlier player"),
    translatable("Former player"),
    translatable("Open seat"),
)
FORMAT = 1
HOLIDAY_ALLOWANCE = 7 * DAY

Trouble = Literal["deleted", "locked", "removed", "permissions", "private thread"]


class Draft(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    # The engine decodes these, because only it knows every kind of step.
    plan: Raw
    # Whether it is played as soon as its writer's go starts.
    automatic: bool = False
    # Why it last stopped.
    stopped: Wording = ""

    @classmethod
    def of(cls, steps: Steps, automatic: bool = False, stopped: Wording = "") -> "Draft":
        return cls(Raw(to_json(steps)), automatic, stopped)

    @property
    def steps(self) -> Steps:
        return decode_actions(self.plan)


class Person(Struct, frozen=True):
    user: int
    name: str
    username: str


class Receipt:
    """Tells whoever answers a command whether its change to the table has been saved."""

    saved = False


class Caller(Person, frozen=True):
    """Somebody giving a command, and where."""

    channel: int
    guild: int | None
    # A thread's own channel.
    parent_channel: int | None = None
    # By Manage Server or Manage Channels: in this channel, and in the server as a whole.
    manages_channel: bool = False
    manages_server: bool = False
    roles: tuple[int, ...] = ()
    # Whether the command shows that the game's channel is open to its players and the bot.
    channel_is_usable: bool = False
    # Whether they are outside that channel: in a DM, a list or their team's thread.
    is_elsewhere: bool = False
    # The game that a tapped button was made for. It changes no other.
    game_id: int | None = None
    receipt: Receipt = msgspec.field(default_factory=Receipt)


class Holder(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Somebody who held a seat, until it changed hands."""

    # The last log entry that is theirs.
    until: int
    name: str
    username: str = ""
    user: int | None = None


class Activity(Struct, frozen=True, forbid_unknown_fields=True):
    """How much a player has added to the log in one day, counted in days since 1970."""

    day: int
    moves: int
    changes: int


class Seat(Struct, forbid_unknown_fields=True, omit_defaults=True):
    # The engine knows a player by this alone, so a seat can change hands.
    colour: str
    name: str
    username: str = ""
    # None for a computer player, an open seat, and somebody who has been forgotten.
    user: int | None = None
    computer: str | None = None
    # Buttons carry this count, and go stale when it rises.
    moves: int = 0
    # The log entry with which its player last played in person: their briefing starts there.
    last_entry: int = 0
    # The entry with which their plan last finished a go for them.
    played_for: int = 0
    countdown: Countdown | None = None
    holiday: Span | None = None
    holiday_left: float = HOLIDAY_ALLOWANCE
    # Of an open seat: the person who last held it.
    left_by: int | None = None

    draft: Draft | None = None
    # The draft as it was before the entry of that number used it up, for `/undo` to give back.
    spent: tuple[int, Draft] | None = None
    activity: Activity | None = None
    # Who held it before, the first of them first.
    earlier: tuple[Holder, ...] = ()

    @property
    def is_empty(self) -> bool:
        return not self.user and not self.computer

    @property
    def plan(self) -> Steps:
        return self.draft.steps if self.draft else ()

    @property
    def plays_by_plan(self) -> bool:
        return bool(self.draft and self.draft.automatic)

    def is_away(self, now: float) -> bool:
        """Whether its player is on holiday."""
        return self.holiday is not None and now < self.holiday[1]

    def give_to(self, person: Person) -> None:
        self.user, self.name, self.username = person.user, person.name, person.username
        self.computer = self.left_by = None

    def vacate(self, entry: int) -> None:
        """Credit the log up to that entry to the present holder, who is about to be replaced."""
        self.earlier += (Holder(entry, self.name, self.username, self.user),)
        self.last_entry = entry

    def holder_at(self, entry: int) -> int:
        """Who held it at that entry, counting from 0. The present holder comes last."""
        return sum(holder.until < entry for holder in self.earlier)

    def as_at(self, entry: int) -> "Seat":
        """Under the name of whoever held it at that entry."""
        if (number := self.holder_at(entry)) == len(self.earlier):
            return self
        holder, earlier = self.earlier[number], self.earlier[:number]
        return replace(
            self, name=holder.name, username=holder.username, user=holder.user, earlier=earlier
        )


class Seed(Struct, frozen=True, forbid_unknown_fields=True):
    secret: str
    first_entry: int


class Table(Struct, kw_only=True, forbid_unknown_fields=True):
    format: int = FORMAT
    id: int = 0
    guild: int | None
    channel: int
    # How many times it has been saved.
    sequence: int = 0
    changed_at: float = 0
    # Its dates have been put off for the outages until then.
    outages_allowed_to: float = 0
    # What its host called it, as they typed it.
    name: str = ""
    game_name: str
    # Every option, the table's own (such as clock and map) included.
    options: dict[str, str]
    # The style that was the last change to the options, and the options that it changed.
    style: str = ""
    changed_by_style: list[str] = []
    # A built-in map's name, or the digest of a server's own.
    map_key: str
    host: int | None
    # By user, the names of the host and of those who are invited, who may have no seat.
    names: dict[int, str] = {}
    seats: list[Seat] = []
    # People who have held a seat here and lost it. They have seen a hand, or were sent away.
    former_players: list[int] = []
    # Those of them who lost it by letting it lapse, or by leaving the game. They are rated last.
    deserters: list[int] = []
    # People who were seated by somebody else, and so have not agreed to DMs.
    not_joined: list[int] = []
    # Who has been invited to the lobby, and those of them who have said no.
    invited: list[int] = []
    declined: list[int] = []
    # By user: for how long an invitation still keeps a seat free.
    seats_held: dict[int, Countdown] = {}
    # In a lobby with no host: how long until those in it may start it before it is full.
    wait_to_fill: Countdown | None = None
    # For a rematch: the game that it follows, and each seat's colour and person, in their order.
    rematch_of: int | None = None
    line_up: list[tuple[str, int | None]] = []
    # Each team's private thread, by the colour of its first player.
    team_threads: dict[str, int] = {}
    # For a game that was imported: the server that its export came from.
    imported_from: int | None = None
    # The league that it was started for.
    league: int | None = None
    # In a league: the time for which holidays may still hold it up.
    holiday_hold: Countdown | None = None
    is_practice: bool = False
    # In a practice game: each lesson that has come up, and the learner's moves until then.
    lessons: dict[str, int] = {}
    seeds: list[Seed] = []
    # The number of the last log entry.
    head: int = 0
    # The bot stops the clocks itself when nobody can use the channel, or the whole server.
    paused: Literal["moderator", "players", "unreachable", "outage"] | None = None
    # When a pause that the players agreed ends by itself.
    paused_until: float | None = None
    proposals: list[Proposal] = []
    # Why the table closed without its game being played out.
    closed: Literal["reset", "cancelled", "idle", "stalled"] | None = None
    # Why the bot cannot post in the channel.
    trouble: Trouble | None = None
    # Written by the command line, so a running bot does not know what is due in it.
    changed_outside: bool = False
    # Every rival's seat has been lapsed for a turn's time, and whoever is left has been told.
    win_claimable: bool = False
    # The channel's live message tells of the entries after this one.
    story_from: int | None = None
    game: Game | None = None

    @property
    def preset(self) -> Preset:
        return unit_named(self.game_name).preset

    @property
    def title(self) -> str:
        return self.name or f"{tr('Practice') if self.is_practice else self.preset.title}"

    @property
    def capacity(self) -> int:
        wanted = self.options["players"]
        return self.preset.players[-1] if wanted == "off" else int(wanted)

    @property
    def awaited(self) -> list[int]:
        """Those who are invited, and have not answered."""
        return [u for u in self.invited if u not in self.declined and not self.seat_of(u)]

    @property
    def free_seats(self) -> int:
        """For somebody who has no invitation."""
        return max(self.capacity - len(self.seats) - len(self.seats_held), 0)

    @property
    def is_private(self) -> bool:
        return self.options["private"] == "on"

    @property
    def has_aids(self) -> bool:
        return self.options["aids"] == "on"

    def admits(self, user: int) -> bool:
        """Whether the user may take a seat that is free."""
        return not self.is_private or user in (*self.invited, *self.names)

    @property
    def teams(self) -> list[tuple[str, ...]]:
        game = self.started()
        sides = dict.fromkeys(game.rules.allies(game, colour) for colour in game.players)
        return [side for side in sides if len(side) > 1]

    @property
    def status(self) -> Literal["lobby", "playing", "finished"]:
        if self.closed or (self.game and self.game.outcome):
            return "finished"
        return "playing" if self.game else "lobby"

    @property
    def play_is_paused(self) -> bool:
        """Whether people have paused it. The bot's own pauses stop only the clocks."""
        return self.paused in ("moderator", "players")

    @property
    def seats_in_play(self) -> list[Seat]:
        """Those that are neither out nor lapsed, in turn order."""
        game = self.started()
        return [self.seat(colour) for colour in game.living if colour not in game.lapsed]

    @property
    def is_rated(self) -> bool:
        """Whether its result will count, if it is played out: that takes two people."""
        people = sum(bool(seat.user) for seat in self.seats) + len(self.deserters)
        return self.options["rated"] == "on" and people >= 2

    @property
    def holidays_are_used_up(self) -> bool:
        # Under a second, because sums of times do not come out at exactly nothing.
        return bool(self.holiday_hold and self.holiday_hold.left < 1)

    @property
    def members(self) -> set[int]:
        seated = [seat.user for seat in self.seats]
        seated += [holder.user for seat in self.seats for holder in seat.earlier]
        everyone = (self.host, *self.former_players, *self.invited, *self.names, *seated)
        return {user for user in everyone if user}

    @property
    def link(self) -> str:
        return f"https://discord.com/channels/{self.guild or '@me'}/{self.channel}"

    @property
    def waiting_seats(self) -> list[Seat]:
        if not self.game or self.closed:
            return []
        return [self.seat(colour) for colour in self.game.waiting_for]

    def seat(self, colour: str) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def as_at(self, entry: int, game: Game | None) -> "Table":
        """For showing the past: with that entry's position, and those who held the seats then."""
        return replace(self, head=entry, game=game, seats=[s.as_at(entry) for s in self.seats])

    def plan_of(self, colour: str) -> Steps:
        """The plan that has been handed in, or else the seat's draft."""
        return handed_in(self.game).get(colour, self.seat(colour).plan)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def waits_for(self, user: int) -> bool:
        return any(seat.user == user for seat in self.waiting_seats)

    def belongs_to(self, user: int) -> bool:
        """Whether they host it, or have a seat. Leaving a game gives that up until it is over."""
        colour = self.colour_of(user)
        has_left = self.status == "playing" and self.started().has_left(colour)
        return not has_left and (colour is not None or self.host == user)

    def name_of(self, user: int) -> str | None:
        holders: list[Seat | Holder] = [*self.seats, *(h for s in self.seats for h in s.earlier)]
        return next((each.name for each in holders if each.user == user), self.names.get(user))

    def colour_of(self, user: int) -> str | None:
        seat = self.seat_of(user)
        return seat.colour if seat else None

    def pass_on_hosting(self, leaver: int | None) -> None:
        """Let the next person host, if the leaver is the host. Lapsed seats come last."""
        if self.host == leaver:
            out, lapsed = (self.game.out, self.game.lapsed) if self.game else ((), ())
            others = [s for s in self.seats if s.user not in (None, leaver) and s.colour not in out]
            others.sort(key=lambda seat: seat.colour in lapsed)
            self.host = others[0].user if others else None

    def started(self) -> Game:
        """The game, running or over."""
        if self.game is None:
            if self.closed:
                raise Refusal(tr("There is no game in this channel. Open one with `/risk new`."))
            raise Refusal(
                tr("The game has not started. Join with `/risk join`, then `/risk start`.")
            )
        return self.game

    def running(self) -> Game:
        game = self.started()
        if self.status == "finished":
            raise Refusal(tr("This channel's game is over. Open another with `/risk new`."))
        return game

    def require_lobby(self) -> None:
        if self.status != "lobby":
            self.running()
            raise Refusal(tr("The game has already started. `/status` shows how it stands."))

    def require_id(self, game_id: int | None) -> None:
        """Refuse a button that was made for another game."""
        if game_id not in (None, self.id):
            raise Refusal(tr("That button is from an earlier game, and no longer does anything."))

    def own_seat(self, user: int) -> Seat:
        if seat := self.seat_of(user):
            return seat
        raise Refusal(
            tr("You are not playing in this game. `/map` and `/status` show how it stands.")
        )


class ChannelTaken(Refusal):
    def __init__(self, table: Table) -> None:
        super().__init__(
            tr("This channel already has a lobby. Join it with `/risk join`.")
            if table.status == "lobby"
            else tr(
                "This channel already has a game. Another needs a channel or thread of its own."
            )
        )


class NotHost(Refusal):
    def __init__(self, table: Table) -> None:
        host = f"<@{table.host}>"
        super().__init__(
            tr("Only the host, {host}, or a moderator can do that.", host=host)
            if table.host
            else tr("Only a moderator can do that.")
        )
        self.table = table


def encode_table(table: Table) -> bytes:
    return to_json(table)
