"""Making pictures, off the event loop."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar
from weakref import WeakSet
from zlib import crc32

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.outgoing import Picture
from bot.engine import Event, Game, view
from bot.engine.core.words import Words, listed
from bot.engine.plans.preview import Preview
from bot.presentation.framing import WHOLE_MAP, Framing
from bot.presentation.plan_picture import with_plan
from bot.presentation.recap import (
    chart_series,
    draw_replay,
    of_the_past,
    stored_turn_starts,
    turn_starts,
)
from bot.presentation.round_replay import draw_battles
from bot.presentation.scenes import described_empty, empty_board, hand_of, sample_deal, scene_of
from bot.service.heavy.pool import WorkFailed, run_heavy
from bot.service.past import SHORT_LOG
from bot.service.tables.history import Entry
from bot.service.tables.store import TableStore
from bot.service.tables.table import Table
from maps.catalogue import BUILT_IN
from maps.game_map import GameMap
from renderer import (
    Scene,
    Series,
    StandingsRow,
    draw_chart,
    draw_close_up,
    draw_hand,
    draw_map,
    draw_standings,
)

T = TypeVar("T")

# A board with more territories takes seconds to prepare, and long for a turn's arrows.
_SMALL_BOARD = 64
_FILENAMES = {"whole": "map.png", "close": "close-view.png", "regions": "regions.png"}
_kept_maps: LRUCache[str, GameMap] = LRUCache(4)


def _draw_on_kept_map(key: str, scene: Scene, draw: Callable[[Scene], bytes]) -> bytes:
    """Each call brings a worker a new copy of the map, which would be prepared all over again."""
    return draw(replace(scene, map=_kept_maps.setdefault(key, scene.map)))


async def _unless_it_fails(drawing: Awaitable[bytes]) -> bytes:
    """The picture, or no bytes if its worker fails: its message is still worth sending."""
    try:
        return await drawing
    except WorkFailed:
        return b""


def board_filename(table: Table) -> str:
    """It tells which board a lobby's message shows already."""
    return f"board-{table.map_key[:16]}-{crc32(table.game_name.encode())}.png"


