"""What a log records besides play. The people in a note are its entry's `by` and `about`."""

from collections.abc import Callable
from typing import Annotated, Any, ClassVar

from msgspec import Meta, Struct
from msgspec.structs import asdict

from bot.engine import mention
from bot.tables.clocks.durations import format_duration
from languages import Phrase, lazy, listed, local_name, tr

# An export may have been edited, and nothing in it may become markup when a note is shown.
Word = Annotated[str, Meta(pattern=r"\A[\w ]{1,64}\Z")]
# How a field of one of these names is shown, in any note.
_USUAL: dict[str, Callable[[Any], str]] = {
    "player": mention,
    "players": lambda players: listed(map(mention, players)),
    "seconds": format_duration,
    "round": lambda number: tr("round {round}", round=number) if number else tr("the set-up"),
    "seat": local_name,
}


class Note(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A fact, which is stored under its tag and worded when it is shown."""

    # It may name {by}, {about} and any of the fields.
    sentence: ClassVar[Phrase]
    # Whether it is worth saying only until the next order comes.
    is_passing: ClassVar[bool] = False

    @property
    def is_news(self) -> bool:
        """Whether a turn's story tells it. The log always does."""
        return not self.is_passing

    def shown(self) -> dict[str, str]:
        """In words, its own fields that are not shown as they are stored."""
        return {}

    def wording(self) -> Phrase:
        return self.sentence

    def words(self, by: str, about: str) -> str:
        fields = {name: _USUAL.get(name, str)(value) for name, value in asdict(self).items()}
        return str(self.wording()(by=by, about=about, **fields | self.shown()))


class NewHolder(Note, frozen=True):
    """A seat has changed hands."""

    seat: Word


class DiceSealed(Note, frozen=True, tag="DiceSealed"):
    sentence = lazy("-# The dice are sealed as `{fingerprint}…`.")
    fingerprint: Word

    def shown(self) -> dict[str, str]:
        return {"fingerprint": self.fingerprint[:12]}


class Imported(Note, frozen=True, tag="Imported"):
    sentence = lazy("The host of the bot loaded this game from a file.")
    edited: bool

    def wording(self) -> Phrase:
        edited = lazy("The host of the bot loaded this game from a file, edited by hand.")
        return edited if self.edited else self.sentence


class BackupRestored(Note, frozen=True, tag="BackupRestored"):
    sentence = lazy("The host of the bot put a backup back. Any later moves are lost.")
