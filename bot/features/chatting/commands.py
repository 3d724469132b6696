"""What a DM is answered with. Only `go` and `ready` make a move."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Container, Sequence
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

import discord
from cachetools import LRUCache

from bot.chat.client import RiskBot, on_direct_message
from bot.chat.interactions import BaseReply
from bot.chat.interactions.base_reply import DirectReply
from bot.chat.interactions.dispatch import answering, route_in
from bot.chat.interactions.questions import Questions
from bot.chat.interactions.which_game import (
    NO_GAME,
    point_at,
    running_games,
    with_one_of,
)
from bot.engine import Refusal
from bot.engine.plans.handing_in import handed_in
from bot.features.board import commands as board
from bot.features.learning.words import HELP_IN_DMS
from bot.features.offers.commands import show_offers
from bot.features.offers.standing import waiting_for
from bot.features.plans import answers, routes
from bot.features.plans import commands as plans
from bot.features.plans.planner import start_buttons
from bot.features.plans.planning import plan_token
from bot.features.plans.words import example_plan
from bot.features.together import commands as together
from bot.features.together.routes import ConfirmReady, Ready
from bot.features.truces.commands import truce
from bot.features.truces.reading import ABOUT_A_TRUCE
from bot.orders.parsing.spellings import in_english
from bot.tables import Table
from bot.ui.routes import GameRoute, MoveRoute, MoveToken, OutOfDate
from languages import tr

_GO = re.compile(r"¡?(?:go|ready)\s?[.!]{0,3}", re.IGNORECASE)
_CLEAR = re.compile(r"[/¡]?clear(?: +(?:my +|the +)?plan)?\s?[.!]{0,3}", re.IGNORECASE)
# What may stand round a request, as in `show me the map please`.
_PLEASANTRIES = re.compile(
    r"\b(?:show|see|me|my|the|please|pls|what|whats|s|are|is|can|i|you|check|thanks)\b|[^\w\s]"
)
_ODDS = re.compile(
    r"\b(?:odds|chances?)\b(?: +(?:of|for|on|to)\b)?(?: +(?:attack|tak)\w*)?", re.IGNORECASE
)
_NEARLY_GO = re.compile(
    r"(?:(?:ok|okay|yes|yep|yeah|lets?|go|ahead|on|for|do|it|now|play|im|a?m|ready)\b ?)+"
)
_WAIT = re.compile(r"(?:(?:wait|stop|cancel|no|nope|dont|don t|hold|hang|on|it|that)\b ?)+")
_ANSWER = re.compile(r"(?:(?:yes|yep|yeah|ok|okay|sure|deal|agreed?|accept|decline|no|nope)\b ?)+")
_FAVOUR = re.compile(r"(?:we |lets? |propose )*(?:pause|unpause|resume|clock|more time)\b")
# The words of all those that are understood in the reader's language too.
_TRANSLATED = (
    *("go", "ready", "clear", "show", "me", "my", "the", "please", "help", "odds", "wait"),
    *("cancel", "yes", "nope", "accept", "decline", "pause", "resume", "clock", "more time"),
    *("truce", "notice", "map", "cards", "status", "plan", "offers"),
)
_MOST_REMEMBERED = 5000

Handler = Callable[[BaseReply], Awaitable[None]]

_REQUESTS: dict[str, Handler] = {
    "map": board.show_map,
    "cards": board.cards,
    "status": board.status,
    "plan": partial(plans.plan, order="show"),
    "offers": show_offers,
}


class Conversations:
    """Takes each person's DMs one at a time, in the order in which they came."""

    def __init__(self) -> None:
        self._locks = WeakValueDictionary[int, asyncio.Lock]()
        # By user: the plan for which they last said `ready`. Saying it again confirms it.
        self.said_ready = LRUCache[int, MoveToken](_MOST_REMEMBERED)

    def lock(self, user: int) -> asyncio.Lock:
        return self._locks.setdefault(user, asyncio.Lock())


@on_direct_message
async def answer_dm(bot: RiskBot, message: discord.Message) -> None:
    reply, text = DirectReply(bot, message), message.content.strip()
    async with answering(reply) as may_go_on:
        if not may_go_on:
            return
        lock = reply.part(Conversations).lock(reply.user)
        if lock.locked() and _GO.fullmatch(in_english(text, _TRANSLATED)):
            raise Refusal(
                tr("I was still reading your last message. Look at my answer, then say it.")
            )
        async with lock:
            await _answer(reply, text)


