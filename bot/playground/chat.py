"""What one person can read and do in one channel, and the list that appears as they type."""

from contextlib import suppress
from functools import partial
from typing import Any

import discord
from discord import AppCommandOptionType as Kind
from msgspec import Struct
from simcord import ChannelHandle, Env, InteractionResult, MemberActor, SetupError

from bot.playground.command_parser import (
    Mistake,
    Named,
    Spec,
    Typed,
    choices_of,
    runnable,
    split,
    values_of,
    words_of,
)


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
        chosen = self.named[Kind.user].get(value[1:]) if value.startswith("@") else value
        return self._noted(await self._actor.select(message, [chosen], custom_id=control))

    async def submit(self, values: dict[str, str]) -> InteractionResult:
        if self._form is None:
            raise Mistake("That form has closed.")
        return self._noted(await self._actor.submit_modal(self._form, values))

    def _noted(self, result: InteractionResult) -> InteractionResult:
        self._form = result if result.modal else None
        return result


class Suggestion(Struct, frozen=True):
    label: str
    detail: str
    # The whole line, once this is picked.
    line: str


async def suggest(chat: Chat, line: str) -> list[Suggestion]:
    if not line.lstrip().startswith("/"):
        return []
    commands, words = chat.commands(), words_of(line)
    with suppress(Mistake):
        typed = split(line, commands)
        if words != typed.name or line.endswith(" "):
            return [*await _values(chat, line, typed), *_options(line, typed)]
    names = sorted((n for n in commands if words in n), key=lambda n: (not n.startswith(words), n))
    return [Suggestion(f"/{name}", commands[name]["description"], f"/{name} ") for name in names]


async def _values(chat: Chat, line: str, typed: Typed) -> list[Suggestion]:
    texts = typed.texts or {key: "" for key, o in typed.options.items() if o.get("required")}
    if not texts:
        return []
    key, text = list(texts.items())[-1 if typed.texts else 0]
    option = typed.options[key]
    if option.get("autocomplete"):
        others = {
            other: value.strip()
            for other, value in typed.texts.items()
            if other != key and typed.options[other].get("autocomplete")
        }
        names = []
        with suppress(SetupError):
            names = [c["name"] for c in await chat.autocomplete(typed.name, key, text, **others)]
    else:
        choices = choices_of(option, chat.named) or ()
        names = [name for name in choices if text.casefold().lstrip("@#") in name.casefold()]
    start = line.removesuffix(text)
    return [Suggestion(name, "", start + name) for name in names]


def _options(line: str, typed: Typed) -> list[Suggestion]:
    # A lone required option needs no name.
    if len(typed.options) == 1 and all(o.get("required") for o in typed.options.values()):
        return []
    return [
        Suggestion(f"{key}:", option["description"], f"{line.rstrip()} {key}:")
        for key, option in typed.options.items()
        if key not in typed.texts
    ]
