"""Reading what organisers type and attach."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

import discord

from bot.authoring.reading.uploads import IMAGE_SUFFIXES, MAX_UPLOAD_BYTES
from bot.authoring.reading.values import parse_coming
from bot.authoring.reading.web_links import text_in_file
from bot.core.errors import RefusedError
from bot.core.times import local
from bot.discord_ui.message import Box, Picker

T = TypeVar("T")

FILE = Box("file", "Or a file", picker=Picker.FILE, about="A picture, or text with a long link")
PICTURES = (
    Box("image", "Picture of the puzzle", picker=Picker.FILE),
    Box("solution", "Picture of its solution", picker=Picker.FILE),
    Box("example", "Picture of a solved example", picker=Picker.FILE, about="Shown before Start"),
)


def parsed(label: str, read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except ValueError as error:
        raise RefusedError(f"{label}: {error}.") from error


def date_box(name: str, at: int | None, zone: str) -> Box:
    value = f"{local(at, zone):%Y-%m-%d %H:%M}" if at else "now"
    about = f"Such as Fri 12:00, or now; in {zone}"
    return Box(name, name.title(), required=True, value=value, about=about)


def instant(label: str, text: str, zone: str, after: int) -> int:
    return parsed(label, lambda typed: parse_coming(typed, zone, after), text)


async def download(attachment: discord.Attachment) -> bytes:
    if attachment.size > MAX_UPLOAD_BYTES:
        raise RefusedError(
            f"{attachment.filename} is over {MAX_UPLOAD_BYTES >> 20} MB. Make it smaller."
        )
    return await attachment.read()


async def with_file(typed: Mapping[str, Any]) -> dict[str, Any]:
    """A picture is the puzzle's, and any other file counts as pasted for its grid."""
    rest = dict(typed)
    if not (file := rest.pop("file", None)):
        return rest
    if file.filename.lower().endswith(IMAGE_SUFFIXES):
        return rest | {"image": file}
    return rest | {"grid": text_in_file(await download(file))}


async def pictures(typed: Mapping[str, Any]) -> dict[str, bytes]:
    return {box.name: await download(file) for box in PICTURES if (file := typed.get(box.name))}


def puzzle_fields(typed: Mapping[str, object]) -> dict[str, Any]:
    """A command's options and a form's boxes, as the fields of a puzzle in a contest file."""
    fields: dict[str, Any] = {
        n: text for n, text in typed.items() if text and isinstance(text, str)
    }
    if any(sign in fields.get("grid", "") for sign in ("://", "pzprv3")):
        fields["url"] = fields.pop("grid").strip()
    if key := {name: fields.pop(name) for name in ("rows", "columns") if name in fields}:
        fields["key"] = key
    return fields
