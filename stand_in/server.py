"""The stand-in's server, and what its users can do there."""

from aiohttp import web

from stand_in import objects
from stand_in.api import AUTOCOMPLETE, COMMAND, FORM, TAP, Api, Exchange, controls
from stand_in.changes import Changes
from stand_in.gateway import Gateway
from stand_in.launch import LOOPBACK

TOKEN = "stand-in.bot.secret"
_USER, _ATTACHMENT = 6, 11
_MENU, _TEXT_INPUT, _LABEL = 3, 4, 18


class StandIn:
    def __init__(self, places, shards=1, token=TOKEN):
        self.changes = Changes()
        self.gateway = Gateway(token, places, shards, self.changes)
        self.api = Api(token, self.gateway, self.changes)

    async def __aenter__(self):
        app = web.Application()
        app.add_routes([*self.api.routes(), web.get("/gateway", self.gateway.serve)])
        app.add_routes([web.get("/attachments/{name}", self._download)])
        self._files = {}
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, LOOPBACK, 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        self.gateway.url = f"ws://{LOOPBACK}:{self.port}/gateway"
        return self

    async def __aexit__(self, *problem):
        await self._runner.cleanup()

    async def _download(self, request):
        return web.Response(body=self._files[request.match_info["name"]])

    async def interact(self, kind, user, place, data, message=None):
        """Returns at once. `answered` waits for the bot."""
        exchange = Exchange(objects.interaction(kind, user, place, data, message))
        if thread := self.api.threads.by_id.get(place.channel):
            exchange.payload["channel"] = thread
        self.api.exchanges[exchange.payload["token"]] = exchange
        await self.gateway.dispatch(place.guild, "INTERACTION_CREATE", exchange.payload)
        return exchange

    async def send(self, user, place, command, **options):
        return await self.interact(COMMAND, user, place, self._invocation(command, options))

    async def slash(self, user, place, command, **options):
        return await (await self.send(user, place, command, **options)).answered()

    async def half_type(self, user, place, command, typed):
        data = self._invocation(command, {"order": typed})
        data["options"][0]["focused"] = True
        return await self.interact(AUTOCOMPLETE, user, place, data)

    async def autocomplete(self, user, place, command, typed):
        return await (await self.half_type(user, place, command, typed)).answered()

    async def tap(self, user, place, message, label):
        return await (await self.press(user, place, message, label)).answered()

    async def press(self, user, place, message, label):
        """Tap the first button, or choose the first menu entry, whose label starts so."""
        for control in controls(message):
            for choice in control.get("options", [control]):
                if choice["label"].startswith(label):
                    data = {"custom_id": control["custom_id"], "component_type": control["type"]}
                    data |= {"values": [choice["value"]]} if control["type"] == _MENU else {}
                    return await self.interact(TAP, user, place, data, message)
        raise LookupError(f"Nothing is labelled {label!r} under {message['content']!r}")

    async def submit(self, user, place, opened, text):
        """Fill in the form with which the bot answered a tap."""
        form = opened.callback["data"]
        name = form["components"][0]["component"]["custom_id"]
        field = {"type": _TEXT_INPUT, "id": 2, "custom_id": name, "value": text}
        fields = [{"type": _LABEL, "id": 1, "component": field}]
        data = {"custom_id": form["custom_id"], "components": fields}
        exchange = await self.interact(FORM, user, place, data, opened.payload["message"])
        return await exchange.answered()

    async def posted(self, channel, words=""):
        """Wait for a message with these words to be sent to a channel, or to a user."""

        def found():
            return [post for _, post in self.api.posts[channel] if words in post["content"]]

        return (await self.changes.until(found))[-1]

    def _invocation(self, command, values):
        """Made from the registered commands, as Discord's client does."""
        known = next(iter(self.api.commands.values()))
        top = node = {}
        resolved = {"users": {}, "members": {}, "attachments": {}}
        for name in command.split():
            spec = next(each for each in known if each["name"] == name)
            node["options"] = [{"name": name, "type": spec["type"]}]
            node, known = node["options"][0], spec.get("options", [])
        kinds = {option["name"]: option["type"] for option in known}
        node["options"] = [
            {"name": name, "type": kinds[name], "value": self._value(kinds[name], value, resolved)}
            for name, value in values.items()
        ]
        return top["options"][0] | {"id": str(objects.APPLICATION), "resolved": resolved}

    def _value(self, kind, value, resolved):
        if kind == _USER:
            resolved["members"][str(value)] = objects.member(value)
            resolved["users"][str(value)] = resolved["members"][str(value)].pop("user")
            return str(value)
        if kind == _ATTACHMENT:
            name, self._files[name] = value
            url = f"http://{LOOPBACK}:{self.port}/attachments/{name}"
            attached = objects.attachment(name, len(self._files[name]), url)
            resolved["attachments"][attached["id"]] = attached
            return attached["id"]
        return value
