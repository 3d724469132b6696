"""A player's private messages: the briefing, and the panel in its many states."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, inf

from msgspec.structs import replace

from bot.chat.outgoing import Outgoing
from bot.engine import Choice, TradeOffer, view
from bot.features.turn import routes
from bot.features.turn.briefing import Absence, absence_of, format_hand, hand_in_brief, news_for
from bot.features.turn.extensions import lapsed_buttons, mode_of, panel_footers, private_remarks
from bot.features.turn.prompts import next_in_private
from bot.features.turn.screens.context import PanelContext, front_in_log, news_button
from bot.features.turn.screens.home import screen_at
from bot.features.turn.screens.likely_attacks import panel_cost
from bot.features.turn.screens.picture_buttons import framed
from bot.features.turn.undo import can_undo
from bot.orders.ranking import offered
from bot.runtime.clock import Clock
from bot.runtime.work import run_work
from bot.tables import Report, Table, TableStore
from bot.tables.clocks.uptime import Uptime
from bot.ui.controls import Button, Row, Screen
from bot.ui.formatting import as_text, format_round, message, with_names
from bot.ui.framing import WHOLE_MAP, Framing, Wanted
from bot.ui.images import Images
from bot.ui.narration import latest_order, summarise
from bot.ui.progress import milestones, stacks_drawn
from languages import tr

# The lines of news that a phone has room for, and the characters in one.
_NEWS_ON_A_PANEL, _NEWS_IN_A_DM, _LINE = 5, 8, 45
# The story has the losses of any earlier ones, and `/log` their dice.
_BATTLES_WITH_DICE = 1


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
        told_to: int = 0,
    ) -> tuple[Outgoing, list[Button]]:
        """What a DM tells, with the whole map, and the button for any news that it leaves out."""
        absence = await absence_of(self.tables.history(table), table, player, since, told_to)
        news, rest = _fitted(table, player, absence, _NEWS_IN_A_DM if since is None else inf)
        if _is_planned(table, player):
            return await self._briefing(table, player, heading, absence, news, rest), []
        is_last_word = since is not None and _is_done(table, player)
        told = await self._briefing(
            table, player, heading, absence, news, has_next=not is_last_word
        )
        return told, rest

    async def opened(self, table: Table, player: str, heading: Sequence[str] = ()) -> Outgoing:
        absence = await absence_of(self.tables.history(table), table, player)
        room = inf if table.status == "finished" else _NEWS_ON_A_PANEL
        news, rest = _fitted(table, player, absence, room)
        rows, framing = await self._home(table, player, rest)
        briefing = await self._briefing(table, player, heading, absence, news, rest, framing)
        return replace(briefing, rows=briefing.rows or rows)

    async def whole_news(self, table: Table, player: str, since: int) -> Outgoing:
        absence = await absence_of(self.tables.history(table), table, player, since)
        picture = await self.images.map(table, player, absence.before, absence.entries)
        lines = news_for(table, player, absence).whole or [tr("Nothing has happened since.")]
        back = Button(tr("Back to the game"), routes.TakeTurn(table.id), "success")
        return Outgoing(message(table, lines), [[back]], [picture])

    async def _briefing(
        self,
        table: Table,
        player: str,
        heading: Sequence[str],
        absence: Absence,
        news: Sequence[str],
        extra: Sequence[Button] = (),
        framing: Framing = WHOLE_MAP,
        *,
        has_next: bool = True,
    ) -> Outgoing:
        """The news, with the map marked to match. While plans are collected, the planner too."""
        seen, planner = view(table.started(), player), None
        heading = heading or [f"**{as_text(table.title)}**, {format_round(seen)}"]
        if _is_planned(table, player):
            planner = await mode_of(seen).planner(table, player, self.uptime.outages, extra)
        rows, below, overlay = planner or ([], await self._next(table, player), None)
        marked = absence.before, absence.entries
        picture = await self.images.map(
            table, player, *marked, threats=True, overlay=overlay, framing=framing
        )
        hand = [] if _is_done(table, player) else hand_in_brief(seen, player)
        text = message(table, news, heading, [*hand, *below] if has_next else [])
        return Outgoing(text, rows, [picture])

    async def after(self, report: Report, player: str, remarks: Sequence[str] = ()) -> Outgoing:
        table, entries = report.table, report.entries
        if _is_planned(table, player):
            # That move ended the set-up.
            return await self.opened(table, player)
        rows, framing = await self._home(table, player)
        picture = await self.images.map(
            table, player, report.before, entries, threats=True, framing=framing
        )
        story = summarise(table, entries, player, detailed=True)
        story += latest_order(report, player, with_dice=True)[-_BATTLES_WITH_DICE:]
        if report.before and not report.undone:
            story += milestones(view(report.before, player), view(table.started(), player), player)
        text = await self._text(table, player, [*story, *remarks, *stacks_drawn(report, player)])
        return Outgoing(text, rows, [picture])

    async def screen(
        self,
        table: Table,
        player: str,
        name: str,
        arguments: Sequence[int],
        wanted: Wanted = "",
    ) -> Outgoing:
        screen, framing = await self._screen(table, player, name, arguments, wanted)
        seen = view(table.started(), player)
        warnings = [f"⚠️ {line}" for line in seen.rules.warnings(seen, player)]
        text = with_names(table, "\n".join([screen.heading, *warnings]))
        text = text if screen.heading else await self._text(table, player, [])
        picture = await self.images.map(table, player, threats=True, framing=framing)
        return Outgoing(text, screen.rows, [picture])

    async def _screen(
        self,
        table: Table,
        player: str,
        name: str,
        arguments: Sequence[int],
        wanted: Wanted,
        extra: Sequence[Button] = (),
    ) -> tuple[Screen, Framing]:
        history, now = self.tables.history(table), self.clock.now()
        undoable = await can_undo(history, table, player, now, self.uptime.outages)
        panel = PanelContext(
            table, player, can_undo=undoable, front=await front_in_log(history, player), extra=extra
        )
        work, cost = partial(screen_at, panel, name, arguments), panel_cost(table, player)
        screen = await run_work(work, cost, table.channel, table.game_name)
        here = routes.ShowScreen(panel.token, wanted, name, tuple(arguments))
        return framed(screen, here, await self.images.game_map(table), table.started().words)

    async def _text(self, table: Table, player: str, story: list[str]) -> str:
        """The panel's text. It has the hand while a set can be traded, or a card is at stake."""
        seen, hand = view(table.started(), player), []
        if any(choice.gives_up for choice in offered(seen, player, Choice)):
            hand = format_hand(seen, player)
        elif offered(seen, player, TradeOffer):
            hand = hand_in_brief(seen, player)
        below = [*hand, *await self._next(table, player, in_mid_turn=bool(story))]
        return message(table, story, below=below)

    async def _next(self, table: Table, player: str, *, in_mid_turn: bool = False) -> list[str]:
        lines = next_in_private(table, player, self.uptime.outages, in_mid_turn=in_mid_turn)
        lines += private_remarks.collect(table, player)
        return lines + [line for footer in panel_footers for line in await footer(table, player)]

    async def _home(
        self, table: Table, player: str, extra: Sequence[Button] = ()
    ) -> tuple[Sequence[Row], Framing]:
        if table.status == "finished" or _is_planned(table, player):
            return [], WHOLE_MAP
        if player in table.started().lapsed:
            return [[*lapsed_buttons.collect(table), *extra]], WHOLE_MAP
        screen, framing = await self._screen(table, player, "home", (), "", extra)
        return screen.rows, framing


def _is_planned(table: Table, player: str) -> bool:
    """Whether the player has only the planner, because their orders are not carried out live."""
    game = table.started()
    is_playing = table.status == "playing" and player in game.living and player not in game.lapsed
    return is_playing and not mode_of(game).is_live


def _is_done(table: Table, player: str) -> bool:
    return bool(table.started().outcome) or player in table.started().out


def _fitted(
    table: Table, player: str, absence: Absence, room: float
) -> tuple[list[str], list[Button]]:
    """The whole news, or else its summary and a button for the rest."""
    whole, in_brief = news_for(table, player, absence, is_terse=room <= _NEWS_ON_A_PANEL)
    lines = sum(ceil(len(with_names(table, line).replace("*", "")) / _LINE) for line in whole)
    if lines <= room or len(whole) <= len(in_brief):
        return whole, []
    return in_brief, [news_button(table, absence.seen_to)]
