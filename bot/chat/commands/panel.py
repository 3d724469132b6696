"""Taps on the panel, and on the buttons that lead to it."""

from msgspec.structs import replace

from bot.chat.interactions.dispatch import handles
from bot.chat.interactions.orders import give_order, open_panel, report_move
from bot.chat.interactions.reply import Reply
from bot.engine import Refusal
from bot.engine.core.words import listed
from bot.engine.plans.handing_in import collecting
from bot.games.registry import verbs, wordy_verbs
from bot.orders.parsing.tokens import MAX_ORDER_LENGTH, quoted
from bot.orders.verbs import END
from bot.panel import routes
from bot.service.playing import check_token


@handles(routes.TakeTurn)
async def take_turn(reply: Reply, route: routes.TakeTurn) -> None:
    table, _ = await reply.table()
    table.require_id(route.game_id)
    await open_panel(reply)


@handles(routes.ConfirmOrder)
@handles(routes.GiveOrder)
async def tap_order(reply: Reply, route: routes.GiveOrder) -> None:
    verb, sure = verbs()[routes.known(route.verb, verbs())], isinstance(route, routes.ConfirmOrder)
    await give_order(reply, verb, route.text, route.token, sure)


@handles(routes.Undo)
async def undo(reply: Reply, route: routes.Undo) -> None:
    report = await reply.bot.playing.undo(reply.caller, route.token)
    await report_move(reply, report, typed=False)


@handles(routes.ShowScreen)
async def show_screen(reply: Reply, route: routes.ShowScreen) -> None:
    await _show(reply, route)


@handles(routes.ShowPicture)
async def show_picture(reply: Reply, route: routes.ShowPicture) -> None:
    await _show(reply, route)


async def _show(reply: Reply, route: routes.ShowScreen | routes.ShowPicture) -> None:
    table, _ = await reply.table()
    table.require_id(route.game_id)
    table.running()
    check_token(table.own_seat(reply.user), route.token)
    colour, panels, tapped = route.token.colour, reply.bot.panels, reply.interaction.message
    wanted = route.picture if isinstance(route, routes.ShowPicture) else "close"
    is_on_turn = colour in table.started().waiting_for and not collecting(table.game)
    await reply.defer()
    if not tapped or not tapped.attachments or table.paused or not is_on_turn:
        panel = await panels.opened(table, colour, wanted=wanted)
    elif isinstance(route, routes.ShowPicture) and route.screen == "home":
        # The briefing's map has the marks of what happened. The text may tell of the last move.
        panel = replace(await panels.opened(table, colour, wanted=wanted), text=tapped.content)
    else:
        panel = await panels.screen(table, colour, route.screen, route.arguments, wanted)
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


@handles(routes.TakeSeat)
async def take_seat(reply: Reply, route: routes.TakeSeat) -> None:
    report = await reply.bot.seating.take_up(reply.caller, route.game_id)
    if report.fallback_delivery:
        await reply.announce(report)
    else:
        await reply.close_question("The seat is yours again.")
