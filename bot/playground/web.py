"""The page's HTTP server."""

import asyncio
import mimetypes
from pathlib import Path

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from bot.playground.actions import Look, Send, Submit, Suggest, Tap, act
from bot.playground.offline_server import OfflineServer
from bot.playground.page_state import file_at, state_of
from bot.playground.suggestions import suggest

_STATIC = Path(__file__).with_name("static")
# Not left to `mimetypes`: on Windows it can call a script plain text, which browsers refuse.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # Ids repeat from one run to the next, so a kept picture could be another game's.
    "Cache-Control": "no-store",
}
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
        return web.Response(body=msgspec.json.encode(answer), content_type="application/json")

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
