"""The words that a game uses for its own things, and helpers for sentences made of them."""

from msgspec import Struct

from languages import Phrase, Wording, lazy, tr
from languages.phrases import NOUN


class Noun(Struct, frozen=True):
    """A thing that is counted. `one` and `many` are its English."""

    one: str
    many: str

    def __call__(self, count: int) -> str:
        return str(self.counted(count))

    def counted(self, count: int) -> Phrase:
        return Phrase("{count} " + self.one, "{count} " + self.many, NOUN, {"count": count})

    @property
    def singular(self) -> str:
        return str(Phrase(self.one, context=NOUN))

    @property
    def plural(self) -> str:
        return str(Phrase(self.many, context=NOUN))


DIE = Noun("die", "dice")
CARD = Noun("card", "cards")


class Words(Struct, frozen=True):
    army: Noun = Noun("army", "armies")
    territory: Noun = Noun("territory", "territories")
    region: Noun = Noun("continent", "continents")

    battle: Noun = Noun("battle", "battles")
    # Something that is no army but travels with them, in games that have such a thing.
    piece: Noun = Noun("piece", "pieces")
    attacks: Wording = lazy("attacks")
    fortify: Wording = lazy("fortify")


def some_more(count: int) -> str:
    """Stands for what a list has no room for."""
    return tr("{count} more", "{count} more", count=count)


def mention(owner: str) -> str:
    """Stands for a player in the engine's sentences. Whoever shows them puts the name in."""
    return f"<{owner}>"


def address(owner: str, reader: str | None) -> str:
    return tr("you") if owner == reader else mention(owner)
