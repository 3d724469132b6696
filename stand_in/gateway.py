"""The stand-in's gateway: hello, heartbeats, identify, resume, and events to the right shard."""

import json
import zlib
from collections import defaultdict
from contextlib import suppress

from aiohttp import WSMsgType, web

from stand_in import objects

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004


def _zlib_stream():
    stream = zlib.compressobj(1)
    return lambda payload: stream.compress(payload) + stream.flush(zlib.Z_SYNC_FLUSH)


def _zstd_stream():
    # Python has this from 3.14, which is also when discord.py starts to ask for it.
    from compression.zstd import ZstdCompressor

    stream = ZstdCompressor(1)
    return lambda payload: stream.compress(payload, ZstdCompressor.FLUSH_BLOCK)


_COMPRESSIONS = {"zlib-stream": _zlib_stream, "zstd-stream": _zstd_stream}


class Connection:
    """One socket, compressed as Discord's is: a single stream, flushed after each payload."""

    def __init__(self, socket, compression):
        self.socket = socket
        self._compress = _COMPRESSIONS[compression]()

    async def send(self, op, data=None, **fields):
        text = json.dumps({"op": op, "d": data, **fields}).encode()
        with suppress(ConnectionError):
            await self.socket.send_bytes(self._compress(text))


class Session:
    """Outlives its connection, and keeps the events that a resumed one has missed."""

    def __init__(self):
        self.id = f"session-{objects.snowflake()}"
        self.connection = None
        self.events = []

    async def dispatch(self, name, data):
        self.events.append((name, data))
        if self.connection:
            await self.connection.send(DISPATCH, data, t=name, s=len(self.events))


class Gateway:
    def __init__(self, token, places, shards, changes):
        self.url = ""
        self.shards = shards
        self.heartbeat_ms = 41250
        # A gateway that hangs: it takes connections, but does not say hello.
        self.hangs = False
        # These shards' resumes are not answered yet.
        self.held = set()
        # What the next connections meet instead of a hello: "503", or "close".
        self.mishaps = []
        # These servers are down, so they are named at a login and never sent.
        self.unavailable = set()
        self.connections = 0
        self.received = defaultdict(list)
        self.close_codes = []
        self.sessions = {}
        self._token = token
        self._changes = changes
        self._waiting = {}
        self._channels = defaultdict(list)
        for place in places:
            self._channels[place.guild].append(place.channel)

    def shard_of(self, guild):
        return ((guild or 0) >> 22) % self.shards

    def guild_of(self, channel):
        return next((guild for guild, own in self._channels.items() if channel in own), None)

    async def dispatch(self, guild, name, data):
        await self.sessions[self.shard_of(guild)].dispatch(name, data)

    async def drop(self, shard=0, code=4000):
        session = self.sessions[shard]
        connection, session.connection = session.connection, None
        await connection.socket.close(code=code)

    async def release(self, shard):
        await self._changes.until(lambda: shard in self._waiting)
        self.held.remove(shard)
        await self._resume(*self._waiting.pop(shard))

    async def serve(self, request):
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap == "503":
            return web.Response(status=503)
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if mishap == "close":
            await socket.close(code=4000)
            return socket
        connection = Connection(socket, request.query["compress"])
        self.connections += 1
        self._changes.announce()
        if not self.hangs:
            await connection.send(HELLO, {"heartbeat_interval": self.heartbeat_ms})
        async for frame in socket:
            if frame.type is WSMsgType.TEXT:
                await self._handle(connection, **frame.json())
                self._changes.announce()
        self.close_codes.append(socket.close_code)
        self._changes.announce()
        return socket

    async def _handle(self, connection, op, d):
        self.received[op].append(d)
        if op == HEARTBEAT:
            await connection.send(ACK)
        elif d["token"] != self._token:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            await self._identify(connection, d["shard"])
        elif op == RESUME:
            await self._resume(connection, d)

    async def _identify(self, connection, shard):
        session = self.sessions[shard[0]] = Session()
        session.connection = connection
        guilds = [guild for guild in self._channels if self.shard_of(guild) == shard[0]]
        ready = {
            "v": 10,
            "user": objects.user(objects.APPLICATION),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": str(objects.APPLICATION), "flags": 0},
        }
        await session.dispatch("READY", ready)
        for guild in set(guilds) - self.unavailable:
            await session.dispatch("GUILD_CREATE", objects.guild(guild, self._channels[guild]))

    async def _resume(self, connection, wish):
        shard = next((n for n, s in self.sessions.items() if s.id == wish["session_id"]), None)
        if shard is None:
            await connection.send(INVALID_SESSION, False)
        elif shard in self.held:
            self._waiting[shard] = connection, wish
        else:
            session = self.sessions[shard]
            missed, session.events = session.events[wish["seq"] :], session.events[: wish["seq"]]
            session.connection = connection
            for name, data in [*missed, ("RESUMED", {})]:
                await session.dispatch(name, data)
