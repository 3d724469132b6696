"""Doing what the page asks for, as one of the people."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from simcord import BackendError, InteractionResult, SetupError

from bot.playground.command_parser import Mistake, split
from bot.playground.markup import html_of
from bot.playground.offline_server import OfflineServer
from bot.playground.page_state import form_of

_WEEK = 7 * 24 * 3600


class _Request(Struct, kw_only=True, tag_field="do", tag=str.lower):
    seat: str | None = None
    tab: str = "channel"


class Look(_Request):
    skip: Annotated[float, Meta(ge=0, le=_WEEK)] = 0


class Suggest(_Request):
    line: str


class Send(_Request):
    line: str


class Tap(_Request):
    message: str
    control: str
    value: str | None = None


class Submit(_Request):
    values: dict[str, str]


async def act(server: OfflineServer, seat: str, request: Send | Tap | Submit) -> dict[str, Any]:
    """Returns what the page is to bring into view: a reply, a form or a note of its own."""
    try:
        result = await _perform(server, seat, request)
    except (Mistake, SetupError, BackendError) as mistake:
        return {"note": html_of(str(mistake), {})}
    if result is None:
        return {}
    if result.modal:
        return {"form": form_of(result.modal)}
    if not result.acknowledged:
        return {"note": html_of("riskbot did not answer. Its log is in the terminal.", {})}
    if reply := result.response or next(iter(result.followups), None):
        return {"reply": str(reply.id)}
    return {"reply": request.message} if isinstance(request, Tap) else {}


async def _perform(
    server: OfflineServer, seat: str, request: Send | Tap | Submit
) -> InteractionResult | None:
    chats = server.chats[seat]
    chat = chats[request.tab]
    if isinstance(request, Tap):
        return await chat.tap(request.message, request.control, request.value)
    if isinstance(request, Submit):
        return await chat.submit(request.values)
    if not request.line.lstrip().startswith("/"):
        await chat.say(request.line)
        return None
    name = split(request.line, chats["channel"].commands()).name
    if name not in chat.commands():
        raise Mistake(f"`/{name}` works in the channel, not in a DM.")
    return await chat.command(request.line)
