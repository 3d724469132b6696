"""The commands with which a game is played."""

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import AnyCommand, suggestions
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import (
    announce,
    answered,
    caller_of,
    privately,
    table_if_any,
    table_of,
)
from bot.chat.interactions.orders import give_order, open_panel, report_move
from bot.chat.outgoing import Outgoing
from bot.engine import Resign, check, view
from bot.orders.completion import complete
from bot.orders.verb import Verb
from bot.orders.verbs import END, WORDY_VERBS
from bot.panel.controls import Button, tap
from bot.presentation.prompts import leaving_warning


def _command_for(verb: Verb) -> AnyCommand:
    async def completions(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        table, player = await table_if_any(interaction)
        if not table or not player or table.status != "playing" or table.paused == "moderator":
            return []
        return suggestions(complete(verb, typed, view(table.started(), player), player))

    @app_commands.command(name=verb.name, description=verb.description)
    @app_commands.guild_only()
    @app_commands.describe(order=f"For example: {verb.example}")
    @app_commands.autocomplete(order=completions)
    @answered
    async def command(interaction: Interaction, order: str) -> None:
        await give_order(interaction, verb, order)

    return command


@app_commands.command(description=END.description)
@app_commands.guild_only()
@answered
async def end(interaction: Interaction) -> None:
    await give_order(interaction, END, "")


@app_commands.command(description="Your private panel: what you can do now, as buttons")
@app_commands.guild_only()
@answered
async def turn(interaction: Interaction) -> None:
    await open_panel(interaction)


@app_commands.command(
    description="Take back your last step, unless it rolled dice or showed a card"
)
@app_commands.guild_only()
@answered
async def undo(interaction: Interaction) -> None:
    await report_move(
        interaction, await interaction.client.playing.undo(caller_of(interaction)), typed=True
    )


@app_commands.command(description="Offer a draw, or agree to one")
@app_commands.guild_only()
@app_commands.describe(withdraw="Take your offer back")
@answered
async def draw(interaction: Interaction, withdraw: bool = False) -> None:
    await announce(
        interaction,
        await interaction.client.playing.draw(caller_of(interaction), withdraw=withdraw),
    )


@app_commands.command(description="Leave the game for good, after confirming")
@app_commands.guild_only()
@answered
async def resign(interaction: Interaction) -> None:
    table, _ = await table_of(interaction)
    game = table.running()
    colour = table.own_seat(interaction.user.id).colour
    check(game, Resign(colour))
    question = f"Resign for good? Your {game.words.army.many} stay on the board as neutrals."
    question += leaving_warning(table, colour)
    await privately(
        interaction, Outgoing(question, [[Button("Confirm", tap("resign", table.id), "danger")]])
    )


@route("resign")
async def confirm_resigning(interaction: Interaction, game_id: int) -> None:
    report = await interaction.client.playing.resign(caller_of(interaction), game_id)
    await announce(interaction, report)


COMMANDS = (*map(_command_for, WORDY_VERBS), end, turn, undo, draw, resign)
