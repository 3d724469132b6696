"""Assassin: each player hunts another in secret, and wins when that one is conquered."""

from collections.abc import Mapping

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger, Refusal, Step
from bot.engine.core.dice import shuffled
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Outcome
from bot.engine.core.terms import Progress
from bot.engine.core.words import mention
from bot.engine.events import Eliminated, Resigned, WentOut
from bot.engine.modes.missions import territories_left
from languages import coded, listed, tr
from maps.board import Board

_FEWEST_PLAYERS = 3
# With no more territories than this, a rival could be put out by accident.
_NEARLY_OUT = 4


_TARGET_FELL = coded("assassin", "the fall of {victim}, whom {hunter} hunted")


class Targets(Ledger, frozen=True, tag="Targets"):
    by_hunter: dict[str, str] = {}


class TargetChanged(Event, frozen=True, tag="TargetChanged"):
    """For the hunter alone: their target has gone, and they take over the one that it hunted."""

    player: str
    gone: str
    target: str


def _targets(game: Game) -> dict[str, str]:
    return game.ledger(Targets).by_hunter


class Assassin(RuleModule):
    reacts_to = (Eliminated, Resigned)

    def check_table(self, board: Board, options: Mapping[str, str], players: int) -> None:
        super().check_table(board, options, players)
        if players < _FEWEST_PLAYERS:
            raise Refusal(
                tr("Assassin takes three or more players. Add one, or choose another goal.")
            )

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), DealTargets())

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        targets = dict(_targets(play.game))
        if not isinstance(event, WentOut) or event.player not in targets:
            return
        hunter = next(each for each, target in targets.items() if target == event.player)
        # Somebody who has stopped playing does not win by what others do.
        if isinstance(event, Eliminated) and hunter not in play.game.lapsed:
            return
        targets[hunter] = targets.pop(event.player)
        play.record(Targets(targets))
        if targets[hunter] != hunter:
            play.emit(TargetChanged(hunter, event.player, targets[hunter], audience=(hunter,)))

    def outcome(self, game: Game) -> Outcome | None:
        targets = _targets(game)
        hunters = [p for p in game.living if targets.get(p) in game.beaten]
        # Several can be due after a round played together. One of them wins off turn too.
        hunters = [player for player in self.contenders(game) if player in hunters] or hunters
        if hunters:
            hunter, target = hunters[0], targets[hunters[0]]
            return Outcome((hunter,), _TARGET_FELL(victim=mention(target), hunter=mention(hunter)))
        return super().outcome(game)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        game = super().seen_by(game, viewer)
        if game.outcome:
            return game
        own = {hunter: target for hunter, target in _targets(game).items() if hunter == viewer}
        return replace(game, ledgers=game.ledgers_with(Targets(own)))

    def secrets(self, game: Game, player: str) -> tuple[str, ...]:
        target = _targets(game).get(player)
        told = tr(
            "Your secret target is {target}. You win if anybody conquers them.",
            target=mention(target or ""),
        )
        return (*super().secrets(game, player), *([told] if target else []))

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        target = _targets(game).get(viewer or "")
        left = [Progress(territories_left(game, target))] if target else []
        return (*super().progress(game, viewer), *left)

    def notes(self, game: Game) -> tuple[str, ...]:
        if not game.outcome:
            rule = tr("Each player has a secret target, and wins if anybody conquers that one.")
            return (*super().notes(game), rule)
        hunts = [
            tr("{player} hunted {target}", player=mention(p), target=mention(target))
            for p, target in _targets(game).items()
            if p != target
        ]
        return (*super().notes(game), *([f"{listed(hunts)}."] if hunts else []))

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        target = _targets(game).get(player)
        return (*super().goals(game, player), *(game.territories_of(target) if target else ()))

    def best_spared(self, game: Game, player: str) -> tuple[str, ...]:
        target = _targets(game).get(player)
        others = [rival for rival in game.living if target and rival not in (player, target)]
        lands = [held for held in map(game.territories_of, others) if 0 < len(held) <= _NEARLY_OUT]
        last_stands = (max(held, key=game.armies.__getitem__) for held in lands)
        return (*super().best_spared(game, player), *last_stands)


class DealTargets(Step, frozen=True, tag="DealTargets"):
    def run(self, play: Play) -> None:
        ring = shuffled(play.game.living, play.dice)
        play.record(Targets(dict(zip(ring, ring[1:] + ring[:1], strict=True))))
