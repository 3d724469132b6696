"""The real bot on the offline Discord, with a real SQLite file, and a few friends to play."""

from contextlib import asynccontextmanager
from datetime import timedelta
from io import BytesIO
from unittest.mock import patch

import discord
import simcord
from discord import app_commands
from msgspec.structs import replace
from PIL import Image
from yarl import URL

from bot import ai, create_bot
from bot.engine import SeededDice, apply, view
from bot.engine.events import Conquered
from bot.engine.plans.handing_in import collecting
from bot.engine.turn.manoeuvres import Manoeuvring
from bot.engine.turn.reinforce import Reinforcing
from bot.features.turn.prompts import deadline_of
from bot.games.registry import written
from bot.tables.table import Caller
from tests.discord_quirks import Quirks

NAMES = ("ada", "bob", "cy", "dee", "eve", "fay")


def buttons(message):
    return [c for row in _components(message) for c in row["components"] if c["type"] == 2]


def labels(message):
    return [button["label"] for button in buttons(message)]


def enabled(message):
    return [button["label"] for button in buttons(message) if not button.get("disabled")]


def menus(message):
    return [c for row in _components(message) for c in row["components"] if c["type"] == 3]


def _components(message):
    return [row if isinstance(row, dict) else row.to_dict() for row in message.components]


async def picture_of(message):
    (attachment,) = message.attachments
    return Image.open(BytesIO(await attachment.read()))


