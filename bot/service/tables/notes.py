"""What a log records besides play. The people in a note are its entry's `by` and `about`."""

from typing import Annotated

from msgspec import Meta, Struct

# An export may have been edited, and nothing in it may become markup when a note is shown.
Word = Annotated[str, Meta(pattern=r"\A[\w ]{1,64}\Z")]


class Note(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True): ...


class LobbyCancelled(Note, frozen=True, tag="LobbyCancelled"): ...


class LobbyExpired(Note, frozen=True, tag="LobbyExpired"): ...


class RemovedFromLobby(Note, frozen=True, tag="RemovedFromLobby"): ...


class Started(Note, frozen=True, tag="Started"): ...


class StartedWhenFull(Note, frozen=True, tag="StartedWhenFull"): ...


class StartedByLeague(Note, frozen=True, tag="StartedByLeague"):
    round: int


class MovedByLeague(Note, frozen=True, tag="MovedByLeague"): ...


class Stalled(Note, frozen=True, tag="Stalled"): ...


class DiceSealed(Note, frozen=True, tag="DiceSealed"):
    fingerprint: Word


class Paused(Note, frozen=True, tag="Paused"): ...


class Resumed(Note, frozen=True, tag="Resumed"): ...


class Extended(Note, frozen=True, tag="Extended"):
    players: tuple[Word, ...]
    seconds: int


class Skipped(Note, frozen=True, tag="Skipped"):
    players: tuple[Word, ...]


class Kicked(Note, frozen=True, tag="Kicked"): ...


class Replaced(Note, frozen=True, tag="Replaced"):
    seat: Word


class Joined(Note, frozen=True, tag="Joined"): ...


class TookOver(Note, frozen=True, tag="TookOver"):
    seat: Word


class GivenToComputer(Note, frozen=True, tag="GivenToComputer"):
    seat: Word


class SeatOpened(Note, frozen=True, tag="SeatOpened"):
    seat: Word


# In each of these ways a seat changes hands.
NewHolder = Replaced | TookOver | GivenToComputer | SeatOpened


class HostChanged(Note, frozen=True, tag="HostChanged"): ...


class LeftServer(Note, frozen=True, tag="LeftServer"):
    player: Word


class HolidayBegan(Note, frozen=True, tag="HolidayBegan"):
    player: Word
    until: int
    # In a league: for how many more seconds holidays may hold up the table.
    hold_left: int | None = None


class HolidayEnded(Note, frozen=True, tag="HolidayEnded"):
    player: Word


class HolidaysUsedUp(Note, frozen=True, tag="HolidaysUsedUp"): ...


class Undone(Note, frozen=True, tag="Undone"):
    player: Word


class RolledBack(Note, frozen=True, tag="RolledBack"):
    moves: int
    round: int
    players: tuple[Word, ...]


class CheckpointSaved(Note, frozen=True, tag="CheckpointSaved"):
    name: Word


class CheckpointLoaded(Note, frozen=True, tag="CheckpointLoaded"):
    name: Word
    round: int
    players: tuple[Word, ...]


class Reset(Note, frozen=True, tag="Reset"):
    restorable: bool
    in_league: bool = False


class Restored(Note, frozen=True, tag="Restored"): ...


class MovedHere(Note, frozen=True, tag="MovedHere"):
    old_channel: int


class Imported(Note, frozen=True, tag="Imported"):
    edited: bool


class BackupRestored(Note, frozen=True, tag="BackupRestored"): ...
