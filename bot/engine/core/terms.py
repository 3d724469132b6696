"""The small values through which rule modules adjust the core."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.core.words import Words
from languages import Phrase, Wording, local_name


class Income(Struct, frozen=True):
    # A region's name, or a coded phrase, whose `count` is of the territories that earn it.
    source: Wording
    armies: int

    def source_in(self, words: Words) -> str:
        if not isinstance(self.source, Phrase):
            return local_name(str(self.source))
        count = self.source.arguments.get("count")
        return str(self.source(territories=words.territory(count if isinstance(count, int) else 0)))


class Battle(Struct, frozen=True):
    attacker: str
    origin: str
    target: str
    # How many of the origin's pieces take part.
    pieces: int = 0


class Terms(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """How one battle is fought."""

    attack_dice: int = 3
    defence_dice: int = 2
    stay_behind: int = 1
    attacker_wins_ties: bool = False
    # Each adds 1 to its side's highest die, and is named for what gives it.
    attack_bonuses: tuple[str, ...] = ()
    defence_bonuses: tuple[str, ...] = ()
    # The side that the armies it kills go over to.
    slain_join: Literal["attacker", "defender"] | None = None
    # The attacker must roll the most dice, and breaking off costs one more roll.
    parting_roll: bool = False
    # Armies that join the defence before the first roll.
    relief: int = 0
    # With two armies at stake, a roll nearly always costs each side one.
    low_luck: bool = False

    def helping_attack(self, source: str) -> "Terms":
        return replace(self, attack_bonuses=(*self.attack_bonuses, source))

    def helping_defence(self, source: str) -> "Terms":
        return replace(self, defence_bonuses=(*self.defence_bonuses, source))


class MoveTerms(Struct, frozen=True):
    """How a player may move armies between friendly territories."""

    reach: Literal["adjacent", "connected", "anywhere"] = "connected"
    then: Literal["end", "more moves", "anything"] = "end"
    # Why no move may be made at all, if none may.
    ban: str | None = None


class CardTerms(Struct, frozen=True):
    sets: str = "escalating"
    # The extra armies for holding a territory that is on a traded card.
    territory_bonus: int = 2
    # A forced trade goes on until the hand is no bigger than this.
    hand_limit: int = 4
    # Cards taken from a beaten player force a trade if they make the hand bigger than this.
    windfall_limit: int = 5


class Marker(Struct, frozen=True):
    """Something other than armies that stands in a territory."""

    territory: str
    kind: str
    # What to call it in words.
    name: str
    count: int = 1
    # Whether it is news when its territory changes hands.
    is_prize: bool = False


class Threat(Struct, frozen=True):
    """A move that a side without a player would make if the round ended now."""

    side: str
    origin: str
    target: str


class March(Struct, frozen=True):
    """How far one such force could get, if it won every fight."""

    # Such as "9 raiders in Mongolia".
    name: str
    # Each step has the moves that are open to it then.
    steps: tuple[tuple[Threat, ...], ...]
    # Of its battles. None if it wins them without dice.
    terms: Terms | None = None
    # A sentence on what cannot be foreseen, and may turn it.
    caveat: str = ""

    @property
    def moves(self) -> list[Threat]:
        return [move for step in self.steps for move in step]


class Progress(Struct, frozen=True):
    """A phrase on how near the goal is, or as an alarm, a sentence on what is about to happen."""

    text: str
    is_alarm: bool = False


class Extras(Struct, frozen=True):
    """What a side has besides its armies, its territory cards and its income to place."""

    cards: int = 0
    income: int = 0
    # In words, such as "2 ships".
    things: tuple[str, ...] = ()
