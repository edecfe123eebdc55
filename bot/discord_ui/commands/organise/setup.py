"""A server's settings."""

from itertools import chain
from typing import Literal

import discord
from discord import app_commands

from bot.config import SETTING_READERS
from bot.core.calendar import schedule
from bot.core.errors import RefusedError
from bot.core.record.series import series_name
from bot.core.repairs import overview
from bot.core.settings import GIVEN_ROLES, MAIN, Settings, Slot
from bot.core.times import clock_text
from bot.discord_ui import permissions
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise.options import parsed
from bot.discord_ui.message import AMBER, GREEN, note
from bot.discord_ui.request import Request
from bot.discord_ui.text import date
from bot.discord_ui.views import desk, guides
from bot.discord_ui.views.series import slot_text, unit

Weekday = Literal["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"]


@app_commands.command(description="Choose the channel, time zone, weekly slot and organisers")
@app_commands.describe(
    channel="Where contests are posted; this channel, the first time",
    timezone="Such as Europe/Berlin",
    organiser_role="Who may use /organise, besides those with Manage Server",
    organiser_channel="A private channel for warnings and claims; otherwise I message you",
    weekday="The day on which each week opens",
    time="The time at which it opens, such as 18:00",
    leaderboard="Live, or hidden until the close",
    release="All of a week's puzzles together, or one a day",
    autopilot="Fill empty weeks with generated puzzles",
    threads="A thread for each puzzle, which opens to a player on solving",
    submissions="How many puzzles a member may have waiting for you; 0 to take none",
    clear="Stop using one of these",
)
@app_commands.autocomplete(timezone=choices.zones)
async def setup(
    interaction: Interaction,
    channel: discord.TextChannel | None = None,
    timezone: str | None = None,
    organiser_role: discord.Role | None = None,
    organiser_channel: discord.TextChannel | None = None,
    weekday: Weekday | None = None,
    time: str | None = None,
    leaderboard: Literal["live", "hidden"] | None = None,
    release: Literal["together", "daily"] | None = None,
    autopilot: bool | None = None,
    threads: bool | None = None,
    clear: Literal["organiser_role", "organiser_channel"] | None = None,
    submissions: int | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    if (organiser_role or clear == "organiser_role") and not request.manages_server:
        raise RefusedError("Only a member with Manage Server can change the organiser role.")
    if organiser_role and organiser_role.is_default():
        raise RefusedError("With @everyone as organisers, anyone could see the solutions.")
    await _change(
        request,
        *filter(None, [clear]),
        channel=channel or (await request.settings()).channel or _here(interaction),
        contact=request.visit.player,
        timezone=timezone,
        organiser_role=organiser_role,
        organiser_channel=organiser_channel,
        weekday=weekday,
        time=time,
        leaderboard=leaderboard,
        release=release,
        autopilot=autopilot,
        threads=threads,
        submissions=submissions,
    )


@app_commands.command(description="Choose the roles that the bot gives")
@app_commands.describe(
    reminder="Players opt in to it, and it is pinged on the last day",
    winner="For the last week's winner",
    grandmaster="For a Grandmaster time in the last week",
    master="For a Master time in the last week",
    expert="For an Expert time in the last week",
    clear="Stop using the roles that are not named here",
    series="By default the main one",
)
@app_commands.autocomplete(series=choices.series_names)
async def roles(
    interaction: Interaction,
    reminder: discord.Role | None = None,
    winner: discord.Role | None = None,
    grandmaster: discord.Role | None = None,
    master: discord.Role | None = None,
    expert: discord.Role | None = None,
    clear: bool = False,
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    named = (reminder, winner, grandmaster, master, expert)
    await check_givable(request, *named)
    cleared = GIVEN_ROLES if clear else ()
    await _change(request, *cleared, series=series, **dict(zip(GIVEN_ROLES, named, strict=True)))


@app_commands.command(description="Points, penalties, waits and seasons; open contests keep theirs")
@app_commands.describe(
    points="For a puzzle that names none",
    grandmaster_bonus="In per cent",
    master_bonus="In per cent",
    expert_bonus="In per cent",
    penalty="Added for each wrong entry, such as 1:00",
    wait_after="How many wrong entries bring the first wait",
    first_wait="Such as 0:30",
    wait_growth="Each wait is this many times the last",
    longest_wait="Such as 1h",
    season_weeks="Contests in a season",
    season_best="How many of a player's best weeks count in a season",
    series="By default the main one",
    max_wrong="How many wrong entries make a puzzle practice for a player; 0 for no limit",
)
@app_commands.autocomplete(series=choices.series_names)
async def scoring(
    interaction: Interaction,
    points: int | None = None,
    grandmaster_bonus: int | None = None,
    master_bonus: int | None = None,
    expert_bonus: int | None = None,
    penalty: str | None = None,
    wait_after: int | None = None,
    first_wait: str | None = None,
    wait_growth: float | None = None,
    longest_wait: str | None = None,
    season_weeks: int | None = None,
    season_best: int | None = None,
    series: str | None = None,
    max_wrong: int | None = None,
) -> None:
    typed = {name: value for name, value in locals().items() if name in SETTING_READERS}
    await _change(await Request.of_organiser(interaction), series=series, **typed)


@app_commands.command(description="The queue, and anything that needs an organiser")
async def status(interaction: Interaction) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.read(overview.overview)
    each = (permissions.troubles(interaction.guild, one.settings) for one, _ in found.series)
    troubles = list(dict.fromkeys(chain.from_iterable(each)))
    await request.reply(desk.status(found, troubles, request.visit.now))


async def check_givable(request: Request, *named: discord.Role | None) -> None:
    organisers = (await request.settings()).organiser_role
    for role in filter(None, named):
        # Otherwise the bot would be a way to hand out rights.
        if not request.manages_server:
            raise RefusedError("Only a member with Manage Server can choose roles for me to give.")
        powers = role.permissions & discord.Permissions.elevated()
        if role.is_default() or role.id == organisers or powers.value:
            raise RefusedError(
                f"{role.name} is not a role for me to give. Make one with no rights."
            )


def _here(interaction: Interaction) -> int | None:
    """A thread stands for its channel, since it is archived when idle. A forum takes no posts."""
    here = interaction.channel
    if isinstance(here, discord.Thread) and not isinstance(here.parent, discord.ForumChannel):
        return here.parent_id
    return interaction.channel_id


def read_choices(*cleared: str, **typed: object) -> dict[str, object]:
    """Through the config file's own readers, so that both ways in have the same limits."""
    return dict.fromkeys(cleared) | {
        name: parsed(name, SETTING_READERS[name], str(getattr(value, "id", value)))
        for name, value in typed.items()
        if value is not None
    }


async def _change(
    request: Request, *cleared: str, series: str | None = None, **typed: object
) -> None:
    chosen, visit = read_choices(*cleared, **typed), request.visit
    settings = await request.wait(
        request.bot.database.write(schedule.configure, visit.server, chosen, visit.now, series)
    )
    found = await request.read(overview.overview)
    troubles = permissions.troubles(request.interaction.guild, settings)
    name = series_name(series or MAIN)
    empty = next(opens for one, opens in found.series if one.name == name)
    if empty is None:
        advice = "Give each contest its dates, in its file or with /organise reschedule."
    elif settings.autopilot:
        advice = f"Autopilot fills each empty {unit(settings)}, beginning with this one."
    else:
        advice = (
            f"The next free {unit(settings)} opens {date(empty)}. Fill it with /organise load, "
            "add or generate. To try things at once, use `/organise load sample:True`."
        )
    fields = {"⚠️ To fix": "\n".join(troubles), "Next": advice}
    title = "Settings" if name == MAIN else f"Settings · {name}"
    await request.reply(note(title, _described(settings), AMBER if troubles else GREEN, fields))


def _described(s: Settings) -> str:
    given = [
        f"{name.removesuffix('_role')} <@&{role}>"
        for name in GIVEN_ROLES
        if (role := getattr(s, name))
    ]
    warnings = f"<#{s.organiser_channel}>" if s.organiser_channel else "a direct message"
    lines = {
        "Channel": f"<#{s.channel}>" if s.channel else "none",
        "Weekly slot" if s.slot is Slot.WEEKLY else "Slot": slot_text(s),
        "Organisers": "Manage Server" + f", or <@&{s.organiser_role}>" * bool(s.organiser_role),
        "Warnings go to": warnings,
        "Puzzles open": s.release,
        "Leaderboard": s.leaderboard,
        "Autopilot": "on" if s.autopilot else "off",
        "Threads": "on" if s.threads else "off",
        "Submissions": f"{s.submissions} waiting for each member" if s.submissions else "off",
        "Roles": ", ".join(given) or "none",
        "Points": f"{s.points}, plus {guides.bonuses(s)}",
        "Wrong entries": (
            f"add {clock_text(s.penalty)}; "
            f"after {s.wait_after}, a wait from {clock_text(s.first_wait)}"
            + f"; after {s.max_wrong}, practice"
            * bool(s.max_wrong)
        ),
        "Season": f"best {s.season_best} of {s.season_weeks} "
        + ("weeks" if s.slot is Slot.WEEKLY else "contests"),
    }
    return "\n".join(f"**{name}:** {value}" for name, value in lines.items())


COMMANDS: Commands = (setup, roles, scoring, status)
