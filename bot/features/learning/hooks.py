"""What a practice game teaches, at each step of its first turn, and how it ends if it is left."""

from bot.engine import AttackOffer, OccupyOffer, PlaceOffer, view
from bot.engine.turn.timeouts import Vacate
from bot.features.turn.extensions import private_remarks
from bot.orders.ranking import offered
from bot.tables import Table, TableChange
from bot.tables.clocks.deadlines import IDLE_LIMIT
from bot.tables.hooks import before_wake

_PLACE = (
    "**Step 1 of 3: place.** Your land is {colour}, and its numbers are your armies. Put the new "
    "ones where you want to attack from. The first button is a good choice."
)
_ATTACK = (
    "**Step 2 of 3: attack.** **Blitz** rolls the dice until one side has no armies left to "
    "fight with. The percentage is your chance, so pick a high one."
)
_OCCUPY = "You took it. Choose how many armies move in. One always stays behind."
_CONQUERED = (
    "A conquest earns you one card this turn, and a set of three buys armies. Attack again if the "
    "chance is good, and aim for a whole continent: it pays extra every turn."
)
_BEATEN = "The dice went against you, as they sometimes will. You may attack again, or stop."
_FORTIFY = (
    "**Step 3 of 3: fortify.** When you have attacked enough, move armies once, to a border "
    "that needs them. That ends your turn, and so does **End turn**."
)
_DONE = (
    "That was a whole turn. The computers move now, and then **Take my turn** brings you back. "
    "You win by holding most of the map. `/risk rules` has the rest."
)


@private_remarks
def lesson(table: Table, player: str) -> list[str]:
    if not table.is_practice or table.status != "playing" or table.started().round > 1:
        return []
    seen = view(table.started(), player)
    if player not in seen.waiting_for:
        lines = [_DONE]
    elif offered(seen, player, PlaceOffer):
        lines = [_PLACE.format(colour=player)]
    elif offered(seen, player, OccupyOffer):
        lines = [_OCCUPY]
    elif not offered(seen, player, AttackOffer):
        lines = [_FORTIFY]
    elif not seen.go.attacked:
        lines = [_ATTACK]
    else:
        lines = [_CONQUERED if seen.go.conquered else _BEATEN, _FORTIFY]
    return [f"🎓 {line}" for line in lines]


@before_wake
def end_if_left(change: TableChange) -> None:
    """Vacate the learner's seat after a week. With no clock, nothing else would end the game."""
    table = change.table
    if table.is_practice and change.now >= table.changed_at + IDLE_LIMIT:
        for seat in (seat for seat in table.waiting_seats if seat.user):
            change.act(Vacate(seat.colour), "table")
