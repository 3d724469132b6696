"""One change to one table. Nothing in it is real until `TableStore` commits it, whole."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Action, Event, Game, SeededDice, apply
from bot.engine.core.dice import fingerprint
from bot.runtime.work import run_work
from bot.tables.clocks.countdown import Countdown
from bot.tables.clocks.quiet_hours import Span
from bot.tables.history import Entry, EntryKind
from bot.tables.notes import DiceSealed, Note
from bot.tables.outbox import Delivery, Personal, TurnReminder
from bot.tables.table import Person, Seat, Seed, Table
from db.database import Queries

T = TypeVar("T")


class Played(Struct, frozen=True):
    # The position after it.
    game: Game
    actions: tuple[Action, ...]
    events: tuple[Event, ...]
    used_dice: bool


def play_out(game: Game, dice: SeededDice, choose: Callable[[Game, int], Action | None]) -> Played:
    """Apply actions until `choose`, told how many are done, has no more."""
    actions: list[Action] = []
    events: list[Event] = []
    while action := choose(game, len(actions)):
        game, happened = apply(game, action, dice)
        actions.append(action)
        events += happened
    return Played(game, tuple(actions), tuple(events), dice.touched)


def play_one(game: Game, dice: SeededDice, action: Action) -> Played:
    return play_out(game, dice, lambda _, done: None if done else action)


class Report(Struct, frozen=True):
    """What a change did, for whoever has to tell of it."""

    table: Table
    entries: Sequence[Entry]
    before: Game | None
    # Set if the caller has undertaken to tell the channel: the delivery to withdraw once they have.
    fallback_delivery: int | None = None
    # Whether what the caller did has to be kept from the channel.
    secret: bool = False
    # The channel's message tells of the entries after this one, and is replaced while it is live.
    story_from: int = 0
    is_live: bool = False
    # What an undo took back.
    undone: Sequence[Event] = ()


class Seeds:
    """Where the dice's secret seeds come from."""

    def __init__(self) -> None:
        # Used before any random one. The playground puts the README's seed here.
        self.chosen: list[str] = []

    def new(self) -> str:
        return self.chosen.pop() if self.chosen else secrets.token_hex(32)


