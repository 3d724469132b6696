"""Moderators' tools for the whole server: its settings and its own maps."""

import logging
from collections.abc import Awaitable
from functools import partial

import discord
from msgspec.structs import replace

from bot.chat.client import RiskBot
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import add_group
from bot.chat.languages import complete_language, format_language, read_language
from bot.chat.outgoing import Outgoing
from bot.chat.permissions import lacking_to_post
from bot.engine import Refusal, Words
from bot.features.lobby.opening import complete_options
from bot.orders.parsing.spellings import is_off
from bot.orders.parsing.tokens import named, quoted
from bot.runtime.hooks import Hook
from bot.tables.options import tidy_default_options
from bot.tables.servers import NO_SUCH_OWN_MAP, ServerSettings, channels_in
from bot.ui.framing import Framing
from bot.ui.images import Picture
from bot.ui.routes import Route
from bot.ui.scenes import described_empty, sample_deal
from languages import lazy, listed, tr
from maps.limits import MAX_FILE_BYTES
from renderer import draw_map

log = logging.getLogger(__name__)

_ABOUT_THE_SAMPLE = lazy(
    "This is how it looks, with a sample deal. Dashed lanes join neighbours that do not touch, "
    "and dark ridges part land that touches but has no border. If that shows a mistake, take it "
    "off with `/riskmod map remove`, mend the file and add it again."
)


# That server has named another hub, or none.
on_new_hub = Hook[[RiskBot, int], Awaitable[None]]()


class RemoveMap(Route, frozen=True, tag="unmap"):
    name: str


add_group("riskmod map", lazy("This server's own maps"))


def _format(settings: ServerSettings) -> str:
    role = f"<@&{settings.moderator_role}>" if settings.moderator_role else tr("none")
    channels = listed(f"<#{channel}>" for channel in settings.channels) or tr("any")
    rules = f"`{settings.rules}`" if settings.rules else tr("none")
    threads = tr("for every new game") if settings.threads else tr("when a channel is taken")
    return tr(
        "**Moderator role:** {role}\n**Game channels:** {channels}\n**Default rules:** "
        "{rules}\n**Threads:** {threads}\n**Hub:** {hub}\n**Language:** {language}",
        role=role,
        channels=channels,
        rules=rules,
        threads=threads,
        hub=format_hub(settings),
        language=format_language(settings.language),
    )


def format_hub(settings: ServerSettings) -> str:
    if settings.hub_trouble == "deleted":
        return tr("⚠️ Its channel has been deleted. Name another with `/riskmod settings hub:`.")
    if settings.hub_trouble:
        return tr(
            "⚠️ I may not post in <#{hub}>, so its list is out of date. Give me View Channel and "
            "Send Messages there.",
            hub=settings.hub,
        )
    return f"<#{settings.hub}>" if settings.hub else tr("none")


