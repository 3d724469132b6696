"""Answering one interaction."""

from typing import Any

import discord
from discord import InteractionResponseType
from msgspec.structs import replace

from bot.chat.client import Interaction
from bot.chat.interactions.base_reply import BaseReply
from bot.chat.languages import Languages
from bot.chat.outgoing import Outgoing, resend_controls
from bot.engine import Refusal
from bot.tables import Caller, Person
from bot.ui.controls import Button
from bot.ui.formatting import format_name
from bot.ui.routes import Route
from languages import Language, Phrase, for_storage, tr


class Reply(BaseReply):
    def __init__(self, interaction: Interaction) -> None:
        here = interaction.channel_id or 0
        super().__init__(interaction.client, interaction.user, here, interaction.guild_id)
        self.interaction = interaction
        tapped = interaction.message
        self.is_on_private_message = bool(tapped and tapped.flags.ephemeral)
        self._response = interaction.response

    def _new_caller(self) -> Caller:
        interaction, user, is_here = self.interaction, self.author, self.channel == self.here
        # Moderators can give commands in a locked thread, where nobody else can.
        locked = getattr(interaction.channel, "locked", False)
        return replace(
            super()._new_caller(),
            parent_channel=getattr(interaction.channel, "parent_id", None),
            manages_channel=is_here and _manages(interaction.permissions),
            manages_server=isinstance(user, discord.Member) and _manages(user.guild_permissions),
            roles=tuple(role.id for role in getattr(user, "roles", ())),
            channel_is_usable=is_here and not locked and bot_is_in_server(interaction),
        )

    @property
    def is_typed_in_channel(self) -> bool:
        return self.interaction.command is not None and self.channel == self.here

    async def language(self) -> Language:
        return await self.part(Languages).of_person(self.user, self.interaction.locale)

    async def defer(self) -> None:
        """Gain time for a private `update`. A tap on a private message will replace it."""
        if not self._response.is_done():
            await self._response.defer(ephemeral=True, thinking=not self.is_on_private_message)

    async def defer_in_public(self) -> None:
        """Gain time for a public answer. After this, a refusal could no longer be private."""
        if not self._response.is_done():
            await self._response.defer(thinking=True)

    async def update(self, content: Outgoing | str, *, keep_picture: bool = False) -> None:
        """Fill in the deferred answer, or replace the message that was tapped."""
        message = self._outgoing(await self._for_the_caller(content))
        if self._response.is_done():
            await message.edit(self.interaction.edit_original_response, keep_picture=keep_picture)
        else:
            await message.edit(self._response.edit_message, keep_picture=keep_picture)

    async def publicly(self, content: Outgoing | str) -> int:
        """Returns the message's id."""
        return await self._send(content, ephemeral=False)

    async def tell_channel(self, news: Phrase) -> None:
        async with self.for_the_channel():
            await self.publicly(str(news))

    async def privately(self, content: Outgoing | str) -> None:
        await self._reset_menus()
        await self._send(await self._for_the_caller(content), ephemeral=True)

    async def ask_to_confirm(self, question: str, route: Route) -> None:
        await self.privately(Outgoing(question, [[Button(tr("Confirm"), route, "danger")]]))

    async def in_place(self, content: Outgoing | str) -> None:
        await (self.update if self.is_on_private_message else self.privately)(content)

    @property
    def form_text(self) -> str:
        data: Any = self.interaction.data
        return str(data["components"][0]["component"]["value"])

    @property
    def chosen_users(self) -> list[int]:
        """Whom they chose from a menu of members."""
        data: Any = self.interaction.data
        return [int(user) for user in data["values"]]

    async def possible_player(self, user: int) -> Person:
        """That member, unless they could not play in the channel that is meant."""
        assert self.interaction.guild
        try:
            member = await self.interaction.guild.fetch_member(user)
        except discord.NotFound:
            raise Refusal(tr("That is no member of this server. Choose somebody who is.")) from None
        channel = self.interaction.guild.get_channel_or_thread(self.channel)
        return as_player(member, channel.permissions_for(member) if channel else None)

    async def open_form(
        self, title: str, submit: Route, example: str, limit: int, text: str | None = None
    ) -> None:
        """With a `text` to change, the form has room for many lines."""
        form = discord.ui.Modal(title=title, custom_id=submit.id)
        field: discord.ui.TextInput[discord.ui.Modal] = discord.ui.TextInput(
            custom_id="order",
            placeholder=example[:100] or None,
            max_length=limit,
            default=text,
            required=text is None,
            style=discord.TextStyle.short if text is None else discord.TextStyle.paragraph,
        )
        form.add_item(
            discord.ui.Label(text=tr("Order") if text is None else tr("Steps"), component=field)
        )
        # As with a view, discord.py then keeps no state, and `on_tap` takes the answer.
        form.stop()
        await self._response.send_modal(form)

    async def explain(self, failure: Outgoing | str) -> None:
        # A follow-up cannot stand in for a deferred answer: Discord has deprecated that.
        deferred = self._response.type is InteractionResponseType.deferred_channel_message
        waiting = await self.interaction.original_response() if deferred else None
        if not waiting or waiting.content:
            await self.privately(failure)
        elif waiting.flags.ephemeral or not isinstance(failure, str):
            await self.update(failure)
        else:
            async with self.for_the_channel():
                await self.update(str(for_storage(failure)))

    async def _send(self, content: Outgoing | str, *, ephemeral: bool) -> int:
        message = self._outgoing(content)
        if self._response.is_done():
            hook = self.interaction.followup
            sent: discord.Message = await message.send(hook.send, ephemeral=ephemeral, wait=True)
            return sent.id
        answer = await message.send(self._response.send_message, ephemeral=ephemeral)
        return answer.message_id or 0

    async def _reset_menus(self) -> None:
        """Resend the tapped menu. Until then it keeps the chosen entry, and ignores it."""
        message = self.interaction.message
        if not message or "values" not in (self.interaction.data or {}):
            return
        if not self._response.is_done():
            await resend_controls(self._response.edit_message, message)
        elif self._response.type is InteractionResponseType.deferred_message_update:
            await resend_controls(self.interaction.edit_original_response, message)


def person_of(member: discord.Member) -> Person:
    return Person(member.id, member.display_name, member.name)


def as_player(member: discord.Member, granted: discord.Permissions | None) -> Person:
    """Raises a Refusal if they could not play in a channel that grants them this."""
    if member.bot:
        raise Refusal(tr("A bot cannot take a seat. `/risk computer` adds a computer player."))
    if granted and not granted.view_channel:
        name = format_name(member.display_name)
        raise Refusal(tr("{name} cannot see this channel, so could not play here.", name=name))
    return person_of(member)


def bot_is_in_server(interaction: discord.Interaction) -> bool:
    """Whether the bot is a member. An app can be added with its commands alone."""
    return interaction.client.get_guild(interaction.guild_id or 0) is not None


def _manages(permissions: discord.Permissions) -> bool:
    return permissions.manage_guild or permissions.manage_channels or permissions.administrator
