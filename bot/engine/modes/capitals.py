"""Capitals: each player picks one, and whoever holds them all wins."""

from typing import ClassVar

from bot.engine.core.base import Action, Decision, Event, Ledger, Step
from bot.engine.core.offers import Choice, Offer
from bot.engine.core.play import Play, check_owner, current, expect
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import UNKNOWN, Game, Outcome
from bot.engine.core.terms import Marker, Progress
from bot.engine.core.words import address, listed, mention
from bot.engine.turn.placing import hostile_neighbours

_CAPITALS = "capitals"


class CapitalCities(Ledger, frozen=True, tag="CapitalCities"):
    by_founder: dict[str, str] = {}


class CapitalChosen(Event, frozen=True, tag="CapitalChosen"):
    """Known to all, fog or no fog: it is what they are playing for."""

    player: str
    territory: str


def _capitals(game: Game) -> tuple[str, ...]:
    return tuple(game.ledger(CapitalCities).by_founder.values())


class Capitals(RuleModule):
    provides: ClassVar[str | None] = _CAPITALS

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        return (*super().setup_steps(game), AskForCapitals())

    def outcome(self, game: Game) -> Outcome | None:
        if outcome := super().outcome(game):
            return outcome
        for player in self.contenders(game):
            side = self.allies(game, player)
            if all(game.owners[capital] in side for capital in _capitals(game)):
                return Outcome(side, "holding every capital")
        return None

    def markers(self, game: Game) -> tuple[Marker, ...]:
        capitals = (Marker(name, "capital", "a capital", is_prize=True) for name in _capitals(game))
        return (*super().markers(game), *capitals)

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        capitals, held = _capitals(game), dict[str, list[str]]()
        for capital in capitals:
            held.setdefault(game.owners[capital] or UNKNOWN, []).append(capital)
        each = "; ".join(
            f"{'in the fog' if owner == UNKNOWN else address(owner, viewer)}: {listed(names)}"
            for owner, names in held.items()
        )
        found = [Progress(f"Capitals held by {each}")] if held else []
        for side in dict.fromkeys(self.allies(game, player) for player in game.living):
            lacking = [name for name in capitals if game.owners[name] not in side]
            # In a duel each starts one capital short, which is no news.
            if len(lacking) == 1 and len(capitals) > 2 and viewer not in side:
                alarm = f"Only the capital {lacking[0]} keeps {listed(map(mention, side))}"
                found.append(Progress(f"{alarm} from winning.", is_alarm=True))
        return (*super().progress(game, viewer), *found)

    def notes(self, game: Game) -> tuple[str, ...]:
        if game.outcome:
            return super().notes(game)
        named = f": {listed(_capitals(game))}" if _capitals(game) else ""
        return (*super().notes(game), f"Hold every capital to win{named}.")

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        return (*super().goals(game, player), *_capitals(game))


class AskForCapitals(Step, frozen=True, tag="AskForCapitals"):
    def run(self, play: Play) -> None:
        play.begin_go(None)
        play.push(ChoosingCapitals(play.game.living))


class ChoosingCapitals(Decision, frozen=True, tag="ChoosingCapitals"):
    players: tuple[str, ...]

    phase = "claim"

    def waiting_for(self) -> tuple[str, ...]:
        return self.players

    def prompt(self, game: Game, player: str) -> str:
        return "Choose your capital."

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [
            Choice(name, ChooseCapital(player, name), "Choose a capital", merit=_safety(game, name))
            for name in game.territories_of(player)
        ]

    def fallback(self, game: Game, player: str) -> Action:
        safest = max(game.territories_of(player), key=lambda name: _safety(game, name))
        return ChooseCapital(player, safest)

    def drop(self, play: Play, player: str) -> Step | None:
        others = tuple(other for other in self.players if other != player)
        return ChoosingCapitals(others) if others else None


def _safety(game: Game, territory: str) -> float:
    return game.armies[territory] / (1 + len(hostile_neighbours(game, territory)))


class ChooseCapital(Action, frozen=True, tag="ChooseCapital"):
    territory: str

    needs: ClassVar[str | None] = _CAPITALS

    def check(self, game: Game) -> None:
        expect(game, ChoosingCapitals, self.player, "choose a capital")
        check_owner(game, self.territory, (self.player,))

    def carry_out(self, play: Play) -> None:
        rest = current(play.game, ChoosingCapitals).drop(play, self.player)
        play.pop()
        if rest:
            play.push(rest)
        chosen = play.game.ledger(CapitalCities).by_founder
        play.record(CapitalCities(chosen | {self.player: self.territory}))
        play.emit(CapitalChosen(self.player, self.territory))