async def _answer(reply: DirectReply, text: str) -> None:
    said = in_english(text, _TRANSLATED)
    request = " ".join(_PLEASANTRIES.sub(" ", said.casefold()).split())
    if not (tables := await running_games(reply)):
        raise Refusal(NO_GAME)
    if request in ("help", "commands") or not text.strip("?"):
        await reply.update(str(HELP_IN_DMS))
        return
    handle: Handler
    question = tr("Which game?")
    if _GO.fullmatch(said):
        # They may be asked which game, and a plan that has changed by then must not be played.
        tokens = {plan_token(table, table.own_seat(reply.user)) for table in tables}
        was_asked = reply.part(Questions).drop(reply.user)
        handle = _show_plan_again if was_asked else partial(_start_plan, tokens=tokens)
        question = tr("Which game's plan is to be played?")
    elif _ANSWER.fullmatch(request) and (
        asking := [t for t in tables if waiting_for(t, reply.user)]
    ):
        # A typed yes might meet an offer that has just been changed, so it leads to the buttons.
        handle, tables = show_offers, tables if reply.message.reference else asking
    elif _FAVOUR.match(request):
        raise Refusal(tr("Ask for that with `/propose`, or with **Favours…** on your panel."))
    elif request in _REQUESTS:
        handle = _REQUESTS[request]
    elif ABOUT_A_TRUCE.search(said):
        handle = partial(truce, order=text)
    elif _ODDS.match(request):
        handle = partial(
            board.odds, order=_ODDS.split(in_english(text, ["odds"]), maxsplit=1)[-1].strip(" ?")
        )
    elif _NEARLY_GO.fullmatch(request):
        raise Refusal(tr("Nothing was done. To play your plan, say just `go`."))
    elif _WAIT.fullmatch(request):
        handle = _hold_plan
    else:
        reply.part(Questions).drop(reply.user)
        written = answers.Written("" if _CLEAR.fullmatch(said) else text, adds=None, waits=True)
        handle = partial(answers.plan_in_words, written=written)
    if table := _game_replied_to(reply.message, tables):
        await point_at(reply, table)
        await handle(reply)
    else:
        await with_one_of(reply, tables, handle, question)


def _game_replied_to(message: discord.Message, tables: Sequence[Table]) -> Table | None:
    """The game that the answered message's buttons are for."""
    answered = message.reference.resolved if message.reference else None
    rows = answered.components if isinstance(answered, discord.Message) else []
    controls = [control for row in rows for control in getattr(row, "children", ())]
    meant = set()
    for control in controls:
        with suppress(OutOfDate):
            if isinstance(route := route_in(control.custom_id or ""), GameRoute | MoveRoute):
                meant.add(route.game_id)
    links = {getattr(control, "url", None) for control in controls} - {None}
    found = [t for t in tables if t.id in meant or (t.link in links and not meant)]
    if not found and (meant or links):
        raise Refusal(tr("That message is about a game that you are no longer playing."))
    return found[0] if len(found) == 1 else None


async def _start_plan(reply: BaseReply, tokens: Container[MoveToken]) -> None:
    """Do as the plan's own button does, unless that would take the plan back or change it."""
    table = await answers.planners_table(reply)
    seat = table.own_seat(reply.user)
    match start_buttons(table, seat.colour)[0].route:
        case _ if plan_token(table, seat) not in tokens:
            await answers.show_refusal(
                reply, Refusal(tr("Your plan has changed since. Look again."))
            )
        case Ready(token=token):
            said = reply.part(Conversations).said_ready
            is_sure, said[reply.user] = said.get(reply.user) == token, token
            await together.ready(reply, (ConfirmReady if is_sure else Ready)(token))
        case _ if not table.plan_of(seat.colour) and seat.colour not in handed_in(table.game):
            example = example_plan(table, seat.colour)
            raise Refusal(
                tr("You have no plan yet. Tell me one, like `{example}`.", example=example)
            )
        case routes.PlayPlan() as route:
            await plans.play_plan(reply, route)
        case routes.PlayWhenDue(automatic=1) as route:
            await plans.play_when_due(reply, route)
        case routes.MendPlan():
            await answers.show_refusal(reply, Refusal(tr("Your plan cannot start as it stands.")))
        case _:
            await answers.show_planner(reply, answers.planners_table(reply))


async def _show_plan_again(reply: BaseReply) -> None:
    warning = tr(
        "My question got no answer, so this is your plan as it was. Say it again to go on."
    )
    await answers.show_refusal(reply, Refusal(warning))


async def _hold_plan(reply: BaseReply) -> None:
    table = await answers.planners_table(reply)
    seat = table.own_seat(reply.user)
    if seat.colour in handed_in(table.game):
        await answers.show_refusal(
            reply, Refusal(tr("You are ready. **Change my plan** stops that."))
        )
        return
    if not seat.plays_by_plan:
        raise Refusal(tr("Your plan is as it was. Say `clear` to drop it."))
    await plans.play_when_due(reply, routes.PlayWhenDue(plan_token(table, seat), 0))
