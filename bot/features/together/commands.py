"""What typed orders do in a round of plans, and its own buttons. Every answer is private."""

from functools import partial

from bot.chat.interactions import BaseReply, Reply, handles
from bot.chat.outgoing import Outgoing
from bot.engine import Game, Refusal
from bot.features.plans import answers, edits
from bot.features.plans.planning import Planning, may_plan, plan_token, with_path_odds
from bot.features.plans.words import preview_of
from bot.features.together import routes
from bot.features.together.handing_in import hand_in, plays_a_round, take_back
from bot.features.together.words import is_ready
from bot.features.turn.answers import on_planned_order
from bot.features.turn.commands import foreseen_position
from bot.features.turn.extensions import mode_of
from bot.features.turn.my_games import offer_next_game
from bot.features.turn.panels import Panels
from bot.features.turn.playing import NeedsConfirming
from bot.features.turn.routes import TakeTurn
from bot.orders.verb import Verb
from bot.orders.verbs import END
from bot.tables import Table
from bot.ui.controls import Button
from bot.ui.routes import MoveToken
from languages import tr


@on_planned_order
async def put_in_the_plan(reply: Reply, order: tuple[Verb, str] | None) -> None:
    if order and order[0] is END:
        await _hand_in(reply)
    elif order:
        await answers.add_to_plan(reply, partial(edits.add_order, *order))
    elif is_ready(table := await answers.planners_table(reply), table.own_seat(reply.user).colour):
        await answers.show_planner(reply, take_back(reply.part(Planning), reply.caller))
    else:
        await answers.edit_plan(reply, edits.remove_last)


@foreseen_position
async def after_the_plan(table: Table, player: str) -> Game | None:
    if mode_of(table.game).is_live or not may_plan(table, player):
        return None
    return (await with_path_odds(table, player, partial(preview_of, table, player))).game


@handles(routes.Ready, routes.ConfirmReady)
async def ready(reply: BaseReply, route: routes.Ready) -> None:
    await _hand_in(reply, route.token, sure=isinstance(route, routes.ConfirmReady))


@handles(routes.NotReady)
async def not_ready(reply: Reply, route: routes.NotReady) -> None:
    await answers.show_planner(reply, take_back(reply.part(Planning), reply.caller, route.token))


async def _hand_in(reply: BaseReply, token: MoveToken | None = None, *, sure: bool = False) -> None:
    await reply.defer()
    # Taken first, so that Confirm cannot stand for a later round than the question does.
    asked_at, _ = await reply.table()
    try:
        report = await hand_in(reply.part(Planning), reply.caller, token, sure=sure)
    except NeedsConfirming as question:
        confirm = routes.ConfirmReady(plan_token(asked_at, asked_at.own_seat(reply.user)))
        buttons = [
            Button(tr("Confirm"), confirm, "danger"),
            Button(tr("Back"), TakeTurn(asked_at.id)),
        ]
        await reply.update(Outgoing(str(question), [buttons]))
        return
    except Refusal as refusal:
        await answers.show_refusal(reply, refusal)
        return
    table = report.table
    if plays_a_round(report.entries[-1]):
        await reply.update(
            await reply.part(Panels).opened(table, table.own_seat(reply.user).colour)
        )
    else:
        await reply.update(await answers.planner_message(reply, table))
    await offer_next_game(reply, report)
