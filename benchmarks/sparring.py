"""Opponents with other habits than the levels have, for fitting and measuring the expert."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.ai import LEVELS
from bot.ai.selfplay import Player
from bot.ai.strong.garrisons import Garrisons
from bot.ai.strong.player import StrongPlayer
from bot.ai.strong.worth import Worth
from bot.engine import Action, AttackOffer, Game, MoveOffer, PlaceOffer

_QUIET_ROUNDS = 5


class Turtle(StrongPlayer):
    """It only stacks its armies for five rounds, and then plays as the strong player."""

    def place(self, offer: PlaceOffer) -> dict[str, int]:
        if self.me.game.round > _QUIET_ROUNDS or offer.neutral:
            return super().place(offer)
        return {max(offer.territories, key=self.garrisons.standing): offer.armies}

    def manoeuvre(self, attacks: list[AttackOffer], moves: list[MoveOffer]) -> Action | None:
        return super().manoeuvre(attacks, moves) if self.me.game.round > _QUIET_ROUNDS else None


class _HuntersWorth(Worth):
    @cached_property
    def land(self) -> float:
        return super().land / 2

    def region(self, name: str) -> float:
        return super().region(name) / 3

    def breaking(self, name: str) -> float:
        return super().breaking(name) / 2

    def elimination(self, rival: str) -> float:
        return super().elimination(rival) * 1.5


class CardHunter(StrongPlayer):
    """It takes a card a turn, cares little for regions, and kills whoever it can."""

    def __init__(self, seen: Game, player: str) -> None:
        super().__init__(seen, player)
        self.worth = _HuntersWorth(self.me)
        self.garrisons = Garrisons(self.worth)


class _HoldersWorth(_HuntersWorth):
    def region(self, name: str) -> float:
        return Worth.region(self, name) * 1.3

    def breaking(self, name: str) -> float:
        return Worth.breaking(self, name) * 2


class _HeavyGarrisons(Garrisons):
    def garrison(self, name: str) -> int:
        usual = super().garrison(name)
        return usual * 2 if usual > 1 else 1


class RegionHolder(StrongPlayer):
    """It guards its own regions heavily, and goes a long way to break those of others."""

    def __init__(self, seen: Game, player: str) -> None:
        super().__init__(seen, player)
        self.worth = _HoldersWorth(self.me)
        self.garrisons = _HeavyGarrisons(self.worth)


@contextmanager
def expert_at(revision: str) -> Iterator[Player]:
    """The expert of a commit, on the present engine. Raises CalledProcessError if there is none."""

    def git(*arguments: str) -> str:
        project = Path(__file__).parents[1]
        return subprocess.check_output(["git", *arguments], cwd=project, encoding="utf-8")

    with TemporaryDirectory() as folder:
        package = Path(folder, "earlier_expert")
        package.mkdir()
        for name in git("ls-tree", "--name-only", f"{revision}:bot/ai/expert").split():
            source = git("show", f"{revision}:bot/ai/expert/{name}")
            (package / name).write_text(source.replace("bot.ai.expert", package.name), "utf-8")
        sys.path.append(folder)
        try:
            earlier = import_module(f"{package.name}.player").ExpertPlayer
            yield lambda seen, player: earlier(seen, player).move()
        finally:
            sys.path.remove(folder)


PLAYERS: dict[str, Player] = {
    **{level: level for level in LEVELS},
    "turtle": lambda seen, player: Turtle(seen, player).move(),
    "hunter": lambda seen, player: CardHunter(seen, player).move(),
    "holder": lambda seen, player: RegionHolder(seen, player).move(),
}
