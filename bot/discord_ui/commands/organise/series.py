"""Making, changing and removing a server's series."""

from typing import Literal

import discord
from discord import app_commands

from bot.authoring.reading.values import parse_series
from bot.core.calendar import schedule
from bot.core.errors import RefusedError
from bot.core.record import series
from bot.core.repairs import overview
from bot.discord_ui import permissions
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import setup
from bot.discord_ui.commands.organise.options import parsed
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import series as views


@app_commands.command(name="series", description="List the series, or make or change one")
@app_commands.describe(
    name="Such as daily. A new name makes a series",
    slot="How often the next in its queue opens; none for one-off events",
    channel="Where it is posted",
    weekday="For a weekly slot",
    time="Of each opening, such as 08:00",
    ping="Pinged when puzzles open; players opt in",
    leaderboard="Live, or hidden until the close",
    release="A week's puzzles together, or one a day",
    autopilot="Fill empty slots with generated puzzles",
    threads="A thread for each puzzle's solvers",
    clear="Stop pinging",
)
@app_commands.autocomplete(name=choices.series_names)
async def series_command(
    interaction: Interaction,
    name: str | None = None,
    slot: Literal["weekly", "daily", "none"] | None = None,
    channel: discord.TextChannel | None = None,
    weekday: setup.Weekday | None = None,
    time: str | None = None,
    ping: discord.Role | None = None,
    leaderboard: Literal["live", "hidden"] | None = None,
    release: Literal["together", "daily"] | None = None,
    autopilot: bool | None = None,
    threads: bool | None = None,
    clear: Literal["ping"] | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    await setup.check_givable(request, ping)
    chosen = setup.read_choices(
        *(["ping_role"] if clear else []),
        slot=slot,
        channel=channel,
        weekday=weekday,
        time=time,
        ping_role=ping,
        leaderboard=leaderboard,
        release=release,
        autopilot=autopilot,
        threads=threads,
    )
    if not name and chosen:
        raise RefusedError("Say which series, with the name option. A new name makes one.")
    if not name:
        await request.reply(views.listing(await request.read(overview.overview)))
        return
    made = await request.write(schedule.set_up_series, parsed("name", parse_series, name), chosen)
    troubles = permissions.troubles(interaction.guild, made.settings)
    await request.reply(views.page(made, await request.read(overview.overview), troubles))


@route("unseries", organisers=True)
async def on_remove(request: Request, name: str) -> None:
    await request.write(series.remove, name)
    await request.update(views.listing(await request.read(overview.overview)))


COMMANDS: Commands = (series_command,)
