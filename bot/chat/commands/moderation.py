"""Moderators' tools for one game. Those that cannot simply be reversed ask first."""

import discord
from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import riskmod, suggestions
from bot.chat.interactions.component_router import route
from bot.chat.interactions.error_handler import (
    announce,
    answered,
    caller_of,
    channel_of,
    conclude,
    in_pages,
    person_of,
    privately,
)
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal
from bot.engine.core.words import listed, mention
from bot.panel.controls import Button, tap
from bot.presentation.formatting import fitted, with_names
from bot.presentation.narration import narrate
from bot.presentation.prompts import leaving_warning
from bot.presentation.status import table_line
from bot.service.moderation import seat_in_play, seat_to_replace
from bot.service.tables.table import Table

_MOST_PAGES = 5


async def _table(interaction: Interaction) -> Table:
    return await interaction.client.moderation.table(caller_of(interaction))


async def _ask(
    interaction: Interaction, table: Table, question: str, name: str, *arguments: object
) -> None:
    confirm = Button("Confirm", tap(name, table.id, *arguments), "danger")
    await privately(interaction, Outgoing(with_names(table, question), [[confirm]]))


@riskmod.command(description="Stop the game and its clocks")
@answered
async def pause(interaction: Interaction) -> None:
    await announce(interaction, await interaction.client.moderation.pause(caller_of(interaction)))


@riskmod.command(description="Go on with a paused game")
@answered
async def resume(interaction: Interaction) -> None:
    await announce(interaction, await interaction.client.moderation.resume(caller_of(interaction)))


@riskmod.command(description="Give whoever is on turn more time")
@app_commands.describe(duration="For example: 12h, or 2 days")
@answered
async def extend(interaction: Interaction, duration: str) -> None:
    await announce(
        interaction, await interaction.client.moderation.extend(caller_of(interaction), duration)
    )


@riskmod.command(
    description="Play the current turn by standing orders. It does not count as missed"
)
@answered
async def skip(interaction: Interaction) -> None:
    table = await _table(interaction)
    game = table.running()
    question = f"Play this turn for {listed(map(mention, game.waiting_for))}, by standing orders?"
    await _ask(interaction, table, question, "skip", game.go.number)


@route("skip")
async def confirm_skip(interaction: Interaction, game_id: int, go: str) -> None:
    report = await interaction.client.moderation.skip(caller_of(interaction), game_id, int(go))
    await announce(interaction, report)


@riskmod.command(description="Give a player's seat, and their hand, to somebody else")
@app_commands.describe(player="Who leaves the seat", substitute="Who takes it")
@answered
async def replace(
    interaction: Interaction, player: discord.User, substitute: discord.Member
) -> None:
    table = await _table(interaction)
    if substitute.bot:
        raise Refusal(
            "A bot cannot take a seat. `/risk computer` gives a lapsed one to a computer."
        )
    seat = seat_to_replace(table, caller_of(interaction), player.id, substitute.id)
    question = f"Give the seat of {mention(seat.colour)}, with its hand, to {substitute.mention}?"
    await _ask(interaction, table, question, "replace", player.id, substitute.id)


@route("replace")
async def confirm_replace(
    interaction: Interaction, game_id: int, player: str, substitute: str
) -> None:
    await interaction.response.defer()
    assert interaction.guild
    try:
        member = await interaction.guild.fetch_member(int(substitute))
    except discord.NotFound:
        raise Refusal("The substitute is no longer in this server.") from None
    report = await interaction.client.moderation.replace(
        caller_of(interaction), game_id, int(player), person_of(member)
    )
    await announce(interaction, report)


@riskmod.command(description="Remove a player from the lobby or the game, as if they had resigned")
@app_commands.describe(player="Who to remove")
@answered
async def kick(interaction: Interaction, player: discord.User) -> None:
    table = await _table(interaction)
    colour = seat_in_play(table, player.id).colour
    question = f"Remove {mention(colour)}, as if they had resigned?{leaving_warning(table, colour)}"
    await _ask(interaction, table, question, "kick", player.id)


