"""Buttons, menus and forms, routed by custom id, so that they all work after a restart."""

from collections.abc import Awaitable, Callable, Iterable, Iterator, Mapping
from typing import Any, TypeVar

from bot.core.errors import RefusedError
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
    data: Mapping[str, Any] = interaction.data or {}
    name, *parts = data["custom_id"].partition("#")[0].split(":")  # See `message.menus`.
    if name not in _handlers:
        raise RefusedError("That button no longer works. Try /help.")
    handler, organisers = _handlers[name]
    request = await Request.of_organiser(interaction) if organisers else Request(interaction)
    await handler(
        request, *parts, *data.get("values", ()), **dict(_typed(data.get("components", ())))
    )


def _typed(components: Iterable[Mapping[str, Any]]) -> Iterator[tuple[str, str]]:
    for component in components:
        if "custom_id" in component:
            yield component["custom_id"], component.get("value") or ""
        # Inputs come in rows or, from newer clients, one to a label.
        yield from _typed(component.get("components") or filter(None, [component.get("component")]))
