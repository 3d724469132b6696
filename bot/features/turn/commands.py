"""The commands with which a game is played."""

from collections.abc import Awaitable

from msgspec.structs import replace

from bot.chat.interactions import Reply, command, handles
from bot.engine import Game, Refusal, listed, view
from bot.features.turn import routes
from bot.features.turn.answers import give_order, open_panel, put_in_plan, report_move
from bot.features.turn.extensions import mode_of
from bot.features.turn.my_games import choose_game_in_dm, show_my_games
from bot.features.turn.panels import Panels
from bot.features.turn.playing import GoesInThePlan, Playing, check_token
from bot.games.registry import verbs, wordy_verbs
from bot.orders.completion import complete
from bot.orders.parsing.tokens import MAX_ORDER_LENGTH, quoted
from bot.orders.verb import Verb
from bot.orders.verbs import END
from bot.runtime.hooks import Hook
from bot.tables import Table
from bot.ui.routes import known

# The position that a player's next order is given in, if that is not the one on the board.
foreseen_position = Hook[[Table, str], Awaitable[Game | None]]()


def _declare(verb: Verb) -> None:
    async def completions(reply: Reply, typed: str) -> list[str]:
        table, player = await reply.table_if_any()
        if not table or not player or table.status != "playing" or table.paused == "moderator":
            return []
        seen = view(table.started(), player)
        for foresee in foreseen_position:
            seen = await foresee(table, player) or seen
        return complete(verb, typed, seen, player)

    @command(verb.name, verb.description, order=(f"For example: {verb.example}", completions))
    async def give(reply: Reply, order: str) -> None:
        await give_order(reply, verb, order)


for _verb in wordy_verbs():
    _declare(_verb)


@command("end", END.description)
async def end(reply: Reply) -> None:
    await give_order(reply, END, "")


@handles(routes.FreshPanel, routes.TakeTurn)
@command("turn", "Your private panel: what you can do now, as buttons")
async def turn(reply: Reply) -> None:
    if reply.game_id or reply.interaction.guild_id or await choose_game_in_dm(reply):
        await open_panel(reply)


@command("undo", "Take back your last step, unless it rolled dice or showed a card")
async def undo(reply: Reply) -> None:
    try:
        report = await reply.part(Playing).undo(reply.caller)
    except GoesInThePlan:
        await put_in_plan(reply, None)
    else:
        await report_move(reply, report, typed=True)


@handles(routes.GiveOrder, routes.ConfirmOrder)
async def tap_order(reply: Reply, route: routes.GiveOrder) -> None:
    verb, sure = verbs()[known(route.verb, verbs())], isinstance(route, routes.ConfirmOrder)
    await give_order(reply, verb, route.text, route.token, sure)


@handles(routes.Undo)
async def tap_undo(reply: Reply, route: routes.Undo) -> None:
    report = await reply.part(Playing).undo(reply.caller, route.token)
    await report_move(reply, report, typed=False)


@handles(routes.ShowScreen)
async def show_screen(reply: Reply, route: routes.ShowScreen) -> None:
    table, _ = await reply.table()
    game = table.running()
    check_token(table.own_seat(reply.user), route.token)
    colour, panels, tapped = route.token.colour, reply.part(Panels), reply.interaction.message
    is_on_turn = colour in game.waiting_for and mode_of(game).is_live
    await reply.defer()
    if not tapped or not tapped.attachments or table.paused or not is_on_turn:
        panel = await panels.opened(table, colour, wanted=route.picture or "close")
    elif route.picture and route.screen == "home":
        # The briefing's map has the marks of what happened. The text may tell of the last move.
        panel = replace(
            await panels.opened(table, colour, wanted=route.picture), text=tapped.content
        )
    else:
        panel = await panels.screen(
            table, colour, route.screen, route.arguments, route.picture or "close"
        )
    await reply.update(panel)


@handles(routes.OpenOrderForm)
async def ask_for_order(reply: Reply, route: routes.OpenOrderForm) -> None:
    example = "attack Alaska Kamchatka Japan blitz keep 3"
    submit = routes.SubmitOrderForm(route.token)
    await reply.open_form("Type an order", submit, example, MAX_ORDER_LENGTH)


@handles(routes.SubmitOrderForm)
async def take_typed_order(reply: Reply, route: routes.SubmitOrderForm) -> None:
    name, _, text = reply.form_text.strip(" /").partition(" ")
    typeable = [verb.name for verb in (*wordy_verbs(), END)]
    if name.casefold() not in typeable:
        raise Refusal(f"{quoted(name)} is not an order. Start with {listed(typeable, 'or')}.")
    verb = verbs()[name.casefold()]
    await give_order(reply, verb, "" if verb is END else text, route.token, sure=verb is not END)


@command("risk games", "Your games, and where it is your turn")
async def my_games(reply: Reply) -> None:
    await show_my_games(reply)


@handles(routes.TurnOffDms)
async def turn_off_dms(reply: Reply) -> None:
    people, user = reply.bot.people, reply.user
    if (await people.preferences(user)).reminders != "neither":
        await people.amend(user, reminders="ping")
    await reply.privately("No more DMs. `/risk settings` says whether you are pinged.")