class ImageService:
    def __init__(self, tables: TableStore) -> None:
        self._tables = tables
        self._quick = ThreadPoolExecutor(2, "draw")
        # Slow pictures have a queue of their own, and hold up no map.
        self._slow = ThreadPoolExecutor(1, "draw slowly")
        self._drawn_before: WeakSet[GameMap] = WeakSet()

    def close(self) -> None:
        for pool in (self._quick, self._slow):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _run(self, work: Callable[[], T], *, slow: bool = False) -> T:
        # Orders come first. Each has three seconds in which to be saved and acknowledged, while
        # a picture has minutes, and drawing beside a burst of orders slows them several times.
        await self._tables.database.caught_up()
        pool = self._slow if slow else self._quick
        return await asyncio.get_running_loop().run_in_executor(pool, work)

    async def map(
        self,
        table: Table,
        viewer: str | None,
        before: Game | None = None,
        entries: Sequence[Entry] = (),
        *,
        threats: bool = False,
        plan: Preview | None = None,
        framing: Framing = WHOLE_MAP,
        caption: str = "",
    ) -> Picture:
        game_map = await self._tables.servers.map(table.map_key)
        happened = [event for entry in entries for event in entry.events]
        scene = scene_of(table, game_map, viewer, before, happened, threats=threats)
        if plan and viewer:
            scene = with_plan(scene, viewer, plan)
        if caption:
            scene = of_the_past(scene, caption, entries)
        scene, words = framing.marked(scene), table.started().words
        data = await self._draw(table.channel, table.map_key, scene, framing.drawer(words))
        return Picture(data, _FILENAMES[framing.kind], framing.alt_text(scene, words))

    async def empty_board(self, table: Table) -> Picture:
        game_map = await self._tables.servers.map(table.map_key)
        scene = empty_board(game_map, table.game_name)
        data = await self._draw(table.channel, table.map_key, scene, draw_map)
        return Picture(data, board_filename(table), described_empty(game_map.board))

    async def samples(self, channel: int, map_key: str) -> list[Picture]:
        """How a map will look in play: the whole of it, and its regions."""
        game_map = await self._tables.servers.map(map_key)
        scene, words, pictures = sample_deal(game_map), Words(), []
        for framing in (WHOLE_MAP, Framing("regions"))[: 1 + bool(game_map.board.regions)]:
            data = await self._draw(channel, map_key, scene, framing.drawer(words))
            whole = framing.kind == "whole"
            alt_text = described_empty(game_map.board) if whole else framing.alt_text(scene, words)
            pictures.append(Picture(data, _FILENAMES[framing.kind], alt_text))
        return pictures

    async def _draw(
        self, channel: int, map_key: str, scene: Scene, draw: Callable[[Scene], bytes]
    ) -> bytes:
        if map_key not in BUILT_IN and len(scene.holdings) > _SMALL_BOARD:
            return await _unless_it_fails(
                run_heavy(channel, _draw_on_kept_map, map_key, scene, draw, lane="moves")
            )
        # A board's first frame takes a second, and two at once would take both quick threads.
        data = await self._run(lambda: draw(scene), slow=scene.map not in self._drawn_before)
        self._drawn_before.add(scene.map)
        return data

    async def close_up(self, table: Table, viewer: str | None, focus: Sequence[str]) -> Picture:
        scene = scene_of(table, await self._tables.servers.map(table.map_key), viewer, threats=True)
        alt_text = f"Close-up of {listed(focus)[:800]} and the neighbours. The message lists them."
        return Picture(
            await self._run(lambda: draw_close_up(scene, focus)), "close-up.png", alt_text
        )

    async def hand(self, table: Table, player: str) -> Picture:
        game_map = await self._tables.servers.map(table.map_key)
        faces = hand_of(view(table.started(), player), player)
        data = await self._run(lambda: draw_hand(game_map, faces, player))
        return Picture(data, "cards.png", "Your cards. The message lists them.")

    async def standings(self, title: str, caption: str, rows: Sequence[StandingsRow]) -> Picture:
        data = await self._run(lambda: draw_standings(title, caption, rows), slow=True)
        return Picture(data, "standings.png", "The league's standings. The message lists them.")

    async def timelapse(self, table: Table, viewer: str | None, *, once: bool = False) -> Picture:
        """`once` is for a game's end. Nobody can ask for that again, so on a built-in map
        a thread will do."""
        data = await _unless_it_fails(self._draw_timelapse(table, viewer, once))
        rounds = table.started().round
        return Picture(
            data, "replay.gif", f"Time-lapse of the map, turn by turn, to round {rounds}."
        )

    async def _draw_timelapse(self, table: Table, viewer: str | None, once: bool) -> bytes:
        game_map = await self._tables.servers.map(table.map_key)
        history, channel, game = self._tables.history(table), table.channel, table.game_name
        in_thread = once and table.map_key in BUILT_IN
        records = await history.stored_standing()
        if sum(map(len, records)) > SHORT_LOG and not in_thread:
            turns = await run_heavy(channel, stored_turn_starts, records, game=game)
        else:
            turns = await asyncio.to_thread(stored_turn_starts, records)
        stored = dict(zip(turns, await history.stored_positions(turns), strict=True))
        draw = partial(draw_replay, table, game_map, stored, viewer)
        if in_thread:
            return await self._run(draw, slow=True)
        return await run_heavy(channel, draw, game=game, lane="long")

    async def battles(self, table: Table, before: Game, happened: Sequence[Event]) -> Picture:
        game_map = await self._tables.servers.map(table.map_key)
        draw = partial(draw_battles, table, game_map, before, happened)
        if table.map_key in BUILT_IN:
            data = await self._run(draw, slow=True)
        else:
            data = await _unless_it_fails(
                run_heavy(table.channel, draw, game=table.game_name, lane="moves")
            )
        alt_text = f"Animation of the battles of round {before.round}, in order. /log has them all."
        return Picture(data, "battles.gif", alt_text)

    async def chart(self, table: Table, entries: Sequence[Entry]) -> tuple[Picture, list[Series]]:
        positions = await self._tables.history(table).positions(turn_starts(entries))
        series = chart_series(table, entries, positions)
        each = [
            f"{s.side.name} peaked at {max(s.armies_by_round)}, luck {s.luck:+.1f}" for s in series
        ]
        data = await self._run(lambda: draw_chart(series), slow=True)
        return Picture(
            data, "chart.png", f"Chart of armies over the rounds. {'; '.join(each)}."
        ), series
