"""Showing the planner after a change to the plan. Every answer is private."""

from collections.abc import Awaitable, Collection, Sequence
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from bot.chat.interactions import BaseReply, Reply
from bot.chat.interactions.questions import Answer, Questions
from bot.chat.outgoing import Outgoing
from bot.engine import Refusal, view
from bot.features.plans import edits, routes
from bot.features.plans.picture import with_plan
from bot.features.plans.planner import planner_screen
from bot.features.plans.planning import (
    Edit,
    IsHandedIn,
    PlanChanged,
    Planning,
    plan_token,
    planning_seat,
    with_path_odds,
)
from bot.features.plans.reading import Unclear
from bot.features.plans.reading.clauses import NoOrder
from bot.features.plans.words import advice_in_a_dm, example_plan, plan_lines, planner_advice
from bot.features.turn.answers import ask_about_breach
from bot.features.turn.extensions import mode_of
from bot.features.turn.screens.picture_buttons import framed
from bot.games.registry import written, written_briefly
from bot.orders.breaches import Breach
from bot.orders.parsing.tokens import quoted
from bot.orders.verb import Question
from bot.tables import Seat, Table
from bot.ui.controls import ROW_LIMIT, Button
from bot.ui.formatting import as_text, format_round, message, with_names
from bot.ui.framing import Wanted
from bot.ui.routes import MoveToken
from languages import listed, local_name, tr

_LONG_LABEL = 40


async def planners_table(reply: BaseReply, token: MoveToken | None = None) -> Table:
    table, _ = await reply.table()
    planning_seat(table, reply.user, token)
    return table


async def planner_message(
    reply: BaseReply,
    table: Table,
    heading: Sequence[str] = (),
    name: str = "home",
    arguments: Sequence[int] = (),
    wanted: Wanted = "",
) -> Outgoing:
    seat, images = table.own_seat(reply.user), reply.bot.images
    if not reply.guild:
        heading = [f"-# {as_text(table.title)}, {format_round(table.started())}", *heading]
    player, work = seat.colour, partial(planner_screen, table, seat.colour, name, arguments)
    screen, foreseen = await with_path_odds(table, player, work)
    advice = mode_of(table.game).plan_advice(table, player, foreseen, reply.bot.uptime.outages)
    below = (
        [screen.heading] if screen.heading else advice or planner_advice(table, player, foreseen)
    )
    if not reply.guild and not screen.heading:
        below = [*below, *advice_in_a_dm(table, player, foreseen)]
    text = message(table, plan_lines(table, player, foreseen), heading, below)
    here = routes.ShowPlanScreen(plan_token(table, seat), wanted, name, tuple(arguments))
    screen, framing = framed(screen, here, await images.game_map(table), table.started().words)
    overlay = partial(with_plan, player=player, foreseen=foreseen)
    picture = await images.map(table, player, threats=True, overlay=overlay, framing=framing)
    return Outgoing(text, screen.rows, [picture])


async def show_planner(
    reply: BaseReply,
    found: Awaitable[Table],
    screen: str = "home",
    arguments: Sequence[int] = (),
    wanted: Wanted = "",
) -> None:
    await reply.defer()
    try:
        table = await found
    except Refusal as refusal:
        await show_refusal(reply, refusal)
    else:
        planner = await planner_message(reply, table, (), screen, arguments, wanted)
        await reply.update(planner)


async def show_refusal(reply: BaseReply, refusal: Refusal) -> None:
    """Show the refusal above the planner. Whoever may not plan is told that instead."""
    table, heading = await planners_table(reply), [f"⚠️ {refusal}"]
    seat = table.own_seat(reply.user)
    if isinstance(refusal, Question) and refusal.likely:
        seen, token = view(table.started(), seat.colour), plan_token(table, seat)
        likely = {written_briefly(move, seen): written(move, seen) for move in refusal.likely}
        buttons = [
            Button(order.text, routes.AddStep(token, brief.verb, brief.text), "primary")
            for brief, order in likely.items()
        ]
        await reply.update(Outgoing(with_names(table, str(refusal)), [buttons[:ROW_LIMIT]]))
    else:
        await reply.update(await planner_message(reply, table, heading))


async def edit_plan(reply: BaseReply, edit: Edit, token: MoveToken | None = None) -> None:
    await show_planner(reply, reply.part(Planning).write(reply.caller, edit, token))


