"""What an adventure card is: a title, some points, and one effect that can describe itself."""

from collections.abc import Callable
from typing import Any, ClassVar, Literal

from msgspec import Struct
from msgspec.structs import asdict

from bot.engine.core.base import Event
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from bot.engine.turn.placing import place_openly
from bot.engine.variants.middle_earth.features import BATTALION, POINT
from bot.engine.variants.middle_earth.fellowship import TURN
from bot.engine.variants.middle_earth.leaders import leaders_of
from bot.engine.variants.middle_earth.sides import side_of
from languages import Phrase, local_name, tr


class Use(Struct, frozen=True):
    """One playing of a card."""

    player: str
    card: str
    # Empty for an effect that is not aimed anywhere.
    territory: str = ""


class Effect(Struct, frozen=True):
    # Whether the player has to name one of its `targets`.
    aimed: ClassVar[bool] = False
    # Whether it counts as an attack on the territory that it is aimed at.
    is_hostile: ClassVar[bool] = False
    # What the card says, with its fields in braces. A count brings its noun: "2 battalions".
    wording: ClassVar[Phrase]

    @property
    def text(self) -> str:
        nouns: dict[str, Callable[[Any], str]] = {"battalions": BATTALION, "turns": TURN}
        fields = {name: nouns.get(name, local_name)(value) for name, value in asdict(self).items()}
        return str(self.wording(**fields))

    def ban(self, game: Game, player: str) -> str | None:
        """Why it cannot be played now, if it cannot."""
        return None

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        return ()

    def merit(self, game: Game, use: Use) -> float:
        """Above 0 if a sensible player would play it now."""
        return 1

    def happen(self, play: Play, use: Use) -> None:
        raise NotImplementedError


class AdventureCard(Struct, frozen=True):
    title: str
    kind: Literal["mission", "power", "event"]
    effect: Effect
    points: int = 0

    @property
    def text(self) -> str:
        return f"{self.effect.text} {POINT(self.points)}." if self.points else self.effect.text


class Quest(Effect, frozen=True):
    site: str
    territory: str
    # The battalions that it brings a player of each side.
    good: int
    evil: int

    aimed = True

    @property
    def text(self) -> str:
        place = local_name(self.site)
        if self.site != self.territory:
            place = tr(
                "{site}, in {territory}",
                site=local_name(self.site),
                territory=local_name(self.territory),
            )
        if self.evil == self.good:
            return tr(
                "Bring a leader to {place}: gain {battalions} there.",
                place=place,
                battalions=BATTALION(self.good),
            )
        return tr(
            "Bring a leader to {place}: gain {battalions} there if you are good, {evil} if evil.",
            place=place,
            battalions=BATTALION(self.good),
            evil=self.evil,
        )

    def ban(self, game: Game, player: str) -> str | None:
        if self.territory in leaders_of(game, player):
            return None
        return tr(
            "You have no leader in {territory}. Bring one there first.",
            territory=local_name(self.territory),
        )

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        return (self.territory,)

    def merit(self, game: Game, use: Use) -> float:
        return 10

    def happen(self, play: Play, use: Use) -> None:
        reward = self.good if side_of(play.game, use.player) == "good" else self.evil
        place_openly(play, use.player, {self.territory: reward}, use.card)


class BattalionsLost(Event, frozen=True, tag="BattalionsLost"):
    """To a card, with no battle."""

    owner: str
    territory: str
    armies: int
    card: str


def thin_out(play: Play, territory: str, most: int, card: str) -> None:
    """No card takes a territory's last battalion."""
    owner, lost = play.game.owners[territory], min(most, play.game.armies[territory] - 1)
    if owner and lost > 0:
        play.add_armies(territory, -lost)
        play.emit(BattalionsLost(owner, territory, lost, card))
