"""The offline Discord: one server, one channel with its threads, its people and its clock."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import cast

import discord
import simcord
from discord import AppCommandOptionType as Kind
from msgspec.structs import replace
from simcord.backend.serializers import guild_create_payload

from bot import create_bot
from bot.chat.client import RiskBot
from bot.playground.chat import Chat
from bot.playground.command_parser import Named

NAMES = ("North", "East", "South", "West", "Upland", "Lowland")


class OfflineServer:
    def __init__(self, env: simcord.Env, people: int) -> None:
        self.env, self.language = env, "en"
        guild = self._guild = env.create_guild("Playground")
        self.channel = guild.create_text_channel("risk")
        role = guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
        self.members = {
            name: guild.add_member(env.create_user(name), roles=[role]) for name in NAMES[:people]
        }
        self._named: Named = {
            Kind.user: self.members,
            Kind.role: {role.name: role, "@everyone": guild.default_role},
            Kind.channel: {"risk": self.channel},
        }
        # By seat and tab. A thread's tab is its id.
        self.chats = {
            name: {
                "channel": Chat(env, member, self.channel, self._named),
                "dm": Chat(env, member, None, self._named),
            }
            for name, member in self.members.items()
        }
        self.mentions = {f"@{member.id}": f"@{name}" for name, member in self.members.items()} | {
            f"@{env.backend.bot_user.id}": f"@{env.backend.bot_user.name}",
            f"@&{role.id}": f"@{role.name}",
            f"#{self.channel.id}": "#risk",
        }
        self._caught_up_at = time.time()

    async def speak(self, language: str | None) -> None:
        """Make it the language of the server, and of everybody in it."""
        bot, self.language = cast(RiskBot, self.env.bot), language or "en"
        with self.env.time_context():
            await bot.servers.amend(self._guild.id, lambda old: replace(old, language=language))
            for member in self.members.values():
                await bot.people.amend(member.id, language=language)

    async def invite_bot(self) -> None:
        """It was in the server before that had a channel in which to say hello."""
        backend = self.env.backend
        guild = guild_create_payload(backend, backend.get_guild(self._guild.id))
        backend.emit("GUILD_CREATE", {k: v for k, v in guild.items() if k != "unavailable"})
        await self.env.settle()

    def tabs_of(self, seat: str) -> dict[str, Chat]:
        """With a tab for each thread that the seat may read."""
        member, tabs = self.members[seat], self.chats[seat]
        for thread in self.channel.threads:
            self.mentions[f"#{thread.id}"] = f"#{thread.name}"
            stored = self.env.backend.get_channel(thread.id)
            is_private = stored.type == discord.ChannelType.private_thread.value
            if is_private and member.id not in stored.thread_members:
                tabs.pop(str(thread.id), None)
            elif str(thread.id) not in tabs:
                tabs[str(thread.id)] = Chat(self.env, member, thread, self._named)
        return tabs

    async def pass_time(self, skipped: float = 0) -> None:
        """simcord's clock moves only when told to, so give it the real time that has gone by."""
        before, self._caught_up_at = self._caught_up_at, time.time()
        await self.env.advance_time(max(self._caught_up_at - before, 0) + skipped)


@asynccontextmanager
async def open_server(folder: Path, people: int) -> AsyncIterator[OfflineServer]:
    bot = create_bot({"RISKBOT_DATABASE": str(folder / "playground.sqlite3")})
    env = simcord.Env(bot, settle_timeout=120)
    env.backend.bot_user.name = "riskbot"
    try:
        await env.start()
        yield OfflineServer(env, people)
    finally:
        # In this order, or the bot would see the offline time step to the real one.
        with env.time_context():
            await bot.close()
        await env.shutdown()
