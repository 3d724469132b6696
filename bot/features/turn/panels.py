"""A player's private messages: the briefing, and the panel in its many states."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from bot.chat.outgoing import Outgoing
from bot.engine import Choice, Offer, TradeOffer, view
from bot.features.turn import routes
from bot.features.turn.briefing import absence_of, format_hand, news_for
from bot.features.turn.extensions import lapsed_buttons, mode_of, panel_footers, private_remarks
from bot.features.turn.prompts import next_in_private
from bot.features.turn.screens.context import PanelContext, front_in_log
from bot.features.turn.screens.home import screen_at
from bot.features.turn.screens.likely_attacks import panel_cost
from bot.features.turn.screens.picture_buttons import framed
from bot.features.turn.undo import can_undo
from bot.orders.ranking import offered
from bot.runtime.clock import Clock
from bot.runtime.work import run_work
from bot.tables import Report, Table, TableStore
from bot.tables.clocks.uptime import Uptime
from bot.ui.controls import Row, Screen
from bot.ui.formatting import as_text, format_round, message, with_names
from bot.ui.framing import WHOLE_MAP, Framing, PictureKind
from bot.ui.images import Images
from bot.ui.narration import latest_order, summarise
from bot.ui.progress import milestones, stacks_drawn


@dataclass
class Panels:
    tables: TableStore
    images: Images
    clock: Clock
    uptime: Uptime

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
        seen, history = view(table.started(), player), self.tables.history(table)
        absence = await absence_of(history, table, player, since, told_to)
        heading = heading or [f"**{as_text(table.title)}**, {format_round(seen)}"]
        planner = None
        if _is_planned(table, player):
            planner = await mode_of(seen).planner(table, player, self.uptime.outages)
        rows, below, overlay = planner or ([], await self._next(table, player), None)
        marked = absence.before, absence.entries
        picture = await self.images.map(
            table, player, *marked, threats=True, overlay=overlay, framing=framing
        )
        news = news_for(table, player, absence)
        is_done = seen.outcome or player in seen.out
        ahead = ([] if since else below) if is_done else [*format_hand(seen, player), *below]
        text = message(table, news, heading, ahead)
        return Outgoing(text, rows, [picture])

    async def opened(
        self, table: Table, player: str, heading: Sequence[str] = (), wanted: PictureKind = "close"
    ) -> Outgoing:
        rows, framing = await self._home(table, player, wanted)
        briefing = await self.briefing(table, player, heading, framing=framing)
        return replace(briefing, rows=briefing.rows or rows)

    async def after(self, report: Report, player: str) -> Outgoing:
        table, entries = report.table, report.entries
        if _is_planned(table, player):
            # That move ended the set-up.
            return await self.briefing(table, player)
        rows, framing = await self._home(table, player, "close")
        picture = await self.images.map(
            table, player, report.before, entries, threats=True, framing=framing
        )
        story = summarise(table, entries, player, detailed=True)
        story += latest_order(report, player, with_dice=True)
        if report.before and not report.undone:
            story += milestones(view(report.before, player), view(table.started(), player), player)
        text = await self._text(table, player, [*story, *stacks_drawn(report, player)])
        return Outgoing(text, rows, [picture])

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
        picture = await self.images.map(table, player, threats=True, framing=framing)
        return Outgoing(text, screen.rows, [picture])

    async def _screen(
        self, table: Table, player: str, name: str, arguments: Sequence[int], wanted: PictureKind
    ) -> tuple[Screen, Framing]:
        history, now = self.tables.history(table), self.clock.now()
        undoable = await can_undo(history, table, player, now, self.uptime.outages)
        panel = PanelContext(
            table, player, can_undo=undoable, front=await front_in_log(history, player)
        )
        work, cost = partial(screen_at, panel, name, arguments), panel_cost(table, player)
        screen = await run_work(work, cost, table.channel, table.game_name)
        here = routes.ShowScreen(panel.token, wanted, name, tuple(arguments))
        return framed(screen, here, await self.images.game_map(table), table.started().words)

    async def _text(self, table: Table, player: str, story: list[str]) -> str:
        """The panel's text. It has the hand until the fighting starts, or if one is at stake."""
        seen = view(table.started(), player)
        offers = offered(seen, player, Offer)
        usable = not seen.go.attacked and any(isinstance(o, TradeOffer | Choice) for o in offers)
        at_stake = any(isinstance(o, Choice) and o.gives_up for o in offers)
        hand = format_hand(seen, player) if usable or at_stake else []
        return message(table, story, below=[*hand, *await self._next(table, player)])

    async def _next(self, table: Table, player: str) -> list[str]:
        lines = next_in_private(table, player, self.uptime.outages)
        lines += private_remarks.collect(table, player)
        return lines + [line for footer in panel_footers for line in await footer(table, player)]

    async def _home(
        self, table: Table, player: str, wanted: PictureKind
    ) -> tuple[Sequence[Row], Framing]:
        if table.status == "finished" or _is_planned(table, player):
            return [], WHOLE_MAP
        if player in table.started().lapsed:
            return [lapsed_buttons.collect(table)], WHOLE_MAP
        screen, framing = await self._screen(table, player, "home", (), wanted)
        return screen.rows, framing


def _is_planned(table: Table, player: str) -> bool:
    """Whether the player has only the planner, because their orders are not carried out live."""
    game = table.started()
    is_playing = table.status == "playing" and player in game.living and player not in game.lapsed
    return is_playing and not mode_of(game).is_live
