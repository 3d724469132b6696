"""Random games of any preset, from nothing but what the engine offers."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import NamedTuple

from bot.engine import (
    Action,
    Attack,
    AttackOffer,
    Battle,
    Campaign,
    Choice,
    Claim,
    ClaimOffer,
    EndOffer,
    EndTurn,
    Event,
    Fortify,
    Game,
    MoveOffer,
    Occupy,
    OccupyOffer,
    Offer,
    Place,
    Placement,
    PlaceOffer,
    Resign,
    SeededDice,
    SetOrders,
    StandingOrders,
    TimeOut,
    Trade,
    TradeOffer,
    apply,
    new_game,
    pending,
    preset_named,
    reachable,
    view,
    write_plan,
)
from bot.engine.core.play import is_legal
from bot.engine.modes.capitals import ChooseCapital
from bot.engine.modes.truces.actions import GiveNotice, MakeTruce
from bot.engine.plans.handing_in import HandIn, PlanOffer, WithdrawPlan
from bot.engine.plans.steps import Advance, PlaceSafely, TradeBest, Transfer
from bot.engine.setup.together import TakeBack
from bot.engine.turn.endings import CallLastRound
from bot.engine.turn.timeouts import TakeUpSeat, Vacate
from bot.engine.variants.middle_earth import CARDS, Discard, PlaceLeader, PlayCard
from bot.engine.variants.zombies.evacuation import Evacuate, Retreat
from bot.engine.variants.zombies.hordes import Strike
from maps.board import Board
from tests.engine.positions import COLOURS, board_named

# Attacks come up often enough for players to be put out.
_WEIGHTS = {AttackOffer: 12, TradeOffer: 3, Choice: 2}


class WatchedDice(SeededDice):
    def __init__(self, seed: str, move: int) -> None:
        super().__init__(seed, move)
        self.thrown: list[tuple[int, ...]] = []

    def roll(self, count: int) -> tuple[int, ...]:
        self.thrown.append(super().roll(count))
        return self.thrown[-1]


class Move(NamedTuple):
    before: Game
    action: Action
    game: Game
    events: list[Event]
    thrown: list[tuple[int, ...]]


def random_game(
    name: str,
    players: int,
    options: Mapping[str, str],
    seed: int,
    *,
    moves: int = 300,
    interruptions: float = 0.05,
    board: Board | None = None,
) -> Iterator[Move]:
    """The `random_moves` of a new game."""
    board = board or board_named(preset_named(name).map)
    game, _ = new_game(name, COLOURS[:players], board, options, SeededDice(str(seed), 0))
    return random_moves(game, seed, moves=moves, interruptions=interruptions)


def random_moves(
    game: Game, seed: int, *, moves: int = 300, interruptions: float = 0.05
) -> Iterator[Move]:
    """Until the game ends or has had that many moves, with that share of interruptions."""
    rng = Random(seed)
    for number in range(1, moves + 1):
        if game.outcome:
            return
        action = random_interruption(game, rng) if rng.random() < interruptions else None
        action = action or random_action(game, rng.choice(game.waiting_for), rng)
        dice = WatchedDice(str(seed), number)
        following, events = apply(game, action, dice)
        yield Move(game, action, following, events, dice.thrown)
        game = following


def random_action(game: Game, player: str, rng: Random) -> Action:
    """A legal move for a player whom the game is waiting for, chosen from their own view."""
    seen = view(game, player)
    wanted = pending(seen, player)
    assert wanted
    kinds = list(dict.fromkeys(type(offer) for offer in wanted.offers))
    [kind] = rng.choices(kinds, [_WEIGHTS.get(kind, 1) for kind in kinds])
    offer = rng.choice([offer for offer in wanted.offers if type(offer) is kind])
    return action_for(seen, player, offer, rng)


def action_for(seen: Game, player: str, offer: Offer, rng: Random) -> Action:
    """Any one of the actions that the offer stands for."""
    match offer:
        case Choice():
            return offer.action
        case PlanOffer():
            return write_plan(seen, player, lambda now: random_action(now, player, rng))
        case ClaimOffer():
            return Claim(player, rng.choice(offer.territories))
        case TradeOffer():
            return Trade(player, offer.cards, rng.choice([None, *offer.bonus_territories]))
        case PlaceOffer():
            armies = rng.choice([None, None, rng.randint(1, offer.armies)])
            where = rng.choice(offer.territories)
            placement = Placement(where, armies if offer.divisible else None, offer.neutral)
            return Place(player, (placement,))
        case AttackOffer():
            return _attack(seen, player, offer, rng)
        case OccupyOffer():
            return Occupy(player, rng.choice([offer.most, rng.randint(offer.least, offer.most)]))
        case MoveOffer():
            target, armies = rng.choice(reachable(seen, offer.origin)), rng.randint(1, offer.most)
            return Fortify(player, offer.origin, target, armies, _pieces(seen, offer.origin, rng))
    assert isinstance(offer, EndOffer)
    return EndTurn(player)


def _pieces(seen: Game, origin: str, rng: Random) -> int | None:
    return rng.choice([None, rng.randint(0, seen.rules.pieces(seen, origin))])


def _attack(seen: Game, player: str, offer: AttackOffer, rng: Random) -> Action:
    origin, target = offer.origin, offer.target
    blitz, pieces = rng.random() < 0.7, _pieces(seen, origin, rng)
    terms = seen.rules.battle_terms(seen, Battle(player, origin, target))
    plain = Attack(player, origin, target, blitz=blitz, pieces=pieces)
    onward = rng.choice(seen.board.neighbours[target])
    elaborate = rng.choice(
        [
            Attack(player, origin, target, rng.randint(1, terms.attack_dice), blitz),
            Attack(player, origin, target, blitz=True, keep=rng.randint(1, seen.armies[origin])),
            Campaign(player, (origin, target), rng.choice([1, "half", "min"]), blitz=blitz),
            Campaign(player, (origin, target, onward), blitz=True, pieces=pieces),
        ]
    )
    return elaborate if rng.random() < 0.4 and is_legal(seen, elaborate) else plain


def random_interruption(game: Game, rng: Random) -> Action | None:
    """Something other than a move, or None if the one that came up is not legal now."""
    anyone, places = rng.choice(game.living), game.board.names
    # Mostly the same player who is late, so that seats do lapse.
    late = min(game.waiting_for)
    orders = StandingOrders(
        rng.choice([1, 2]), tuple(rng.sample(places, 2)), tuple(rng.sample(places, 2))
    )
    weights = {
        TimeOut(late): 12,
        TimeOut(late, counts=False): 1,
        SetOrders(anyone, orders): 3,
        TakeBack(anyone): 3,
        WithdrawPlan(anyone): 3,
        TakeUpSeat(anyone): 1,
        MakeTruce(anyone, late, game.round + 1, secret=rng.random() < 0.3): 2,
        Resign(anyone): 1,
        Vacate(anyone): 0.5,
        CallLastRound(anyone): 0.2,
    }
    [action] = rng.choices(list(weights), list(weights.values()))
    return action if is_legal(game, action) else None


def junk_action(game: Game, rng: Random, player: str | None = None) -> Action:
    """An action of any kind and any game, with details that may or may not make sense."""
    who = player or rng.choice([*game.waiting_for * 12, *game.players, "neutral", "nobody"])
    own = game.territories_of(who) or game.board.names

    def place() -> str:
        return rng.choice([rng.choice(own)] * 5 + [rng.choice(game.board.names)] * 4 + ["Atlantis"])

    def near(territory: str) -> str:
        return rng.choice([*game.board.neighbours.get(territory, ()), place()])

    def number() -> int:
        return rng.choice([1, 1, 2, 2, 3, 4, 7, 0, -1, 10**30, -(10**30)])

    def maybe() -> int | None:
        return rng.choice([None, None, number()])

    def coin() -> bool:
        return rng.random() < 0.5

    def several() -> range:
        return range(rng.choice([0, 1, 1, 1, 2, 3]))

    def card() -> str:
        return rng.choice([*game.hands.get(who, ()) * 3, place(), "*", "?"])

    def step() -> Action:
        start = place()
        end = near(start)
        return rng.choice(
            [
                Advance(who, (start, end, near(end)), number(), maybe(), maybe(), None, maybe()),
                Advance(who, (start, end)),
                Transfer(who, start, place(), number(), maybe(), maybe()),
                Place(who, tuple(Placement(place(), maybe(), coin()) for _ in several())),
                Trade(who, (card(), card(), card()), place()),
                TradeBest(who, place()),
                PlaceSafely(who),
            ]
        )

    origin, title = place(), rng.choice([*CARDS, "", "?"])
    target = near(origin)
    makers = [
        lambda: Claim(who, place()),
        lambda: Place(who, tuple(Placement(place(), maybe(), coin()) for _ in several())),
        lambda: Trade(who, tuple(card() for _ in range(rng.choice([0, 2, 3, 3, 3, 4]))), place()),
        lambda: Trade(who, (card(), card(), card())),
        lambda: Attack(who, origin, target, maybe(), coin(), maybe(), maybe()),
        lambda: Campaign(who, (origin, target, near(target)), number(), maybe(), coin(), maybe()),
        lambda: Campaign(who, tuple(place() for _ in several())),
        lambda: Occupy(who, number()),
        lambda: Fortify(who, origin, target, number(), maybe()),
        lambda: EndTurn(who),
        lambda: TakeBack(who),
        lambda: HandIn(who, tuple(step() for _ in several())),
        lambda: HandIn(who, (step(), step())),
        lambda: WithdrawPlan(who),
        lambda: TimeOut(who),
        lambda: Vacate(who),
        lambda: SetOrders(who, StandingOrders(number(), (place(),), (place(),))),
        lambda: MakeTruce(who, rng.choice(game.players), number(), (place(),), coin()),
        lambda: GiveNotice(who, rng.choice(game.players)),
        lambda: ChooseCapital(who, place()),
        lambda: Evacuate(who, tuple(Retreat(origin, near(origin), maybe()) for _ in several())),
        lambda: Strike(who, place()),
        lambda: PlaceLeader(who, place()),
        lambda: PlayCard(who, title, rng.choice([None, place()])),
        lambda: Discard(who, title),
    ]
    return rng.choice(makers)()
