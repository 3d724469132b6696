"""One server on the offline Discord, and what its members can do there."""

from collections import Counter, deque
from contextlib import asynccontextmanager, suppress
from datetime import timedelta
from random import Random
from unittest.mock import patch

import discord
import simcord

from bot import create_bot
from tests.discord_quirks import Quirks

NAMES = ("ada", "bob", "cy", "dee", "eve", "fay")


def controls(message):
    """Each button and menu entry, as its label, its control's id, and the entry's value or None."""
    for row in message.components:
        for control in (row if isinstance(row, dict) else row.to_dict())["components"]:
            for entry in control.get("options", ()):
                yield entry["label"], control["custom_id"], entry["value"]
            if control["type"] == 2 and control.get("custom_id"):
                yield control["label"], control["custom_id"], None


class Server:
    def __init__(self, env, settings, seed):
        self.env, self.settings, self.bot = env, settings, env.bot
        self.quirks = Quirks(env)
        self.seed, self.chance = seed, Random(seed)
        self.guild = env.create_guild()
        role = self.guild.create_role("mod", permissions=discord.Permissions(manage_guild=True))
        # Drawing is most of the work, so the bot may attach nothing here. Panels still have maps.
        denied = {self.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
        self.spectator, self.outsider = [
            self.guild.add_member(env.create_user(name)) for name in ("spectator", "outsider")
        ]
        denied[self.outsider] = discord.PermissionOverwrite(view_channel=False)
        self.hall = self.guild.create_text_channel("hall")
        self.channel = self.guild.create_text_channel("risk", overwrites=denied)
        self.other_channel = self.guild.create_text_channel("more", overwrites=denied)
        self.league_channel = self.guild.create_text_channel("league", overwrites=denied)
        self.moderator = self.guild.add_member(env.create_user("moderator"), roles=[role])
        self.members = [self.guild.add_member(env.create_user(name)) for name in NAMES]
        self.gone = []
        # Replies that had controls, each with the member who can see it.
        self.shown = deque(maxlen=12)
        self.exports = deque(maxlen=5)
        self.clock_error = timedelta()
        self.done, self.tally = [], Counter()
        # For the checks: who has acted in this step, the panels that were opened in it, each with
        # its user and table, and whatever the step itself found to be untrue.
        self.actors, self.panels, self.untrue = set(), [], []
        # The users who have ever confirmed that they mean to break a truce.
        self.traitors = set()

    async def table(self):
        return await self.bot.tables.find(self.channel.id)

    def member(self, user):
        """None if they have left."""
        return next((member for member in self.members if member.id == user), None)

    async def slash(self, member, command, **options):
        self.done.append(f"{member.name}: /{command} {options or ''}")
        return self._answer(member, await member.slash(self.channel, command, **options))

    async def tap(self, actor, message, control):
        """None if the message or its control is gone, or it opens a form."""
        label, custom_id, value = control
        self.done.append(f"{actor.name} taps {label} ({value or custom_id})")
        if label == "Confirm" and "breaks your truce" in message.content:
            self.traitors.add(actor.id)
        with suppress(simcord.SetupError):
            if message.id not in {
                each for sent in self.env.backend.messages.values() for each in sent
            }:
                return None
            if value:
                return self._answer(
                    actor, await actor.select(message, [value], custom_id=custom_id)
                )
            return self._answer(actor, await actor.click(message, custom_id=custom_id))
        return None

    async def write(self, member, text):
        """Write the bot a DM, and return its answer."""
        self.done.append(f"{member.name} writes {text!r}")
        self.actors.add(member.id)
        sent = await member.send_dm(text)
        answer = next(each for each in member.user.dm_channel.history() if each.id > sent.id)
        self.done[-1] += f" -> {answer.content[:90]!r}"
        return answer

    async def confirm(self, member, command, **options):
        """Now and then the question is left open, to be answered when it is stale."""
        reply = await self.slash(member, command, **options)
        # There is none if a computer's move has already taken its place.
        for control in list(controls(reply)) if reply else ():
            if control[0] == "Confirm" and self.chance.random() < 0.9:
                await self.tap(member, reply, control)

    def _answer(self, actor, result):
        assert result.acknowledged, "never acknowledged"
        self.actors.add(actor.id)
        if reply := result.response:
            assert reply.content, "deferred, but never answered"
            self.done[-1] += f" -> {reply.content[:90]!r}"
            if reply.components:
                self.shown.append((actor, reply))
        return reply

    async def restart(self, down_for):
        with self.env.time_context():
            await self.bot.close()
        await self.env.advance_time(down_for)
        self.bot = create_bot(self.settings)
        await self.env.restart_bot(self.bot)
        await self.env.settle()

    def step_wall_clock(self, seconds):
        """The date changes, and no time passes."""
        self.clock_error += timedelta(seconds=seconds)


@asynccontextmanager
async def open_server(folder, seed):
    settings = {"RISKBOT_DATABASE": str(folder / "riskbot.sqlite3")}
    env, dice = simcord.Env(create_bot(settings), settle_timeout=120), Random(f"dice {seed}")
    try:
        await env.start()
        server, utcnow = Server(env, settings, seed), discord.utils.utcnow
        with (
            patch("secrets.token_hex", lambda size: dice.randbytes(size).hex()),
            patch("discord.utils.utcnow", lambda: utcnow() + server.clock_error),
            server.quirks.installed,
        ):
            await env.settle()
            # A DM has a map too, so half of the members begin on pings.
            for member in server.members[3:]:
                await server.slash(member, "risk settings", reminders="ping")
            yield server
    finally:
        await env.shutdown()
        await env.bot.close()
