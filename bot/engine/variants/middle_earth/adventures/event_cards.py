"""The effects of event cards, which befall everyone as soon as they are drawn."""

from bot.engine.core.play import Play
from bot.engine.core.state import Game
from bot.engine.turn.placing import place_openly
from bot.engine.variants.middle_earth.adventures.effects import Effect, Use, thin_out
from bot.engine.variants.middle_earth.features import BATTALION, STRONGHOLD, held_with
from bot.engine.variants.middle_earth.leaders import leaders_of
from bot.engine.variants.middle_earth.sides import GoodOrEvil, side_of
from languages import lazy, tr


def _largest_army(game: Game, player: str) -> str:
    return max(game.territories_of(player), key=game.armies.__getitem__)


class Rally(Effect, frozen=True):
    side: GoodOrEvil
    battalions: int

    @property
    def text(self) -> str:
        if self.side == "good":
            return tr(
                "Each good player gains {battalions} in each stronghold held.",
                battalions=BATTALION(self.battalions),
            )
        return tr(
            "Each evil player gains {battalions} in each stronghold held.",
            battalions=BATTALION(self.battalions),
        )

    def happen(self, play: Play, use: Use) -> None:
        for player in play.game.living:
            if side_of(play.game, player) == self.side:
                strongholds = held_with(play.game, player, STRONGHOLD)
                place_openly(play, player, dict.fromkeys(strongholds, self.battalions), use.card)


class Following(Effect, frozen=True):
    battalions: int

    wording = lazy("Every territory with a leader gains {battalions}.")

    def happen(self, play: Play, use: Use) -> None:
        for player in play.game.living:
            led = leaders_of(play.game, player)
            place_openly(play, player, dict.fromkeys(led, self.battalions), use.card)


class Succour(Effect, frozen=True):
    battalions: int

    wording = lazy("Whoever holds the fewest territories gains {battalions} in their largest army.")

    def happen(self, play: Play, use: Use) -> None:
        game = play.game
        held = {player: len(game.territories_of(player)) for player in game.living}
        for player in game.living:
            if held[player] == min(held.values()):
                place_openly(play, player, {_largest_army(game, player): self.battalions}, use.card)


class Blight(Effect, frozen=True):
    region: str
    battalions: int

    wording = lazy("Every territory in {region} loses {battalions}, but never its last.")

    def happen(self, play: Play, use: Use) -> None:
        for territory in play.game.board.regions[self.region].territories:
            thin_out(play, territory, self.battalions, use.card)


class Desertion(Effect, frozen=True):
    battalions: int

    wording = lazy("Each player's largest army loses {battalions}, but never its last.")

    def happen(self, play: Play, use: Use) -> None:
        for player in play.game.living:
            thin_out(play, _largest_army(play.game, player), self.battalions, use.card)
