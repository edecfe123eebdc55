"""Autocomplete. It offers only what the asker may see; handlers still check what they are sent.

A client may send a choice's label in place of its value. So every label is made by `choice`, which
puts the value first, and `restore_values` takes the rest off before any handler sees it.
"""

import asyncio
from collections.abc import Iterable
from typing import Any, TypeVar

from discord import AppCommandOptionType
from discord.app_commands import Choice, Command

from bot.authoring.reading.catalogue import GenreInfo, genre_list
from bot.core.errors import RefusedError
from bot.core.record import lookup, series
from bot.discord_ui.base import Interaction
from bot.discord_ui.message import CHOICES
from bot.discord_ui.request import Request
from bot.discord_ui.text import clip
from bot.discord_ui.views.verdicts import title_of

V = TypeVar("V", str, int)

_AFTER_VALUE = ": "


def choice(value: V, words: str = "") -> Choice[V]:
    label = f"{value}{_AFTER_VALUE}{words}" if words else str(value)
    return Choice(name=clip(label, 100), value=value)


def restore_values(interaction: Interaction) -> None:
    """In each option that has autocomplete, whatever the command."""
    command, data = interaction.command, dict[str, Any](interaction.data or {})
    options = data.get("options", [])
    while options and "value" not in options[0]:  # A subcommand
        options = options[0].get("options", [])
    for option in options:
        value, labelled, _ = str(option["value"]).partition(_AFTER_VALUE)
        if not labelled or option.get("focused") or not isinstance(command, Command):
            continue
        if any(p.autocomplete and p.display_name == option["name"] for p in command.parameters):
            whole = option["type"] == AppCommandOptionType.integer.value and value.isdecimal()
            option["value"] = int(value) if whole else value


async def puzzles(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not (request := await _request(interaction)):
        return []
    found = await request.read(lookup.suggest_puzzles, typed, CHOICES)
    return [choice(name, title_of(p)) for name, p in found]


async def contests(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not (request := await _request(interaction)):
        return []
    found = await request.read(lookup.suggest_contests, typed, CHOICES)
    return [choice(contest.slug, contest.title) for contest in found]


async def series_names(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not (request := await _request(interaction)):
        return []
    names = await request.bot.database.read(series.names, request.visit.server)
    return _matching(((name, "") for name in names), typed)


async def genres(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _genres(await _every_genre(interaction), typed)


async def genres_or_other(interaction: Interaction, typed: str) -> list[Choice[str]]:
    other = GenreInfo("other", "a picture with a typed key")
    return _genres([*await _every_genre(interaction), other], typed)


async def _every_genre(interaction: Interaction) -> list[GenreInfo]:
    """The server's own come first."""
    kept = await Request(interaction).kept_genres()
    ours = await asyncio.to_thread(genre_list)  # The first call reads every definition.
    return [*(GenreInfo(own.name, own.title) for own in kept), *ours]


def _genres(every: Iterable[GenreInfo], typed: str) -> list[Choice[str]]:
    return _matching(((genre.name, genre.title, *genre.aliases) for genre in every), typed)


async def _request(interaction: Interaction) -> Request | None:
    if interaction.guild_id is None:
        return None
    command = interaction.command
    if not command or not command.qualified_name.startswith("organise "):
        return Request(interaction)
    try:
        return await Request.of_organiser(interaction)
    except RefusedError:
        return None


def _matching(options: Iterable[tuple[str, ...]], typed: str) -> list[Choice[str]]:
    """Each is a value, its words, and any other names that it is found by."""
    wanted = typed.strip().casefold()
    found = [option for option in options if wanted in " ".join(option).casefold()]
    return [choice(value, words) for value, words, *_ in found[:CHOICES]]
