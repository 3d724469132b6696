"""The words that a game uses for its own things, and helpers for sentences made of them."""

from collections.abc import Iterable

from msgspec import Struct


class Noun(Struct, frozen=True):
    one: str
    many: str

    def __call__(self, count: int) -> str:
        return f"{count} {self.one if count == 1 else self.many}"


DIE = Noun("die", "dice")
CARD = Noun("card", "cards")


class Words(Struct, frozen=True):
    army: Noun = Noun("army", "armies")
    territory: Noun = Noun("territory", "territories")
    region: Noun = Noun("continent", "continents")
    battle: Noun = Noun("battle", "battles")
    # Something that is no army but travels with them, in games that have such a thing.
    piece: Noun = Noun("piece", "pieces")
    attacks: str = "attacks"
    fortify: str = "fortify"


def mention(owner: str) -> str:
    """Stands for a player in the engine's sentences. Whoever shows them puts the name in."""
    return f"<{owner}>"


def address(owner: str, reader: str | None) -> str:
    return "you" if owner == reader else mention(owner)


def listed(items: Iterable[str], last_word: str = "and") -> str:
    *others, last = list(items) or [""]
    return f"{', '.join(others)} {last_word} {last}" if others else last
