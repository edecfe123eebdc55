"""The gateway: plain-text frames, shards, and sessions that can be resumed."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from enum import IntEnum

from aiohttp import web

from benchmarks.loopback import payloads
from benchmarks.loopback.payloads import Json


class Op(IntEnum):
    DISPATCH = 0
    HEARTBEAT = 1
    IDENTIFY = 2
    RESUME = 6
    HELLO = 10
    ACK = 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    frames: list[str] = field(default_factory=list)

    async def dispatch(self, event: str, data: Json) -> None:
        frame = {"op": Op.DISPATCH, "t": event, "s": len(self.frames) + 1, "d": data}
        self.frames.append(json.dumps(frame))
        with suppress(ConnectionError):  # It is kept for a resume.
            await self.socket.send_str(self.frames[-1])


class Gateway:
    def __init__(self, guilds: list[int]) -> None:
        self.guilds = guilds
        self.sessions: dict[int, Session] = {}
        """By shard."""
        self.shard_count = 1
        self.resumes = 0
        self.overlap = 0
        """How many events that the bot has already seen are sent again on a resume."""
        self.refusal: int | None = None
        """A code with which to close the connection of whoever identifies."""

    async def dispatch(self, event: str, data: Json, guild: int = 0) -> None:
        """Direct messages have no server, and so reach shard 0."""
        if session := self.sessions.get(self._shard_of(guild)):
            await session.dispatch(event, data)

    async def drop(self) -> None:
        for session in self.sessions.values():
            await session.socket.close(code=4000)

    async def connect(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": Op.HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                sent = json.loads(frame.data) if frame.type is web.WSMsgType.TEXT else {}
                match sent.get("op"):
                    case Op.HEARTBEAT:
                        await socket.send_json({"op": Op.ACK})
                    case Op.IDENTIFY if self.refusal:
                        await socket.close(code=self.refusal)
                    case Op.IDENTIFY:
                        await self._identify(socket, sent["d"], f"ws://{request.host}/gateway")
                    case Op.RESUME:
                        await self._resume(socket, sent["d"])
        return socket

    async def _identify(self, socket: web.WebSocketResponse, data: Json, address: str) -> None:
        shard, self.shard_count = data.get("shard", (0, 1))
        guilds = [guild for guild in self.guilds if self._shard_of(guild) == shard]
        session = Session(socket)
        ready = {
            "user": payloads.user(payloads.BOT),
            "guilds": [{"id": str(guild), "unavailable": True} for guild in guilds],
            "session_id": str(shard),
            "resume_gateway_url": address,
            "shard": [shard, self.shard_count],
        }
        await session.dispatch("READY", ready)
        for guild in guilds:
            await session.dispatch("GUILD_CREATE", payloads.guild(guild))
        self.sessions[shard] = session

    async def _resume(self, socket: web.WebSocketResponse, data: Json) -> None:
        session = self.sessions[int(data["session_id"])]
        session.socket = socket
        for frame in session.frames[max(1, data["seq"] - self.overlap) :]:
            await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.resumes += 1

    def _shard_of(self, guild: int) -> int:
        return (guild >> 22) % self.shard_count