@command(
    "riskmod settings",
    lazy("This server's moderator role, channels, default rules, hub and language"),
    role=lazy("Its members may use /riskmod too. @everyone takes the role away again"),
    channels=lazy("Where games may be opened: #risk #games, or any"),
    rules=(
        lazy("Options for every new game, such as clock=2d sets=capped; or off"),
        complete_options,
    ),
    threads=lazy("True to give every new game a thread or forum post of its own"),
    hub=lazy("The channel for a list of this server's games, which I keep current"),
    no_hub=lazy("True to take that list away"),
    language=(
        lazy("The language of this server's channels, or auto for Discord's"),
        complete_language,
    ),
)
async def server_settings(
    reply: Reply,
    role: discord.Role | None = None,
    channels: str | None = None,
    rules: str | None = None,
    threads: bool | None = None,
    hub: discord.TextChannel | None = None,
    no_hub: bool = False,
    language: str | None = None,
) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    current, changes = await servers.settings(caller.guild), dict[str, object]()
    if role:
        if not caller.manages_server:
            raise Refusal(
                tr("Only a member with Manage Server or Manage Channels can change the role.")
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
    if language is not None:
        changes["language"] = read_language(language)
    if hub and no_hub:
        raise Refusal(tr("Name a `hub`, or say `no_hub`, but not both."))
    if hub and (lacking := lacking_to_post(hub)):
        raise Refusal(
            tr(
                "I need {lacking} in {channel}. Allow that, and try again.",
                lacking=listed(lacking),
                channel=hub.mention,
            )
        )
    if hub or no_hub:
        changes |= {"hub": hub and hub.id, "hub_named_by": hub and caller.user, "hub_trouble": None}
    if not changes:
        await reply.privately(_format(current))
        return
    changed = await reply.saving(servers.amend(caller.guild, lambda old: replace(old, **changes)))
    log.info("User %s changed the settings of server %s: %s", caller.user, caller.guild, changes)
    async with reply.for_the_channel():
        await reply.publicly(
            tr("{member} changed the settings.", member=reply.name) + f"\n{_format(changed)}"
        )
    for follow in on_new_hub if hub or no_hub or language else ():
        await follow(reply.bot, caller.guild or 0)


@command(
    "riskmod map add",
    lazy("Add a map: riskbot's own format, Domination or Conquest, loose or zipped"),
    name=lazy("What players call it, as in /risk new rules:map=NAME"),
    file=lazy("The .json, .map or .zip file"),
    picture=lazy("For a loose .map: its picture"),
    shapes=lazy("For a loose Domination map: its grey picture"),
    cards=lazy("For a loose Domination map: its .cards file"),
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
            megabytes = MAX_FILE_BYTES >> 20
            raise Refusal(
                tr(
                    "{typed} is over the limit of {megabytes} MB.",
                    typed=quoted(each.filename),
                    megabytes=megabytes,
                )
            )
    await reply.defer()
    files = {each.filename: await each.read() for each in attached}
    board = (await reply.saving(servers.add_map(caller.guild, name, files))).board
    key = (await servers.settings(caller.guild)).map_keys[name]
    log.info("User %s added the map %s to server %s", caller.user, name, caller.guild)
    pictures = await _samples(reply, key)
    await reply.update(
        Outgoing(
            tr(
                "The map `{name}` is ready. {about_the_sample}",
                name=name,
                about_the_sample=_ABOUT_THE_SAMPLE,
            ),
            (),
            pictures,
        )
    )
    await reply.tell_channel(
        lazy(
            "{member} added a map of {territories} territories in {regions} regions. Play it "
            "with `/risk new rules:map={name}`.",
            member=reply.name,
            territories=len(board.names),
            regions=len(board.regions),
            name=name,
        )
    )


@command("riskmod map list", lazy("The maps that this server can play on"))
async def list_maps(reply: Reply) -> None:
    settings = await reply.bot.servers.settings(reply.caller.guild)
    maps = listed(f"`{name}`" for name in settings.map_keys)
    await reply.privately(tr("The maps here are {maps}.", maps=maps))


@command(
    "riskmod map remove",
    lazy("Remove one of this server's maps. Running games keep it"),
    name=lazy("The map"),
)
async def remove_map(reply: Reply, name: str) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    name = named(name, (await servers.settings(caller.guild)).maps, NO_SUCH_OWN_MAP)
    await reply.ask_to_confirm(
        tr("Remove `{name}`? Running games keep it.", name=name), RemoveMap(name)
    )


@handles(RemoveMap)
async def confirm_removing(reply: Reply, route: RemoveMap) -> None:
    servers, caller = reply.bot.servers, reply.caller
    await servers.require_moderator(caller, server_wide=True)
    await reply.saving(servers.remove_map(caller.guild, route.name))
    log.info("User %s removed the map %s from server %s", caller.user, route.name, caller.guild)
    await reply.in_place(tr("Removed."))
    await reply.tell_channel(
        lazy("{member} removed the map `{name}`.", member=reply.name, name=route.name)
    )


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
