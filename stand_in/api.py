"""The stand-in's HTTP API: the routes that the bot uses, refusing what Discord would refuse."""

import inspect
import json
import time
from collections import defaultdict
from dataclasses import dataclass, field

from aiohttp import web

from stand_in import objects
from stand_in.changes import Changes
from stand_in.objects import EPHEMERAL, LOADING
from stand_in.threads import RefusedError, Threads

COMMAND, TAP, AUTOCOMPLETE, FORM = 2, 3, 4, 5
MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
_ON_A_MESSAGE = (MESSAGE, DEFERRED_MESSAGE, DEFERRED_UPDATE, UPDATE)
_ALLOWED_ANSWERS = {
    COMMAND: (MESSAGE, DEFERRED_MESSAGE, MODAL),
    TAP: (*_ON_A_MESSAGE, MODAL),
    AUTOCOMPLETE: (CHOICES,),
    FORM: _ON_A_MESSAGE,
}
_PREFIX = "/api/v10"


@dataclass
class Request:
    method: str
    # As Discord's OpenAPI document spells it.
    route: str
    ids: dict
    query: dict
    body: object
    # Each upload's size, by its form field.
    uploads: dict


@dataclass(eq=False)
class Exchange:
    """One interaction, and what the bot has made of it."""

    payload: dict
    sent_at: float = field(default_factory=time.perf_counter)
    acknowledged_at: float | None = None
    answered_at: float | None = None
    callback: dict | None = None
    reply: dict | None = None
    followups: list = field(default_factory=list)
    changes: Changes = field(default_factory=Changes)

    async def answered(self):
        await self.changes.until(lambda: self.answered_at)
        return self

    @property
    def text(self):
        return self.reply["content"]

    @property
    def seconds(self):
        return self.answered_at - self.sent_at


def as_json(data, status=200, headers=()):
    # discord.py takes a body for text unless its type is exactly this, with no charset.
    headers = {"Content-Type": "application/json", "Via": "1.1 google", **dict(headers)}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def refusal(status, code, message):
    return as_json({"code": code, "message": message}, status)


def rate_limit(seconds):
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": False}
    return as_json(body, 429)


def _within_limits(data, request, limits):
    limits = limits | {"Bucket": f"{request.method} {request.route}"}
    return as_json(data, 200, {f"X-RateLimit-{name}": str(value) for name, value in limits.items()})


class MistakeError(Exception):
    """The bot has sent what Discord's documentation rules out."""


