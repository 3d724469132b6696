"""`riskbot serve` as a process of its own, talking to a stand-in."""

import asyncio
import ctypes
import os
import signal
import sys
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from stand_in.changes import PATIENCE, Changes
from stand_in.server import TOKEN

_ROOT = Path(__file__).parents[1]
_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE = 24, 1
ONLINE = "The clocks are running"


def _obey_file_modes():
    """Root may write to a read-only file, unless it gives up that right before starting."""
    if os.geteuid() == 0:
        ctypes.CDLL(None).prctl(_PR_CAPBSET_DROP, _CAP_DAC_OVERRIDE, 0, 0, 0)


class BotProcess:
    def __init__(self, process):
        self.pid = process.pid
        self.lines = []
        self._process = process
        self._workers_peak = 0
        self._changes = Changes()
        self._reading = asyncio.create_task(self._read())

    async def _read(self):
        async for line in self._process.stdout:
            self.lines.append(line.decode().rstrip())
            self._changes.announce()
        self._changes.announce()

    @property
    def log(self):
        return "\n".join(self.lines)

    async def logged(self, words, times=1):
        with suppress(TimeoutError):
            await self._changes.until(
                lambda: self.log.count(words) >= times or self._reading.done()
            )
        assert self.log.count(words) >= times, f"{words!r} was not logged:\n{self.log}"

    async def exited(self):
        async with asyncio.timeout(PATIENCE):
            await asyncio.shield(self._reading)
            return await self._process.wait()

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit status."""
        with suppress(ProcessLookupError):
            self._process.send_signal(how)
        return await self.exited()

    def workers(self):
        """The ids of the processes that it has started."""
        found = []
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                found += [int(folder.name)] * (int(_stat(folder.name)[1]) == self.pid)
        return found

    def cpu_seconds(self):
        ticks = [int(each) for pid in (self.pid, *self.workers()) for each in _stat(pid)[11:13]]
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    async def watch_workers(self):
        """Until cancelled. Workers come and go, so their memory has to be sampled."""
        while True:
            self._sample_workers()
            await asyncio.sleep(0.25)

    def _sample_workers(self):
        # Their own pages: the libraries that they map are already counted in the bot.
        with suppress(OSError, IndexError):
            held = sum(_kilobytes(pid, "RssAnon:") for pid in self.workers())
            self._workers_peak = max(self._workers_peak, held)

    def peak_megabytes(self):
        """Its own peak and its workers', added up."""
        self._sample_workers()
        return (_kilobytes(self.pid, "VmHWM:") + self._workers_peak) * 1024 / 1e6


def _stat(pid):
    return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()


def _kilobytes(pid, field):
    return int(Path(f"/proc/{pid}/status").read_text().partition(field)[2].split()[0])


@asynccontextmanager
async def started(port, database, **settings):
    # Every setting is given, so that none comes from a developer's own .env.
    env = {
        "DISCORD_TOKEN": TOKEN,
        "RISKBOT_DATABASE": str(database),
        "RISKBOT_LOG_LEVEL": "INFO",
        "RISKBOT_SYNC_GUILD": "",
        # Compiling the bot afresh would be a third of every start.
        "PYTHONDONTWRITEBYTECODE": "",
    }
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-m", "stand_in.launch", str(port), "serve"),
        cwd=_ROOT,
        env=os.environ | env | settings,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
        preexec_fn=_obey_file_modes if sys.platform == "linux" else None,
    )
    bot = BotProcess(process)
    try:
        yield bot
    finally:
        await bot.stop(signal.SIGKILL)


@asynccontextmanager
async def serving(discord, database, **settings):
    """A bot that has logged in, and is ready for commands."""
    async with started(discord.port, database, **settings) as bot:
        await bot.logged(ONLINE)
        yield bot
