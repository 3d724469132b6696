"""The rule: once a game, fly a stack to any other territory of yours, and play on."""

from bot.engine import (
    Action,
    Choice,
    Event,
    Game,
    Ledger,
    Manoeuvring,
    Marker,
    Play,
    Refusal,
    RuleModule,
    check_owner,
    expect,
)


class Airfields(Ledger, frozen=True, tag="airlift.Airfields"):
    # Where each player's airlift landed.
    by_player: dict[str, str] = {}


class Airlifted(Event, frozen=True, tag="airlift.Airlifted"):
    player: str
    origin: str
    target: str
    armies: int

    def places(self) -> tuple[str, ...]:
        return self.origin, self.target


class Airlift(Action, frozen=True, tag="airlift.Airlift"):
    origin: str
    target: str

    def check(self, game: Game) -> None:
        expect(game, Manoeuvring, self.player, "make an airlift")
        if self.player in game.ledger(Airfields).by_player:
            raise Refusal("You have made your airlift. Fortify instead.")
        check_owner(game, self.origin, (self.player,))
        check_owner(game, self.target, (self.player,))
        if self.origin == self.target or game.armies[self.origin] < 2:
            raise Refusal("An airlift takes spare armies to another territory. Choose again.")

    def carry_out(self, play: Play) -> None:
        armies = play.game.armies[self.origin] - 1
        play.move_armies(self.origin, self.target, armies)
        play.record(Airfields(play.game.ledger(Airfields).by_player | {self.player: self.target}))
        play.emit(Airlifted(self.player, self.origin, self.target, armies))


class Airlifts(RuleModule):
    def choices(self, game: Game, player: str) -> tuple[Choice, ...]:
        spent = player in game.ledger(Airfields).by_player
        may_fly = isinstance(game.decision, Manoeuvring) and not spent
        own = game.territories_of(player) if may_fly else ()
        airlifts = [
            Choice(f"To {target}", Airlift(player, origin, target), f"Airlift from {origin}")
            for origin in own
            if game.armies[origin] > 1
            for target in own
            if target != origin
        ]
        return (*super().choices(game, player), *airlifts)

    def markers(self, game: Game) -> tuple[Marker, ...]:
        landed = game.ledger(Airfields).by_player.values()
        return (*super().markers(game), *(Marker(at, "airfield", "an airfield") for at in landed))
