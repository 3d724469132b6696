"""The page's HTTP server, which does what the page asks for as one of the people."""

import asyncio
import mimetypes
from pathlib import Path
from typing import Annotated, Any

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler
from msgspec import Meta, Struct
from simcord import BackendError, InteractionResult, SetupError

from bot.engine.core.codec import to_json
from bot.playground.chat import suggest
from bot.playground.command_parser import Mistake, split
from bot.playground.markup import html_of
from bot.playground.offline_server import OfflineServer
from bot.playground.page_state import file_at, form_of, state_of

_WEEK = 7 * 24 * 3600
_STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`: on Windows it can call a script plain text, which browsers refuse.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Ids repeat from one run to the next, so a kept picture could be another game's.
    "Cache-Control": "no-store",
}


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


_requests = msgspec.json.Decoder(Look | Suggest | Send | Tap | Submit)


def application(server: OfflineServer) -> web.Application:
    # simcord allows one operation at a time.
    lock = asyncio.Lock()

    async def api(http: web.Request) -> web.Response:
        try:
            request = _requests.decode(await http.read())
        except (msgspec.DecodeError, UnicodeError) as error:
            raise web.HTTPBadRequest(text=str(error)) from None
        if request.seat not in (None, *server.members):
            raise web.HTTPBadRequest(text="There is no such seat.")
        seat = request.seat or next(iter(server.members))
        if request.tab not in server.tabs_of(seat):
            if not request.tab.isdecimal():
                raise web.HTTPBadRequest(text="There is no such tab.")
            # Another seat's private thread.
            request.tab = "channel"
        answer: object
        async with lock:
            if isinstance(request, Suggest):
                answer = await suggest(server.chats[seat][request.tab], request.line)
            elif isinstance(request, Look):
                await server.pass_time(request.skip)
                answer = await state_of(server, request.seat, request.tab)
            else:
                await server.pass_time()
                answer = await act(server, seat, request) | await state_of(
                    server, seat, request.tab
                )
        return web.Response(body=to_json(answer), content_type="application/json")

    async def attachment(http: web.Request) -> web.Response:
        if (data := file_at(server, http.path)) is None:
            raise web.HTTPNotFound
        return web.Response(body=data, content_type=mimetypes.guess_type(http.path)[0])

    pages = {f"/{file.name}": file for file in _STATIC.iterdir() if file.suffix in _TYPES}
    pages["/"] = _STATIC / "index.html"

    async def page(http: web.Request) -> web.Response:
        file = pages[http.path]
        return web.Response(text=file.read_text("utf-8"), content_type=_TYPES[file.suffix])

    app = web.Application(middlewares=[_own_page_only])
    app.add_routes([web.post("/api", api), web.get("/attachments/{path:.+}", attachment)])
    app.add_routes(web.get(path, page) for path in pages)
    return app


@web.middleware
async def _own_page_only(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Any site that is open in the same browser can send requests to loopback."""
    own = f"http://{request.host}"
    is_local = request.host.partition(":")[0] in ("127.0.0.1", "localhost")
    if not is_local or request.headers.get("Origin", own) != own:
        raise web.HTTPForbidden(text="The playground answers only its own page.")
    response = await handler(request)
    response.headers.update(_HEADERS)
    return response
