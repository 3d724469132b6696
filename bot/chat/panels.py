"""A player's private messages: the briefing, and the panel in its many states."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing
from bot.chat.slow_odds import with_odds
from bot.engine import Choice, Offer, TradeOffer, view
from bot.engine.plans.handing_in import collecting
from bot.engine.plans.preview import Preview
from bot.orders.ranking import offered
from bot.panel import routes
from bot.panel.context import PanelContext
from bot.panel.controls import Button, Row, Screen
from bot.panel.front import front_in_log
from bot.panel.picture_buttons import framed
from bot.panel.planner import planner_screen
from bot.panel.screens import screen_at
from bot.presentation.briefing import format_hand, news_for
from bot.presentation.formatting import as_text, format_round, message, with_names
from bot.presentation.framing import WHOLE_MAP, Framing, PictureKind
from bot.presentation.lessons import lesson
from bot.presentation.milestones import milestones
from bot.presentation.narration import latest_order, summarise
from bot.presentation.plans import plan_lines, planner_advice, preview_of
from bot.presentation.progress import stacks_drawn
from bot.presentation.prompts import next_in_private
from bot.presentation.readiness import round_advice
from bot.service.absence import absence_of
from bot.service.planning import may_plan, plan_token, with_path_odds
from bot.service.tables.change import Report
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from bot.service.undo import can_undo


class Panels:
    def __init__(self, tables: TableStore, images: ImageService) -> None:
        self._tables = tables
        self._images = images

    async def briefing(
        self,
        table: Table,
        player: str,
        heading: Sequence[str] = (),
        since: int | None = None,
        framing: Framing = WHOLE_MAP,
        told_to: int = 0,
    ) -> Outgoing:
        """Everything since the player last played in person, with the map marked to match.

        While plans are collected it has the planner too, which is then the only panel.
        """
        seen, history = view(table.started(), player), self._tables.history(table)
        absence = await absence_of(history, table, player, since, told_to)
        heading = heading or [f"**{as_text(table.title)}**, {format_round(seen)}"]
        foreseen, rows = None, list[Row]()
        if _only_plans(table, player):
            work = partial(planner_screen, table, player, "home", (), under_briefing=True)
            screen, foreseen = await with_path_odds(table, player, work)
            rows = list(screen.rows)
            below = [*plan_lines(table, player, foreseen), *self._advice(table, player, foreseen)]
        else:
            below = await self._next(table, player)
        marked = absence.before, absence.entries
        picture = await self._images.map(
            table, player, *marked, threats=True, plan=foreseen, framing=framing
        )
        news = news_for(table, player, absence)
        is_done = seen.outcome or player in seen.out
        ahead = ([] if since else below) if is_done else [*format_hand(seen, player), *below]
        text = message(table, news, heading, ahead)
        return Outgoing(text, rows, [picture])

    async def opened(
        self, table: Table, player: str, heading: Sequence[str] = (), wanted: PictureKind = "close"
    ) -> Outgoing:
        if _only_plans(table, player):
            return await self.briefing(table, player, heading)
        rows, framing = await self._home(table, player, wanted)
        return replace(await self.briefing(table, player, heading, framing=framing), rows=rows)

    async def after(self, report: Report, player: str) -> Outgoing:
        table, entries = report.table, report.entries
        if _only_plans(table, player):
            # That move ended the set-up.
            return await self.briefing(table, player)
        rows, framing = await self._home(table, player, "close")
        picture = await self._images.map(
            table, player, report.before, entries, threats=True, framing=framing
        )
        story = summarise(table, entries, player, detailed=True)
        story += latest_order(report, player, with_dice=True)
        if report.before and not report.undone:
            story += milestones(view(report.before, player), view(table.started(), player), player)
        text = await self._text(table, player, [*story, *stacks_drawn(report, player)])
        return Outgoing(text, rows, [picture])

    async def planner(
        self,
        table: Table,
        player: str,
        name: str,
        arguments: Sequence[int],
        heading: Sequence[str],
        wanted: PictureKind = "close",
    ) -> Outgoing:
        work = partial(planner_screen, table, player, name, arguments)
        screen, foreseen = await with_path_odds(table, player, work)
        below = [screen.heading] if screen.heading else self._advice(table, player, foreseen)
        text = message(table, plan_lines(table, player, foreseen), heading, below)
        here = routes.ShowPlanScreen(plan_token(table, table.seat(player)), name, tuple(arguments))
        screen, framing = await self._framed(table, screen, here, wanted)
        picture = await self._images.map(
            table, player, threats=True, plan=foreseen, framing=framing
        )
        return Outgoing(text, screen.rows, [picture])

    def _advice(self, table: Table, player: str, foreseen: Preview) -> list[str]:
        if collecting(table.game):
            return round_advice(table, player, foreseen, self._tables.uptime.outages)
        return planner_advice(table, player, foreseen)

    async def screen(
        self,
        table: Table,
        player: str,
        name: str,
        arguments: Sequence[int],
        wanted: PictureKind = "close",
    ) -> Outgoing:
        screen, framing = await self._screen(table, player, name, arguments, wanted)
        seen = view(table.started(), player)
        warnings = [f"⚠️ {line}" for line in seen.rules.warnings(seen, player)]
        text = with_names(table, "\n".join([screen.heading, *warnings]))
        text = text if screen.heading else await self._text(table, player, [])
        picture = await self._images.map(table, player, threats=True, framing=framing)
        return Outgoing(text, screen.rows, [picture])

    async def _screen(
        self, table: Table, player: str, name: str, arguments: Sequence[int], wanted: PictureKind
    ) -> tuple[Screen, Framing]:
        undoable = await can_undo(self._tables, table, player)
        front = await front_in_log(self._tables.history(table), player)
        panel = PanelContext(table, player, can_undo=undoable, front=front)
        screen = await with_odds(table, player, partial(screen_at, panel, name, arguments))
        here = routes.ShowScreen(panel.token, name, tuple(arguments))
        return await self._framed(table, screen, here, wanted)

    async def _framed(
        self, table: Table, screen: Screen, here: routes.ShowScreen, wanted: PictureKind
    ) -> tuple[Screen, Framing]:
        game_map = await self._tables.servers.map(table.map_key)
        return framed(screen, here, game_map, table.started().words, wanted)

    async def _text(self, table: Table, player: str, story: list[str]) -> str:
        """The hand is shown while a card can be used, until the fighting starts, or given up."""
        seen = view(table.started(), player)
        offers = offered(seen, player, Offer)
        usable = not seen.go.attacked and any(isinstance(o, TradeOffer | Choice) for o in offers)
        at_stake = any(isinstance(o, Choice) and o.gives_up for o in offers)
        hand = format_hand(seen, player) if usable or at_stake else []
        return message(table, story, below=[*hand, *await self._next(table, player)])

    async def _next(self, table: Table, player: str) -> list[str]:
        lines = next_in_private(table, player, self._tables.uptime.outages) + lesson(table, player)
        if not table.seat(player).draft:
            return lines
        foreseen = await with_path_odds(table, player, partial(preview_of, table, player))
        return [*lines, *plan_lines(table, player, foreseen)]

    async def _home(
        self, table: Table, player: str, wanted: PictureKind
    ) -> tuple[Sequence[Row], Framing]:
        if table.status == "finished":
            return [], WHOLE_MAP
        if player in table.started().lapsed:
            return [[Button("Take up my seat", routes.TakeSeat(table.id), "success")]], WHOLE_MAP
        screen, framing = await self._screen(table, player, "home", (), wanted)
        return screen.rows, framing


def _only_plans(table: Table, player: str) -> bool:
    return bool(collecting(table.game)) and table.status == "playing" and may_plan(table, player)
