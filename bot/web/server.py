"""The HTTP server, in the bot's own process."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from aiohttp import web
from aiohttp.http import HttpProcessingError

from bot.core.errors import RefusedError
from bot.core.times import SECOND
from bot.passes import Door
from bot.web import assets, board, hints, pages
from bot.web.calls import MOST_BYTES, Endpoint, Site

ENDPOINTS = {
    "board": Endpoint(board.resume, (Door.BOARD,), SECOND),
    "save": Endpoint(board.save, (Door.BOARD,), SECOND // 2),
    "submit": Endpoint(board.submit, (Door.BOARD,), SECOND),
    "hint": Endpoint(hints.hint, (Door.BOARD,), 4 * SECOND),
    "step": Endpoint(hints.step, (Door.BOARD,), SECOND),
    "consent": Endpoint(board.consent, (Door.BOARD, Door.REPLAY), 2 * SECOND),
    "replay": Endpoint(pages.replay, (Door.REPLAY,), 5 * SECOND),
    "standings": Endpoint(pages.table, (Door.STANDINGS,), 2 * SECOND),
    "lobby": Endpoint(pages.lobby, (Door.LOBBY,), SECOND),
    "start": Endpoint(pages.start, (Door.LOBBY,), SECOND),
}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "X-Robots-Tag": "noindex",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Server": "Gridmaster",
}
_LOST = """<!doctype html><html lang="en"><title>Gridmaster</title>
<meta name="viewport" content="width=device-width">
<p>This link is not complete. Open it from the button in Discord: nothing is lost.</p>"""


def _is_ours(record: logging.LogRecord) -> bool:
    """aiohttp names the address, and quotes a header that it cannot parse, pass and all."""
    record.msg, record.args = "A request to the board failed", ()
    error = record.exc_info and record.exc_info[1]
    return bool(error) and not isinstance(error, HttpProcessingError | web.RequestPayloadError)


log = logging.getLogger(__name__)
log.addFilter(_is_ours)


def application(site: Site) -> web.Application:
    app = web.Application(client_max_size=MOST_BYTES)
    for name, endpoint in ENDPOINTS.items():
        app.router.add_post(f"/api/{name}", partial(endpoint.answer, site))
    app.add_routes([*assets.routes(), web.get("/", _greet), web.get("/{rest:.+}", _lost)])
    app.on_response_prepare.append(_guard)
    return app


@asynccontextmanager
async def serving(site: Site, host: str, port: int) -> AsyncIterator[int]:
    """Yields the port. On leaving, requests that are under way finish."""
    runner = web.AppRunner(
        application(site), logger=log, access_log=None, auto_decompress=False, shutdown_timeout=1.5
    )
    await runner.setup()
    try:
        try:
            await web.TCPSite(runner, host, port, backlog=1024).start()
        except OSError as error:
            raise RefusedError(
                f"The board cannot listen on {host}:{port}: {error.strerror}. "
                "Stop what is using it, or choose another address."
            ) from error
        yield runner.addresses[0][1]
    finally:
        await runner.cleanup()


async def _greet(_: web.Request) -> web.Response:
    return web.Response(text="Gridmaster is running. Press Start in Discord for your own link.\n")


async def _lost(_: web.Request) -> web.Response:
    return web.Response(status=404, content_type="text/html", text=_LOST)


async def _guard(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
