"""Moderators' tools for the whole server: its settings and its own maps."""

import logging
from collections.abc import Awaitable
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.client import RiskBot
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import add_group
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import lacking_to_post
from bot.engine import Refusal, Words, listed
from bot.features.lobby.opening import complete_options
from bot.orders.parsing.tokens import is_off, named, quoted
from bot.runtime.hooks import Hook
from bot.tables.options import tidy_default_options
from bot.tables.servers import ServerSettings, channels_in
from bot.ui.framing import Framing
from bot.ui.images import Picture
from bot.ui.routes import Route
from bot.ui.scenes import described_empty, sample_deal
from maps.limits import MAX_FILE_BYTES
from renderer import draw_map

log = logging.getLogger(__name__)

_ABOUT_THE_SAMPLE = (
    "This is how it looks, with a sample deal. Dashed lanes join neighbours that do not touch, "
    "and dark ridges part land that touches but has no border. If that shows a mistake, take it "
    "off with `/riskmod map remove`, mend the file and add it again."
)


# That server has named another hub, or none.
on_new_hub = Hook[[RiskBot, int], Awaitable[None]]()


class RemoveMap(Route, frozen=True, tag="unmap"):
    name: str


add_group("riskmod map", "This server's own maps")


def _format(settings: ServerSettings) -> str:
    role = f"<@&{settings.moderator_role}>" if settings.moderator_role else "none"
    channels = listed(f"<#{channel}>" for channel in settings.channels) or "any"
    rules = f"`{settings.rules}`" if settings.rules else "none"
    threads = "for every new game" if settings.threads else "when a channel is taken"
    return (
        f"**Moderator role:** {role}\n**Game channels:** {channels}\n"
        f"**Default rules:** {rules}\n**Threads:** {threads}\n**Hub:** {format_hub(settings)}"
    )


def format_hub(settings: ServerSettings) -> str:
    if settings.hub_trouble == "deleted":
        return "⚠️ Its channel has been deleted. Name another with `/riskmod settings hub:`."
    if settings.hub_trouble:
        return (
            f"⚠️ I may not post in <#{settings.hub}>, so its list is out of date. "
            "Give me View Channel and Send Messages there."
        )
    return f"<#{settings.hub}>" if settings.hub else "none"


@command(
    "riskmod settings",
    "This server's moderator role, channels, default rules and hub",
    role="Its members may use /riskmod too. @everyone takes the role away again",
    channels="Where games may be opened: #risk #games, or any",
    rules=("Options for every new game, such as clock=2d sets=capped; or off", complete_options),
    threads="True to give every new game a thread or forum post of its own",
    hub="The channel for a list of this server's games, which I keep current",
    no_hub="True to take that list away",
)
async def server_settings(
    reply: Reply,
    role: discord.Role | None = None,
    channels: str | None = None,
    rules: str | None = None,
    threads: bool | None = None,
    hub: discord.TextChannel | None = None,
    no_hub: bool = False,
) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    current, changes = await servers.settings(caller.guild), dict[str, object]()
    if role:
        if not caller.manages_server:
            raise Refusal(
                "Only a member with Manage Server or Manage Channels can change the role."
            )
        changes["moderator_role"] = None if role.is_default() else role.id
    if channels is not None:
        guild = reply.interaction.guild
        known = {c.name: c.id for c in guild.channels} if guild else {}
        changes["channels"] = channels_in(channels, known)
    if rules is not None:
        maps, now = current.map_keys, reply.bot.clock.now()
        changes["rules"] = "" if is_off(rules) else tidy_default_options(rules, maps, now)
    if threads is not None:
        changes["threads"] = threads
    if hub and no_hub:
        raise Refusal("Name a `hub`, or say `no_hub`, but not both.")
    if hub and (lacking := lacking_to_post(hub)):
        raise Refusal(f"I need {listed(lacking)} in {hub.mention}. Allow that, and try again.")
    if hub or no_hub:
        changes |= {"hub": hub and hub.id, "hub_named_by": hub and caller.user, "hub_trouble": None}
    if not changes:
        await reply.privately(_format(current))
        return
    changed = await reply.saving(servers.amend(caller.guild, lambda old: replace(old, **changes)))
    log.info("User %s changed the settings of server %s: %s", caller.user, caller.guild, changes)
    await reply.publicly(f"{reply.name} changed the settings.\n{_format(changed)}")
    for follow in on_new_hub if hub or no_hub else ():
        await follow(reply.bot, caller.guild or 0)


@command(
    "riskmod map add",
    "Add a map: riskbot's own format, Domination or Conquest, loose or zipped",
    name="What players call it, as in /risk new rules:map=NAME",
    file="The .json, .map or .zip file",
    picture="For a loose .map: its picture",
    shapes="For a loose Domination map: its grey picture",
    cards="For a loose Domination map: its .cards file",
)
async def add_map(
    reply: Reply,
    name: str,
    file: discord.Attachment,
    picture: discord.Attachment | None = None,
    shapes: discord.Attachment | None = None,
    cards: discord.Attachment | None = None,
) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    name = await servers.check_new_map(caller.guild, name)
    attached = [each for each in (file, picture, shapes, cards) if each]
    for each in attached:
        if each.size > MAX_FILE_BYTES:
            raise Refusal(
                f"{quoted(each.filename)} is over the limit of {MAX_FILE_BYTES >> 20} MB."
            )
    await reply.defer()
    files = {each.filename: await each.read() for each in attached}
    board = (await reply.saving(servers.add_map(caller.guild, name, files))).board
    key = (await servers.settings(caller.guild)).map_keys[name]
    log.info("User %s added the map %s to server %s", caller.user, name, caller.guild)
    pictures = await _samples(reply, key)
    await reply.update(Outgoing(f"The map `{name}` is ready. {_ABOUT_THE_SAMPLE}", (), pictures))
    await reply.publicly(
        f"{reply.name} added a map of {len(board.names)} territories in {len(board.regions)} "
        f"regions. Play it with `/risk new rules:map={name}`."
    )


@command("riskmod map list", "The maps that this server can play on")
async def list_maps(reply: Reply) -> None:
    settings = await reply.bot.servers.settings(reply.caller.guild)
    await reply.privately(f"The maps here are {listed(f'`{name}`' for name in settings.map_keys)}.")


@command(
    "riskmod map remove", "Remove one of this server's maps. Running games keep it", name="The map"
)
async def remove_map(reply: Reply, name: str) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    name = named(name, (await servers.settings(caller.guild)).maps, "map of this server's own")
    await reply.ask_to_confirm(f"Remove `{name}`? Running games keep it.", RemoveMap(name))


@handles(RemoveMap)
async def confirm_removing(reply: Reply, route: RemoveMap) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    await reply.saving(servers.remove_map(caller.guild, route.name))
    log.info("User %s removed the map %s from server %s", caller.user, route.name, caller.guild)
    await reply.in_place("Removed.")
    await reply.publicly(f"{reply.name} removed the map `{route.name}`.")


async def _samples(reply: Reply, map_key: str) -> list[Picture]:
    """How a map will look in play: the whole of it, and its regions."""
    game_map = await reply.bot.servers.map(map_key)
    scene = sample_deal(game_map)
    draw = partial(reply.bot.images.draw_scene, reply.channel, map_key)
    pictures = [Picture(await draw(scene, draw_map), "map.png", described_empty(game_map.board))]
    if game_map.board.regions:
        regions = Framing("regions")
        data = await draw(scene, regions.drawer(Words()))
        pictures.append(Picture(data, "regions.png", regions.alt_text(scene, Words())))
    return pictures