class TableChange:
    def __init__(self, table: Table, now: float, outages: Sequence[Span], seeds: Seeds) -> None:
        self._seeds = seeds
        self.table = table
        self.now = now
        self.outages = outages
        self.before = table.game
        self.was_finished = table.status == "finished"
        self.was_lobby = table.status == "lobby"
        self.members_before = table.members if table.id else set()
        # Each with the position after it.
        self.entries: list[tuple[Entry, Game | None]] = []
        # Each with the seconds for which it waits.
        self.deliveries: list[tuple[Delivery, float]] = []
        # These go by DM, by ping, both or not at all, as each person prefers.
        self.personal: list[Personal] = []
        # The seats whose countdowns are new, and have still to get their players' quiet hours.
        self.newly_timed: list[Seat] = []
        # What else is written in the same transaction, once the table has its id.
        self.writes: list[Callable[[Queries], Awaitable[object]]] = []
        # Whether the command's own reply will tell the channel.
        self.replies_in_channel = False
        # Whether that reply will show the table as it now stands.
        self.reply_shows_table = False
        self.secret = False
        # Nobody asked for the change, so it does not keep a lobby from being idle.
        self.unattended = False
        self.fallback_delivery: int | None = None
        self.story_from = table.head if table.story_from is None else table.story_from
        self.undone: Sequence[Event] = ()

    @property
    def report(self) -> Report:
        entries = [entry for entry, _ in self.entries]
        told = self.story_from, self.is_live, self.undone
        return Report(self.table, entries, self.before, self.fallback_delivery, self.secret, *told)

    @property
    def is_live(self) -> bool:
        """Whether the story goes on. Each turn is one, and so is the whole set-up."""
        game = self.table.game
        if not game or self.table.status != "playing":
            return False
        return not game.round or (
            self.before is not None and self.before.go.number == game.go.number
        )

    @property
    def events(self) -> list[Event]:
        return [event for entry, _ in self.entries for event in entry.events]

    def dice(self) -> SeededDice:
        """The dice for the next entry."""
        return SeededDice(self.table.seeds[-1].secret, self.table.head + 1)

    def act(self, action: Action, kind: EntryKind = "move", *, in_person: bool = True) -> None:
        played = play_one(self.table.running(), self.dice(), action)
        self.record(action.player, played, kind, in_person=in_person)

    async def work_out(self, work: Callable[[], T], cost: float, *, must_finish: bool = False) -> T:
        """Do the pure part of a move, wherever its cost says."""
        where = self.table.channel, self.table.game_name
        return await run_work(work, cost, *where, lane="moves", must_finish=must_finish)

    def record(
        self, colour: str, played: Played, kind: EntryKind = "move", *, in_person: bool = True
    ) -> None:
        """Log it as one entry. It has to have been played from here, with this entry's dice."""
        actions, events = played.actions, played.events
        showed_nothing = not played.used_dice and not any(event.reveals for event in events)
        undoable = showed_nothing and all(action.is_move for action in actions)
        self.log(kind, played.game, seat=colour, actions=actions, events=events, undoable=undoable)
        if kind == "move":
            seat = self.table.seat(colour)
            seat.moves += 1
            if in_person and any(action.is_move for action in actions):
                seat.last_entry = self.table.head

    def note(self, note: Note, by: Person | None = None, about: Person | int | None = None) -> None:
        """Log a note. `about` may be the id of somebody whom the table knows."""
        if isinstance(about, int):
            about = Person(about, self.table.name_of(about) or "", "")
        self.log("note", self.table.game, note=note, **_people(by, about))

    def go_back(self, entry: int, position: Game, note: Note | None, by: Person | None) -> None:
        """Go back to the position after an earlier entry. The log keeps all that came since."""
        table, waiting = self.table, self.table.waiting_seats
        position = _with_present_players(position, table)
        self.log("rewind", position, follows=entry, note=note or "", **_people(by, None))
        for seat in table.seats:
            seat.moves += 1
            seat.last_entry = min(seat.last_entry, entry)
            seat.played_for = seat.played_for if seat.played_for <= entry else 0
        for seat in waiting:
            if seat.colour not in position.waiting_for:
                seat.countdown = None

    def reseed(self) -> None:
        """Start new dice. After any going back, players may know what the old ones hold."""
        seed = Seed(self._seeds.new(), self.table.head + 1)
        self.table.seeds.append(seed)
        self.note(DiceSealed(fingerprint(seed.secret)))

    def remind(self, seat: Seat, reminder: int = 0) -> None:
        """Call the player to their turn. In a pause that waits, because resuming does it."""
        if seat.user and seat.countdown and not self.table.play_is_paused:
            self.personal.append(TurnReminder(seat.countdown.entry, reminder, user=seat.user))

    def notify(self, user: int | None, notice: Callable[..., Personal]) -> None:
        """Send a notice of that class to the user, if there is one."""
        if user:
            self.personal.append(notice(user=user))

    def notify_by_dm(self, user: int | None, notice: Callable[..., Personal]) -> None:
        """The same, but by DM or not at all."""
        if user:
            self.send(notice(user=user, also_pinged=True))

    def send(self, delivery: Delivery, after: float = 0) -> None:
        self.deliveries.append((delivery, after))

    def start_countdown(self, seat: Seat, go: int, allowed: int | None, left: float) -> Countdown:
        since = None if self.table.paused else self.now
        seat.countdown = Countdown(go, self.table.head, self.now, allowed, left, since)
        self.newly_timed.append(seat)
        return seat.countdown

    def log(self, kind: EntryKind, after: Game | None, **details: object) -> None:
        table = self.table
        played_in = table.game.round if table.game else 0
        entry = replace(Entry(table.head + 1, table.head, self.now, kind, played_in), **details)
        self.entries.append((entry, after))
        table.head, table.game = entry.number, after


def _people(by: Person | None, about: Person | None) -> dict[str, object]:
    """An entry's fields for the people in its note."""
    doer = {"by": by.user, "by_name": by.name} if by else {}
    return doer | ({"about": about.user, "about_name": about.name} if about else {})


def _with_present_players(position: Game, table: Table) -> Game:
    """The old position, with what the people at the table have since done or said.

    It keeps standing orders, and unseats nobody who came back.
    """
    present = table.running()
    missed = {p: min(count, present.missed.get(p, 0)) for p, count in position.missed.items()}
    away = [p for p in (*present.lapsed, *present.out) if not table.seat(p).computer]
    return replace(
        position,
        orders=present.orders,
        missed={player: count for player, count in missed.items() if count},
        lapsed=tuple(p for p in position.lapsed if p in away),
    )
