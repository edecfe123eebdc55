"""Discord's REST API: as much as the bot uses, with its limits, nonces and three-second rule."""

import asyncio
import json
import time
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from aiohttp import web
from aiohttp.typedefs import Handler

from benchmarks.loopback import payloads
from benchmarks.loopback.exchange import Exchange, Sent
from benchmarks.loopback.faults import Fault, Window
from benchmarks.loopback.gateway import Gateway
from benchmarks.loopback.payloads import BOT, GUILD, Json

TOKEN = "loopback.bot-secret"
_API = "/api/v10"
_DEFERRALS = (5, 6)


class Posted(NamedTuple):
    message: Json
    sent: Sent


class Discord:
    def __init__(self, guilds: int = 1, patience: float = 3) -> None:
        self.guilds = [payloads.nth_guild(n) for n in range(guilds)]
        self.gateway = Gateway(self.guilds)
        self.patience = patience
        """Seconds that an interaction waits for its first response."""
        self.faults: list[Fault] = []
        self.exchanges: dict[str, Exchange] = {}
        self.channels: dict[int, list[Posted]] = defaultdict(list)
        self.written: dict[int, list[Json]] = defaultdict(list)
        """People's messages, by channel."""
        self.attachments: list[bytes] = []
        self.nonces: dict[str, Json] = {}
        """Clear it to stand for the minutes after which Discord forgets them."""
        self.requests: list[str] = []
        """Those that count against the global rate limit."""
        self.throttled = 0
        self.port = 0
        self._overall = Window(50, 1)
        self._by_channel: dict[int, Window] = defaultdict(lambda: Window(5, 5))

    @asynccontextmanager
    async def serving(self) -> AsyncIterator["Discord"]:
        app = web.Application(middlewares=[self._obstruct], client_max_size=100 * 2**20)
        messages, webhook = "/channels/{channel}/messages", "/webhooks/{app}/{token}"
        for method, path, handler in (
            ("GET", "/users/@me", _always(payloads.user(BOT))),
            ("GET", "/oauth2/applications/@me", _always(payloads.application())),
            ("PUT", "/applications/{app}/commands", _always([])),
            ("POST", "/interactions/{id}/{token}/callback", self._respond),
            ("POST", webhook, self._follow_up),
            ("GET", webhook + "/messages/@original", self._original),
            ("PATCH", webhook + "/messages/@original", self._follow_up),
            ("POST", "/users/@me/channels", self._open_direct),
            ("POST", messages, self._post),
            ("GET", messages, self._history),
            ("PATCH", messages + "/{message}", self._edit),
        ):
            app.router.add_route(method, _API + path, handler)
        app.router.add_get("/gateway{slash:/?}", self.gateway.connect)
        app.router.add_get("/attachments/{number}", self._download)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        try:
            await web.TCPSite(runner, "127.0.0.1", 0, backlog=4096).start()
            self.port = runner.addresses[0][1]
            yield self
        finally:
            await runner.cleanup()

    @property
    def environment(self) -> dict[str, str]:
        return {
            "DISCORD_TOKEN": TOKEN,
            "GRIDMASTER_API_URL": f"http://127.0.0.1:{self.port}{_API}",
            "GRIDMASTER_GATEWAY_URL": f"ws://127.0.0.1:{self.port}/gateway",
        }

    def posts(self, guild_or_user: int = GUILD) -> list[Sent]:
        return [posted.sent for posted in self.channels[payloads.channel_of(guild_or_user)]]

    def attach(self, filename: str, data: bytes) -> Json:
        self.attachments.append(data)
        number = len(self.attachments)
        url = f"http://127.0.0.1:{self.port}/attachments/{number}"
        return {"id": number, "filename": filename, "size": len(data), "url": url, "proxy_url": url}

    async def deliver(self, interaction: Json) -> Exchange:
        """Hand an interaction to the bot, for the first time or again."""
        exchange = self.exchanges.setdefault(interaction["token"], Exchange(interaction))
        await self.gateway.dispatch("INTERACTION_CREATE", interaction, int(interaction["guild_id"]))
        return exchange

    @web.middleware
    async def _obstruct(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        with suppress(ConnectionError):  # The bot was killed as it spoke.
            await request.read()
            fault = next((f for f in self.faults if f.strikes(request.method, request.path)), None)
            if fault and fault.delay:
                await asyncio.sleep(fault.delay)
            if not fault or fault.delay:
                return self._turn_away(request) or await handler(request)
            if fault.takes_effect:
                await handler(request)
            if fault.status:
                return _too_many(0.2) if fault.status == 429 else _error(fault.status, fault.code)
        if request.transport:
            request.transport.abort()
        return web.Response()

    def _turn_away(self, request: web.Request) -> web.Response | None:
        if "token" in request.match_info or not request.path.startswith(_API):
            return None
        self.requests.append(f"{request.method} {request.path.removeprefix(_API)}")
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return _error(401, 0)
        if wait := self._overall.take():
            self.throttled += 1
            return _too_many(wait, everywhere=True)
        return None

    async def _respond(self, request: web.Request) -> web.Response:
        exchange = self.exchanges[request.match_info["token"]]
        delay = time.time() - exchange.began
        if exchange.delay is not None:
            exchange.refusals += 1
            return _error(400, 40060)
        if exchange.expired or delay > self.patience:
            exchange.refusals += 1
            return _error(404, 10062)
        exchange.delay = delay
        sent = await _sent(request)
        if sent.body["type"] not in _DEFERRALS:
            exchange.add(Sent(sent.body["data"], sent.size))
        if "with_response" not in request.query:
            return web.Response(status=204)
        answer: Json = {"interaction": {"id": exchange.payload["id"], "type": 2}}
        if sent.body["type"] == 4:
            answer["resource"] = {"type": 4, "message": _echo(exchange, exchange.replies[0])}
        return _json(answer)

    async def _follow_up(self, request: web.Request) -> web.Response:
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.expired or exchange.delay is None:
            exchange.refusals += 1
            return _error(401, 50027) if exchange.expired else _error(404, 10015)
        exchange.add(await _sent(request))
        return _json(_echo(exchange, exchange.replies[-1]))

    async def _original(self, request: web.Request) -> web.Response:
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.delay is None:
            return _error(404, 10015)
        return _json(_echo(exchange, exchange.replies[0] if exchange.replies else Sent({}, 0)))

    async def _download(self, request: web.Request) -> web.Response:
        return web.Response(body=self.attachments[int(request.match_info["number"]) - 1])

    async def _open_direct(self, request: web.Request) -> web.Response:
        person = int((await request.json())["recipient_id"])
        number = payloads.channel_of(person)
        return _json({"id": str(number), "type": 1, "recipients": [payloads.user(person)]})

    async def _post(self, request: web.Request) -> web.Response:
        channel, sent = int(request.match_info["channel"]), await _sent(request)
        window = self._by_channel[channel]
        if wait := window.take():
            self.throttled += 1
            return _too_many(wait)
        nonce = sent.body.get("nonce", "")
        if not (message := self.nonces.get(nonce) if sent.body.get("enforce_nonce") else None):
            self.nonces[nonce] = message = payloads.message(channel, BOT, sent.body)
            self.channels[channel].append(Posted(message, sent))
        return _json(message, headers=window.headers())

    async def _history(self, request: web.Request) -> web.Response:
        after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 50))
        channel = int(request.match_info["channel"])
        messages = [*(message for message, _ in self.channels[channel]), *self.written[channel]]
        later = sorted((m for m in messages if int(m["id"]) > after), key=lambda m: int(m["id"]))
        return _json(later[:limit][::-1])

    async def _edit(self, request: web.Request) -> web.Response:
        posted = self.channels[int(request.match_info["channel"])]
        for n, (message, _) in enumerate(posted):
            if message["id"] == request.match_info["message"]:
                sent = await _sent(request)
                posted[n] = Posted(message | {"embeds": sent.body["embeds"]}, sent)
                return _json(posted[n].message)
        return _error(404, 10008)


async def _sent(request: web.Request) -> Sent:
    text = raw = await request.read()
    if request.headers["Content-Type"].startswith("multipart"):
        # Its JSON is the first part, on one line. A real parser would cost more than the bot does.
        start = raw.index(b"\r\n\r\n") + 4
        text = raw[start : raw.index(b"\r\n", start)]
    return Sent(json.loads(text), len(raw))


def _echo(exchange: Exchange, sent: Sent) -> Json:
    return payloads.message(int(exchange.payload["channel"]["id"]), BOT, sent.body)


def _json(data: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    # discord.py takes a content type with a charset for plain text.
    headers = {"Content-Type": "application/json", **(headers or {})}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)


def _always(data: object) -> Handler:
    async def handler(_: web.Request) -> web.Response:
        return _json(data)

    return handler


def _error(status: int, code: int) -> web.Response:
    return _json({"code": code, "message": "Refused"}, status)


def _too_many(seconds: float, *, everywhere: bool = False) -> web.Response:
    # Without `Via`, discord.py takes it for a ban by Cloudflare.
    return _json({"retry_after": seconds, "global": everywhere}, 429, {"Via": "loopback"})
