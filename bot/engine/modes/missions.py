"""Secret missions: hold some continents, hold enough territories, or destroy a colour."""

from itertools import combinations
from math import ceil

from msgspec.structs import replace

from bot.engine.core.base import Event, Ledger, Step
from bot.engine.core.dice import shuffled
from bot.engine.core.play import Play
from bot.engine.core.rules import RuleModule
from bot.engine.core.state import Game, Outcome, Plain
from bot.engine.core.terms import Progress
from bot.engine.core.words import mention
from bot.engine.events import Eliminated, WentOut
from languages import coded, local_name, local_names, tr

# A mission's continents make up this much of the board: 13 to 18 territories of 42.
_CONTINENT_SHARE = (0.3, 0.43)
_MOST_CONTINENT_MISSIONS = 8
_MOST_CONTINENTS_IN_A_MISSION = 4


class Mission(Plain, frozen=True):
    """Exactly one of the three is set."""

    regions: tuple[str, ...] = ()
    territories: int = 0
    victim: str | None = None


class MissionCards(Ledger, frozen=True, tag="MissionCards"):
    held: dict[str, Mission] = {}


class MissionChanged(Event, frozen=True, tag="MissionChanged"):
    """For the mission's holder alone: the player whom they had to destroy has gone another way."""

    player: str
    victim: str
    mission: Mission


_FULFILLED = coded("mission", "the secret mission to {mission}")
_DESTROY = coded("destroy", "destroy {victim}")
_HOLD = coded("hold", "hold {land}")


class Missions(RuleModule):
    def setup_steps(self, game: Game) -> tuple[Step, ...]:
        # Dealt last, so that nobody can claim a whole mission before the first turn.
        return (*super().setup_steps(game), DealMissions())

    def react(self, play: Play, event: Event) -> None:
        super().react(play, event)
        if isinstance(event, WentOut):
            by = event.by if isinstance(event, Eliminated) else None
            held = play.game.ledger(MissionCards).held
            thwarted = [p for p in held if held[p].victim == event.player and p != by]
            instead = _fallback(play.game)
            play.record(MissionCards(held | dict.fromkeys(thwarted, instead)))
            for player in thwarted:
                if player not in play.game.out:
                    play.emit(MissionChanged(player, event.player, instead, audience=(player,)))

    def outcome(self, game: Game) -> Outcome | None:
        for player in self.contenders(game):
            mission = game.ledger(MissionCards).held.get(player)
            if mission and _fulfilled(game, player, mission):
                return Outcome((player,), _FULFILLED(mission=format_mission(game, mission)))
        return super().outcome(game)

    def seen_by(self, game: Game, viewer: str | None) -> Game:
        game = super().seen_by(game, viewer)
        if game.outcome:
            return game
        own = {p: mission for p, mission in game.ledger(MissionCards).held.items() if p == viewer}
        return replace(game, ledgers=game.ledgers_with(MissionCards(own)))

    def secrets(self, game: Game, player: str) -> tuple[str, ...]:
        mission = game.ledger(MissionCards).held.get(player)
        told = (
            [tr("Your secret mission: {mission}.", mission=format_mission(game, mission))]
            if mission
            else []
        )
        return (*super().secrets(game, player), *told)

    def progress(self, game: Game, viewer: str | None) -> tuple[Progress, ...]:
        mission = game.ledger(MissionCards).held.get(viewer or "")
        phrases = _progress(game, viewer, mission) if viewer and mission else []
        return (*super().progress(game, viewer), *map(Progress, phrases))

    def notes(self, game: Game) -> tuple[str, ...]:
        if not game.outcome:
            return (*super().notes(game), tr("The first to fulfil their secret mission wins."))
        held = game.ledger(MissionCards).held
        told = (
            tr(
                "{player} had to {mission}.",
                player=mention(p),
                mission=format_mission(game, mission),
            )
            for p, mission in held.items()
        )
        return (*super().notes(game), *told)

    def goals(self, game: Game, player: str) -> tuple[str, ...]:
        mission = game.ledger(MissionCards).held.get(player, Mission())
        regions = [name for r in mission.regions for name in game.board.regions[r].territories]
        victims = game.territories_of(mission.victim) if mission.victim else ()
        return (*super().goals(game, player), *regions, *victims)


class DealMissions(Step, frozen=True, tag="DealMissions"):
    def run(self, play: Play) -> None:
        game = play.game
        continents = shuffled(_continent_missions(game), play.dice)[:_MOST_CONTINENT_MISSIONS]
        hunts = [Mission(victim=player) for player in game.living]
        deck = shuffled([*continents, *hunts, _fallback(game)], play.dice)
        held = {}
        for player, mission in zip(game.living, deck, strict=False):
            unfit = mission.victim == player or _fulfilled(game, player, mission)
            held[player] = _fallback(game) if unfit else mission
        play.record(MissionCards(held))


def _continent_missions(game: Game) -> list[Mission]:
    """The board's own, or else sets of as few continents as make up a fair share of it."""
    if game.board.missions:
        return [Mission(regions=names) for names in game.board.missions]
    regions = game.board.regions
    least, most = (share * len(game.owners) for share in _CONTINENT_SHARE)
    largest = sorted(regions, key=lambda name: -len(regions[name].territories))[:12]
    for count in range(2, _MOST_CONTINENTS_IN_A_MISSION + 1):
        missions = [
            Mission(regions=names)
            for names in combinations(largest, count)
            if least <= sum(len(regions[name].territories) for name in names) <= most
        ]
        if missions:
            return missions
    return []


def _fallback(game: Game) -> Mission:
    # Two players start with up to half of the board each, so they need more: 28 of 42, not 24.
    share = 2 / 3 if len(game.players) == 2 else 4 / 7
    return Mission(territories=ceil(round(len(game.owners) * share, 6)))


def _fulfilled(game: Game, player: str, mission: Mission) -> bool:
    if mission.victim:
        return mission.victim in game.out
    if mission.regions:
        return set(mission.regions) <= set(game.regions_of(player))
    return len(game.territories_of(player)) >= mission.territories


def _progress(game: Game, player: str, mission: Mission) -> list[str]:
    held = set(game.territories_of(player))
    if mission.victim:
        return [territories_left(game, mission.victim)]
    wanted = {name: game.board.regions[name].territories for name in mission.regions}
    return [
        tr(
            "{region} {held} of {total}",
            region=local_name(region),
            held=len(held.intersection(names)),
            total=len(names),
        )
        for region, names in wanted.items()
    ] or [
        tr(
            "{held} of {territories}",
            held=len(held),
            territories=game.words.territory(mission.territories),
        )
    ]


def territories_left(game: Game, victim: str) -> str:
    territories = game.words.territory(len(game.territories_of(victim)))
    if game.rules.hides_the_board(game):
        return tr(
            "{victim} has {territories} in sight", victim=mention(victim), territories=territories
        )
    return tr("{victim} has {territories} left", victim=mention(victim), territories=territories)


def format_mission(game: Game, mission: Mission) -> str:
    if mission.victim:
        return str(_DESTROY(victim=mention(mission.victim)))
    return str(
        _HOLD(land=local_names(mission.regions) or game.words.territory(mission.territories))
    )
