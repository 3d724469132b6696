"""Making pictures, off the event loop."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from weakref import WeakSet

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Game
from bot.runtime.pool import WorkerLane, WorkFailed
from bot.runtime.work import QUICK, run_work
from bot.tables import Entry, Table
from bot.tables.costs import board_cost
from bot.tables.servers import Servers
from bot.ui.framing import WHOLE_MAP, Framing
from bot.ui.scenes import scene_of
from db.database import Database
from maps.catalogue import BUILT_IN
from maps.game_map import GameMap
from renderer import Scene

_FILENAMES = {"whole": "map.png", "close": "close-view.png", "regions": "regions.png"}
_kept_maps: LRUCache[str, GameMap] = LRUCache(4)


class Picture(Struct, frozen=True):
    # Empty if it could not be drawn. Its message then goes without it.
    data: bytes
    filename: str
    alt_text: str


def _draw_on_kept_map(key: str, scene: Scene, draw: Callable[[Scene], bytes]) -> bytes:
    """Draw on a worker's first copy of the map, since each new one would be prepared afresh."""
    return draw(replace(scene, map=_kept_maps.setdefault(key, scene.map)))


class Images:
    def __init__(self, database: Database, servers: Servers) -> None:
        self._database = database
        self._servers = servers
        self._quick = ThreadPoolExecutor(2, "draw")
        # Slow pictures have a queue of their own, and hold up no map.
        self._slow = ThreadPoolExecutor(1, "draw slowly")
        self._drawn_before: WeakSet[GameMap] = WeakSet()

    def close(self) -> None:
        for pool in (self._quick, self._slow):
            pool.shutdown(wait=False, cancel_futures=True)

    async def game_map(self, table: Table) -> GameMap:
        return await self._servers.map(table.map_key)

    async def draw(
        self,
        work: Callable[[], bytes],
        cost: float = QUICK,
        owner: int = 0,
        game: str | None = None,
        *,
        slow: bool = False,
        lane: WorkerLane = "moves",
    ) -> bytes:
        """The picture, or no bytes if its worker fails: its message is still worth sending."""
        # Orders come first. Each has three seconds in which to be saved and acknowledged, while
        # a picture has minutes, and drawing beside a burst of orders slows them several times.
        await self._database.caught_up()
        threads = self._slow if slow else self._quick
        try:
            return await run_work(work, cost, owner, game, lane=lane, threads=threads)
        except WorkFailed:
            return b""

    async def draw_scene(
        self, channel: int, map_key: str, scene: Scene, draw: Callable[[Scene], bytes]
    ) -> bytes:
        cost = QUICK if map_key in BUILT_IN else board_cost(len(scene.holdings))
        work = partial(draw, scene)
        if cost > QUICK:
            work = partial(_draw_on_kept_map, map_key, scene, draw)
        # A board's first frame takes a second, and two at once would take both quick threads.
        data = await self.draw(work, cost, channel, slow=scene.map not in self._drawn_before)
        self._drawn_before.add(scene.map)
        return data

    async def map(
        self,
        table: Table,
        viewer: str | None,
        before: Game | None = None,
        entries: Sequence[Entry] = (),
        *,
        threats: bool = False,
        overlay: Callable[[Scene], Scene] | None = None,
        framing: Framing = WHOLE_MAP,
    ) -> Picture:
        """The position as the viewer sees it, marked with what these entries did to `before`."""
        happened = [event for entry in entries for event in entry.events]
        scene = scene_of(
            table, await self.game_map(table), viewer, before, happened, threats=threats
        )
        scene, words = framing.marked(overlay(scene) if overlay else scene), table.started().words
        data = await self.draw_scene(table.channel, table.map_key, scene, framing.drawer(words))
        return Picture(data, _FILENAMES[framing.kind], framing.alt_text(scene, words))
