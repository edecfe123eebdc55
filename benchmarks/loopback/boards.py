"""Open boards that save as the page does, every ten seconds, as if their players never paused."""

import asyncio
import json
import socket
import statistics
import time
from dataclasses import dataclass, field

import aiohttp

from benchmarks.loopback.exchange import Sent
from benchmarks.loopback.payloads import now

EVERY = 10
MOVES_A_SAVE = 20


def free_address() -> dict[str, str]:
    """For `web:` in the config."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        listen = f"127.0.0.1:{probe.getsockname()[1]}"
    return {"listen": listen, "url": f"http://{listen}"}


def link_in(reply: Sent) -> str:
    buttons = (button for row in reply.body["components"] for button in row["components"])
    return str(next(button["url"] for button in buttons if button.get("label") == "Solve here"))


@dataclass
class Tab:
    link: str
    session: aiohttp.ClientSession
    grid: str = ""
    upto: int = 0
    waits: list[float] = field(default_factory=list)

    async def call(self, name: str, **body: object) -> bytes:
        page, _, token = self.link.partition("#")
        address = f"{page.rpartition('/')[0]}/api/{name}"
        headers = {"Authorization": f"Bearer {token}"}
        async with self.session.post(address, json=body, headers=headers) as reply:
            reply.raise_for_status()
            return await reply.read()

    async def open(self) -> None:
        self.grid = json.loads(await self.call("board"))["grid"]

    async def keep_saving(self, first: float, count: int) -> None:
        began = time.monotonic() + first
        for turn in range(count):
            await asyncio.sleep((due := began + turn * EVERY) - time.monotonic())
            moves = [[now() + n, {str(100 + 2 * n): "#"}] for n in range(MOVES_A_SAVE)]
            reply = await self.call("save", grid=self.grid, after=self.upto, moves=moves)
            self.upto = json.loads(reply)["work"]["upto"]
            self.waits.append(time.monotonic() - due)


async def save_for(tabs: list[Tab], seconds: float) -> None:
    count = round(seconds / EVERY)
    await asyncio.gather(*(t.keep_saving(n * EVERY / len(tabs), count) for n, t in enumerate(tabs)))


def summary(tabs: list[Tab]) -> str:
    waits = [1000 * wait for tab in tabs for wait in tab.waits]
    cuts = statistics.quantiles(waits, n=100)
    return f"{len(waits):,} saves: median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms"
