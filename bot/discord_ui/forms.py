"""Asking in the middle of a handler.

`ask` ends a press by showing a form under the same route. Its submission runs the handler again,
and this time `ask` returns what was typed. So nothing is held, and a form outlives a restart.
"""

import secrets
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.core.errors import RefusedError
from bot.discord_ui.base import Interaction
from bot.discord_ui.message import Box, Item, Message, button, form, route_id
from bot.discord_ui.request import Request

Typed = dict[str, Any]
"""By box: its text or choice, or the attachment."""

_KEPT = 2000
_YES, _SEND = "yes", "send"


class AskingError(Exception):
    """Not a fault: the handler cannot go on until this is answered."""

    def __init__(self, question: ui.Modal | Message) -> None:
        self.question = question

    async def put(self, request: Request) -> None:
        if isinstance(self.question, Message):
            await request.update(self.question)
        elif request.interaction.response.is_done():  # A form must be the first response.
            await request.reply("I was too slow to open the form. Please try again.")
        else:
            await request.interaction.response.send_modal(self.question)


def route_of(interaction: Interaction) -> list[str]:
    """The custom id's parts and a menu's choice. What follows a `#` is no part of it."""
    data = _data(interaction)
    return [*data["custom_id"].partition("#")[0].split(":"), *data.get("values", ())]


def submitted(interaction: Interaction) -> Typed:
    return dict(_boxes(interaction, _data(interaction).get("components", ())))


def ask(request: Request, title: str, *boxes: Box) -> Typed:
    interaction, mark = request.interaction, _mark(request)
    key = request.visit.server, request.visit.player, mark
    if interaction.type is discord.InteractionType.modal_submit:
        typed = request.bot.unfinished.get(key, {}) | submitted(interaction)
    elif mark and key not in request.bot.unfinished:
        raise RefusedError("I no longer have what you typed. Please begin again.")
    elif mark.startswith(_SEND):
        typed = request.bot.unfinished.pop(key)
    else:
        kept = request.bot.unfinished.get(key, {})
        raise AskingError(_form(title, boxes, kept, route_id(*route_of(interaction)), mark))
    interaction.extras["typed"] = typed
    return typed


def filled_form(
    request: Request, title: str, boxes: Iterable[Box], typed: Typed, *route: object
) -> ui.Modal:
    """For a command: what it was given comes back from `ask`, even where no box shows it."""
    return _form(title, boxes, typed, route_id(*route), _keep(request, typed))


def confirm(request: Request, question: Message, label: str, way_back: Item) -> None:
    if _mark(request) != _YES:
        route = f"{route_id(*route_of(request.interaction))}#{_YES}"
        question.items = [button(label, route, style=ButtonStyle.danger), way_back]
        raise AskingError(question)


def try_again(request: Request) -> Item | None:
    """If a form was being handled, a button that opens it as it was filled."""
    typed = request.interaction.extras.get("typed")
    return reopen(request, "Try again", typed, *route_of(request.interaction)) if typed else None


def reopen(request: Request, label: str, typed: Typed, *route: object) -> Item:
    return button(label, f"{route_id(*route)}#{_keep(request, typed)}")


def resend(request: Request, label: str, typed: Typed, *route: object) -> Item:
    """A button that stands for submitting the route's form."""
    return button(label, f"{route_id(*route)}#{_keep(request, typed, _SEND)}")


def _keep(request: Request, typed: Typed, prefix: str = "") -> str:
    """In memory alone, as it may hold a secret link."""
    unfinished, mark = request.bot.unfinished, prefix + secrets.token_hex(4)
    unfinished[request.visit.server, request.visit.player, mark] = typed
    if len(unfinished) > _KEPT:
        del unfinished[next(iter(unfinished))]
    return mark


def _form(title: str, boxes: Iterable[Box], typed: Typed, route: str, mark: str) -> ui.Modal:
    filled = [box.filled(typed.get(box.name, box.value)) for box in boxes]
    return form(title, filled, f"{route}#{mark}" if mark else route)


def _mark(request: Request) -> str:
    return str(_data(request.interaction)["custom_id"]).partition("#")[2]


def _data(interaction: Interaction) -> Mapping[str, Any]:
    return interaction.data or {}


def _boxes(interaction: Interaction, parts: Iterable[Any]) -> Iterator[tuple[str, object]]:
    for part in parts:
        value = part.get("value") or ",".join(map(str, part.get("values") or ()))
        if part.get("type") != discord.ComponentType.file_upload.value:
            yield from [(part["custom_id"], value)] if "custom_id" in part else ()
        elif value:
            sent = _data(interaction)["resolved"]["attachments"][value]
            # discord.py makes these only for forms that it holds.
            yield part["custom_id"], discord.Attachment(data=sent, state=interaction._state)
        # Inputs come in rows or, from newer clients, one to a label.
        inner = part.get("components") or filter(None, [part.get("component")])
        yield from _boxes(interaction, inner)
