"""The pages and their files, served from memory."""

import gzip
import json
from collections.abc import Awaitable, Callable
from hashlib import blake2b
from importlib.resources import files

from aiohttp import web

_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_FOR_EVER = "public, max-age=31536000, immutable"
_OLDEST = json.loads(files(__package__).joinpath("static/oldest.json").read_bytes())
_NEEDS = """<noscript>This page needs JavaScript.</noscript>
    <p id="too-old">This browser is too old for the board, which needs Safari or iOS {safari},
    Chrome {chrome} or Firefox {firefox}. You can still send a typed key in Discord.</p>
""".format_map(_OLDEST)


def routes() -> list[web.RouteDef]:
    """A file's address changes with any file, so a player's second board loads from their cache."""
    found = {f.name: f.read_bytes() for f in files(__package__).joinpath("static").iterdir()}
    version = blake2b(repr(sorted(found.items())).encode(), digest_size=6).hexdigest()
    made = []
    for name, body in found.items():
        stem, _, kind = name.rpartition(".")
        if kind == "html":
            page = body.replace(b"</head>", _preloads(found, f"{stem}.js") + b"</head>")
            page = page.replace(b'"static/', f'"static/{version}/'.encode())
            page = page.replace(b"<!-- needs -->", _NEEDS.encode())
            made.append(web.get(f"/{stem}", _sender(page, _TYPES[kind], "no-cache")))
        elif kind in _TYPES:
            made.append(
                web.get(f"/static/{version}/{name}", _sender(body, _TYPES[kind], _FOR_EVER))
            )
    return made


def _preloads(found: dict[str, bytes], script: str) -> bytes:
    """Names all the modules that a script needs, so that they load at once and not in turn."""
    needed = [script]
    for name in needed:
        lines = (line for line in found[name].decode().splitlines() if line.endswith('.js";'))
        needed += sorted({line.rpartition("/")[2].rstrip('";') for line in lines} - {*needed})
    return "".join(f'<link rel="modulepreload" href="static/{name}" />' for name in needed).encode()


def _sender(body: bytes, kind: str, cache: str) -> Callable[[web.Request], Awaitable[web.Response]]:
    packed = gzip.compress(body)
    headers = {"Cache-Control": cache, "Vary": "Accept-Encoding"}

    async def send(request: web.Request) -> web.Response:
        small = "gzip" in request.headers.get("Accept-Encoding", "")
        return web.Response(
            body=packed if small else body,
            content_type=kind,
            charset="utf-8",
            headers=headers | ({"Content-Encoding": "gzip"} if small else {}),
        )

    return send
