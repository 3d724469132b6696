"""What real Discord does and simcord does not, added in front of simcord's HTTP router."""

import re
from unittest.mock import patch

import discord
from simcord import BackendError
from simcord.backend import serializers
from simcord.http import router


class Quirks:
    def __init__(self, env):
        self._env, self._backend = env, env.backend
        # The status and code with which any upload is refused.
        self.picture_refusal = None
        # Servers that the bot is not in, or that are down.
        self._lose_channel = set()
        # Each with its method, path, query and body.
        self.requests = []
        # Each text with a mention that does not ping, which a reader may see as "@unknown-user".
        self.silent_mentions = []
        # Each time somebody was added to a thread, which notifies them: the thread and the user.
        self.added_to_threads = []
        self._dispatch = router.dispatch
        self.installed = patch.object(router, "dispatch", self._checked)

    @property
    def pinged(self):
        """Whom the last message that could ping anybody was allowed to."""
        bodies = [body for *_, body in self.requests if isinstance(body, dict)]
        allowed = [(body.get("allowed_mentions") or {}).get("users") for body in bodies]
        return set(map(int, [users for users in allowed if users][-1]))

    def _checked(self, backend, method, path, **request):
        if self.picture_refusal and request.get("files"):
            raise BackendError(*self.picture_refusal, "The upload was refused")
        self.requests.append((method, path, request.get("params") or {}, request.get("json")))
        named = re.match(r"/channels/(\d+)/messages", path)
        if named and (channel := backend.channels.get(int(named[1]))):
            private = channel.type == discord.ChannelType.private_thread.value
            uninvited = private and backend.bot_user.id not in channel.thread_members
            if uninvited or channel.guild_id in self._lose_channel:
                raise BackendError(403, 50001, "Missing Access")
        self._note_silent_mentions(request.get("json"))
        if named := re.fullmatch(r"/channels/(\d+)/thread-members/(\d+)", path):
            thread, user = backend.get_channel(int(named[1])), int(named[2])
            if method == "PUT" and user not in thread.thread_members:
                self.added_to_threads.append((thread.id, user))
            if method == "DELETE" and thread.owner_id == backend.bot_user.id:
                # The maker of a private thread needs no Manage Threads for this.
                return backend.remove_thread_member(thread.id, user)
        answer = self._dispatch(backend, method, path, **request)
        if method == "POST" and path.endswith("/threads"):
            metadata = backend.get_channel(int(answer["id"])).thread_metadata
            metadata.invitable = request["json"].get("invitable", True)
            answer["thread_metadata"]["invitable"] = metadata.invitable
        return answer

    def _note_silent_mentions(self, body):
        body = (body.get("data") or body) if isinstance(body, dict) else {}
        pinged = (body.get("allowed_mentions") or {}).get("users") or ()
        known = {self._backend.bot_user.id, *map(int, pinged)}
        if set(map(int, re.findall(r"(?<!\\)<@(\d+)>", body.get("content") or ""))) - known:
            self.silent_mentions.append(body["content"])

    async def lose_server(self, guild, *, outage):
        """Without `outage`, the bot is gone and its commands stay, as with Discord's Add App."""
        self._lose_channel.add(guild.id)
        self._backend.emit("GUILD_DELETE", {"id": str(guild.id), "unavailable": outage})
        await self._env.settle()

    async def end_outage(self, guild):
        self._lose_channel.remove(guild.id)
        whole = serializers.guild_create_payload(self._backend, self._backend.get_guild(guild.id))
        self._backend.emit("GUILD_CREATE", {**whole, "unavailable": False})
        await self._env.settle()

    async def invite_bot(self, guild):
        """Again, and this time to a server that has its channels."""
        await self.lose_server(guild, outage=False)
        self._lose_channel.remove(guild.id)
        whole = serializers.guild_create_payload(self._backend, self._backend.get_guild(guild.id))
        self._backend.emit("GUILD_CREATE", {k: v for k, v in whole.items() if k != "unavailable"})
        await self._env.settle()

    async def private_thread(self, channel, members):
        """A thread that has these members, and not the bot."""
        made = await self._env.bot.get_channel(channel.id).create_thread(name="secret")
        for member in members:
            self._backend.add_thread_member(made.id, member.id)
        (thread,) = channel.threads
        await self.set_bot_in(thread, False)
        return thread

    async def set_bot_in(self, thread, is_member):
        backend = self._backend
        change = backend.add_thread_member if is_member else backend.remove_thread_member
        change(thread.id, backend.bot_user.id)
        await self._env.settle()