class Club:
    """A server with one channel. ada is a moderator."""

    MODERATOR = discord.Permissions(manage_guild=True)

    def __init__(self, env, settings):
        self.env, self.settings, self.bot = env, settings, env.bot
        self.quirks = Quirks(env)
        # By member and menu: the entry that their app shows as chosen, and the edits until then.
        self._chosen = {}
        self._clock_error = timedelta()
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("risk")
        role = self.guild.create_role("mod", permissions=self.MODERATOR)
        self.let_members(create_private_threads=True)
        self.members = [
            self.guild.add_member(env.create_user(name), roles=[role] * (name == "ada"))
            for name in NAMES
        ]
        self.ada, self.bob, self.cy, self.dee, self.eve, self.fay = self.members

    async def slash(self, member, command, order=None, **options):
        """The reply to a command such as `attack`, or `risk new`."""
        options |= {} if order is None else {"order": order}
        self._newest_before = max((message.id for message in self.public()), default=0)
        self.last = await member.slash(self.channel, command, **options)
        return self._reply()

    async def tap(self, member, message, label):
        """Tap the first button whose label starts so."""
        (button, *_) = [b for b in buttons(message) if b["label"].startswith(label)]
        self.last = await member.click(message, custom_id=button["custom_id"])
        return self._reply()

    async def tap_more(self, member, message, label):
        """Tap a button that is on the panel, or else behind its **More…**."""
        if not any(each.startswith(label) for each in labels(message)):
            message = await self.tap(member, message, "More…")
        return await self.tap(member, message, label)

    async def write(self, member, text, replying_to=None):
        """Write the bot a DM, and return its first answer."""
        channel, before = member.user.dm_channel.id, len(self.dms(member))
        reference = replying_to and {"message_id": str(replying_to.id), "channel_id": str(channel)}
        await member.user.send_dm(text, reference=reference)
        return self.dms(member)[before + 1]

    async def choose(self, member, message, label):
        """Choose the first menu entry whose label starts so."""
        (menu, option), *_ = [
            (m, o) for m in menus(message) for o in m["options"] if o["label"].startswith(label)
        ]
        shown, state = (member.id, message.id, menu["custom_id"]), (option, self._edits(message))
        assert self._chosen.get(shown) != state, "Discord sends nothing for the entry it shows"
        self._chosen[shown] = state
        self.last = await member.select(message, [option["value"]], custom_id=menu["custom_id"])
        return self.last.followups[0] if self.last.followups else self._reply()

    async def choose_more(self, member, message, label):
        """Choose an entry of the menu behind the panel's **More…**."""
        return await self.choose(member, await self.tap(member, message, "More…"), label)

    def _edits(self, message):
        transcript = self.env.backend.transcript
        return sum(
            name == "MESSAGE_UPDATE" and str(message.id) in str(body)
            for _, name, body in transcript
        ), repr(self.env.backend.get_message(self.channel.id, message.id))

    async def confirm(self, member, command, **options):
        return await self.tap(member, await self.slash(member, command, **options), "Confirm")

    def _reply(self):
        assert self.last.acknowledged
        # In a set-up, a computer's next move takes the reply's place at once.
        was_replaced = not self.last.response and self.public()[-1].id > self._newest_before
        reply = self.public()[-1] if was_replaced else self.last.response
        assert reply is not None
        assert reply.content, "deferred, but never answered"
        return reply

    async def suggestions(self, member, command, typed=""):
        choices = await member.autocomplete(self.channel, command, "order", typed)
        assert len(choices) <= 25
        assert all(c["name"] == c["value"] and len(c["name"]) <= 100 for c in choices)
        return [choice["value"] for choice in choices]

    async def start(self, players=3, game="classic", rules=""):
        await self.slash(self.ada, "risk new", game=game, rules=rules)
        for member in self.members[1:players]:
            await self.slash(member, "risk join")
        reply = await self.slash(self.ada, "risk start")
        assert not reply.ephemeral, reply.content
        return reply

    def caller(self, member):
        return Caller(member.id, member.name, member.name, self.channel.id, self.guild.id)

    async def table(self):
        return await self.bot.tables.at(self.channel.id)

    async def game(self):
        return (await self.table()).game

    async def member_of(self, colour):
        """None for a computer's seat."""
        user = (await self.table()).seat(colour).user
        return next((member for member in self.members if member.id == user), None)

    async def on_turn(self):
        return await self.member_of((await self.game()).waiting_for[0])

    async def in_turn_order(self):
        return [await self.member_of(colour) for colour in (await self.game()).players]

    @asynccontextmanager
    async def change(self, channel=None):
        """Change a table from outside, as the bot, so that the messages that follow are awaited."""
        with self.env._bot_scope():
            async with self.bot.tables.change(channel or self.channel.id) as change:
                yield change
        await self.env.settle()

    async def arrange(self, *holdings, to_place=0, hands=(), **changes):
        """Jump to a position in the first player's first turn, and return the players in order.

        Each holding is one player's territories, in turn order. The last player gets the rest,
        with one army each. With nothing to place, the first player is ready to attack.
        """
        async with self.change() as change:
            game = change.table.game
            first = game.players[0]
            owners = dict.fromkeys(game.owners, game.players[-1])
            armies = dict.fromkeys(game.owners, 1)
            for player, held in zip(game.players, holdings, strict=False):
                owners |= dict.fromkeys(held, player)
                armies |= held
            dealt = dict(zip(game.players, map(tuple, hands), strict=False))
            deck = list(game.deck)
            for card in [card for hand in hands for card in hand]:
                deck.remove(card)
            later = game.agenda[0 if collecting(game) else game.agenda.index(Manoeuvring(first)) :]
            agenda = (Reinforcing(first, to_place), *later) if to_place else later
            position = {"owners": owners, "armies": armies, "hands": game.hands | dealt}
            position |= {"deck": tuple(deck), "agenda": agenda}
            change.log("start", replace(game, **position | changes))
            change.story_from = change.table.head
            for seat in change.table.seats:
                seat.last_entry = change.table.head
        return await self.in_turn_order()

    async def play_a_move(self, level="simple"):
        """Type the order that a computer player would give. Returns the reply."""
        game = await self.game()
        colour = game.waiting_for[0]
        seen, member = view(game, colour), await self.member_of(colour)
        order = written(ai.choose(seen, colour, level), seen)
        head = (await self.table()).head
        reply = await self.slash(member, order.verb, order.text or None)
        if "Confirm" in labels(reply):
            reply = await self.tap(member, reply, "Confirm")
        assert (await self.table()).head > head, f"{order}: {reply.content}"
        return reply

    async def note_a_conquest(self):
        """Without one a game is not rated. This leaves the board and the turn as they are."""
        async with self.change() as change:
            game = change.table.game
            taken = game.territories_of(game.players[0])[0]
            conquest = Conquered(game.players[0], taken, taken, None, audience=())
            change.log("table", game, events=(conquest,))

    async def fast_forward(self, until, level="simple"):
        """Let computer players make everyone's moves, up to a position."""
        async with self.change() as change:
            while not until(game := change.table.game):
                colour = game.waiting_for[0]
                change.act(ai.choose(view(game, colour), colour, level))

    async def fast_forward_to_the_last_moves(self, moves):
        """The dice depend on the seed and the entry's number alone, so the end can be foreseen."""
        table = await self.table()
        positions = [table.game]
        while not (game := positions[-1]).outcome:
            colour, dice = (
                game.waiting_for[0],
                SeededDice(table.seeds[-1].secret, table.head + len(positions)),
            )
            positions.append(apply(game, ai.choose(view(game, colour), colour, "simple"), dice)[0])
        await self.fast_forward(lambda game: game == positions[-1 - moves])

    async def wait(self, **time):
        await self.env.advance_time(timedelta(**time).total_seconds())

    def step_clock(self, **time):
        """Set the system clock forward, or back by a negative amount. No time passes."""
        self._clock_error += timedelta(**time)

    def utcnow(self):
        return self.env.now() + self._clock_error

    def now(self):
        return self.utcnow().timestamp()

    async def deadline(self):
        table = await self.table()
        return deadline_of(table, table.waiting_seats[0], self.bot.uptime.outages)

    async def end(self, member):
        """End the member's turn, or make them ready, whether or not they have attacked."""
        reply = await self.slash(member, "end")
        return await self.tap(member, reply, "Confirm") if "Confirm" in labels(reply) else reply

    async def pass_turn(self):
        """Play the current turn without attacking."""
        go = (await self.game()).go.number
        member = await self.on_turn()
        for order in (await self.suggestions(member, "place"))[:1]:
            await self.slash(member, "place", order)
        await self.end(member)
        assert (await self.game()).go.number > go or (await self.game()).outcome

    async def restart(self, down_for=0, clock_step=0):
        with self.env.time_context():
            await self.bot.close()
        self.step_clock(seconds=clock_step)
        if down_for:
            await self.env.advance_time(down_for)
        self.bot = create_bot(self.settings)
        settle = self.env._settle_internal
        # simcord gives a start five seconds, which a busy machine may need for its first picture.
        with patch.object(self.env, "_settle_internal", lambda **_: settle()):
            await self.env.restart_bot(self.bot)
        await self.env.settle()

    def let_members(self, **permissions):
        """Change what everybody in the server may do."""
        backend, guild = self.env.backend, self.guild.id
        changed = discord.Permissions(backend.get_guild(guild).roles[guild].permissions)
        changed.update(**permissions)
        backend.edit_role(guild, guild, {"permissions": changed.value})

    async def grant_only(self, permissions):
        """The bot has these in the server, and gets no more by being a member."""
        backend, guild = self.env.backend, self.guild.id
        threads = dict.fromkeys(("create_public_threads", "create_private_threads"), True)
        self.let_members(attach_files=False, **dict.fromkeys(threads, False))
        regulars = self.guild.create_role("regular", permissions=discord.Permissions(**threads))
        for member in self.members:
            backend.add_member_role(guild, member.id, regulars.id)
        for role in backend.get_guild(guild).roles.values():
            if role.managed:
                backend.edit_role(guild, role.id, {"permissions": permissions.value})
        await self.env.settle()

    async def grant_as_invited(self, **but):
        asked = int(URL(self.bot.invite_link).query["permissions"])
        await self.grant_only(discord.Permissions(asked, **but))

    def public(self):
        return [m for m in self.channel.history() if not m.flags.ephemeral]

    def pictures_of_play(self):
        """The public messages with a picture, but for a lobby's empty board."""
        return [m for m in self.public() if any("board-" not in a.filename for a in m.attachments)]

    def said(self, text):
        """The public messages that have this text in them."""
        return [message for message in self.public() if text in message.content]

    def dms(self, member):
        return member.user.dm_channel.history()

    def close_dms(self, member, code=50007):
        path = f"/channels/{member.user.dm_channel.id}/messages"
        self.env.inject_error("POST", path, status=403, code=code, times=None)

    def check_limits(self):
        """What real Discord refuses or garbles, but the offline one lets through."""
        assert self.quirks.silent_mentions == []
        for messages in self.env.backend.messages.values():
            for message in messages.values():
                assert len(message.content.encode("utf-16-le")) <= 2 * 2000
                for attachment in message.attachments:
                    assert attachment["size"] <= 10 * 2**20
                    assert 0 < len(attachment["description"]) <= 1024


