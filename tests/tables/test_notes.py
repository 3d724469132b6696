from typing import get_args

import pytest

from bot.features.endings.draws import DrawProposed
from bot.features.favours import notices as favours
from bot.features.leagues.notices import HolidaysUsedUp, MovedByLeague, Stalled, StartedByLeague
from bot.features.lobby.notices import (
    LobbyCancelled,
    LobbyExpired,
    RemovedFromLobby,
    Started,
    StartedWhenFull,
)
from bot.features.moderation.notices import (
    CheckpointLoaded,
    CheckpointSaved,
    Extended,
    Kicked,
    MovedHere,
    Paused,
    Reset,
    Restored,
    Resumed,
    RolledBack,
    Skipped,
)
from bot.features.offers.notices import Answered, TurnedDown
from bot.features.seats.notices import (
    GivenToComputer,
    HostChanged,
    Joined,
    LeftServer,
    Replaced,
    SeatOpened,
    TookOver,
)
from bot.features.settings.notices import HolidayBegan, HolidayEnded
from bot.features.turn.notices import Undone
from bot.runtime.hooks import any_of
from bot.tables.history import Entry, decode_entry, row_of
from bot.tables.notes import BackupRestored, DiceSealed, Imported, Note
from bot.ui.narration import format_note

WORDS = {
    DrawProposed("red"): "<red> offered a draw.",
    Answered("red", "declined", "clock"): "<red> declined the offer of another clock.",
    TurnedDown("red", "seat"): "<red> offered a seat, and that was declined.",
    favours.TimeAsked("red"): "<red> asked for more time.",
    favours.TimeGiven("red", 3600, ("blue",)): "⏳ <red> got 1 hour more, thanks to <blue>.",
    favours.PauseProposed("red", 3600): "<red> proposed a pause of 1 hour.",
    favours.PauseAgreed(3600): "The players agreed to pause for 1 hour.",
    favours.ResumingProposed("red"): "<red> proposed to end the pause.",
    favours.PauseEnded(): "▶️ The pause is over, and the clocks are running again.",
    favours.ClockProposed("red", 3600): "<red> proposed a clock of 1 hour a turn.",
    favours.ClockChanged(3600, False): (
        "⏳ The players agreed on a clock of 1 hour a turn, from the next turn."
    ),
    favours.SeatOffered("red"): "<red> offered their seat to <@2>.",
    favours.SeatPassedOn("red"): "<@1> passed the red seat on to <@2>.",
    LobbyCancelled(): "<@1> cancelled the lobby.",
    LobbyExpired(): "The lobby stood idle for a week, and has closed. `/risk new` opens another.",
    RemovedFromLobby(): "<@1> removed <@2> from the lobby.",
    StartedWhenFull(): "Every seat is taken, so the game has started.",
    StartedByLeague(2): "This game is in round 2 of a league. `/risk league` has the standings.",
    MovedByLeague(): "This game's thread was deleted, so it goes on here.",
    Stalled(): "This game could not go on, so the league has scored it as it stood.",
    Started(): "<@1> started the game.",
    DiceSealed("c0ffee"): "-# The dice are sealed as `c0ffee…`.",
    Paused(): "<@1> paused the game. The clocks stand still.",
    Resumed(): "<@1> resumed the game.",
    Extended(("red", "blue"), 5400): "<@1> gave <red> and <blue> 1 hour 30 minutes more.",
    Skipped(("red",)): "<@1> skipped <red>.",
    Kicked(): "<@1> removed <@2> from the game.",
    Replaced("red"): "<@1> gave the red seat to <@2>.",
    Joined(): "<@1> has joined the game.",
    TookOver("red"): "<@1> took over the red seat.",
    GivenToComputer("red"): "<@1> gave the red seat to a computer.",
    SeatOpened("red"): "The red seat is back without its player, and open to a substitute.",
    HostChanged(): "The host has left the server, so <@2> hosts now.",
    LeftServer("red"): "<red> has left the server.",
    HolidayBegan("red", 99): "<red> is on holiday until <t:99:f>.",
    HolidayBegan("red", 99, 3600): "<red> is on holiday until <t:99:f>. This league game waits "
    "up to 1 hour more for holidays. After that, standing orders play for whoever is away.",
    HolidaysUsedUp(): "Holidays have held this league game for 3 days, so standing orders "
    "now play for whoever is away. Those turns do not count as missed.",
    HolidayEnded("red"): "<red> is back from holiday.",
    Undone("red"): "<red> took back a move.",
    RolledBack(2, 0, ("red",)): "<@1> rolled the game back 2 moves, "
    "to the set-up with <red> to play.",
    CheckpointSaved("höhe 2"): "<@1> saved the checkpoint `höhe 2`.",
    CheckpointLoaded("a", 3, ("red",)): "<@1> loaded the checkpoint `a`, "
    "to round 3 with <red> to play.",
    Reset(False): "<@1> reset the game.",
    Reset(True): "<@1> reset the game. `/riskmod restore` brings it back.",
    Restored(): "<@1> brought back the game that was reset.",
    MovedHere(70): "<@1> moved the game here from <#70>.",
    Imported(False): "The host of the bot loaded this game from a file.",
    Imported(True): "The host of the bot loaded this game from a file, edited by hand.",
    BackupRestored(): "The host of the bot put a backup back. Any later moves are lost.",
}


def entry_with(note, **people):
    return Entry(1, 0, 0, "note", note=note, **people)


def test_every_kind_of_note_has_its_words():
    assert set(map(type, WORDS)) == set(get_args(any_of(Note)))


@pytest.mark.parametrize("note", WORDS, ids=repr)
def test_a_note_is_worded_when_shown_and_stored_without_its_people(note):
    entry = entry_with(note, by=1, about=2)

    assert format_note(entry) == WORDS[note]
    assert decode_entry(row_of(entry).record) == entry_with(note)


def test_somebody_who_has_been_forgotten_is_not_named():
    assert format_note(entry_with(Kicked(), by=1)) == "<@1> removed Somebody from the game."


def test_text_in_a_note_is_not_taken_for_a_template():
    assert "`{by}`" in format_note(entry_with(CheckpointSaved("{by}"), by=1))
