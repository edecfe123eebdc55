"""Autocomplete. It offers only what the asker may see; handlers still check what they are sent."""

from collections.abc import Iterable
from zoneinfo import available_timezones

from discord.app_commands import Choice

from bot.authoring.catalogue import genre_list
from bot.core import lookup, outages
from bot.core.errors import RefusedError
from bot.core.times import clock_text, local
from bot.discord_ui.base import Interaction
from bot.discord_ui.message import CHOICES
from bot.discord_ui.request import Request
from bot.discord_ui.text import clip

_ZONES = sorted(zone for zone in available_timezones() if "/" in zone or zone == "UTC")


async def puzzles(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not (request := await _request(interaction)):
        return []
    found = await request.read(lookup.suggest_puzzles, typed, CHOICES)
    return _choices((name, f"{name}: {p.title} ({p.sheet.genre_title})") for name, p in found)


async def contests(interaction: Interaction, typed: str) -> list[Choice[str]]:
    if not (request := await _request(interaction)):
        return []
    found = await request.read(lookup.suggest_contests, typed, CHOICES)
    return _choices((contest.slug, f"{contest.slug}: {contest.title}") for contest in found)


async def recorded_outages(interaction: Interaction, _: str) -> list[Choice[int]]:
    if not (request := await _request(interaction)):
        return []
    zone = (await request.settings()).timezone
    return [
        Choice(
            name=f"{local(o.began, zone):%a %d %b %H:%M}, for {clock_text(o.ended - o.began)}",
            value=o.id,
        )
        for o in await request.bot.database.read(outages.recent, CHOICES)
    ]


async def genres(_: Interaction, typed: str) -> list[Choice[str]]:
    return _matching(((genre.name, genre.title) for genre in genre_list()), typed)


async def genres_or_other(_: Interaction, typed: str) -> list[Choice[str]]:
    known = [(genre.name, genre.title) for genre in genre_list()]
    return _matching([*known, ("other", "Other: a picture with a typed key")], typed)


async def generated_genres(_: Interaction, typed: str) -> list[Choice[str]]:
    return _matching(((g.name, g.title) for g in genre_list() if g.can_generate), typed)


async def zones(_: Interaction, typed: str) -> list[Choice[str]]:
    return _matching(((zone, zone) for zone in _ZONES), typed.replace(" ", "_"))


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


def _matching(options: Iterable[tuple[str, str]], typed: str) -> list[Choice[str]]:
    wanted = typed.strip().casefold()
    return _choices(option for option in options if wanted in " ".join(option).casefold())


def _choices(options: Iterable[tuple[str, str]]) -> list[Choice[str]]:
    return [Choice(name=clip(label, 100), value=value) for value, label in options][:CHOICES]
