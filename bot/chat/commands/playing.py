"""The commands with which a game is played."""

from functools import partial

from discord import app_commands

from bot.chat.client import Interaction
from bot.chat.commands.groups import AnyCommand, Suggestions, risk, suggestions
from bot.chat.interactions.dispatch import handles, with_reply
from bot.chat.interactions.my_games import choose_game_in_dm
from bot.chat.interactions.orders import give_order, open_panel, report_move
from bot.chat.interactions.plans import undo_in_plan
from bot.chat.interactions.reply import Reply
from bot.engine import Resign, check, view
from bot.engine.plans.handing_in import collecting
from bot.games.registry import wordy_verbs
from bot.orders.completion import complete
from bot.orders.verb import Verb
from bot.orders.verbs import END
from bot.panel import routes
from bot.presentation.plans import preview_of
from bot.presentation.prompts import leaving_warning
from bot.service.planning import may_plan, with_path_odds
from bot.service.playing import GoesInThePlan, seat_asked_to_draw
from bot.service.tables.change import Report


def _command_for(verb: Verb) -> AnyCommand:
    async def completions(interaction: Interaction, typed: str) -> Suggestions:
        table, player = await Reply(interaction).table_if_any()
        if not table or not player or table.status != "playing" or table.paused == "moderator":
            return []
        seen = view(table.started(), player)
        if collecting(seen) and may_plan(table, player):
            seen = (await with_path_odds(table, player, partial(preview_of, table, player))).game
        return suggestions(complete(verb, typed, seen, player))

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
@app_commands.allowed_contexts(guilds=True, dms=True)
@with_reply
async def turn(reply: Reply) -> None:
    if reply.interaction.guild_id or await choose_game_in_dm(reply):
        await open_panel(reply)


@app_commands.command(
    description="Take back your last step, unless it rolled dice or showed a card"
)
@app_commands.guild_only()
@with_reply
async def undo(reply: Reply) -> None:
    try:
        report = await reply.bot.playing.undo(reply.caller)
    except GoesInThePlan:
        await undo_in_plan(reply)
    else:
        await report_move(reply, report, typed=True)


@app_commands.command(description="Offer a draw, or agree to one")
@app_commands.guild_only()
@app_commands.describe(withdraw="Take your offer back")
@with_reply
async def draw(reply: Reply, withdraw: bool = False) -> None:
    await reply.announce(await reply.bot.playing.draw(reply.caller, withdraw=withdraw))


@handles(routes.AgreeToDraw)
async def tap_draw(reply: Reply, route: routes.AgreeToDraw) -> None:
    table, _ = await reply.table()
    table.require_id(route.game_id)
    seat_asked_to_draw(table, reply.user)
    question = "Agree to a draw? The game ends as soon as everyone has."
    await reply.ask_to_confirm(question, routes.ConfirmDraw(table.id))


@handles(routes.ConfirmDraw)
async def confirm_draw(reply: Reply, route: routes.ConfirmDraw) -> None:
    report = await reply.bot.playing.agree_to_draw(reply.caller, route.game_id)
    await _answer_tap(reply, report, "You have agreed to a draw.")


@risk.command(
    description="Claim the win, once every rival's seat has been lapsed for a turn's time"
)
@with_reply
async def win(reply: Reply) -> None:
    await reply.announce(await reply.bot.playing.claim_win(reply.caller))


@handles(routes.ClaimWin)
async def tap_win(reply: Reply, route: routes.ClaimWin) -> None:
    report = await reply.bot.playing.claim_win(reply.caller, route.game_id)
    await _answer_tap(reply, report, "You have won.")


async def _answer_tap(reply: Reply, report: Report, in_a_dm: str) -> None:
    """After a tap in a DM, it is the outbox that tells the channel."""
    await (reply.announce(report) if report.fallback_delivery else reply.close_question(in_a_dm))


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
