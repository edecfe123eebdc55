"""A message as plain data, and its translation for discord.py."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, ui

from bot.discord_ui.text import clip

BLUE, GREEN, RED, AMBER = 0x3B6FD4, 0x2E9E5B, 0xD64545, 0xE0A030
FILES = 10
CHOICES = 25
BOX_ROOM = 4000
_ROW = 5
_PLAIN_BYTES = 8 * 2**20
EMBED_TOTAL = 5900
"""Discord takes 6,000 characters over all embeds; the rest is room for a footer."""


@dataclass
class Message:
    content: str = ""
    embeds: list[discord.Embed] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    items: Sequence[ui.Item[ui.View]] = ()
    alt: dict[str, str] = field(default_factory=dict)
    """Each file's description."""

    def show(self, name: str, png: bytes | None, alt: str) -> "Message":
        """Put a picture in the first embed."""
        if png:
            self.files[name], self.alt[name] = png, alt
            self.embeds[0].set_image(url=f"attachment://{name}")
        return self

    def to_send(self) -> dict[str, Any]:
        parts = {"content": self.content, "embeds": self.embeds, "files": self._files()}
        return {name: part for name, part in (parts | {"view": self._view()}).items() if part}

    def to_edit(self) -> dict[str, Any]:
        return {
            "content": self.content or None,
            "embeds": self.embeds,
            "attachments": self._files(),
            "view": self._view(),
        }

    def _files(self) -> list[discord.File]:
        return [
            discord.File(
                io.BytesIO(data), name, description=clip(self.alt.get(name, ""), 1024) or None
            )
            for name, data in self.files.items()
        ]

    def _view(self) -> ui.View | None:
        if not self.items:
            return None
        view = ui.View(timeout=None)
        for item in self.items:
            view.add_item(item)
        view.stop()  # So that discord.py keeps nothing: `routes` handles every press.
        return view


def embed(
    title: str, description: str = "", colour: int = BLUE, fields: dict[str, str] | None = None
) -> discord.Embed:
    """Cut to Discord's limits. Empty fields are left out."""
    made = discord.Embed(title=clip(title, 256), colour=colour)
    for name, value in (fields or {}).items():
        if value:
            made.add_field(name=clip(name, 256), value=clip(value, 1024), inline=False)
    made.description = clip(description, min(4096, EMBED_TOTAL - len(made))) or None
    return made


def note(
    title: str,
    description: str = "",
    colour: int = BLUE,
    fields: dict[str, str] | None = None,
    items: Sequence[ui.Item[ui.View]] = (),
) -> Message:
    return Message(embeds=[embed(title, description, colour, fields)], items=items)


Item = ui.Item[ui.View]


def rows(*groups: Sequence[Item | None]) -> list[Item]:
    """Each group begins a row, so that what belongs together stays together."""
    placed, row = [], -1
    for group in groups:
        room = 0
        for item in filter(None, group):
            if item.width > room:
                row, room = row + 1, _ROW
            item.row, room = row, room - item.width
            placed.append(item)
    return placed


def route_id(*parts: object) -> str:
    return ":".join(map(str, parts))


def button(
    label: str, *route: object, style: ButtonStyle = ButtonStyle.secondary, disabled: bool = False
) -> ui.Button[ui.View]:
    return ui.Button(
        label=clip(label, 80), custom_id=route_id(*route), style=style, disabled=disabled
    )


def menu(prompt: str, options: Sequence[tuple[object, str]], *route: object) -> ui.Select[ui.View]:
    """`options` are values with their labels. The chosen value follows the route's arguments."""
    return ui.Select(
        placeholder=prompt,
        custom_id=route_id(*route),
        options=[
            discord.SelectOption(label=clip(label, 100), value=str(value))
            for value, label in options[:CHOICES]
        ],
    )


def menus(
    prompt: str, options: Sequence[tuple[object, str]], *route: object, most: int = 4
) -> list[ui.Select[ui.View]]:
    """As many as the options need. Ids must differ, so later ones end in `#` and a number."""
    made = []
    for first in range(0, min(len(options), most * CHOICES), CHOICES):
        part = options[first : first + CHOICES]
        span = f": {clip(part[0][1], 30)} to {clip(part[-1][1], 30)}" * (len(options) > CHOICES)
        made.append(menu(prompt + span, part, route_id(*route) + f"#{first}" * bool(first)))
    return made


class Picker(Enum):
    """What a box takes in place of text, with the sign that mentions one."""

    CHANNEL = "#"
    ROLE = "@&"
    USER = "@"
    FILE = ""


@dataclass(frozen=True)
class Box:
    """One input of a form."""

    name: str
    label: str
    hint: str = ""
    required: bool = False
    long: bool = False
    value: str | None = None
    longest: int | None = None
    about: str = ""
    """Stays in sight while one types, unlike the hint."""
    choices: Sequence[str] = ()
    picker: Picker | None = None
    most: int = 1
    """How many may be picked. Their ids are its value, with commas between."""

    @property
    def picked(self) -> list[int]:
        return [int(each) for each in (self.value or "").split(",") if each]

    def filled(self, value: str | None) -> "Box":
        return replace(self, value=value)


def form(title: str, boxes: Sequence[Box], *route: object) -> ui.Modal:
    modal = ui.Modal(title=clip(title, 45), custom_id=route_id(*route))
    for box in boxes:
        about = clip(box.about, 100) or None
        modal.add_item(ui.Label(text=clip(box.label, 45), description=about, component=_input(box)))
    modal.stop()  # As for views; it also lets a form outlive a restart.
    return modal


def _input(box: Box) -> ui.Item[ui.Modal]:
    common: dict[str, Any] = {"custom_id": box.name, "required": box.required}
    if not (box.picker or box.choices):
        return ui.TextInput(
            **common,
            placeholder=clip(box.hint, 100) or None,
            default=box.value,
            max_length=box.longest,
            style=discord.TextStyle.long if box.long else discord.TextStyle.short,
        )
    common["min_values"] = int(box.required)
    if box.picker is Picker.FILE:
        return ui.FileUpload(**common)
    if box.choices:
        options = [discord.SelectOption(label=c, default=c == box.value) for c in box.choices]
        return ui.Select(**common, options=options)
    common["default_values"] = [*map(discord.Object, box.picked)]
    common["max_values"] = box.most
    if box.picker is Picker.CHANNEL:
        kinds = [discord.ChannelType.text, discord.ChannelType.news]
        return ui.ChannelSelect(**common, channel_types=kinds)
    return ui.RoleSelect(**common) if box.picker is Picker.ROLE else ui.UserSelect(**common)


def attached(name: str, text: bytes) -> dict[str, bytes]:
    """For `files`: as it is, or zipped if it may be more than Discord takes. That can be slow."""
    if len(text) <= _PLAIN_BYTES:
        return {name: text}
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr(name, text)
    return {f"{name}.zip": packed.getvalue()}
