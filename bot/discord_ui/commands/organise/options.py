"""Reading what organisers type and attach."""

import secrets
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import discord

from bot.authoring.reading.uploads import MAX_UPLOAD_BYTES
from bot.authoring.reading.values import parse_when
from bot.core.errors import RefusedError
from bot.discord_ui.request import Request

T = TypeVar("T")

_UNFINISHED = 2000


def parsed(option: str, read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except ValueError as error:
        raise RefusedError(f"{option}: {error}.") from error


async def instant_from(request: Request, option: str, text: str) -> int:
    """In the server's time zone, or `now`."""
    if text.strip().casefold() == "now":
        return request.visit.now
    zone = (await request.settings()).timezone
    return parsed(option, lambda typed: parse_when(typed, zone), text)


def keep(request: Request, route: str, typed: dict[str, Any]) -> None:
    """Hold a command's options, which may include a secret link, for its form or menu."""
    unfinished = request.bot.unfinished
    unfinished[request.visit.server, request.visit.player, route] = typed
    if len(unfinished) > _UNFINISHED:
        del unfinished[next(iter(unfinished))]


def kept(request: Request, route: str, *, needed: bool = True) -> dict[str, Any]:
    typed = request.bot.unfinished.pop((request.visit.server, request.visit.player, route), {})
    if needed and not typed:
        raise RefusedError("I no longer have that command's options. Give the command again.")
    return typed


def keep_for_button(request: Request, typed: dict[str, Any]) -> str:
    """Like `keep`, under a name of its own: a button must not answer for a later command."""
    keep(request, name := secrets.token_hex(4), typed)
    return name


async def download(attachment: discord.Attachment) -> bytes:
    if attachment.size > MAX_UPLOAD_BYTES:
        raise RefusedError(
            f"{attachment.filename} is over {MAX_UPLOAD_BYTES >> 20} MB. Make it smaller."
        )
    return await attachment.read()


async def pictures(**attached: discord.Attachment | None) -> dict[str, bytes]:
    return {name: await download(file) for name, file in attached.items() if file}


def puzzle_fields(typed: Mapping[str, object]) -> dict[str, Any]:
    """A command's options and a form's boxes, as the fields of a puzzle in a contest file."""
    fields: dict[str, Any] = {name: str(value) for name, value in typed.items() if value}
    if any(sign in fields.get("grid", "") for sign in ("://", "pzprv3")):
        fields["url"] = fields.pop("grid").strip()
    if key := {name: fields.pop(name) for name in ("rows", "columns") if name in fields}:
        fields["key"] = key
    return fields
