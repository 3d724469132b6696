"""A player's private messages: the briefing, and the panel in its many states."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from bot.chat.images import ImageService
from bot.chat.outgoing import Outgoing
from bot.chat.slow_odds import with_odds
from bot.engine import Choice, Offer, TradeOffer, view
from bot.orders.ranking import offered
from bot.panel import routes
from bot.panel.context import PanelContext
from bot.panel.controls import Button, Row, Screen
from bot.panel.front import front_in_log
from bot.panel.picture_buttons import framed
from bot.panel.planner import planner_screen
from bot.panel.screens import screen_at
from bot.presentation.briefing import format_hand, income_this_turn, since_last_turn
from bot.presentation.formatting import message, with_names
from bot.presentation.framing import WHOLE_MAP, Framing, PictureKind
from bot.presentation.narration import narrate
from bot.presentation.plans import plan_lines, planner_advice, preview_of
from bot.presentation.prompts import next_in_private
from bot.service.planning import plan_token, with_path_odds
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
    ) -> Outgoing:
        """Everything since the player last played in person, with the map marked to match."""
        seen, history = view(table.started(), player), self._tables.history(table)
        since = since or table.seat(player).last_entry
        own_last, later = await history.between(since, since), await history.standing(after=since)
        by_plan = [e for e in later if e.seat == player and any(a.is_move for a in e.actions)]
        mid_turn = seen.go.player == player and seen.go.acted and not by_plan
        # The entry that ended their turn may also have started this one, or held the round's end.
        before, entries = None, later
        if own_last and own_last[0].kind == "move" and not mid_turn:
            before, entries = await history.position(own_last[0].follows), own_last + later
        before = before or await history.position(since)
        # A plan may have won back what was lost, so the news stops where it began.
        then = replace(table, game=await history.position(by_plan[0].follows)) if by_plan else table
        earlier = [e for e in entries if not by_plan or e.number < by_plan[0].number]
        news = since_last_turn(then, player, before, earlier)
        if player in then.started().waiting_for:
            news += income_this_turn(seen, player, earlier if by_plan else own_last + later)
        news += narrate(table, by_plan, player)
        picture = await self._images.map(
            table, player, before, entries, threats=True, framing=framing
        )
        below = [*format_hand(seen, player), *await self._next(table, player)]
        return Outgoing(message(table, news, heading, below), pictures=[picture])

    async def opened(
        self, table: Table, player: str, heading: Sequence[str] = (), wanted: PictureKind = "close"
    ) -> Outgoing:
        rows, framing = await self._home(table, player, wanted)
        briefing = await self.briefing(table, player, heading, framing=framing)
        return Outgoing(briefing.text, rows, briefing.pictures)

    async def after(self, report: Report, player: str) -> Outgoing:
        table, entries = report.table, report.entries
        rows, framing = await self._home(table, player, "close")
        picture = await self._images.map(
            table, player, report.before, entries, threats=True, framing=framing
        )
        text = await self._text(table, player, narrate(table, entries, player))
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
        below = [screen.heading] if screen.heading else planner_advice(table, player, foreseen)
        text = message(table, plan_lines(table, player, foreseen), heading, below)
        here = routes.ShowPlanScreen(plan_token(table, table.seat(player)), name, tuple(arguments))
        screen, framing = await self._framed(table, screen, here, wanted)
        picture = await self._images.map(
            table, player, threats=True, plan=foreseen, framing=framing
        )
        return Outgoing(text, screen.rows, [picture])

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
        lines = next_in_private(table, player, self._tables.uptime.outages)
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