@route("kick")
async def confirm_kick(interaction: Interaction, game_id: int, player: str) -> None:
    report = await interaction.client.moderation.kick(caller_of(interaction), game_id, int(player))
    await announce(interaction, report)


@riskmod.command(description="Take back the game's last moves. The dice get a new seed")
@app_commands.describe(moves="How many of people's orders to take back")
@answered
async def rollback(interaction: Interaction, moves: int = 1) -> None:
    table = await _table(interaction)
    first = await interaction.client.moderation.moves_back(table, moves)
    when = f"round {first.round}" if first.round else "the set-up"
    story = narrate(table, [first], None)[:2] or [f"A hidden move by {mention(first.seat or '')}."]
    question = "\n".join([f"Go back to just before this, in {when}?", *story])
    await _ask(interaction, table, question, "rollback", table.head, moves)


@route("rollback")
async def confirm_rollback(interaction: Interaction, game_id: int, head: str, moves: str) -> None:
    report = await interaction.client.moderation.roll_back(
        caller_of(interaction), game_id, int(head), int(moves)
    )
    await announce(interaction, report)


@riskmod.command(description="Save a named checkpoint of this game")
@app_commands.describe(name="For example: before the big attack")
@answered
async def save(interaction: Interaction, name: str) -> None:
    await announce(
        interaction, await interaction.client.moderation.save(caller_of(interaction), name)
    )


async def _complete_checkpoint(
    interaction: Interaction, typed: str
) -> list[app_commands.Choice[str]]:
    tables = interaction.client.tables
    table = await tables.find(channel_of(interaction))
    saved = await tables.history(table).checkpoints() if table else {}
    return suggestions(name for name in saved if typed.casefold() in name)


@riskmod.command(description="Go back to a checkpoint. The dice get a new seed")
@app_commands.describe(name="The checkpoint")
@app_commands.autocomplete(name=_complete_checkpoint)
@answered
async def load(interaction: Interaction, name: str) -> None:
    table = await _table(interaction)
    name, _ = await interaction.client.moderation.checkpoint(table, name)
    await _ask(interaction, table, f"Put the game back to `{name}`?", "load", table.head, name)


@route("load")
async def confirm_load(interaction: Interaction, game_id: int, head: str, name: str) -> None:
    report = await interaction.client.moderation.load(
        caller_of(interaction), game_id, int(head), name
    )
    await announce(interaction, report)


@riskmod.command(description="End this channel's game with no winner. It is archived, not erased")
@answered
async def reset(interaction: Interaction) -> None:
    game_id = await interaction.client.moderation.game_to_reset(caller_of(interaction))
    confirm = Button("Confirm", tap("reset", game_id), "danger")
    await privately(interaction, Outgoing("End this channel's game, with no winner?", [[confirm]]))


@route("reset")
async def confirm_reset(interaction: Interaction, game_id: int) -> None:
    report = await interaction.client.moderation.reset(caller_of(interaction), game_id)
    if report:
        await announce(interaction, report)
    else:
        await conclude(interaction, "Done. The channel is free, and the game is kept as it was.")


@riskmod.command(description="Bring back the last game that was reset in this channel")
@answered
async def restore(interaction: Interaction) -> None:
    await announce(interaction, await interaction.client.moderation.restore(caller_of(interaction)))


@riskmod.command(
    description="Bring a running game to this channel, for instance if its own is gone"
)
@app_commands.describe(game="Its number in /riskmod games")
@answered
async def move(interaction: Interaction, game: int) -> None:
    await announce(
        interaction, await interaction.client.moderation.move_here(caller_of(interaction), game)
    )


@riskmod.command(description="This server's games, whose turn it is, and since when")
@answered
async def games(interaction: Interaction) -> None:
    bot = interaction.client
    tables = await bot.moderation.open_tables(caller_of(interaction))
    lines = [table_line(table, bot.tables.uptime.outages) for table in tables]
    shown = fitted(lines, _MOST_PAGES * 1800, "the stalest come first")
    await in_pages(interaction, shown or ["This server has no open game."])
