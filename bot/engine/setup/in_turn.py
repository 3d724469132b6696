"""Set-up as at the table: players take goes, claiming territories and then adding to them."""

from msgspec.structs import replace

from bot.engine.core.base import Action, PlayerDecision, PlayerStep, Refusal, Step
from bot.engine.core.dice import one_of
from bot.engine.core.offers import ClaimOffer, Offer
from bot.engine.core.play import Play, check_territories, current, expect
from bot.engine.core.state import NEUTRAL, Game
from bot.engine.events import Claimed
from bot.engine.setup.dealing import Allowances
from bot.engine.setup.together import DeployTogether
from bot.engine.turn.endings import rivals_of
from bot.engine.turn.placing import Placing, place_openly
from languages import joined, lazy, local_name, tr


class TakeGoes(Step, frozen=True, tag="TakeGoes"):
    """Give the next player a go, until the territories are claimed and the armies placed."""

    left: Allowances
    # Once nothing is left to claim, place the rest together instead.
    then_together: bool
    after: str | None = None

    def run(self, play: Play) -> None:
        game = play.game
        left = {side: armies for side, armies in self.left.items() if side not in game.out}
        empty = game.territories_of(None)
        if self.then_together and not empty:
            play.push(DeployTogether(left))
            return
        start = game.players.index(self.after) + 1 if self.after else 0
        for player in game.players[start:] + game.players[:start]:
            own = min(left.get(player, 0), 2 if NEUTRAL in left else 1)
            neutral = min(left.get(NEUTRAL, 0), 1)
            if player not in game.out and (own or neutral):
                play.begin_go(player)
                play.push(ContinueGo(player, own, neutral), replace(self, left=left, after=player))
                return
        # So many have resigned that the rest could not claim everything.
        for territory in empty:
            play.hand_over(territory, NEUTRAL, 1)


class ContinueGo(PlayerStep, frozen=True, tag="ContinueGo"):
    own: int
    neutral: int

    def run(self, play: Play) -> None:
        if not self.own and not self.neutral:
            return
        go = self.player, self.own, self.neutral, _goes(play.game).left.get(self.player, 0)
        if None in play.game.owners.values():
            play.push(Claiming(*go))
        elif not _goes(play.game).then_together:
            play.push(PlacingInTurn(*go))


class SetupGo(PlayerDecision, frozen=True):
    """What is left of a go: the player's own armies come first, then the neutral side's."""

    own: int
    neutral: int

    # The player's armies for the rest of the set-up, this go's included.
    left: int = 0

    def _with_what_is_left(self, game: Game, prompt: str) -> str:
        left = tr("You have {armies} left in all.", armies=game.words.army(self.left))
        return joined([prompt, left]) if self.left else prompt

    def spend(self, play: Play, own: int, neutral: int) -> None:
        play.pop()
        goes = _goes(play.game)
        spent = {self.player: own, NEUTRAL: neutral}
        left = {side: armies - spent.get(side, 0) for side, armies in goes.left.items()}
        play.swap(replace(goes, left=left))
        play.push(ContinueGo(self.player, self.own - own, self.neutral - neutral))


def _goes(game: Game) -> TakeGoes:
    goes = game.agenda[0]
    assert isinstance(goes, TakeGoes)
    return goes


class Claiming(SetupGo, frozen=True, tag="Claiming"):
    phase = "claim"

    def prompt(self, game: Game, player: str) -> str:
        territory = game.words.territory.singular
        own = tr("Claim an empty {territory}.", territory=territory)
        neutral = tr("Claim an empty {territory} for the neutral side.", territory=territory)
        return self._with_what_is_left(game, own if self.own else neutral)

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [ClaimOffer(game.territories_of(None), neutral=not self.own)]

    def fallback(self, game: Game, player: str) -> Action:
        return ClaimAny(player)


CANNOT_CLAIM = lazy("You cannot claim now.")


class Claim(Action, frozen=True, tag="Claim"):
    territory: str

    def check(self, game: Game) -> None:
        step = expect(game, Claiming, self.player, CANNOT_CLAIM)
        check_territories(game, self.territory)
        if game.owners[self.territory] is not None:
            raise Refusal(
                tr(
                    "{territory} is taken. {prompt}",
                    territory=local_name(self.territory),
                    prompt=step.prompt(game, self.player),
                )
            )

    def carry_out(self, play: Play) -> None:
        step = current(play.game, Claiming)
        neutral = not step.own
        play.emit(Claimed(self.player, self.territory, neutral))
        play.hand_over(self.territory, NEUTRAL if neutral else self.player, 1)
        step.spend(play, int(not neutral), int(neutral))


class ClaimAny(Action, frozen=True, tag="ClaimAny"):
    """Claim in a region that one rival has to themselves, or else beside one's own land.

    Chance settles the rest: by any fixed rule, the same seat would get the best land every time.
    """

    def check(self, game: Game) -> None:
        expect(game, Claiming, self.player, CANNOT_CLAIM)

    def carry_out(self, play: Play) -> None:
        game, is_own = play.game, bool(current(play.game, Claiming).own)
        urgency = _regions_at_stake(game, self.player)

        def merit(territory: str) -> tuple[float, int]:
            beside = [game.owners[name] for name in game.board.neighbours[territory]]
            own = beside.count(self.player)
            return urgency.get(game.board.region_of.get(territory), 0), own if is_own else -own

        merits = {territory: merit(territory) for territory in game.territories_of(None)}
        most = max(merits.values())
        best = [territory for territory in merits if merits[territory] == most]
        Claim(self.player, one_of(best, play.dice)).carry_out(play)


def _regions_at_stake(game: Game, player: str) -> dict[str | None, float]:
    """Those in which only one rival has claimed: the fewer left to claim, the higher."""
    rivals, urgency = set(rivals_of(game, player)), dict[str | None, float]()
    for name, region in game.board.regions.items():
        owners = [game.owners[territory] for territory in region.territories]
        claimants = set(owners) - {None}
        if None in owners and len(claimants) == 1 and claimants <= rivals:
            urgency[name] = 1 / owners.count(None)
    return urgency


class PlacingInTurn(SetupGo, Placing, frozen=True, tag="PlacingInTurn"):
    def to_place(self, player: str) -> tuple[int, int]:
        return self.own, self.neutral

    def prompt(self, game: Game, player: str) -> str:
        if not self.own:
            return tr("Place {armies} for the neutral side.", armies=game.words.army(self.neutral))
        armies = game.words.army(self.own)
        both = tr(
            "Place {armies}, then {neutral} for the neutral side.",
            armies=armies,
            neutral=self.neutral,
        )
        return self._with_what_is_left(
            game, both if self.neutral else tr("Place {armies}.", armies=armies)
        )

    def offers(self, game: Game, player: str) -> list[Offer]:
        return [self.place_offers(game, player)[0]]

    def check_shares(self, game: Game, own: dict[str, int], neutral: dict[str, int]) -> None:
        if neutral and sum(own.values()) < self.own:
            raise Refusal(
                tr("Your own come first. {prompt}", prompt=self.prompt(game, self.player))
            )

    def place(self, play: Play, player: str, armies: dict[str, int]) -> None:
        own = sum(count for name, count in armies.items() if play.game.owners[name] == player)
        place_openly(play, player, armies)
        self.spend(play, own, sum(armies.values()) - own)
