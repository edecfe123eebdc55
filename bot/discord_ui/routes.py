"""Buttons, menus and forms, routed by custom id, so that they all work after a restart."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.core.errors import RefusedError
from bot.discord_ui import forms
from bot.discord_ui.base import Interaction
from bot.discord_ui.request import Request

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[None]])

_handlers: dict[str, tuple[Callable[..., Awaitable[None]], bool]] = {}


def route(name: str, *, organisers: bool = False) -> Callable[[Handler], Handler]:
    """The handler gets a Request, the id's other parts, a menu's choice and a form's boxes."""

    def register(handler: Handler) -> Handler:
        _handlers[name] = handler, organisers
        return handler

    return register


async def dispatch(interaction: Interaction) -> None:
    name, *parts = forms.route_of(interaction)
    if name not in _handlers:
        raise RefusedError("That button no longer works. Try /help.")
    handler, organisers = _handlers[name]
    request = await Request.of_organiser(interaction) if organisers else Request(interaction)
    try:
        await handler(request, *parts, **forms.submitted(interaction))
    except forms.AskingError as asking:
        await asking.put(request)
