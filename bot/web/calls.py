"""One call from a page: whose it is, when it came, and what it asks. Refusals become replies."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace
from itertools import count
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ValidationError

from bot.authoring.tutor import Tutor
from bot.core.errors import RefusedError, StorageError
from bot.core.playing.verdict import Verdict
from bot.core.record import saves
from bot.core.record.lookup import Visit
from bot.core.record.saves import OutOfRoomError
from bot.core.storage.database import Database
from bot.core.times import Now
from bot.passes import BadPassError, Door, Pass, Passes
from bot.web.throttle import Throttle, TooOftenError

M = TypeVar("M", bound=BaseModel)
Json = dict[str, object]

MOST_BYTES = 256 * 1024
"""Of a request. Every cell and side of a 64x64 grid comes to less."""
_PATIENCE = 30
"""Seconds for a request's body to arrive."""
_COMPRESS_FROM = 1000
_STATUS = {BadPassError: 401, OutOfRoomError: 413, StorageError: 503}
_serial = count()


@dataclass(frozen=True)
class Site:
    database: Database
    passes: Passes
    now: Now
    tutor: Tutor
    on_verdict: Callable[[Verdict, Visit], object] = lambda verdict, visit: None
    name: str = ""
    """The one player's, where there is no Discord to name them."""
    throttle: Throttle = field(default_factory=Throttle)


@dataclass(frozen=True)
class Call:
    site: Site
    granted: Pass
    visit: Visit
    body: bytes

    def parsed(self, model: type[M]) -> M:
        return model.model_validate_json(self.body)

    @property
    def way_back(self) -> dict[str, str]:
        """The link to where the player came from, if that was Discord."""
        server = f"https://discord.com/channels/{self.granted.guild}"
        return {} if self.site.name else {"Discord": server}

    def link(self, door: Door, subject: int, scope: str = "") -> str:
        """To another page, for the same player."""
        onward = replace(self.granted, door=door, subject=subject, scope=scope)
        return self.site.passes.relative_link(onward, self.visit.now)


@dataclass(frozen=True)
class Endpoint:
    handle: Callable[[Call], Awaitable[Json]]
    doors: tuple[Door, ...]
    cost: int
    """How long a player should leave between calls to it, on average."""

    async def answer(self, site: Site, request: web.Request) -> web.Response:
        try:
            return await self._serve(await self._call(site, request))
        except TooOftenError as error:
            return refusal(429, str(error), {"Retry-After": str(error.seconds)})
        except RefusedError as error:
            return refusal(_STATUS.get(type(error), 409), str(error))
        except web.HTTPRequestEntityTooLarge:
            return refusal(413, f"A request can have {MOST_BYTES // 1024} kB at most.")
        except (TimeoutError, ConnectionError):
            return refusal(408, "The request did not arrive whole. Try again.")
        except ValidationError:
            return refusal(400, "That request is not one that this page makes. Reload it.")

    async def _serve(self, call: Call) -> web.Response:
        site, who, size = call.site, (call.granted.player, self.handle), 0
        async with site.throttle.turn(who):
            site.throttle.admit(who, 0, site.now())
            try:
                response = web.json_response(await self.handle(call) | {"now": site.now()})
                size = response.content_length or 0
            except OutOfRoomError:
                size = saves.MOST_BYTES  # All of them may have been read before the refusal.
                raise
            finally:
                site.throttle.charge(who, len(call.body) + size, site.now())
        if size > _COMPRESS_FROM:
            response.enable_compression()
        return response

    async def _call(self, site: Site, request: web.Request) -> Call:
        token = request.headers.get("Authorization", "").removeprefix("Bearer ")
        granted = site.passes.read(token, site.now(), *self.doors)
        # By endpoint, so that no amount of saving can hold up a Submit.
        site.throttle.admit((granted.player, self.handle), self.cost, site.now())
        async with asyncio.timeout(_PATIENCE):
            body = await request.read()
        # Only now, or a request could be opened early and finished once the grid was solved.
        now = site.now()
        event = now << 12 | next(_serial) % 4096  # Far below any id of Discord's.
        return Call(
            site, granted, Visit(granted.guild, granted.player, now, event, site.name), body
        )


def refusal(status: int, text: str, headers: dict[str, str] | None = None) -> web.Response:
    return web.json_response({"error": text}, status=status, headers=headers)
