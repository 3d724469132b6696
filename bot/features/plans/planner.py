"""The planner: the panel's own screens, on the position that the plan leads to."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import EndOffer, EndTurn, Place, pending, view
from bot.engine.plans.preview import Preview
from bot.engine.plans.steps import Advance, Steps
from bot.features.plans import routes
from bot.features.plans.goals import goals
from bot.features.plans.planning import may_be_advised, plan_token
from bot.features.plans.words import format_goal, format_step, preview_of
from bot.features.turn.extensions import mode_of
from bot.features.turn.routes import TakeTurn
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import screen_at
from bot.orders.ranking import borders_first, claims_first
from bot.tables import Table
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row, Screen, listing
from bot.ui.routes import Route


def goal_buttons(table: Table, player: str, after: Steps = ()) -> list[Button]:
    seen, seat = view(table.started(), player), table.seat(player)
    return [
        Button(
            format_goal(goal, table), routes.AddGoal(plan_token(table, seat), goal.name), "success"
        )
        for goal in goals(seen, player, after)
    ]


def start_button(table: Table, player: str) -> Button:
    seat = table.seat(player)
    token = plan_token(table, seat)
    if own := mode_of(table.game).plan_button(table, player):
        return own
    if seat.plays_by_plan:
        return Button("Wait for me instead", routes.PlayWhenDue(token, 0))
    if seat in table.waiting_seats:
        return Button("Go", routes.PlayPlan(token), "success")
    return Button("Play it for me", routes.PlayWhenDue(token, 1), "success")


class PlannerContext(PanelContext):
    """Its orders become steps of the plan, instead of being given."""

    is_live = False

    def __init__(self, table: Table, player: str, *, is_under_briefing: bool = False) -> None:
        super().__init__(table, player)
        self.is_under_briefing = is_under_briefing
        self.token = plan_token(table, table.seat(player))
        self.foreseen = preview_of(table, player)
        # The steps after which a new one goes.
        self.steps = table.plan_of(player)[: self.foreseen.sound]
        # Then the planner is the player's only panel, and its plan needs no step to end it.
        self.is_handed_in = not mode_of(table.game).is_live
        self.blocked = self.foreseen.forecasts[self.foreseen.sound :]
        self.seen = self.blocked[0].before if self.blocked else self.foreseen.game
        wanted = pending(self.seen, player) if self.seen.round else None
        self.offers = wanted.offers if wanted else ()
        self.last_leg: tuple[str, ...] = ()
        match self.steps[-1:]:
            case (Advance(path=path),):
                self.front, self.last_leg = path[-1], (path[-1], path[-2])
            case (Place(placements=placements),):
                self.front = placements[-1].territory

    def order(self, verb: str, text: str) -> Route:
        return routes.AddStep(self.token, verb, text)

    def see(self, screen: str, *arguments: int) -> Route:
        return routes.ShowPlanScreen(self.token, "", screen, arguments)

    def shortcuts(self) -> list[Button]:
        return goal_buttons(self.table, self.player, self.steps)

    def questions(self) -> list[Button]:
        return super().questions() if self.is_handed_in else []

    def closing_row(self) -> list[Button]:
        may_start = self.steps or self.is_handed_in or self.table.seat(self.player).plays_by_plan
        row = [start_button(self.table, self.player)] if may_start else []
        if self.offered(EndOffer) and not self.is_handed_in:
            row.append(Button("Then end turn", self.do(EndTurn(self.player))))
        last = len(self.steps)
        if self.blocked:
            row.append(
                Button(f"Remove step {last + 1}", routes.RemoveStep(self.token, last + 1, 0))
            )
        elif last:
            row.append(Button("Remove last", routes.RemoveStep(self.token, last, 1)))
        elif may_be_advised(self.table):
            row.append(Button("Suggest", routes.SuggestPlan(self.token), "primary"))
        more = (
            Button("Edit…", self.see("edit")) if self.foreseen.forecasts else _typing_button(self)
        )
        if self.is_under_briefing:
            return [*row, more]
        leave = "What happened" if self.is_handed_in else "Close"
        return [*row, more, Button(leave, TakeTurn(self.table.id))]


def _typing_button(panel: PlannerContext) -> Button:
    return Button("Type steps", routes.OpenPlanForm(panel.token))


def planner_screen(
    table: Table, player: str, name: str, arguments: Sequence[int], *, under_briefing: bool = False
) -> tuple[Screen, Preview]:
    panel = PlannerContext(table, player, is_under_briefing=under_briefing)
    if panel.is_handed_in and table.seat(player) not in table.waiting_seats:
        change = start_button(table, player)
        refresh = Button("Refresh", TakeTurn(table.id))
        return Screen([[change, refresh, *panel.questions()]]), panel.foreseen
    if name == "edit":
        return _edit(panel, *arguments[:1]), panel.foreseen
    screen = screen_at(panel, name, arguments) if panel.seen.round else _set_up(panel)
    rows = [_calmed(row) for row in screen.rows]
    if panel.foreseen.forecasts and not screen.heading:
        # On a phone, Go would otherwise be below the fold.
        rows.insert(0, rows.pop())
    focus = screen.focus if screen.heading else panel.last_leg or screen.focus
    return replace(screen, rows=rows, focus=focus), panel.foreseen


def _calmed(row: Row) -> Row:
    """The row without red buttons. Red is for rolling dice, and none of these does."""
    if isinstance(row, Menu):
        return row
    return [
        replace(b, style="primary") if isinstance(b, Button) and b.style == "danger" else b
        for b in row
    ]


def _edit(panel: PlannerContext, start: int = 0) -> Screen:
    numbered = list(enumerate(panel.foreseen.forecasts, start=1))
    steps = [
        Item(f"{n}. {format_step(f)}", routes.RemoveStep(panel.token, n, 0)) for n, f in numbered
    ]
    rows: list[Row] = [listing("Remove a step…", steps, start, partial(panel.see, "edit"))]
    if panel.steps and isinstance(panel.steps[-1], Advance):
        amounts = ["all", "half", "min", *map(str, range(2, MENU_LIMIT - 1))]
        items = [Item(amount.capitalize(), panel.order("occupy", amount)) for amount in amounts]
        rows.append(Menu(f"Move into {panel.front}…", items))
    risks = [
        Button(f"Fight step {n} at any odds", routes.DropThreshold(panel.token, n), "danger")
        for n, forecast in sorted(numbered, key=lambda each: each[1].chance or 0)
        if isinstance(forecast.step, Advance) and forecast.step.threshold and not forecast.fault
    ]
    clear = Button("Clear", routes.ClearPlan(panel.token), "danger")
    return Screen([*rows, risks[:3], [_typing_button(panel), clear, panel.back]])


def _set_up(panel: PlannerContext) -> Screen:
    seen, player, board = panel.seen, panel.player, panel.seen.board
    listed = [name for step in panel.steps for name in getattr(step, "territories", ())]
    empty = [name for name in seen.territories_of(None) if name not in listed]

    def each(verb: str, names: Sequence[str], amount: str = "") -> list[Item]:
        return [
            Item(n, panel.order(verb, f"t{panel.number(n)}{amount}"), board.region_of.get(n, ""))
            for n in names[:MENU_LIMIT]
        ]

    regions = [
        Item(f"All of {name}", panel.order("claim", name))
        for name, region in board.regions.items()
        if set(region.territories) & set(empty)
    ][:10]
    claims = regions + each("claim", claims_first(seen, player, empty))
    wanted = [name for name in listed if seen.owners[name] is None]
    own = [*borders_first(seen, player, seen.territories_of(player)), *wanted]
    rest = [Button("Claim anything after that", panel.order("claim", "any"))] if empty else []
    rest.append(Button("Spread the rest", panel.order("place", "spread")))
    return Screen(
        [
            Menu("Claim…", claims[:MENU_LIMIT]),
            Menu("Place 5 on…", each("place", own, " 5")),
            Menu("Place the rest on…", each("place", own)),
            rest,
            panel.closing_row(),
        ]
    )
