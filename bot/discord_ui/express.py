"""A shorter way to Discord for first responses and uploads, which are most of a rush's cost.

discord.py writes an upload piece by piece, and asks for the new message back in order to parse it.
This sends one block of bytes and, for a first response, asks for nothing. Handlers do not know, and
retries stay with discord.py.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import aiohttp

RETRY_PAUSE = 1.0
"""The least time in seconds before a request is repeated after an error of Discord's."""

log = logging.getLogger(__name__)


@asynccontextmanager
async def express_responses(user_agent: str) -> AsyncIterator[None]:
    """For all tasks that are started inside the block."""
    try:
        from bot.discord_ui.express_adapter import installed
    except (ImportError, AttributeError) as error:
        log.warning("Responses take the usual, slower way with this discord.py: %s", error)
        yield
        return
    async with aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0),
        cookie_jar=aiohttp.DummyCookieJar(),
        headers={"User-Agent": user_agent},
    ) as session:
        with installed(session, RETRY_PAUSE):
            yield
