"""Where a stack or a Horde goes."""

from collections.abc import Collection

from bot.engine.core.dice import one_of
from bot.engine.core.play import Play
from bot.engine.core.state import Game
from bot.engine.core.terms import Threat
from bot.engine.variants.zombies.state import ZOMBIES, TieRolled

# One force's moves: each step has those that are open to it then.
Route = tuple[tuple[Threat, ...], ...]


def likely_targets(game: Game, origin: str, gone: Collection[str] = ()) -> list[str]:
    """The bordering territories with the most living units. More than one is a tie."""
    # In one pass, because most of a forecast's time is spent here.
    owners, armies, most, tied = game.owners, game.armies, 0, list[str]()
    for name in game.board.neighbours[origin]:
        if armies[name] >= most and owners[name] not in (None, ZOMBIES) and name not in gone:
            if armies[name] > most:
                most, tied = armies[name], []
            tied.append(name)
    return tied


def chain_targets(game: Game, territory: str, held: int, gone: Collection[str] = ()) -> list[str]:
    """From a territory that they took from `held` living units, zombies only go on to more."""
    tied = likely_targets(game, territory, gone)
    return tied if tied and game.armies[tied[0]] > held else []


def pick_target(play: Play, origin: str) -> str | None:
    game = play.game
    tied = likely_targets(game, origin)
    if len(tied) < 2:
        return tied[0] if tied else None
    owners = {game.owners[name] for name in tied}
    if chooser := _chooser(play, [player for player in game.players if player in owners]):
        reluctance = {name: _reluctance(game, chooser, name) for name in tied}
        tied = [name for name in tied if reluctance[name] == min(reluctance.values())]
    return one_of(tied, play.dice)


def _chooser(play: Play, players: list[str]) -> str | None:
    while len(players) > 1:
        rolls = tuple((player, play.dice.roll(1)[0]) for player in players)
        play.emit(TieRolled(rolls))
        highest = max(face for _, face in rolls)
        players = [player for player, face in rolls if face == highest]
    return players[0] if players else None


def _reluctance(game: Game, chooser: str, territory: str) -> tuple[bool, bool, bool]:
    own = game.owners[territory] == chooser
    costs_continent = own and game.board.region_of.get(territory) in game.regions_of(chooser)
    return territory in game.orders_of(chooser).protect, own, costs_continent
