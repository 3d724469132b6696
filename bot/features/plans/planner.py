"""The planner: the panel's own screens, on the position that the plan leads to."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.engine import Action, EndOffer, EndTurn, Place, pending, view
from bot.engine.plans.preview import Preview, can_start
from bot.engine.plans.steps import Advance, Steps, Transfer
from bot.features.plans import routes
from bot.features.plans.goals import goals
from bot.features.plans.planning import may_be_advised, plan_token
from bot.features.plans.words import format_goal, format_step, preview_of
from bot.features.turn.extensions import mode_of, people_buttons
from bot.features.turn.routes import TakeTurn
from bot.features.turn.screens.context import PanelContext
from bot.features.turn.screens.home import screen_at
from bot.orders.parsing.spellings import spelt
from bot.orders.ranking import borders_first, claims_first
from bot.tables import Table
from bot.ui.controls import MENU_LIMIT, Button, Item, Menu, Row, Screen, in_lines, listing
from bot.ui.routes import Route
from languages import capitalised, local_name, tr


def goal_buttons(table: Table, player: str, after: Steps = ()) -> list[Button]:
    if not table.has_aids:
        return []
    seen, seat = view(table.started(), player), table.seat(player)
    return [
        Button(
            format_goal(goal, table), routes.AddGoal(plan_token(table, seat), goal.name), "success"
        )
        for goal in goals(seen, player, after)
    ]


def start_buttons(table: Table, player: str) -> list[Button]:
    """What lets the plan go or takes it back, or else what mends one that cannot start."""
    seat = table.seat(player)
    token = plan_token(table, seat)
    if own := mode_of(table.game).plan_button(table, player):
        return [own]
    if seat.plays_by_plan:
        return [Button(tr("Wait for me instead"), routes.PlayWhenDue(token, 0))]
    if not can_start(view(table.started(), player), player, seat.plan):
        mend = Button(tr("Mend"), routes.MendPlan(token), "primary")
        return [mend, Button(tr("Clear"), routes.ClearPlan(token))]
    if seat in table.waiting_seats:
        return [Button(tr("Go"), routes.PlayPlan(token), "success")]
    return [Button(tr("Play it for me"), routes.PlayWhenDue(token, 1), "success")]


class PlannerContext(PanelContext):
    """Its orders become steps of the plan, instead of being given."""

    is_live = False

    def __init__(self, table: Table, player: str, *, extra: Sequence[Button] = ()) -> None:
        super().__init__(table, player, extra=extra)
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
        # The latest comes first, since it is the one that the picture is sure to show.
        self.ends: tuple[str, ...] = ()
        match self.steps[-1:]:
            case (Advance(path=path),):
                self.front, self.ends = path[-1], (path[-1], path[-2])
            case (Place(placements=placements),):
                self.front = placements[-1].territory
        self.ends += tuple(name for step in reversed(self.steps) for name in _start_of(step))

    def order(self, verb: str, text: str) -> Route:
        return routes.AddStep(self.token, verb, text)

    def see(self, screen: str, *arguments: int) -> Route:
        return routes.ShowPlanScreen(self.token, "", screen, arguments)

    def has_long_text(self) -> bool:
        return self.is_handed_in or len(self.foreseen.forecasts) > 1

    def shortcuts(self) -> list[Button]:
        return goal_buttons(self.table, self.player, self.steps)

    def questions(self) -> list[Button]:
        return super().questions() if self.is_handed_in else []

    def closing_row(self) -> list[Button]:
        table, last = self.table, len(self.steps)
        seat = table.seat(self.player)
        may_start = seat.plan or self.is_handed_in or seat.plays_by_plan
        row = start_buttons(table, self.player) if may_start else []
        if self.blocked and not any(isinstance(b.route, routes.MendPlan) for b in row):
            row.append(Button(tr("Mend"), routes.MendPlan(self.token), "primary"))
        elif self.offered(EndOffer) and not self.is_handed_in and not self.blocked:
            row.append(Button(tr("Then end"), self.do(EndTurn(self.player))))
        if last and not self.blocked:
            row.append(Button(tr("Undo"), routes.RemoveStep(self.token, last, 1)))
        elif not self.foreseen.forecasts and may_be_advised(table):
            row.append(Button(tr("Suggest"), routes.SuggestPlan(self.token), "primary"))
        typing = tr("Edit…") if self.foreseen.forecasts else tr("Type steps")
        return [*row, Button(typing, routes.OpenPlanForm(self.token))]

    def rare_buttons(self) -> list[Button]:
        leave = Button(
            tr("What happened") if self.is_handed_in else tr("Close"), TakeTurn(self.table.id)
        )
        people = people_buttons.collect(self.table, self.player) if self.is_handed_in else []
        if not self.foreseen.forecasts:
            return [*people, leave]
        clear = Button(tr("Clear"), routes.ClearPlan(self.token))
        return [Button(tr("Steps…"), self.see("steps")), clear, *people, leave]


def _start_of(step: Action) -> list[str]:
    if isinstance(step, Place):
        return [each.territory for each in step.placements]
    if isinstance(step, Transfer):
        return [step.origin]
    return [step.path[0]] if isinstance(step, Advance) else []


def planner_screen(
    table: Table, player: str, name: str, arguments: Sequence[int], extra: Sequence[Button] = ()
) -> tuple[Screen, Preview]:
    panel = PlannerContext(table, player, extra=extra)
    if panel.is_handed_in and table.seat(player) not in table.waiting_seats:
        row = [*start_buttons(table, player), Button(tr("Refresh"), TakeTurn(table.id))]
        row += [*extra, *people_buttons.collect(table, player)]
        return Screen([panel.questions(), *in_lines(row)]), panel.foreseen
    if name == "steps":
        return _steps(panel, *arguments[:1]), panel.foreseen
    screen = (
        screen_at(panel, name, arguments) if panel.seen.round else _set_up(panel, *arguments[:2])
    )
    focus = screen.focus if screen.heading else tuple(dict.fromkeys(panel.ends)) or screen.focus
    return replace(screen, rows=[_calmed(row) for row in screen.rows], focus=focus), panel.foreseen


def _calmed(row: Row) -> Row:
    """The row without red buttons. Red is for rolling dice, and none of these does."""
    if isinstance(row, Menu):
        return row
    return [
        replace(b, style="primary") if isinstance(b, Button) and b.style == "danger" else b
        for b in row
    ]


def _steps(panel: PlannerContext, start: int = 0) -> Screen:
    numbered, token = list(enumerate(panel.foreseen.forecasts, start=1)), panel.token
    steps = [Item(f"{n}. {format_step(f)}", routes.RemoveStep(token, n, 0)) for n, f in numbered]
    rows: list[Row] = [listing(tr("Remove a step…"), steps, start, partial(panel.see, "steps"))]
    if panel.steps and isinstance(panel.steps[-1], Advance):
        amounts = ["all", "half", "min", *map(str, range(2, MENU_LIMIT - 1))]
        items = [
            Item(capitalised(spelt(amount)), panel.order("occupy", amount)) for amount in amounts
        ]
        rows.append(Menu(tr("Move into {front}…", front=local_name(panel.front or "")), items))
    paths = [
        (n, forecast.step)
        for n, forecast in sorted(numbered, key=lambda each: each[1].chance or 0)
        if isinstance(forecast.step, Advance) and not forecast.fault
    ]
    risks = [
        Button(
            tr("Fight step {number} at any odds", number=n),
            routes.DropThreshold(token, n),
            "danger",
        )
        for n, path in paths
        if path.threshold
    ]
    marks = [
        Button(
            tr("Stop if step {number} fails", number=n)
            if path.go_on
            else tr("Go on if step {number} fails", number=n),
            routes.GoOnAfter(token, n),
        )
        for n, path in paths
        if not panel.is_handed_in
    ]
    return Screen([*rows, risks[:3], marks[:3], [panel.back]], focus=panel.ends)


def _set_up(panel: PlannerContext, start: int = 0, menu: int = 0) -> Screen:
    """`start` turns the pages of the `menu`."""
    seen, player, board = panel.seen, panel.player, panel.seen.board
    listed = [name for step in panel.steps for name in getattr(step, "territories", ())]
    empty = claims_first(seen, player, [n for n in seen.territories_of(None) if n not in listed])
    wanted = [name for name in listed if seen.owners[name] is None]
    own = [*borders_first(seen, player, seen.territories_of(player)), *wanted]

    def each(verb: str, names: Sequence[str], amount: str = "") -> list[Item]:
        return [
            Item(
                panel.with_armies(name) if seen.armies[name] else local_name(name),
                panel.order(verb, f"t{panel.number(name)}{amount}"),
                local_name(board.region_of.get(name, "")),
            )
            for name in names
        ]

    regions = [
        Item(tr("All of {name}", name=local_name(name)), panel.order("claim", name))
        for name, region in board.regions.items()
        if set(region.territories) & set(empty)
    ]
    menus = {
        tr("Claim…"): regions + each("claim", empty),
        tr("Place 5 on…"): each("place", own, " 5"),
        tr("Place the rest on…"): each("place", own),
    }
    rows: list[Row] = [
        listing(title, items, start if n == menu else 0, partial(_page_of_set_up, panel, n))
        for n, (title, items) in enumerate(menus.items())
    ]
    rest = [Button(tr("Claim anything after that"), panel.order("claim", "any"))] if empty else []
    rest.append(Button(tr("Spread the rest"), panel.order("place", "spread")))
    return Screen(
        [panel.closing_row(), *rows, [*rest, *panel.rare_buttons()]],
        focus=tuple([*listed[::-1], *own][:1]),
    )


def _page_of_set_up(panel: PlannerContext, menu: int, start: int) -> Route:
    return panel.see("home", start, menu)
