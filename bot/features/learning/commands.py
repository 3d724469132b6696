"""The rules, the help, and the hello that a server gets once."""

import logging

import discord
from msgspec.structs import replace

from bot.chat.client import RiskBot, on_joining_server
from bot.chat.discord_errors import TRANSIENT, cause_of
from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.commands import GAME_NAMES
from bot.chat.languages import Languages
from bot.chat.outgoing import Outgoing
from bot.features.learning import words
from bot.tables.options import read_game
from bot.ui.options import format_options
from languages import lazy, speaking, tr

log = logging.getLogger(__name__)


@command(
    "risk rules",
    lazy("This game's rules, on one screen"),
    "anywhere",
    game=lazy("Another game: {game_names}", game_names=GAME_NAMES),
)
async def rules(reply: Reply, game: str = "") -> None:
    table = None if game else await reply.bot.tables.find(reply.channel)
    preset = table.preset if table else read_game(game or "classic")
    await reply.privately(f"## {preset.title}\n{words.rules_page(preset)}")
    if table:
        options = format_options(preset, table.options, all_of_them=True)
        await reply.in_pages([tr("### This game's options"), *options])


@command("risk help", lazy("What you can do now"), "anywhere")
async def show_help(reply: Reply) -> None:
    table = await reply.bot.tables.find(reply.channel)
    in_server = bool(reply.guild)
    lines = words.help_lines(table, reply.user) if in_server else [str(words.HELP_IN_DMS)]
    buttons = words.welcome_row() if in_server else words.welcome_row()[-1:]
    await reply.privately(Outgoing("\n".join(lines), [buttons]))


@handles(words.HowToPlay)
async def how_to_play(reply: Reply) -> None:
    buttons = words.welcome_row()[:-1] if reply.guild else []
    await reply.privately(Outgoing(str(words.HOW_TO_PLAY), [buttons]))


@on_joining_server
async def greet(bot: RiskBot, guild: discord.Guild) -> None:
    servers, links = bot.servers, bot.links
    channel = best_channel(guild)
    if channel is None or (await servers.settings(guild.id)).greeted:
        return
    try:
        with speaking(await bot.parts[Languages].of_server(guild.id)):
            hello = Outgoing(str(words.HELLO), [words.welcome_row()])
            await links.in_server(hello).send(channel.send)
    except (discord.HTTPException, *TRANSIENT) as error:
        log.warning("Could not say hello to server %s: %s", guild.id, cause_of(error))
    else:
        await servers.amend(guild.id, lambda settings: replace(settings, greeted=True))


def best_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """Where members can write, and so play. One named for the game, or else the server's own."""

    def writes(channel: discord.TextChannel, who: discord.Member | discord.Role) -> bool:
        granted = channel.permissions_for(who)
        return granted.view_channel and granted.send_messages

    return min(
        (c for c in guild.text_channels if guild.me and not c.is_news() and writes(c, guild.me)),
        key=lambda c: (
            not writes(c, guild.default_role),
            "risk" not in c.name,
            c != guild.system_channel,
        ),
        default=None,
    )
