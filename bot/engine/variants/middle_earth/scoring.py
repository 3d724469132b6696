"""The score that decides the game when the Fellowship's walk is over."""

from bot.engine.core.base import Ledger
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game
from bot.engine.core.terms import Progress
from bot.engine.core.words import mention
from bot.engine.variants.middle_earth.features import POINT, STRONGHOLD, held_with
from languages import coded, lazy, tr

_POINTS_FOR_A_STRONGHOLD = 2


class CardPoints(Ledger, frozen=True, tag="Renown"):
    """The points on the adventure cards that each player has played."""

    points: dict[str, int] = {}


def award(play: Play, player: str, points: int) -> None:
    so_far = play.game.ledger(CardPoints).points
    play.record(CardPoints(so_far | {player: so_far.get(player, 0) + points}))


def _points(game: Game, player: str) -> dict[str, int]:
    return {
        "territories": len(game.territories_of(player)),
        "strongholds": _POINTS_FOR_A_STRONGHOLD * len(held_with(game, player, STRONGHOLD)),
        "regions": sum(game.board.regions[name].bonus for name in game.regions_of(player)),
        "cards": game.ledger(CardPoints).points.get(player, 0),
    }


def is_ahead(game: Game, player: str) -> bool:
    return max(game.living, key=lambda each: game.rules.score(game, each)) == player


_HIGHEST_SCORE = coded("highest-score", "the highest score")
_SOURCES = {
    "territories": lazy("{points} for territories"),
    "strongholds": lazy("{points} for strongholds"),
    "regions": lazy("{points} for regions"),
    "cards": lazy("{points} for cards"),
}


class Scoring(RuleModule):
    def score(self, game: Game, player: str) -> tuple[int, ...]:
        points = _points(game, player)
        return sum(points.values()), points["territories"], points["strongholds"], points["cards"]

    def scoring(self, game: Game) -> str:
        return str(_HIGHEST_SCORE)

    def labels(self, game: Game, player: str) -> tuple[str, ...]:
        score = (
            [] if player in game.out else [tr("{points} pts", points=self.score(game, player)[0])]
        )
        return (*super().labels(game, player), *score)

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        points = {player: self.score(game, player)[0] for player in game.living}
        if viewer not in points or len(points) < 2:
            return super().progress(game, viewer)
        own, rival = points.pop(viewer), max(points, key=points.__getitem__)
        phrase = tr(
            "{points} against {theirs} for {rival}",
            points=POINT(own),
            theirs=points[rival],
            rival=mention(rival),
        )
        return (Progress(phrase), *super().progress(game, viewer))

    def notes(self, game: Game) -> tuple[str, ...]:
        notes = list(super().notes(game))
        for player in sorted(game.living, key=lambda each: self.score(game, each), reverse=True):
            points = _points(game, player)
            parts = ", ".join(
                str(_SOURCES[source](points=each)) for source, each in points.items() if each
            )
            notes.append(
                tr(
                    "{player} has {points}: {parts}.",
                    player=mention(player),
                    points=POINT(sum(points.values())),
                    parts=parts,
                )
            )
        return tuple(notes)
