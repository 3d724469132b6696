"""The connections to the SQLite file, and transactions on it."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import aiosqlite

from db import schema
from db.backups import back_up_before_migration
from db.errors import ConflictError, StoreError, explained, naming
from db.inspection import version_of

log = logging.getLogger(__name__)

# Short enough for a player to be told of a locked database within Discord's three seconds.
_BUSY_SECONDS = 1.5
# An order that has been acknowledged outlasts a power cut.
_SYNCHRONOUS = "FULL"
_MOST_WITHOUT_A_PAUSE = 16


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise explained(error) from error


class Queries:
    """Runs SQL. Only this package's modules write any.

    `by_key`, `insert` and `change` run on the event loop. They are for a few rows that an index
    finds, which cost less than handing them to a thread would. The others may take long.
    """

    def __init__(self, threaded: aiosqlite.Connection, direct: sqlite3.Connection) -> None:
        self._threaded = threaded
        self._direct = direct
        self._since_a_pause = cycle(range(_MOST_WITHOUT_A_PAUSE))

    async def _on_the_loop(self, sql: str, values: Sequence[object]) -> sqlite3.Cursor:
        # Otherwise a caller that goes through every game would hold up all other tasks.
        if not next(self._since_a_pause):
            await asyncio.sleep(0)
        return self._direct.execute(sql, values)

    async def by_key(self, sql: str, *values: object) -> list[Any]:
        with _explaining():
            return (await self._on_the_loop(sql, values)).fetchall()

    async def insert(self, sql: str, *values: object) -> int:
        """Returns the new row's id. `RETURNING` would need SQLite 3.35."""
        with _explaining():
            row_id = (await self._on_the_loop(sql, values)).lastrowid
        assert row_id
        return row_id

    async def change(self, sql: str, *values: object) -> int:
        """Returns how many rows were changed."""
        with _explaining():
            return (await self._on_the_loop(sql, values)).rowcount

    async def rows(self, sql: str, *values: object) -> list[Any]:
        with _explaining():
            return list(await self._threaded.execute_fetchall(sql, values))

    async def for_each(self, sql: str, rows: Iterable[Sequence[object]]) -> None:
        with _explaining():
            await self._threaded.executemany(sql, rows)

    async def column(self, sql: str, *values: object) -> list[Any]:
        return [row[0] for row in await self.rows(sql, *values)]

    async def value(self, sql: str, *values: object) -> Any:
        """The first column of the first row, or None."""
        rows = await self.rows(sql, *values)
        return rows[0][0] if rows else None


class Database:
    """Reads have connections of their own: they never wait, or see half of a transaction."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._connections: list[aiosqlite.Connection] = []
        self._direct: sqlite3.Connection | None = None
        self._writing = asyncio.Lock()
        self._last_refusal: StoreError | None = None
        # Told whether each transaction could be written.
        self.on_write: Callable[[bool], None] = lambda succeeded: None

    async def open(self) -> None:
        """Does nothing if it is open. A database that is refused has not been written to."""
        if self._connections:
            return
        version = await asyncio.to_thread(version_of, self.path)
        if 0 < version < len(schema.migrations()):
            kept = await asyncio.to_thread(back_up_before_migration, self.path, version)
            log.info("Migrating the database. It is kept as it was in %s", kept)
        try:
            with naming(self.path):
                self.path.parent.mkdir(parents=True, exist_ok=True)
                # A transaction's statements come one at a time, from the loop or the thread.
                shared = self._connect()
                writer = await self._in_a_thread(shared)
                await writer.executescript(
                    f"PRAGMA journal_mode = WAL; PRAGMA synchronous = {_SYNCHRONOUS};"
                    "PRAGMA foreign_keys = ON;"
                    # Otherwise what is deleted stays in the file's free pages.
                    "PRAGMA secure_delete = ON"
                )
                await schema.migrate(writer, version)
                self._writer = Queries(writer, shared)
                # A long read in the thread would keep the loop waiting for a shared connection.
                self._direct = self._connect()
                self.reads = Queries(await self._in_a_thread(self._connect()), self._direct)
        except BaseException:
            await self.close()
            raise

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(
            self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )

    async def _in_a_thread(self, connection: sqlite3.Connection) -> aiosqlite.Connection:
        threaded = await aiosqlite.Connection(lambda: connection, iter_chunk_size=64)
        self._connections.append(threaded)
        return threaded

    async def close(self) -> None:
        async with self._writing:
            if self._direct:
                self._direct.close()
            while self._connections:
                await self._connections.pop().close()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Queries]:
        """Every task shares the writer, so never draw or talk to Discord inside this."""
        earlier_refusal = self._last_refusal
        async with self._writing:
            # Whoever queued behind a refused writer shares its answer. Were each to wait its
            # turn at a locked database, all but the first two would be told too late.
            if self._last_refusal is not earlier_refusal:
                raise StoreError(str(self._last_refusal))
            try:
                await self._begin()
                yield self._writer
                await self._writer.rows("COMMIT")
            except BaseException as error:
                if isinstance(error, StoreError) and not isinstance(error, ConflictError):
                    self.on_write(False)
                await self._connections[0].rollback()
                raise
            self.on_write(True)

    async def shrink(self, if_over: float = 0.5) -> None:
        """Drop the file's free pages, if they are over that share of it. Writes wait meanwhile."""
        sql = "SELECT freelist_count > ? * page_count FROM pragma_freelist_count, pragma_page_count"
        async with self._writing:
            if await self._writer.value(sql, if_over):
                await self._writer.rows("VACUUM")
                await self._writer.rows("PRAGMA wal_checkpoint(TRUNCATE)")

    async def caught_up(self) -> None:
        """Wait for the transactions that are already queued."""
        async with self._writing:
            return

    async def _begin(self) -> None:
        try:
            await self._writer.rows("BEGIN IMMEDIATE")
        except StoreError as refusal:
            self._last_refusal = refusal
            raise

    async def __aenter__(self) -> "Database":
        await self.open()
        return self

    async def __aexit__(self, *problem: object) -> None:
        await self.close()
