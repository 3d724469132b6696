"""What it adds to the log, and what it tells people."""

from bot.engine import Noun
from bot.features.leagues.words import RESET_IN_A_LEAGUE
from bot.tables import Table
from bot.tables.notes import Note, Word
from bot.ui.notices import Notice
from languages import joined, lazy, tr

MOVE = Noun("move", "moves")


class Paused(Note, frozen=True, tag="Paused"):
    sentence = lazy("{by} paused the game. The clocks stand still.")


class Resumed(Note, frozen=True, tag="Resumed"):
    sentence = lazy("{by} resumed the game.")


class Extended(Note, frozen=True, tag="Extended"):
    sentence = lazy("{by} gave {players} {seconds} more.")
    players: tuple[Word, ...]
    seconds: int


class Skipped(Note, frozen=True, tag="Skipped"):
    sentence = lazy("{by} skipped {players}.")
    players: tuple[Word, ...]


class Kicked(Note, frozen=True, tag="Kicked"):
    sentence = lazy("{by} removed {about} from the game.")


class RolledBack(Note, frozen=True, tag="RolledBack"):
    sentence = lazy("{by} rolled the game back {moves}, to {round} with {players} to play.")
    moves: int
    round: int
    players: tuple[Word, ...]

    def shown(self) -> dict[str, str]:
        return {"moves": MOVE(self.moves)}


class CheckpointSaved(Note, frozen=True, tag="CheckpointSaved"):
    sentence = lazy("{by} saved the checkpoint `{name}`.")
    name: Word


class CheckpointLoaded(Note, frozen=True, tag="CheckpointLoaded"):
    sentence = lazy("{by} loaded the checkpoint `{name}`, to {round} with {players} to play.")
    name: Word
    round: int
    players: tuple[Word, ...]


class Reset(Note, frozen=True, tag="Reset"):
    sentence = lazy("{by} reset the game.")
    restorable: bool
    in_league: bool = False

    def words(self, by: str, about: str) -> str:
        way_back = tr("`/riskmod restore` brings it back.") if self.restorable else ""
        return joined(
            [super().words(by, about), way_back, RESET_IN_A_LEAGUE if self.in_league else ""]
        )


class Restored(Note, frozen=True, tag="Restored"):
    sentence = lazy("{by} brought back the game that was reset.")


class MovedHere(Note, frozen=True, tag="MovedHere"):
    sentence = lazy("{by} moved the game here from <#{old_channel}>.")
    old_channel: int


class KickedOut(Notice, frozen=True, tag="kicked"):
    def text(self, table: Table) -> str | None:
        colour = table.colour_of(self.user)
        is_out = not table.game or not colour or colour in table.game.out
        return tr("A moderator has removed you from the game.") if is_out else None