def _restart_ids(backend):
    """Released databases name the club's ids, which would shift with every new command."""
    (millisecond,) = backend._sequences
    backend._sequences[millisecond] = first = 29
    backend._reserved_ids = {used for used in backend._reserved_ids if used % 2**22 < first}


_PAYLOADS = {}


def _translated_once(kind):
    """Translating the commands is most of a start. Only a restart does it afresh."""
    translate = kind.get_translated_payload

    async def payload(command, *arguments):
        if command not in _PAYLOADS:
            _PAYLOADS[command] = await translate(command, *arguments)
        return _PAYLOADS[command]

    return patch.object(kind, "get_translated_payload", payload)


@asynccontextmanager
async def open_club(database):
    settings = {"RISKBOT_DATABASE": str(database)}
    # Not simcord.run, which has to be left in the task that entered it. A fixture is not.
    env = simcord.Env(create_bot(settings), settle_timeout=120)
    try:
        with _translated_once(app_commands.Command), _translated_once(app_commands.Group):
            await env.start()
        _restart_ids(env.backend)
        club = Club(env, settings)
        with club.quirks.installed, patch("discord.utils.utcnow", club.utcnow):
            yield club
        club.check_limits()
        env.raise_errors()
    finally:
        await env.shutdown()
        await env.bot.close()
