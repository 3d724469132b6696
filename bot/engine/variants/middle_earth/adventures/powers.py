"""The effects of powers, which their holders play when they like."""

from typing import ClassVar, Literal

from bot.engine.core.play import Play
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.turn.placing import hostile_neighbours, place_openly
from bot.engine.variants.middle_earth.advantages import Advantage, Gift, add_advantage, advantages
from bot.engine.variants.middle_earth.adventures.effects import Effect, Use, thin_out
from bot.engine.variants.middle_earth.features import BATTALION, STRONGHOLD, has, held_with
from bot.engine.variants.middle_earth.fellowship import delay, path, road_ahead, walk
from bot.engine.variants.middle_earth.leaders import (
    LEADERS_EACH,
    leader_merit,
    leaders_of,
    place_leader,
)
from bot.engine.variants.middle_earth.scoring import is_ahead
from bot.engine.variants.middle_earth.sides import side_of
from languages import lazy, tr


class OnOwnLand(Effect, frozen=True):
    """Aimed at one of the player's territories."""

    aimed = True

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        return game.territories_of(player)

    def merit(self, game: Game, use: Use) -> float:
        """Above 0, and the higher the more there is to lose and to lose it to."""
        here = use.territory
        threat = sum(game.armies[name] for name in hostile_neighbours(game, here))
        return 0.1 + threat / (threat + game.armies[here]) * (1 + has(game, here, STRONGHOLD))


class Muster(OnOwnLand, frozen=True):
    battalions: int
    where: Literal["stronghold", "site", "port"]

    @property
    def text(self) -> str:
        wording = {
            "stronghold": lazy("Gain {battalions} in a stronghold that you hold."),
            "site": lazy("Gain {battalions} in a site that you hold."),
            "port": lazy("Gain {battalions} in a port that you hold."),
        }
        return str(wording[self.where](battalions=BATTALION(self.battalions)))

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        return held_with(game, player, self.where)

    def happen(self, play: Play, use: Use) -> None:
        place_openly(play, use.player, {use.territory: self.battalions}, use.card)


class Levy(OnOwnLand, frozen=True):
    """Evil starts ahead with two players, and that is the game that has a neutral side."""

    battalions: int

    wording = lazy(
        "Gain {battalions} in a territory that you hold, and if you are good, 1 more for each "
        "neutral territory."
    )

    def happen(self, play: Play, use: Use) -> None:
        is_good = side_of(play.game, use.player) == "good"
        joining = len(play.game.territories_of(NEUTRAL)) if is_good else 0
        place_openly(play, use.player, {use.territory: self.battalions + joining}, use.card)


class Offensive(Effect, frozen=True):
    """Aimed at an enemy territory that borders one of the player's."""

    aimed = True
    is_hostile = True

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        own = game.territories_of(player)
        bordering = {name for origin in own for name in game.board.neighbours[origin]}
        return tuple(name for name in game.owners if name in bordering and name not in own)

    def merit(self, game: Game, use: Use) -> float:
        """Worth most in a big battle that the player is about to fight, and should win."""
        near = [n for n in game.board.neighbours[use.territory] if game.owners[n] == use.player]
        strength = max((game.armies[name] - 1 for name in near), default=0)
        defenders = game.armies[use.territory]
        if game.decision and game.decision.phase == "attack" and strength > defenders > 1:
            return min(defenders, 6) / (4 if game.owners[use.territory] == NEUTRAL else 2)
        return -1 / (1 + strength)


class Ambush(Offensive, frozen=True):
    battalions: int

    wording = lazy("An enemy territory that borders yours loses {battalions}, but never its last.")

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        return tuple(name for name in super().targets(game, player) if game.armies[name] > 1)

    def happen(self, play: Play, use: Use) -> None:
        thin_out(play, use.territory, self.battalions, use.card)


class Assault(Offensive, frozen=True):
    wording = lazy(
        "Name an enemy territory that borders yours: this turn, add 1 to your highest die "
        "against it."
    )

    def happen(self, play: Play, use: Use) -> None:
        add_advantage(play, Advantage(use.card, "attack bonus", use.territory))


class Surprise(Offensive, frozen=True):
    wording = lazy(
        "Name an enemy territory that borders yours: this turn, you win ties against it."
    )

    def happen(self, play: Play, use: Use) -> None:
        add_advantage(play, Advantage(use.card, "ties", use.territory))


class Defensive(OnOwnLand, frozen=True):
    """Armed in the open on one of the player's territories, which has room for one."""

    battalions: int = 0

    gives: ClassVar[Gift]

    def targets(self, game: Game, player: str) -> tuple[str, ...]:
        armed = {advantage.territory for advantage in advantages(game) if advantage.armed}
        return tuple(name for name in game.territories_of(player) if name not in armed)

    def happen(self, play: Play, use: Use) -> None:
        advantage = Advantage(use.card, self.gives, use.territory, self.battalions, armed=True)
        add_advantage(play, advantage)


class Relief(Defensive, frozen=True):
    gives = "relief"
    wording = lazy(
        "Arm a territory of yours: when it is next attacked, it first gains {battalions}."
    )


class Rampart(Defensive, frozen=True):
    gives = "defence bonus"
    wording = lazy(
        "Arm a territory of yours: all through the turn in which it is next attacked, add 1 to "
        "its highest die."
    )


class FreeMove(Effect, frozen=True):
    wording = lazy("Your next fortifying move this turn does not end the turn, or your attacks.")

    def ban(self, game: Game, player: str) -> str | None:
        if any(advantage.gives == "free move" for advantage in advantages(game)):
            return tr("You already have a free move. Make that one first.")
        return None

    def happen(self, play: Play, use: Use) -> None:
        add_advantage(play, Advantage(use.card, "free move"))


class Recruit(OnOwnLand, frozen=True):
    wording = lazy(
        "If you have fewer than {leaders_each} leaders, place one in a territory of yours.",
        leaders_each=LEADERS_EACH,
    )

    def ban(self, game: Game, player: str) -> str | None:
        if sum(leaders_of(game, player).values()) >= LEADERS_EACH:
            return tr(
                "You still have {leaders_each} leaders. Keep the card until one falls.",
                leaders_each=LEADERS_EACH,
            )
        return None

    def merit(self, game: Game, use: Use) -> float:
        return leader_merit(game, use.territory)

    def happen(self, play: Play, use: Use) -> None:
        place_leader(play, use.player, use.territory)


class Delay(Effect, frozen=True):
    turns: int

    wording = lazy("The Fellowship stays where it is for {turns}.")

    def merit(self, game: Game, use: Use) -> float:
        return -1 if is_ahead(game, use.player) else 1

    def happen(self, play: Play, use: Use) -> None:
        delay(play, self.turns)


class Astray(Effect, frozen=True):
    wording = lazy("The Fellowship goes back one territory.")

    def ban(self, game: Game, player: str) -> str | None:
        if road_ahead(game) == path(game):
            return tr("The Fellowship has not set out yet. Keep the card until it has.")
        return None

    def merit(self, game: Game, use: Use) -> float:
        return -1 if is_ahead(game, use.player) else 1

    def happen(self, play: Play, use: Use) -> None:
        walk(play, -1)


class Hasten(Effect, frozen=True):
    wording = lazy("The Fellowship goes on one territory with no roll, unless it is at Mount Doom.")

    def merit(self, game: Game, use: Use) -> float:
        return 1 if is_ahead(game, use.player) or len(road_ahead(game)) == 1 else -1

    def happen(self, play: Play, use: Use) -> None:
        walk(play, 1)
