"""What the bot sent, as those in Discord see it."""

import asyncio
import time
from dataclasses import dataclass, field

from benchmarks.loopback.payloads import Json


@dataclass(frozen=True)
class Sent:
    body: Json
    size: int
    """In bytes, with its files."""
    at: float = field(default_factory=time.time)

    @property
    def title(self) -> str:
        return str(self.body["embeds"][0]["title"]) if self.body.get("embeds") else ""

    @property
    def text(self) -> str:
        embeds = self.body.get("embeds", [])
        parts = [embed.get(part) for embed in embeds for part in ("title", "description")]
        return "\n".join(filter(None, [self.body.get("content"), *parts]))

    @property
    def files(self) -> list[str]:
        return [file["filename"] for file in self.body.get("attachments", [])]

    def button(self, label: str) -> str:
        """Its custom id."""
        items = [item for row in self.body["components"] for item in row["components"]]
        return str(next(item["custom_id"] for item in items if item.get("label") == label))


@dataclass
class Exchange:
    """One interaction, and the bot's side of it."""

    payload: Json
    began: float = field(default_factory=time.time)
    delay: float | None = None
    """Seconds to the first response."""
    expired: bool = False
    refusals: int = 0
    replies: list[Sent] = field(default_factory=list)
    _replied: asyncio.Event = field(default_factory=asyncio.Event)

    def add(self, reply: Sent) -> None:
        self.replies.append(reply)
        self._replied.set()

    async def reply(self, seconds: float = 60) -> Sent:
        """The first, whether it came at once or after a deferral."""
        async with asyncio.timeout(seconds):
            await self._replied.wait()
        return self.replies[0]
