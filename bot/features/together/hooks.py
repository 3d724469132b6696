"""A round in which everybody plans, as a mode of playing a go."""

from collections.abc import Callable, Sequence
from functools import partial
from math import inf

from bot.engine import Action, EndOffer, Event, Game, mention
from bot.engine.events import MoveCutShort, PathEnded
from bot.engine.plans.handing_in import HandIn, collecting, planned
from bot.features.plans.picture import with_plan
from bot.features.plans.planner import planner_screen
from bot.features.plans.planning import plan_token, with_path_odds
from bot.features.plans.words import plan_lines
from bot.features.together import routes
from bot.features.together.handing_in import plays_a_round
from bot.features.together.picture import draw_battles, round_to_replay
from bot.features.together.words import is_ready, round_advice
from bot.features.turn.extensions import GoMode, Turn, go_modes, results_of_orders
from bot.features.turn.prompts import format_deadline
from bot.games.common_story import format_income
from bot.games.registry import story_of
from bot.orders.ranking import offered
from bot.runtime.work import QUICK
from bot.tables import Entry, History, Report, Seat, Table
from bot.tables.clocks.quiet_hours import Span
from bot.ui.controls import Button, Row, Style
from bot.ui.images import Images, Picture
from languages import lazy, listed, tr
from maps.catalogue import BUILT_IN
from renderer import Scene

# How far back the last round of plans is looked for, past everyone's changes of mind.
_SEARCHED = (16, 400)


class RoundOfPlans(GoMode):
    is_live = False
    call = lazy("It's time to plan")
    take_turn = lazy("Write my plan")
    news_heading = lazy("Since you last planned")
    at_a_fault = lazy("As things stand, this may not work: {fault}")

    def prompt(self, game: Game, player: str) -> str:
        if not offered(game, player, EndOffer):
            return super().prompt(game, player)
        if game.rules.move_terms(game, player).ban:
            return tr("You may attack or say that you are ready.")
        return tr(
            "You may attack, {fortify} or say that you are ready.", fortify=game.words.fortify
        )

    plan_advice = staticmethod(round_advice)
    kept = staticmethod(planned)

    def income(self, game: Game, player: str, turn_began: Entry | None) -> list[str]:
        income = game.rules.income(game, player)
        return (
            [tr("**Income:** {income}.", income=format_income(income, game.words))]
            if income
            else []
        )

    async def news(self, history: History, seat: Seat, unseen: Sequence[Entry]) -> Sequence[Entry]:
        """The entries to tell, with the last round for as long as this one is being planned."""
        took_seat = seat.earlier[-1].until if seat.earlier else 0
        for newest in () if any(map(plays_a_round, unseen)) else _SEARCHED:
            entries = await history.standing(took_seat, newest)
            if played := [index for index, entry in enumerate(entries) if plays_a_round(entry)]:
                return entries[played[-1] :]
        return unseen

    def who_is_next(self, turn: Turn) -> str:
        return tr("**Round {round}:** everyone plans.", round=turn.table.started().round)

    def who_is_awaited(self, table: Table, outages: Sequence[Span]) -> list[str]:
        game = table.started()
        lines = [
            tr(
                "**Round {round}:** waiting for {players}.",
                round=game.round,
                players=listed(map(mention, game.waiting_for)),
            )
        ]
        if ready := [p for p in game.living if p not in (*game.waiting_for, *game.lapsed)]:
            lines.append(tr("✅ Ready: {players}.", players=listed(map(mention, ready))))
        return lines + format_deadline(table, table.waiting_seats, outages)

    async def replay(self, images: Images, report: Report) -> list[Picture]:
        table, before = report.table, report.before
        if not before or not (battles := round_to_replay(before, report.entries)):
            return []
        draw = partial(draw_battles, table, await images.game_map(table), before, battles)
        cost = QUICK if table.map_key in BUILT_IN else inf
        data = await images.draw(draw, cost, table.channel, table.game_name, slow=True)
        alt_text = tr(
            "Animation of the battles of round {round}, in order. /log has them all.",
            round=before.round,
        )
        return [Picture(data, "battles.gif", alt_text)]

    async def planner(
        self, table: Table, player: str, outages: Sequence[Span], extra: Sequence[Button]
    ) -> tuple[Sequence[Row], list[str], Callable[[Scene], Scene]]:
        work = partial(planner_screen, table, player, "home", (), extra)
        screen, foreseen = await with_path_odds(table, player, work)
        lines = plan_lines(table, player, foreseen) + round_advice(table, player, foreseen, outages)
        return screen.rows, lines, partial(with_plan, player=player, foreseen=foreseen)

    def plan_button(self, table: Table, player: str) -> Button:
        seat = table.seat(player)
        if is_ready(table, player):
            return Button(tr("Change my plan"), routes.NotReady(plan_token(table, seat)))
        style: Style = "success" if seat.plan else "secondary"
        return Button(tr("Ready"), routes.Ready(plan_token(table, seat)), style)

    def for_absent(self, seat: Seat, counts: bool) -> Action | None:
        return HandIn(seat.colour, planned(seat.plan), late=counts) if seat.plan else None


@go_modes
def mode_of_a_round(game: Game) -> GoMode | None:
    return RoundOfPlans() if collecting(game) else None


@results_of_orders
def own_results(game: Game, happened: Sequence[Event]) -> list[str]:
    """How the player's plans went, even once the game is over."""
    lines = story_of(game, [e for e in happened if isinstance(e, PathEnded | MoveCutShort)]).lines
    return [tr("**How your plan went**"), *lines] if lines else []
