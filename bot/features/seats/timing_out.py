"""Playing a go for somebody who has not."""

from collections import Counter
from functools import partial

from msgspec.structs import replace

from bot.engine import Action, Game, Place, Placement, SeededDice, TimeOut, apply
from bot.engine.events import Placed
from bot.features.plans.drafts import play_draft
from bot.features.turn.extensions import mode_of
from bot.tables import Seat, TableChange
from bot.tables.change import Played, play_one
from bot.tables.costs import fighting_cost, playing_cost


async def time_out(change: TableChange, seat: Seat, *, counts: bool = True) -> None:
    """Play the seat's go, with as much of its draft as is safe. `counts` makes it a missed one."""
    game = change.table.running()
    if seat.plan and not game.round:
        await play_draft(change, seat, in_person=False)
    now = change.table.started()
    if now.go.number != game.go.number or seat.colour not in now.waiting_for:
        return
    planned = mode_of(now).for_absent(seat, counts)
    # Whatever moves between turns, or a whole round, may be long battles.
    plays_round = not mode_of(now).is_live and len(now.waiting_for) == 1
    cost = playing_cost(now, now.living) if plays_round else fighting_cost(now)
    action = planned or TimeOut(seat.colour, counts, (), not others_remain(change, seat))
    work = partial(
        _play_for, now, seat, change.table.seeds[-1].secret, change.table.head + 1, action
    )
    change.record(seat.colour, await change.work_out(work, cost, must_finish=True), in_person=False)
    if planned:
        seat.played_for = change.table.head


def others_remain(change: TableChange, leaver: Seat) -> bool:
    """Whether somebody else may yet play, whatever they have missed: they have a plan, are on
    holiday, or have time left in this same go."""
    table = change.table

    def has_time(seat: Seat) -> bool:
        deadline = seat.countdown and seat.countdown.deadline(change.outages)
        return seat in table.waiting_seats and bool(deadline and deadline > change.now)

    others = [seat for seat in table.seats_in_play if seat is not leaver]
    shares_go = leaver in table.waiting_seats
    return any(s.plan or s.is_away(change.now) or (shares_go and has_time(s)) for s in others)


def _play_for(game: Game, seat: Seat, secret: str, entry: int, action: Action) -> Played:
    """Play the timeout. Its placements are logged, so a trial finds which of the draft's count."""
    placings = [step for step in seat.plan if isinstance(step, Place) and game.round]
    drafted = tuple(placement for step in placings for placement in step.placements)
    if drafted and isinstance(action, TimeOut):
        wanted, used = {placement.territory for placement in drafted}, Counter[str]()
        for event in apply(game, TimeOut(seat.colour, False, drafted), SeededDice(secret, entry))[
            1
        ]:
            if isinstance(event, Placed) and event.player == seat.colour and not event.source:
                used[event.territory] += event.armies
        placements = tuple(Placement(name, n) for name, n in used.items() if name in wanted)
        action = replace(action, placements=placements)
    return play_one(game, SeededDice(secret, entry), action)
