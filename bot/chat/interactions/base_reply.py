"""Answering somebody in private, whether they gave a command, tapped, or wrote a DM."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import cached_property
from typing import TypeVar

import discord

from bot.chat.client import RiskBot
from bot.chat.languages import Languages
from bot.chat.outgoing import Outgoing
from bot.tables import Caller, Table
from bot.ui.formatting import format_name, pages
from db.errors import StoreError
from languages import Language, speaking

T = TypeVar("T")


class BaseReply(ABC):
    def __init__(
        self, bot: RiskBot, author: discord.User | discord.Member, here: int, guild: int | None
    ) -> None:
        self.bot, self.author, self.user = bot, author, author.id
        # As it stands in a message.
        self.name = format_name(author.display_name)
        # Where they are. In a DM there is no server.
        self.here, self.guild = here, guild
        # The channel whose game is meant. From a DM, a list or a team's thread, it is another.
        self.channel = here
        self.game_id: int | None = None

    @cached_property
    def caller(self) -> Caller:
        """Who is calling, and from where. It is built once, since it holds the receipt."""
        return self._new_caller()

    def _new_caller(self) -> Caller:
        return Caller(
            *(self.user, self.author.display_name, self.author.name, self.channel, self.guild),
            is_elsewhere=self.channel != self.here,
            game_id=self.game_id,
        )

    @abstractmethod
    async def defer(self) -> None:
        """Gain time for a private `update`."""

    @abstractmethod
    async def update(self, content: Outgoing | str) -> None:
        """Give the answer."""

    @abstractmethod
    async def privately(self, content: Outgoing | str) -> None:
        """Send a message of its own."""

    async def in_place(self, content: Outgoing | str) -> None:
        """Answer privately: in place of the private message that was tapped, if one was."""
        await self.privately(content)

    async def explain(self, failure: Outgoing | str) -> None:
        await self.privately(failure)

    @property
    def is_typed_in_channel(self) -> bool:
        """Whether it is a slash command in the game's own channel."""
        return False

    def part(self, kind: type[T]) -> T:
        return self.bot.parts[kind]

    async def language(self) -> Language:
        return await self.part(Languages).of_person(self.user)

    @asynccontextmanager
    async def for_the_channel(self) -> AsyncIterator[None]:
        """What is worded within is in the server's language."""
        with speaking(await self.part(Languages).of_server(self.guild)):
            yield

    async def saving(self, change: Awaitable[T]) -> T:
        """Await a change to a person or a server, and mark the caller's receipt."""
        result = await change
        self.caller.receipt.saved = True
        return result

    async def table(self) -> tuple[Table, str | None]:
        """The channel's table, and the caller's colour at it."""
        table = await self.bot.tables.at(self.channel)
        table.require_id(self.game_id)
        if table.paused == "unreachable" and self.caller.channel_is_usable:
            table = await self.bot.access.regain(table)
        return table, table.colour_of(self.user)

    async def table_if_any(self) -> tuple[Table | None, str | None]:
        """The same, for what can be answered in a channel that has no game. It changes nothing."""
        table = await self.bot.tables.find(self.channel)
        return table, table.colour_of(self.user) if table else None

    async def in_pages(self, lines: Sequence[str], *, deferred: bool = False) -> None:
        for number, page in enumerate(pages(lines)):
            await (self.update if deferred and not number else self.privately)(page)

    async def _for_the_caller(self, content: Outgoing | str) -> Outgoing:
        message = Outgoing(content) if isinstance(content, str) else content
        # An answer that says the database has failed must not need it.
        with suppress(StoreError):
            if not message.text.isascii():
                return message.as_preferred(await self.bot.people.preferences(self.user))
        return message

    def _outgoing(self, content: Outgoing | str) -> Outgoing:
        message, links = Outgoing(content) if isinstance(content, str) else content, self.bot.links
        if self.guild:
            return links.in_server(message)
        return links.in_dm(message, self.channel if self.channel != self.here else None)


class DirectReply(BaseReply):
    """The answer to a DM, which is another DM."""

    def __init__(self, bot: RiskBot, message: discord.Message) -> None:
        super().__init__(bot, message.author, message.channel.id, None)
        self.message = message

    async def defer(self) -> None:
        """A DM can wait as long as it takes."""

    async def update(self, content: Outgoing | str) -> None:
        await self.privately(content)

    async def privately(self, content: Outgoing | str) -> None:
        await self._outgoing(await self._for_the_caller(content)).send(self.message.channel.send)
