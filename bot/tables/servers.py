"""A server's settings and its own maps."""

import asyncio
import hashlib
import re
from collections.abc import Callable, Mapping
from typing import Literal

import msgspec
from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from bot.engine import Refusal
from bot.engine.core.codec import to_json
from bot.orders.parsing.tokens import check_length, named, quoted, squeezed
from bot.tables.clocks.durations import DAY
from bot.tables.table import Caller, NotHost, Table
from db import servers
from db.database import Database, Queries
from languages import lazy, listed, tr
from maps.catalogue import BUILT_IN, built_in
from maps.game_map import GameMap
from maps.loading import decode_map, encode_map, read_map

NO_SUCH_OWN_MAP = lazy("There is no map of this server's own called {name}.")
MOST_MAPS = 20
# How long a server's data is kept once the bot is no longer in it.
KEPT_AFTER_REMOVAL = 90 * DAY
_MAPS_IN_MEMORY = 4


class ServerSettings(Struct, frozen=True, omit_defaults=True):
    moderator_role: int | None = None
    # Where games may be opened. With none named, anywhere.
    channels: tuple[int, ...] = ()
    # Options for every new game, as they were typed.
    rules: str = ""
    # Whether every new game gets a thread of its own.
    threads: bool = False
    # The channel of the server's list of games, and the moderator who hears of trouble with it.
    hub: int | None = None
    hub_named_by: int | None = None
    hub_trouble: Literal["deleted", "permissions"] | None = None
    # The code of its channels' language, if that is not to be Discord's for the server.
    language: str | None = None
    # Whether the bot has said hello.
    greeted: bool = False
    # Each map's digest, by its name.
    maps: dict[str, str] = {}

    @property
    def map_keys(self) -> dict[str, str]:
        return {name: name for name in BUILT_IN} | self.maps

    def moderated_by(self, caller: Caller, *, server_wide: bool = False) -> bool:
        manages = caller.manages_server or (caller.manages_channel and not server_wide)
        return manages or self.moderator_role in caller.roles


def digest_of(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Servers:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._maps: LRUCache[str, GameMap] = LRUCache(_MAPS_IN_MEMORY)

    async def settings(self, guild: int | None) -> ServerSettings:
        return await settings_of(self._database.reads, guild or 0)

    async def require_moderator(self, caller: Caller, *, server_wide: bool = False) -> None:
        """Refuse all but moderators. Managing one channel is enough for that channel's game."""
        if not (await self.settings(caller.guild)).moderated_by(caller, server_wide=server_wide):
            raise Refusal(
                tr(
                    "That is for moderators: members with Manage Server or Manage Channels, or "
                    "with the role named in `/riskmod settings`."
                )
            )

    async def require_host(self, table: Table, caller: Caller) -> None:
        if caller.user != table.host and not (await self.settings(caller.guild)).moderated_by(
            caller
        ):
            raise NotHost(table)

    async def require_game_channel(self, caller: Caller) -> None:
        channels = (await self.settings(caller.guild)).channels
        if channels and caller.channel not in channels and caller.parent_channel not in channels:
            allowed = listed((f"<#{channel}>" for channel in channels), "or")
            raise Refusal(tr("On this server, games are played in {allowed}.", allowed=allowed))

    async def amend(
        self, guild: int | None, change: Callable[[ServerSettings], ServerSettings]
    ) -> ServerSettings:
        async with self._database.transaction() as queries:
            changed = change(await settings_of(queries, guild or 0))
            await servers.set_settings(queries, guild or 0, to_json(changed))
        return changed

    async def map(self, key: str) -> GameMap:
        if key in BUILT_IN:
            return built_in(key)
        game_map = self._maps.get(key)
        if game_map is None:
            data = await servers.map_data(self._database.reads, key)
            game_map = self._maps[key] = await asyncio.to_thread(decode_map, data or b"")
        return game_map

    async def check_new_map(self, guild: int | None, typed_name: str) -> str:
        """The name that a new map would get."""
        return _new_map_name(await self.settings(guild), typed_name)

    async def add_map(self, guild: int | None, name: str, files: Mapping[str, bytes]) -> GameMap:
        game_map = await asyncio.to_thread(read_map, files)
        data = encode_map(game_map)
        async with self._database.transaction() as queries:
            await servers.add_map(queries, digest_of(data), data)
        await self.amend(
            guild, lambda s: replace(s, maps=s.maps | {_new_map_name(s, name): digest_of(data)})
        )
        return game_map

    async def remove_map(self, guild: int | None, name: str) -> None:
        def without(settings: ServerSettings) -> ServerSettings:
            gone = named(name, settings.maps, NO_SUCH_OWN_MAP)
            return replace(settings, maps={n: key for n, key in settings.maps.items() if n != gone})

        await self.amend(guild, without)


async def settings_of(queries: Queries, guild: int) -> ServerSettings:
    return msgspec.json.decode(await servers.settings(queries, guild) or b"{}", type=ServerSettings)


def _new_map_name(settings: ServerSettings, typed: str) -> str:
    name = "-".join(re.findall(r"[^\W_]+", typed.casefold()))
    if not 0 < len(name) <= 30:
        raise Refusal(tr("A map's name is 1 to 30 letters and digits."))
    if any(squeezed(name) == squeezed(other) for other in settings.map_keys):
        raise Refusal(
            tr("There is already a map called {typed}. Choose another name.", typed=quoted(name))
        )
    if len(settings.maps) >= MOST_MAPS:
        raise Refusal(
            tr(
                "A server can have {most_maps} maps. Remove one with `/riskmod map remove`.",
                most_maps=MOST_MAPS,
            )
        )
    return name


def channels_in(typed: str, known: Mapping[str, int]) -> tuple[int, ...]:
    """The channels that a moderator named, by mention or by name. `any` is none in particular."""
    check_length(typed)
    if typed.strip().casefold() in ("any", "all", "off"):
        return ()
    ids = {str(channel): channel for channel in known.values()}
    found = []
    for word in re.findall(r"[^\s,<>#]+", typed):
        channel = ids.get(word) or known.get(word.casefold())
        if channel is None:
            raise Refusal(
                tr(
                    "{typed} is not a channel here. Write `#risk #games`, or `any`.",
                    typed=quoted(word),
                )
            )
        found.append(channel)
    return tuple(dict.fromkeys(found))
