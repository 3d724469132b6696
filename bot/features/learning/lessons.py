"""What a practice game teaches: the steps of the first turn, then each thing as it comes up."""

from collections.abc import Callable

from bot.engine import AttackOffer, Game, OccupyOffer, PlaceOffer, TradeOffer, view
from bot.engine.cards.sets import owes_trade
from bot.features.plans.routes import AddGoal
from bot.features.turn.extensions import shortcuts
from bot.orders.ranking import offered
from bot.tables import Table
from languages import Phrase, lazy, local_name

_PLACE = lazy(
    "**Step 1 of 3: place.** Your land is {colour}. Put your new armies where you want to attack "
    "from. The first button is a good choice."
)
_ATTACK = lazy(
    "**Step 2 of 3: attack.** **Blitz** rolls the dice until one side has nobody left, and moves "
    "everyone in. The percentage is your chance, so pick a high one."
)
_OCCUPY = lazy("You took it. Choose how many armies move in. One always stays behind.")
_FORTIFY = lazy(
    "**Step 3 of 3: fortify.** When you have attacked enough, move armies once, to a border that "
    "needs them. That ends your turn, and so does **End turn**."
)
_DONE = lazy(
    "That was a whole turn. The computers move now, and then **Take my turn** brings you back."
)

LESSONS = {
    "goal": lazy("You win by holding 70% of the map, or by leading after round 15."),
    "forced trade": lazy("With five cards you have to trade a set before you do anything else."),
    "continent lost": (
        lazy(
            "You have lost a continent's bonus. One territory is enough to break it, so guard "
            "the ways in, and do the same to your rivals."
        )
    ),
    "continent": lazy(
        "You hold a whole continent. It pays extra each turn for as long as you keep it."
    ),
    "card": lazy("Your conquest has earned you a card. You get one a turn, however much you take."),
    "set": (
        lazy(
            "Three cards make a set if they are all alike or all different, and a wild card is "
            "any kind. A set buys armies, and each pays more than the last."
        )
    ),
    "goal button": (
        lazy(
            "A green button with a percentage is a goal. It writes the whole plan for you, and "
            "nothing is rolled until you tap **Go**."
        )
    ),
    "dm": (
        lazy(
            "You can play a turn by answering my DM in plain words: where your armies go, what "
            "to take, and `done`. Then say `go`."
        )
    ),
    "plan": (
        lazy(
            "You need not wait for your turn. **Plan…** writes it ahead, and **Play it for me** "
            "plays it the moment that it comes."
        )
    ),
}


def step_of_first_turn(seen: Game, player: str) -> Phrase:
    if player not in seen.waiting_for:
        return _DONE
    if offered(seen, player, PlaceOffer):
        return _PLACE(colour=local_name(player))
    if offered(seen, player, OccupyOffer):
        return _OCCUPY
    return _FORTIFY if seen.go.attacked or not offered(seen, player, AttackOffer) else _ATTACK


def next_lesson(table: Table, player: str) -> str | None:
    """The most pressing of those that have not been taught, and whose moment has come."""
    seen = view(table.started(), player)
    is_on_turn, has_region = player in seen.waiting_for, bool(seen.regions_of(player))
    is_due: dict[str, Callable[[], object]] = {
        "goal": lambda: True,
        "forced trade": lambda: is_on_turn and owes_trade(seen, player),
        "continent lost": lambda: "continent" in table.lessons and not has_region,
        "continent": lambda: has_region,
        "card": lambda: seen.hands[player],
        "set": lambda: offered(seen, player, TradeOffer) or len(seen.hands[player]) > 2,
        "goal button": lambda: is_on_turn and seen.round > 1 and _has_goal_button(table, player),
        "dm": lambda: is_on_turn and seen.round > 1 and not seen.go.acted,
        "plan": lambda: not is_on_turn and seen.round > 1,
    }
    return next((name for name in LESSONS if name not in table.lessons and is_due[name]()), None)


def _has_goal_button(table: Table, player: str) -> bool:
    return any(isinstance(b.route, AddGoal) for b in shortcuts.collect(table, player, True))
