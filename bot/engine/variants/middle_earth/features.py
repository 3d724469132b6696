"""What the board's features do, and what its territory cards pay."""

from msgspec.structs import replace

from bot.engine.core.base import PlayerStep, Step
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Battle, CardTerms, Extras, Terms
from bot.engine.core.words import Noun
from bot.engine.turn.placing import place_openly
from languages import lazy, local_name, translatable

BATTALION = Noun("battalion", "battalions")
LEADER = Noun("leader", "leaders")
POINT = Noun("point", "points")
STRONGHOLD = translatable("stronghold")
_LANDMARKS = {
    STRONGHOLD: lazy("a stronghold at {name}"),
    "site": lazy("a site of power at {name}"),
    "port": lazy("a port"),
}


def has(game: Game, territory: str, feature: str) -> bool:
    return feature in game.board.territories[territory].features


def held_with(game: Game, player: str, feature: str) -> tuple[str, ...]:
    return tuple(name for name in game.territories_of(player) if has(game, name, feature))


class Landmarks(RuleModule):
    def landmarks(self, game: Game, territory: str) -> tuple[str, ...]:
        features = game.board.territories[territory].features
        named = [
            str(wording(name=local_name(features[kind])))
            for kind, wording in _LANDMARKS.items()
            if kind in features
        ]
        return (*super().landmarks(game, territory), *named)


class Strongholds(RuleModule):
    def turn_steps(self, game: Game, player: str) -> tuple[Step, ...]:
        return (Garrison(player), *super().turn_steps(game, player))

    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        return terms.helping_defence(STRONGHOLD) if has(game, battle.target, STRONGHOLD) else terms

    def extras(self, game: Game, side: str) -> Extras:
        extras = super().extras(game, side)
        return replace(extras, income=extras.income + len(held_with(game, side, STRONGHOLD)))


class Garrison(PlayerStep, frozen=True, tag="Garrison"):
    def run(self, play: Play) -> None:
        strongholds = held_with(play.game, self.player, STRONGHOLD)
        place_openly(play, self.player, dict.fromkeys(strongholds, 1), STRONGHOLD)


class FixedSets(RuleModule):
    def card_terms(self, game: Game) -> CardTerms:
        return CardTerms(sets="fixed", territory_bonus=0, hand_limit=5, windfall_limit=5)
