"""The rules and the help. Their answers are private."""

from bot.chat.interactions.commands import GAME_NAMES, command
from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.reply import Reply
from bot.chat.outgoing import Outgoing
from bot.features.help import routes
from bot.features.help.words import HELP_IN_DMS, HOW_TO_PLAY, help_lines, rules_page, welcome_row
from bot.tables.options import read_game
from bot.ui.options import format_options


@command("risk rules", "This game's rules, on one screen", game=f"Another game: {GAME_NAMES}")
async def rules(reply: Reply, game: str = "") -> None:
    table = None if game else await reply.bot.tables.find(reply.channel)
    preset = table.preset if table else read_game(game or "classic")
    await reply.privately(f"## {preset.title}\n{rules_page(preset)}")
    if table:
        options = format_options(preset, table.options, all_of_them=True)
        await reply.in_pages(["### This game's options", *options])


@command("risk help", "What you can do now")
async def show_help(reply: Reply) -> None:
    table = await reply.bot.tables.find(reply.channel)
    in_server = bool(reply.interaction.guild_id)
    lines = help_lines(table, reply.user) if in_server else [HELP_IN_DMS]
    buttons = welcome_row() if in_server else welcome_row()[-1:]
    await reply.privately(Outgoing("\n".join(lines), [buttons]))


@handles(routes.HowToPlay)
async def how_to_play(reply: Reply, route: routes.HowToPlay) -> None:
    buttons = welcome_row()[:-1] if reply.interaction.guild_id else []
    await reply.privately(Outgoing(HOW_TO_PLAY, [buttons]))
