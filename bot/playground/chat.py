"""What one person can read and do in one channel."""

from functools import partial
from typing import Any

import discord
from simcord import ChannelHandle, Env, InteractionResult, MemberActor

from bot.playground.command_parser import Mistake, Named, Spec, runnable, split, values_of


class Chat:
    def __init__(
        self, env: Env, member: MemberActor, channel: ChannelHandle | None, named: Named
    ) -> None:
        """With no channel, it is the member's DM with the bot."""
        self.named = named
        self.channel = channel or member.user.dm_channel
        self._env = env
        self._actor = member if channel else member.user
        self._form: InteractionResult | None = None
        user = member.user
        self.say = partial(member.send, channel) if channel else user.send_dm
        self._slash = partial(member.slash, channel) if channel else user.slash
        self.autocomplete = partial(member.autocomplete, channel) if channel else user.autocomplete

    def messages(self) -> list[discord.Message]:
        return self.channel.history(viewer=self._actor)

    def commands(self) -> dict[str, Spec]:
        backend = self._env.backend
        specs = backend.visible_commands(user_id=self._actor.id, channel_id=self.channel.id)
        return dict(runnable(specs))

    async def command(self, line: str) -> InteractionResult:
        typed = split(line, self.commands())
        return await self.slash(typed.name, **values_of(typed, self.named))

    async def slash(self, name: str, /, **options: Any) -> InteractionResult:
        return self._noted(await self._slash(name, **options))

    async def tap(self, message_id: str, control: str, value: str | None) -> InteractionResult:
        """Tap a button, or choose a value from a menu."""
        message = next((m for m in self.messages() if str(m.id) == message_id), None)
        if message is None:
            raise Mistake("That message is gone.")
        if value is None:
            return self._noted(await self._actor.click(message, custom_id=control))
        return self._noted(await self._actor.select(message, [value], custom_id=control))

    async def submit(self, values: dict[str, str]) -> InteractionResult:
        if self._form is None:
            raise Mistake("That form has closed.")
        return self._noted(await self._actor.submit_modal(self._form, values))

    def _noted(self, result: InteractionResult) -> InteractionResult:
        self._form = result if result.modal else None
        return result
