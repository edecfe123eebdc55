"""The part of `express` that rests on discord.py's internals. Without them, importing it fails."""

import asyncio
import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus
from operator import attrgetter
from typing import Any
from urllib.parse import quote

import aiohttp
import discord
from discord.http import MultipartParameters, Route, json_or_text
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

_NEEDED = (Route.BASE, *attrgetter("payload", "multipart", "files")(MultipartParameters))
_BOUNDARY = secrets.token_hex(16)


@contextmanager
def installed(session: aiohttp.ClientSession, pause: float) -> Iterator[None]:
    usual = async_context.set(_Adapter(session, pause))
    try:
        yield
    finally:
        async_context.reset(usual)


class _Adapter(AsyncWebhookAdapter):
    def __init__(self, session: aiohttp.ClientSession, pause: float) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self._session, self._pause = session, pause

    async def create_interaction_response(
        self, interaction_id: int, token: str, *, params: MultipartParameters, **how: Any
    ) -> Any:
        address = f"{Route.BASE}/interactions/{interaction_id}/{token}/callback"
        if await self._try("POST", address, params) is not None:
            return {"interaction": {"id": interaction_id}}
        return await super().create_interaction_response(
            interaction_id, token, params=params, **how
        )

    async def edit_original_interaction_response(
        self, application_id: int, token: str, **how: Any
    ) -> Any:
        address = f"{Route.BASE}/webhooks/{application_id}/{token}/messages/@original"
        params = MultipartParameters(how.get("payload"), how.get("multipart"), how.get("files"))
        if params.files and (message := await self._try("PATCH", address, params)):
            return json.loads(message)
        return await super().edit_original_interaction_response(application_id, token, **how)

    async def _try(self, method: str, address: str, params: MultipartParameters) -> bytes | None:
        """The reply's body or, after a pause, None if the request is worth repeating."""
        content_type, body = _encoded(params)
        headers = {"Content-Type": content_type}
        async with self._session.request(method, address, data=body, headers=headers) as reply:
            if reply.ok:
                return await reply.read()  # Or the connection is not used again.
            problem = await json_or_text(reply)
        if reply.status == HTTPStatus.TOO_MANY_REQUESTS and isinstance(problem, dict):
            await asyncio.sleep(problem.get("retry_after", self._pause))
        elif reply.status >= HTTPStatus.INTERNAL_SERVER_ERROR:
            await asyncio.sleep(self._pause)
        else:
            raise discord.HTTPException(reply, problem)
        return None


def _encoded(params: MultipartParameters) -> tuple[str, bytes]:
    """The content type and the body."""
    if not params.files or not params.multipart:
        return "application/json", json.dumps(params.payload).encode()
    parts = [('name="payload_json"', "application/json", params.multipart[0]["value"].encode())]
    for n, file in enumerate(params.files):
        names = f'name="files[{n}]"; filename="{quote(file.filename)}"'
        parts.append((names, "application/octet-stream", file.fp.read()))
        file.reset()
    head = "--{}\r\nContent-Disposition: form-data; {}\r\nContent-Type: {}\r\n\r\n"
    blocks = [head.format(_BOUNDARY, *part).encode() + data for *part, data in parts]
    body = b"\r\n".join([*blocks, f"--{_BOUNDARY}--\r\n".encode()])
    return f"multipart/form-data; boundary={_BOUNDARY}", body