async def add_to_plan(
    reply: BaseReply, edit: Edit, token: MoveToken | None = None, breaking: Collection[str] = ()
) -> None:
    """Make an edit that adds an order, after asking if that would break a truce."""
    await reply.defer()
    asked_at = await planners_table(reply)
    with_leave = partial(edits.with_leave, edit, breaking)
    try:
        table = await reply.part(Planning).write(reply.caller, with_leave, token)
    except Breach as breach:
        again = partial(add_to_plan, edit=edit, token=_token_of(reply, asked_at))
        await ask_about_breach(reply, breach, again, routes.OpenPlanner(asked_at.id))
    except Refusal as refusal:
        await show_refusal(reply, refusal)
    else:
        await reply.update(await planner_message(reply, table))


def _token_of(reply: BaseReply, table: Table) -> MoveToken:
    return plan_token(table, table.own_seat(reply.user))


class Written(Struct, frozen=True):
    """Steps in plain words, on their way into the plan."""

    text: str
    # Whether they go after the plan's steps, and not in their place. With None, the text says.
    adds: bool | None
    # Whether the plan is then left for its writer to start, even if it was automatic.
    waits: bool
    answers: tuple[str, ...] = ()


async def plan_in_words(
    reply: BaseReply,
    written: Written,
    token: MoveToken | None = None,
    breaking: Collection[str] = (),
) -> None:
    """Read it into the plan and show that, or else ask, or say why the plan is as it was."""
    await reply.defer()
    table, planning = await planners_table(reply), reply.part(Planning)
    seat = table.own_seat(reply.user)
    old, as_it_was = table.plan_of(seat.colour), _as_it_was(reply, seat)
    people = {seat.colour: seat.name for seat in table.seats}
    edit = partial(
        edits.in_words,
        written.text,
        people,
        written.answers,
        written.adds,
        breaking,
        has_aids=table.has_aids,
    )
    try:
        reading, token = await planning.work_out(reply.caller, edit, token)
        # A command or a tap may take a plan back. Nothing that is only written in a DM does.
        is_text = not isinstance(reply, Reply)
        table = await planning.keep(
            reply.caller, reading.steps, token, waits=written.waits, only_the_draft=is_text
        )
    except Unclear as unclear:
        await _ask(reply, table, written, str(unclear), unclear.choices)
    except Breach as breach:
        again = partial(plan_in_words, written=written, token=_token_of(reply, table))
        await ask_about_breach(reply, breach, again, routes.OpenPlanner(table.id))
    except IsHandedIn as refusal:
        await _ask(reply, table, written, str(refusal), [tr("Change my plan to that")])
    except NoOrder as refusal:
        example = example_plan(table, seat.colour)
        hint = tr("-# A plan reads like `{example}`.", example=example) + (
            "" if reply.guild else " " + tr("`help` says more.")
        )
        await reply.update(f"{refusal} {as_it_was}\n{hint}")
    except PlanChanged as refusal:
        await show_refusal(reply, refusal)
    except Refusal as refusal:
        await show_refusal(reply, Refusal(f"{refusal} {as_it_was}"))
    else:
        read_as = [
            tr("{typed} as {name}", typed=quoted(typed), name=local_name(name))
            for typed, name in reading.corrections.items()
        ]
        corrections = listed(read_as[:5])
        heading = [tr("I have read {corrections}.", corrections=corrections)] if read_as else []
        is_dropped = old and old[0] not in reading.steps and reading.steps and written.waits
        heading += [tr("-# This replaces your earlier plan.")] if is_dropped else []
        await reply.update(await planner_message(reply, table, heading))


def _as_it_was(reply: BaseReply, seat: Seat) -> str:
    if not seat.plays_by_plan:
        return tr("Your plan is as it was.")
    way = tr("`/plan show` can stop that.") if reply.guild else tr("Say `wait` to stop that.")
    return tr("Your plan is as it was, and will be played when your turn comes. {way}", way=way)


async def _ask(
    reply: BaseReply, table: Table, written: Written, question: str, choices: Sequence[str]
) -> None:
    token = _token_of(reply, table)

    async def read_again(tap: Reply, choice: int) -> None:
        answers = *written.answers, choices[choice]
        await plan_in_words(tap, replace(written, answers=answers), token)

    number = reply.part(Questions).ask(reply.user, read_again) if choices else 0
    buttons = [Button(c, Answer(table.id, number, n), "primary") for n, c in enumerate(choices)]
    # A phone cuts a long label short.
    in_full = [f"• {c}" for c in choices] if any(len(c) > _LONG_LABEL for c in choices) else []
    text = message(
        table, in_full, [f"❓ {question}"], [f"-# {_as_it_was(reply, table.own_seat(reply.user))}"]
    )
    await reply.update(Outgoing(text, [buttons]))
