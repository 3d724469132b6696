"""Capitals: each player picks one, and whoever holds them all wins."""

from math import ceil
from typing import ClassVar

from msgspec.structs import replace

from bot.engine.core.base import Action, Decision, Event, Ledger, Step
from bot.engine.core.offers import Choice, Offer
from bot.engine.core.play import Play, check_owner, current, expect
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import UNKNOWN, Game, Outcome
from bot.engine.core.terms import Battle, Marker, Progress, Terms
from bot.engine.core.words import address, mention
from bot.engine.events import Conquered, Fought
from bot.engine.turn.placing import hostile_neighbours
from languages import coded, lazy, listed, local_name, local_names, tr, translatable

_CAPITALS = translatable("capitals")
_HOLDS_THEM_ALL = coded("capitals", "holding every capital")
_TERRITORIES_FOR_EACH_GUARD = 4
_SMALLEST_GARRISON = 8


class CapitalCities(Ledger, frozen=True, tag="CapitalCities"):
    by_founder: dict[str, str] = {}
    # What each capital gets when it is chosen. Older games give none.
    garrison: int = 0
    # The capitals whose garrison has joined their armies.
    attacked: tuple[str, ...] = ()


class CapitalChosen(Event, frozen=True, tag="CapitalChosen"):
    """Known to all, fog or no fog: it is what they are playing for."""

    player: str
    territory: str


def _capitals(game: Game) -> tuple[str, ...]:
    return tuple(game.ledger(CapitalCities).by_founder.values())


def _garrison_of(game: Game, territory: str) -> int:
    """It waits until its capital is attacked. One that could march would end games sooner."""
    cities = game.ledger(CapitalCities)
    is_waiting = territory in cities.by_founder.values() and territory not in cities.attacked
    return cities.garrison if is_waiting else 0


def _marker(game: Game, capital: str) -> Marker:
    # Whether it has been attacked is hidden with the rest.
    garrison = 0 if game.owners[capital] == UNKNOWN else _garrison_of(game, capital)
    name = (
        tr("a capital with a garrison of {garrison}", garrison=garrison)
        if garrison
        else tr("a capital")
    )
    return Marker(capital, "capital", name, garrison or 1, is_prize=True)


class Capitals(RuleModule):
    provides: ClassVar[str | None] = _CAPITALS
    reacts_to = (Fought, Conquered)

    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        garrison = max(ceil(len(game.owners) / _TERRITORIES_FOR_EACH_GUARD), _SMALLEST_GARRISON)
        return (*super().setup_steps(game), AskForCapitals(garrison))

    def battle_terms(self, game: Game, battle: Battle) -> Terms:
        terms = super().battle_terms(game, battle)
        garrison = _garrison_of(game, battle.target)
        return replace(terms, relief=terms.relief + garrison) if garrison else terms

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        # In a plan's preview, a capital falls without a battle.
        if isinstance(event, Fought | Conquered) and _garrison_of(play.game, event.target):
            cities = play.game.ledger(CapitalCities)
            play.record(replace(cities, attacked=(*cities.attacked, event.target)))

    def outcome(self, game: Game) -> Outcome | None:
        if outcome := super().outcome(game):
            return outcome
        for player in self.contenders(game):
            side = self.allies(game, player)
            if all(game.owners[capital] in side for capital in _capitals(game)):
                return Outcome(side, _HOLDS_THEM_ALL)
        return None

    def markers(self, game: Game) -> tuple[Marker, ...]:
        return (*super().markers(game), *(_marker(game, name) for name in _capitals(game)))

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        capitals, held = _capitals(game), dict[str, list[str]]()
        for capital in capitals:
            held.setdefault(game.owners[capital] or UNKNOWN, []).append(capital)
        each = "; ".join(
            tr("in the fog: {capitals}", capitals=local_names(names))
            if owner == UNKNOWN
            else tr(
                "{holder}: {capitals}", holder=address(owner, viewer), capitals=local_names(names)
            )
            for owner, names in held.items()
        )
        found = [Progress(tr("Capitals held by {holders}", holders=each))] if held else []
        for side in dict.fromkeys(self.allies(game, player) for player in game.living):
            lacking = [name for name in capitals if game.owners[name] not in side]
            # In a duel each starts one capital short, which is no news.
            if len(lacking) == 1 and len(capitals) > 2 and viewer not in side:
                alarm = tr(
                    "Only the capital {lacking} keeps {players} from winning.",
                    lacking=local_name(lacking[0]),
                    players=listed(map(mention, side)),
                )
                found.append(Progress(alarm, is_alarm=True))
        return (*super().progress(game, viewer), *found)

    def notes(self, game: Game) -> tuple[str, ...]:
        if game.outcome:
            return super().notes(game)
        capitals = local_names(_capitals(game))
        rule = (
            tr("Hold every capital to win: {capitals}.", capitals=capitals)
            if capitals
            else tr("Hold every capital to win.")
        )
        return (*super().notes(game), rule)

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        return (*super().goals(game, player), *_capitals(game))


class AskForCapitals(Step, frozen=True, tag="AskForCapitals"):
    garrison: int = 0

    def run(self, play: Play) -> None:
        play.begin_go(None)
        play.record(CapitalCities(garrison=self.garrison))
        play.push(ChoosingCapitals(play.game.living))


class ChoosingCapitals(Decision, frozen=True, tag="ChoosingCapitals"):
    players: tuple[str, ...]

    phase = "claim"

    def waiting_for(self) -> tuple[str, ...]:
        return self.players

    def prompt(self, game: Game, player: str) -> str:
        garrison = game.ledger(CapitalCities).garrison
        if not garrison:
            return tr("Choose your capital.")
        return tr(
            "Choose your capital. A garrison of {garrison} joins its {armies} when it is attacked.",
            garrison=garrison,
            armies=game.words.army.plural,
        )

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [
            Choice(
                local_name(name),
                ChooseCapital(player, name),
                tr("Choose a capital"),
                merit=_safety(game, name),
            )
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
        expect(game, ChoosingCapitals, self.player, lazy("You cannot choose a capital now."))
        check_owner(game, self.territory, (self.player,))

    def carry_out(self, play: Play) -> None:
        rest = current(play.game, ChoosingCapitals).drop(play, self.player)
        play.pop()
        if rest:
            play.push(rest)
        cities = play.game.ledger(CapitalCities)
        play.record(replace(cities, by_founder=cities.by_founder | {self.player: self.territory}))
        play.emit(CapitalChosen(self.player, self.territory))
