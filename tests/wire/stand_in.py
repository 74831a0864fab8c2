"""A stand-in for Discord's HTTP API and gateway on 127.0.0.1, for the bot's real sockets to talk to."""

import asyncio
import json
import zlib
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from fnmatch import fnmatch
from http import HTTPStatus

from aiohttp import web

from tests.wire import payloads
from tests.wire.payloads import APPLICATION, new_id

TOKEN = "made.up.token"
EPHEMERAL = 64
_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID_SESSION, _HELLO, _HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
_MESSAGE, _THINKING = 4, 5


@dataclass
class Fault:
    """`how` is an HTTP status, `drop` to hang up on a request, or `drop after` to carry it out and then hang up."""

    pattern: str
    how: int | str
    times: float


@dataclass
class Exchange:
    """One interaction, and what the bot has made of it."""

    payload: dict
    is_acknowledged: bool = False
    original: dict | None = None
    answers: list[dict] = field(default_factory=list)


async def until(is_so):
    async with asyncio.timeout(60):
        while not (found := is_so()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return found


def _json(body, status=200):
    # discord.py reads a body as JSON only if the type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class StandIn:
    def __init__(self):
        self.address = None
        self.guild_ids = []
        """The servers that the bot user is a member of."""
        self.commands = []
        self.messages = {}
        self.faults = []
        self.requests = []
        self.greetings = []
        """`identify` or `resume`, for each connection to the gateway."""
        self.gate = asyncio.Event()
        """Clear it to hold up every edit."""
        self.gate.set()
        self.close_code = None
        self._exchanges = {}
        self._events = []
        self._socket = self._send = None
        self._can_resume = True

    @asynccontextmanager
    async def serving(self):
        app = web.Application(middlewares=[self._with_faults])
        api = "/api/v10"
        app.router.add_get("/gateway", self._gateway)
        app.router.add_get(f"{api}/users/@me", self._log_in)
        app.router.add_get(f"{api}/oauth2/applications/@me", self._application)
        app.router.add_route("*", f"{api}/applications/{APPLICATION}/commands", self._commands)
        app.router.add_post(api + "/interactions/{id}/{token}/callback", self._callback)
        app.router.add_post(api + "/webhooks/{application}/{token}", self._follow_up)
        app.router.add_patch(api + "/webhooks/{application}/{token}/messages/@original", self._edit)
        app.router.add_post(api + "/channels/{channel}/messages", self._post)
        app.router.add_patch(api + "/channels/{channel}/messages/{message}", self._edit)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.address = f"127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def fail(self, pattern, how, times=float("inf")):
        """Make requests such as `POST /channels/*` go wrong."""
        self.faults.append(Fault(pattern, how, times))

    @web.middleware
    async def _with_faults(self, request, handler):
        self.requests.append(line := f"{request.method} {request.path.removeprefix('/api/v10')}")
        fault = next((fault for fault in self.faults if fault.times and fnmatch(line, fault.pattern)), None)
        if fault is None:
            return await handler(request)
        fault.times -= 1
        await (handler(request) if fault.how == "drop after" else request.read())
        if isinstance(fault.how, int):
            return _json({"code": 0, "message": HTTPStatus(fault.how).phrase}, fault.how)
        request.transport.close()
        return web.Response()

    async def _log_in(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return _json({"code": 0, "message": "401: Unauthorized"}, 401)
        return _json(payloads.own_user())

    async def _application(self, _request):
        return _json(payloads.application())

    async def _commands(self, request):
        if request.method == "PUT":
            self.commands = [payloads.command(sent) for sent in await request.json()]
        return _json(self.commands)

    async def _body(self, request):
        """The request's JSON, and the size of each file."""
        if request.content_type == "application/json":
            return await request.json(), {}
        form = await request.post()
        files = {part.filename: len(part.file.read()) for name, part in form.items() if name != "payload_json"}
        return json.loads(form["payload_json"]), files

    def _create(self, channel_id, sent, files):
        message = payloads.message(channel_id) | payloads.written(sent, files) | {"flags": sent.get("flags", 0)}
        self.messages[message["id"]] = message
        return message

    async def _callback(self, request):
        exchange, (sent, files) = self._exchanges[request.match_info["token"]], await self._body(request)
        if exchange.is_acknowledged:
            return _json({"code": 40060, "message": "Interaction has already been acknowledged."}, 400)
        exchange.is_acknowledged = True
        answer = {"interaction": {"id": exchange.payload["id"], "type": exchange.payload["type"]}}
        if sent["type"] in (_MESSAGE, _THINKING):
            exchange.original = self._create(exchange.payload["channel_id"], sent.get("data", {}), files)
            exchange.answers.append(exchange.original)
            answer["interaction"]["response_message_id"] = exchange.original["id"]
        if sent["type"] == _MESSAGE:
            answer["resource"] = {"type": _MESSAGE, "message": exchange.original}
        return _json(answer)

    async def _follow_up(self, request):
        exchange = self._exchanges[request.match_info["token"]]
        if not exchange.is_acknowledged:
            return _json({"code": 10015, "message": "Unknown Webhook"}, 404)
        exchange.answers.append(self._create(exchange.payload["channel_id"], *await self._body(request)))
        return _json(exchange.answers[-1])

    async def _post(self, request):
        return _json(self._create(request.match_info["channel"], *await self._body(request)))

    async def _edit(self, request):
        found = request.match_info
        message = self._exchanges[found["token"]].original if "token" in found else self.messages[found["message"]]
        sent, files = await self._body(request)
        await self.gate.wait()
        message |= payloads.written(sent, files) | {"flags": message["flags"] | sent.get("flags", 0)}
        return _json(message)

    async def _gateway(self, request):
        socket, stream = web.WebSocketResponse(), zlib.compressobj()
        await socket.prepare(request)

        async def send(frame):
            text = json.dumps({"t": None, "s": None, "d": None} | frame)
            if request.query.get("compress") == "zlib-stream":
                await socket.send_bytes(stream.compress(text.encode()) + stream.flush(zlib.Z_SYNC_FLUSH))
            else:
                await socket.send_str(text)

        await send({"op": _HELLO, "d": {"heartbeat_interval": 41250}})
        async for received in socket:
            frame = received.json()
            if frame["op"] == _HEARTBEAT:
                with suppress(ConnectionError):
                    await send({"op": _HEARTBEAT_ACK})
            elif frame["op"] == _RESUME and not self._can_resume:
                await send({"op": _INVALID_SESSION, "d": False})
            elif frame["op"] in (_IDENTIFY, _RESUME):
                assert frame["d"]["token"] == TOKEN
                self._socket, self._send = socket, send
                await (self._identify if frame["op"] == _IDENTIFY else self._resume)(frame["d"])
        self.close_code = socket.close_code
        return socket

    async def _identify(self, greeting):
        self._events = []
        ready = {
            "v": 10,
            "user": payloads.own_user(),
            "guilds": [{"id": str(guild_id), "unavailable": True} for guild_id in self.guild_ids],
            "session_id": str(new_id()),
            "resume_gateway_url": f"ws://{self.address}/gateway",
            "shard": greeting["shard"],
            "application": {"id": str(APPLICATION), "flags": 0},
        }
        await self.dispatch("READY", ready)
        for guild_id in self.guild_ids:
            await self.dispatch("GUILD_CREATE", payloads.guild(guild_id) | {"unavailable": False})
        self.greetings.append("identify")

    async def _resume(self, greeting):
        for missed in self._events[greeting["seq"] :]:
            await self._send(missed)
        await self.dispatch("RESUMED", {})
        self.greetings.append("resume")

    async def dispatch(self, name, data):
        """Send an event, or keep it for a resume if the bot is not connected."""
        self._events.append(event := {"op": _DISPATCH, "t": name, "s": len(self._events) + 1, "d": data})
        if self._send:
            await self._send(event)

    async def hang_up(self, *, can_resume=True):
        self._send, self._can_resume = None, can_resume
        await self._socket.close(code=4000)

    async def interact(self, payload):
        token = f"token-{new_id()}"
        payload |= {"id": str(new_id()), "application_id": str(APPLICATION), "token": token, "version": 1}
        exchange = self._exchanges[token] = Exchange(payload, original=payload.get("message"))
        await self.dispatch("INTERACTION_CREATE", payload)
        return exchange
