"""The one place where a handler's exception becomes a reply."""

import logging

import discord

from bot.authoring.problems import InputError
from bot.core.errors import RefusedError, StorageError
from bot.core.playing.races import ElsewhereError
from bot.discord_ui.base import NETWORK_ERRORS, Interaction
from bot.discord_ui.message import AMBER, RED, Message, note
from bot.discord_ui.request import Request, describe
from bot.discord_ui.text import prose
from bot.discord_ui.views import desk

log = logging.getLogger(__name__)


async def report(interaction: Interaction, error: BaseException) -> None:
    error = getattr(error, "original", error)  # Commands' errors come wrapped.
    request = Request(interaction)
    if isinstance(error, NETWORK_ERRORS):
        log.warning("A request to Discord failed: %s", describe(error))
        if not interaction.response.is_done():
            return
    if interaction.type is discord.InteractionType.autocomplete:
        return
    await request.reply(explain(error))


def explain(error: BaseException) -> Message:
    match error:
        case StorageError():
            log.error("%s", error)
            return note(
                "Not recorded",
                "The bot cannot use its storage just now, so that was not recorded or judged, and "
                "cost nothing. Try again shortly, and tell an organiser if it goes on.",
                RED,
            )
        case ElsewhereError():
            return Message(f"Races are held in <#{error.channel}>.")
        case RefusedError():
            return Message(prose(str(error)))
        case InputError():
            return desk.problems(error)
        case discord.app_commands.CommandNotFound() | discord.app_commands.TransformerError():
            return Message("That command has changed, or an option does not fit it. Try again.")
    if not isinstance(error, NETWORK_ERRORS):
        log.error("A handler failed", exc_info=error)
    return note("That did not work", "Something went wrong on our side. Please try again.", AMBER)
