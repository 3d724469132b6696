"""What favours add to the log, and whom they tell."""

from bot.features.offers.notices import Offered
from bot.tables import Table
from bot.tables.notes import NewHolder, Note, Word
from bot.ui.notices import Notice
from languages import Phrase, lazy, tr


class TimeAsked(Offered, frozen=True, tag="TimeAsked"):
    sentence = lazy("{player} asked for more time.")


class TimeGiven(Note, frozen=True, tag="TimeGiven"):
    sentence = lazy("⏳ {player} got {seconds} more, thanks to {players}.")
    player: Word
    seconds: int
    players: tuple[Word, ...]


class PauseProposed(Offered, frozen=True, tag="PauseProposed"):
    sentence = lazy("{player} proposed a pause of {seconds}.")
    seconds: int


class PauseAgreed(Note, frozen=True, tag="PauseAgreed"):
    sentence = lazy("The players agreed to pause for {seconds}.")
    seconds: int


class ResumingProposed(Offered, frozen=True, tag="ResumingProposed"):
    sentence = lazy("{player} proposed to end the pause.")


class PauseEnded(Note, frozen=True, tag="PauseEnded"):
    sentence = lazy("▶️ The pause is over, and the clocks are running again.")


class ClockProposed(Offered, frozen=True, tag="ClockProposed"):
    sentence = lazy("{player} proposed a clock of {seconds} a turn.")
    seconds: int


class ClockChanged(Note, frozen=True, tag="ClockChanged"):
    sentence = lazy("⏳ The players agreed on a clock of {seconds} a turn, from the next turn.")
    seconds: int
    at_once: bool

    def wording(self) -> Phrase:
        at_once = lazy("⏳ The players agreed on a clock of {seconds} a turn, from now on.")
        return at_once if self.at_once else self.sentence


class SeatOffered(Offered, frozen=True, tag="SeatOffered"):
    sentence = lazy("{player} offered their seat to {about}.")


class SeatPassedOn(NewHolder, frozen=True, tag="SeatPassedOn"):
    sentence = lazy("{by} passed the {seat} seat on to {about}.")


class GotMoreTime(Notice, frozen=True, tag="more time"):
    def text(self, table: Table) -> str | None:
        return tr("⏳ A rival has given you more time.") if table.waits_for(self.user) else None


class PauseIsOver(Notice, frozen=True, tag="pause over"):
    def text(self, table: Table) -> str | None:
        is_on = table.status == "playing" and not table.play_is_paused
        return tr("▶️ The pause is over, and the game goes on.") if is_on else None
