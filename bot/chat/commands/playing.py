"""The commands with which a game is played."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import AnyCommand, Suggestions, suggestions
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.orders import give_order, open_panel, report_move
from bot.chat.interactions.reply import Reply
from bot.engine import Resign, check, view
from bot.games.registry import wordy_verbs
from bot.orders.completion import complete
from bot.orders.verb import Verb
from bot.orders.verbs import END
from bot.panel import routes
from bot.presentation.prompts import leaving_warning


def _command_for(verb: Verb) -> AnyCommand:
    async def completions(interaction: Interaction, typed: str) -> Suggestions:
        table, player = await Reply(interaction).table_if_any()
        if not table or not player or table.status != "playing" or table.paused == "moderator":
            return []
        return suggestions(complete(verb, typed, view(table.started(), player), player))

    @app_commands.command(name=verb.name, description=verb.description)
    @app_commands.guild_only()
    @app_commands.describe(order=f"For example: {verb.example}")
    @app_commands.autocomplete(order=completions)
    @with_reply
    async def command(reply: Reply, order: str) -> None:
        await give_order(reply, verb, order)

    return command


@app_commands.command(description=END.description)
@app_commands.guild_only()
@with_reply
async def end(reply: Reply) -> None:
    await give_order(reply, END, "")


@app_commands.command(description="Your private panel: what you can do now, as buttons")
@app_commands.guild_only()
@with_reply
async def turn(reply: Reply) -> None:
    await open_panel(reply)


@app_commands.command(
    description="Take back your last step, unless it rolled dice or showed a card"
)
@app_commands.guild_only()
@with_reply
async def undo(reply: Reply) -> None:
    await report_move(reply, await reply.bot.playing.undo(reply.caller), typed=True)


@app_commands.command(description="Offer a draw, or agree to one")
@app_commands.guild_only()
@app_commands.describe(withdraw="Take your offer back")
@with_reply
async def draw(reply: Reply, withdraw: bool = False) -> None:
    await reply.announce(await reply.bot.playing.draw(reply.caller, withdraw=withdraw))


@app_commands.command(description="Leave the game for good, after confirming")
@app_commands.guild_only()
@with_reply
async def resign(reply: Reply) -> None:
    table, _ = await reply.table()
    game = table.running()
    colour = table.own_seat(reply.user).colour
    check(game, Resign(colour))
    question = f"Resign for good? Your {game.words.army.many} stay on the board as neutrals."
    question += leaving_warning(table, colour)
    await reply.ask_to_confirm(question, routes.Resign(table.id))


@handles(routes.Resign)
async def confirm_resigning(reply: Reply, route: routes.Resign) -> None:
    await reply.announce(await reply.bot.playing.resign(reply.caller, route.game_id))


COMMANDS = (*map(_command_for, wordy_verbs()), end, turn, undo, draw, resign)