class Api:
    def __init__(self, token, gateway, changes):
        self.requests = []
        self.mistakes = []
        self.exchanges = {}
        # By server, or None for the global ones.
        self.commands = {}
        # What was sent to each channel or user, as opposed to replies, each with its time.
        self.posts = defaultdict(list)
        self.last_picture = b""
        # Each is given a request, and may answer it in the stand-in's place, now or by a future.
        self.faults = []
        self.threads = Threads(gateway)
        self._token = token
        self._gateway = gateway
        self._changes = changes
        self._messages = {}
        self._nonces = {}

    def routes(self):
        application, hook = (
            "/applications/{application_id}",
            "/webhooks/{webhook_id}/{webhook_token}",
        )
        handlers = {
            "GET /users/@me": lambda request: objects.user(objects.APPLICATION),
            "GET /oauth2/applications/@me": lambda request: objects.application(),
            "GET /gateway/bot": self._describe_gateway,
            f"GET {application}/commands": self._list_commands,
            f"PUT {application}/commands": self._register,
            f"GET {application}/guilds/{{guild_id}}/commands": self._list_commands,
            f"PUT {application}/guilds/{{guild_id}}/commands": self._register,
            "POST /interactions/{interaction_id}/{interaction_token}/callback": self._callback,
            f"GET {hook}/messages/@original": lambda request: self._acknowledged(request).reply,
            f"PATCH {hook}/messages/@original": self._edit_reply,
            f"PATCH {hook}/messages/{{message_id}}": self._edit_own,
            f"DELETE {hook}/messages/{{message_id}}": self._delete_own,
            f"POST {hook}": self._follow_up,
            "POST /users/@me/channels": self._open_dm,
            "POST /channels/{channel_id}/messages": self._post,
            "PATCH /channels/{channel_id}/messages/{message_id}": self._edit,
            "DELETE /channels/{channel_id}/messages/{message_id}": self._delete,
            "GET /guilds/{guild_id}/members/{user_id}": self._member,
            "POST /channels/{channel_id}/threads": self._make_thread,
            "GET /channels/{channel_id}": self.threads.fetch,
            "PATCH /channels/{channel_id}": self.threads.edit,
            "PUT /channels/{channel_id}/thread-members/{user_id}": self.threads.add_member,
            "DELETE /channels/{channel_id}/thread-members/{user_id}": self.threads.remove_member,
        }
        for name, handler in handlers.items():
            method, route = name.split()
            yield web.route(method, _PREFIX + route, self._serving(route, handler))
        yield web.route("*", _PREFIX + "/{path:.*}", self._serving("unknown", self._unknown))

    def sent(self, method, route_end):
        return [r for r in self.requests if r.method == method and r.route.endswith(route_end)]

    def _serving(self, route, handler):
        async def serve(raw):
            try:
                body, uploads = await self._read(raw)
            except (ConnectionError, ValueError):
                return refusal(400, 50109, "The sender died halfway through this request.")
            request = Request(
                raw.method, route, dict(raw.match_info), dict(raw.query), body, uploads
            )
            self.requests.append(request)
            try:
                answer = self._answer(raw, request, handler)
                return await answer if inspect.isawaitable(answer) else answer
            except MistakeError as mistake:
                self.mistakes.append(f"{raw.method} {route}: {mistake}")
                return refusal(400, 50035, str(mistake))
            except RefusedError as refused:
                return refusal(*refused.args)
            finally:
                self._changes.announce()

        return serve

    def _answer(self, raw, request, handler):
        has_own_token = "_token}" in request.route
        if not has_own_token and raw.headers.get("Authorization") != f"Bot {self._token}":
            return refusal(401, 0, "401: Unauthorized")
        for fault in self.faults:
            if (response := fault(request)) is not None:
                return response
        if inspect.isawaitable(answer := handler(request)):
            return answer
        return _within_limits(answer, request, {"Limit": 5, "Remaining": 4, "Reset-After": 1})

    async def _read(self, raw):
        if raw.content_type != "multipart/form-data":
            return await raw.json() if raw.body_exists else None, {}
        body, uploads = None, {}
        async for part in await raw.multipart():
            data = bytearray()
            while not part.at_eof():
                data += await part.read_chunk(1 << 20)
            if part.name == "payload_json":
                body = json.loads(data)
            else:
                uploads[part.name], self.last_picture = len(data), bytes(data)
        return body, uploads

    def _unknown(self, request):
        raise MistakeError(f"The stand-in has no route {request.ids['path']}")

    def _describe_gateway(self, request):
        logins = {"total": 1000, "remaining": 999, "reset_after": 1000, "max_concurrency": 1}
        gateway = self._gateway
        return {"url": gateway.url, "shards": gateway.shards, "session_start_limit": logins}

    def _list_commands(self, request):
        return self.commands.get(request.ids.get("guild_id"), [])

    def _register(self, request):
        ours = {"application_id": str(objects.APPLICATION), "version": "1"}
        self.commands[request.ids.get("guild_id")] = [
            command | ours | {"id": str(objects.snowflake())} for command in request.body
        ]
        return self._list_commands(request)

    def _open_dm(self, request):
        return objects.channel(objects.Place(None, int(request.body["recipient_id"])))

    def _member(self, request):
        return objects.member(int(request.ids["user_id"]))

    async def _make_thread(self, request):
        bucket = self.threads.buckets[int(request.ids["channel_id"])]
        if not bucket.take():
            return rate_limit(bucket.resets_in)
        return _within_limits(await self.threads.make(request), request, bucket.limits)

    def _callback(self, request):
        exchange, kind = self.exchanges[request.ids["interaction_token"]], request.body["type"]
        if exchange.callback:
            raise MistakeError("Interaction has already been acknowledged.")
        if kind not in _ALLOWED_ANSWERS[exchange.payload["type"]]:
            raise MistakeError(f"Answer {kind} does not suit this kind of interaction.")
        exchange.callback, exchange.acknowledged_at = request.body, time.perf_counter()
        data = request.body.get("data") or {}
        if kind in (MESSAGE, DEFERRED_MESSAGE):
            flags = data.get("flags", 0) | LOADING
            exchange.reply = self._new_message(exchange.payload["channel_id"], flags)
        elif kind in (UPDATE, DEFERRED_UPDATE):
            exchange.reply = self._messages[exchange.payload["message"]["id"]]
        resource = {"type": kind}
        if kind in (MESSAGE, UPDATE):
            resource["message"] = _write(exchange.reply, data, request.uploads)
        if kind not in (DEFERRED_MESSAGE, DEFERRED_UPDATE):
            exchange.answered_at = exchange.acknowledged_at
        exchange.changes.announce()
        interaction = {"id": exchange.payload["id"], "type": exchange.payload["type"]}
        return {"interaction": interaction, "resource": resource}

    def _acknowledged(self, request):
        exchange = self.exchanges[request.ids["webhook_token"]]
        if not exchange.callback:
            raise MistakeError("Unknown Webhook: the interaction has not been acknowledged.")
        return exchange

    def _edit_reply(self, request):
        exchange = self._acknowledged(request)
        _write(exchange.reply, request.body, request.uploads)
        exchange.answered_at = exchange.answered_at or time.perf_counter()
        exchange.changes.announce()
        return exchange.reply

    def _own_message(self, request):
        exchange = self._acknowledged(request)
        for message in filter(None, [exchange.reply, *exchange.followups]):
            if message["id"] == request.ids["message_id"]:
                return message
        raise MistakeError("That message was not sent with this token.")

    def _edit_own(self, request):
        return _write(self._own_message(request), request.body, request.uploads)

    def _delete_own(self, request):
        del self._messages[self._own_message(request)["id"]]

    def _follow_up(self, request):
        exchange = self._acknowledged(request)
        if exchange.reply and exchange.reply["flags"] & LOADING:
            raise MistakeError("A followup straight after a deferral ignores its privacy flag.")
        message = self._new_message(exchange.payload["channel_id"], request.body.get("flags", 0))
        exchange.followups.append(_write(message, request.body, request.uploads))
        exchange.answered_at = exchange.answered_at or time.perf_counter()
        exchange.changes.announce()
        return message

    def _post(self, request):
        channel, nonce = request.ids["channel_id"], request.body.get("nonce")
        if request.body.get("enforce_nonce") and nonce in self._nonces:
            return self._nonces[nonce]
        message = _write(self._new_message(channel, 0), request.body, request.uploads)
        self._nonces[nonce] = message
        if thread := self.threads.by_id.get(int(channel)):
            thread["message_count"] += 1
        self.posts[int(channel)].append((time.time(), message))
        return message

    def _edit(self, request):
        # A seeded game's map was posted before the stand-in started.
        earlier = objects.blank_message(**request.ids) | {"content": "An earlier map."}
        message = self._messages.get(request.ids["message_id"], earlier)
        if message["flags"] & EPHEMERAL:
            raise MistakeError("A private message cannot be edited through its channel.")
        return _write(message, request.body, request.uploads)

    def _delete(self, request):
        # A bot that was killed after deleting a message may not have stored that.
        gone = self._messages.pop(request.ids["message_id"], None)
        posts = self.posts[int(request.ids["channel_id"])]
        posts[:] = [(at, message) for at, message in posts if message is not gone]

    def _new_message(self, channel, flags):
        message = objects.blank_message(channel, objects.snowflake(), flags)
        return self._messages.setdefault(message["id"], message)


def _write(message, fields, uploads):
    """What a request leaves out stays as it was."""
    changes = {name: fields[name] for name in ("content", "components") if name in fields}
    described = fields.get("attachments") or []
    if {f"files[{each['id']}]" for each in described} != uploads.keys():
        raise MistakeError("The attachments do not match the uploads.")
    if "attachments" in fields:
        changes["attachments"] = [
            objects.attachment(each["filename"], uploads[f"files[{each['id']}]"], url="")
            for each in described
        ]
    written = message | changes
    if not any(written[part] for part in ("content", "components", "attachments")):
        raise MistakeError("Cannot send an empty message.")
    taps = [c["custom_id"] for c in controls(written) if "custom_id" in c]
    if len(taps) != len(set(taps)):
        raise MistakeError("Component custom id cannot be duplicated.")
    if any(("url" in control) == ("custom_id" in control) for control in controls(written)):
        raise MistakeError("A control has either a link or a custom id.")
    message.update(changes, flags=message["flags"] & ~LOADING)
    return message


def controls(message):
    return [control for row in message["components"] for control in row["components"]]
