"""A log's notes, in words."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import asdict

from bot.engine.core.words import Noun, listed, mention
from bot.presentation.formatting import format_name
from bot.presentation.leagues import HOLIDAYS_USED_UP, RESET_IN_A_LEAGUE, format_holiday_limit
from bot.service.clocks.durations import format_duration
from bot.service.tables import notes
from bot.service.tables.history import Entry

_SENTENCES: dict[type[notes.Note], str] = {
    notes.LobbyCancelled: "{by} cancelled the lobby.",
    notes.LobbyExpired: "The lobby stood idle for a week, and has closed. "
    "`/risk new` opens another.",
    notes.RemovedFromLobby: "{by} removed {about} from the lobby.",
    notes.Started: "{by} started the game.",
    notes.StartedWhenFull: "Every seat is taken, so the game has started.",
    notes.StartedByLeague: "This game is in {round} of a league. `/risk league` has the standings.",
    notes.MovedByLeague: "This game's thread was deleted, so it goes on here.",
    notes.Stalled: "This game could not go on, so the league has scored it as it stood.",
    notes.DiceSealed: "-# The dice are sealed as `{fingerprint:.12}…`.",
    notes.Paused: "{by} paused the game. The clocks stand still.",
    notes.Resumed: "{by} resumed the game.",
    notes.Extended: "{by} gave {players} {seconds} more.",
    notes.Skipped: "{by} skipped {players}.",
    notes.Kicked: "{by} removed {about} from the game.",
    notes.Replaced: "{by} gave the {seat} seat to {about}.",
    notes.Joined: "{by} has joined the game.",
    notes.TookOver: "{by} took over the {seat} seat.",
    notes.GivenToComputer: "{by} gave the {seat} seat to a computer.",
    notes.SeatOpened: "The {seat} seat is back without its player, and open to a substitute.",
    notes.HostChanged: "The host has left the server, so {about} hosts now.",
    notes.LeftServer: "{player} has left the server.",
    notes.HolidayBegan: "{player} is on holiday until <t:{until}:f>.{hold_left}",
    notes.HolidaysUsedUp: HOLIDAYS_USED_UP,
    notes.HolidayEnded: "{player} is back from holiday.",
    notes.Undone: "{player} took back a move.",
    notes.RolledBack: "{by} rolled the game back {moves}, to {round} with {players} to play.",
    notes.CheckpointSaved: "{by} saved the checkpoint `{name}`.",
    notes.CheckpointLoaded: "{by} loaded the checkpoint `{name}`, "
    "to {round} with {players} to play.",
    notes.Reset: "{by} reset the game.{restorable}{in_league}",
    notes.Restored: "{by} brought back the game that was reset.",
    notes.MovedHere: "{by} moved the game here from <#{old_channel}>.",
    notes.Imported: "The host of the bot loaded this game from a file{edited}.",
    notes.BackupRestored: "The host of the bot put a backup back. Any later moves are lost.",
}
# By name, the fields that are not shown as they are stored.
_FIELDS: dict[str, Callable[[Any], str]] = {
    "player": mention,
    "players": lambda players: listed(map(mention, players)),
    "seconds": format_duration,
    "moves": Noun("move", "moves"),
    "round": lambda number: f"round {number}" if number else "the set-up",
    "restorable": lambda yes: " `/riskmod restore` brings it back." if yes else "",
    "in_league": lambda yes: f" {RESET_IN_A_LEAGUE}" if yes else "",
    "hold_left": lambda seconds: "" if seconds is None else f" {format_holiday_limit(seconds)}",
    "edited": lambda yes: ", edited by hand" if yes else "",
}


def format_note(entry: Entry) -> str:
    by, about = _person(entry.by, entry.by_name), _person(entry.about, entry.about_name)
    if isinstance(entry.note, str):
        return entry.note.format(by=by, about=about)
    fields = {name: _FIELDS.get(name, str)(value) for name, value in asdict(entry.note).items()}
    return _SENTENCES[type(entry.note)].format(by=by, about=about, **fields)


def _person(user: int | None, name: str) -> str:
    """Older notes have only an id."""
    return format_name(name) if name else f"<@{user}>" if user else "Somebody"
