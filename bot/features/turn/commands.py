"""The commands with which a game is played."""

from collections.abc import Awaitable

from bot.chat.interactions import Reply, command, handles
from bot.chat.interactions.which_game import point_at_team_game
from bot.engine import Game, Refusal, view
from bot.features.turn import routes
from bot.features.turn.answers import give_order, open_panel, put_in_plan, report_move
from bot.features.turn.extensions import mode_of
from bot.features.turn.my_games import choose_game_in_dm, show_my_games
from bot.features.turn.panels import Panels
from bot.features.turn.playing import GoesInThePlan, Playing, check_token
from bot.features.turn.prompts import examples
from bot.games.registry import verbs, wordy_verbs
from bot.orders.completion import complete
from bot.orders.parsing.reading import read_order
from bot.orders.parsing.spellings import spelt
from bot.orders.parsing.tokens import MAX_ORDER_LENGTH
from bot.orders.verb import Verb
from bot.orders.verbs import END
from bot.runtime.hooks import Hook
from bot.tables import Table
from bot.ui.routes import known
from languages import lazy, tr

# The position that a player's next order is given in, if that is not the one on the board.
foreseen_position = Hook[[Table, str], Awaitable[Game | None]]()
# Somebody has typed what is not one plain order.
on_typed_turn = Hook[[Reply, str], Awaitable[None]]()


def _declare(verb: Verb) -> None:
    async def completions(reply: Reply, typed: str) -> list[str]:
        table, player = await reply.table_if_any()
        if not table or not player or table.status != "playing" or table.play_is_paused:
            return []
        seen = view(table.started(), player)
        for foresee in foreseen_position:
            seen = await foresee(table, player) or seen
        return complete(verb, typed, seen, player)

    @command(
        verb.name,
        verb.description,
        "game",
        order=(lazy("For example: {example}", example=verb.example), completions),
    )
    async def give(reply: Reply, order: str) -> None:
        await give_order(reply, verb, order)


for _verb in wordy_verbs():
    _declare(_verb)


@command("end", END.description, "game")
async def end(reply: Reply) -> None:
    await give_order(reply, END, "")


@handles(routes.FreshPanel, routes.TakeTurn)
@command("turn", lazy("Your private panel: what you can do now, as buttons"), "anywhere")
async def turn(reply: Reply) -> None:
    if reply.guild and not reply.game_id:
        await point_at_team_game(reply)
    if reply.game_id or reply.guild or await choose_game_in_dm(reply):
        await open_panel(reply)


@command("undo", lazy("Take back your last step, unless it rolled dice or showed a card"), "game")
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
    # From a question, which has no picture, Back leads to the panel as it opens.
    is_back = route.screen == "home" and not (tapped and tapped.attachments)
    if is_back or table.paused or not is_on_turn:
        panel = await panels.opened(table, colour)
    else:
        panel = await panels.screen(table, colour, route.screen, route.arguments, route.picture)
    await reply.update(panel)


@handles(routes.WholeNews)
async def show_whole_news(reply: Reply, route: routes.WholeNews) -> None:
    table, _ = await reply.table()
    colour = table.own_seat(reply.user).colour
    await reply.defer()
    await reply.update(await reply.part(Panels).whole_news(table, colour, route.since))


@handles(routes.OpenOrderForm)
async def ask_for_order(reply: Reply, route: routes.OpenOrderForm) -> None:
    table, _ = await reply.table()
    colour = table.own_seat(reply.user).colour
    example = "".join(examples(view(table.started(), colour), colour)[:1]).strip("`/")
    submit = routes.SubmitOrderForm(route.token)
    await reply.open_form(tr("Type an order"), submit, example, MAX_ORDER_LENGTH)


@handles(routes.SubmitOrderForm)
async def take_typed_order(reply: Reply, route: routes.SubmitOrderForm) -> None:
    """One plain order is given at once. Anything else is shown as a plan first."""
    table, _ = await reply.table()
    check_token(table.own_seat(reply.user), route.token)
    name, _, text = reply.form_text.strip(" /").partition(" ")
    verb = next(
        (v for v in (*wordy_verbs(), END) if name.casefold() in (v.name, spelt(v.name))), None
    )
    if verb and _is_one_order(verb, text, table, route.token.colour):
        await give_order(reply, verb, text, route.token, sure=verb is not END)
    else:
        for take in on_typed_turn:
            await take(reply, reply.form_text)


def _is_one_order(verb: Verb, text: str, table: Table, player: str) -> bool:
    try:
        read_order(verb, text, view(table.running(), player), player)
    except Refusal:
        return False
    return True


@command("risk games", lazy("Your games, and where it is your turn"), "anywhere")
async def my_games(reply: Reply) -> None:
    await show_my_games(reply)


@handles(routes.TurnOffDms)
async def turn_off_dms(reply: Reply) -> None:
    people, user = reply.bot.people, reply.user
    if (await people.preferences(user)).reminders != "neither":
        await people.amend(user, reminders="ping")
    await reply.privately(tr("No more DMs. `/risk settings` says whether you are pinged."))
