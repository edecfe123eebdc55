"""A player's own data, and their reminders."""

import asyncio
import json

import discord
from discord import ButtonStyle, app_commands

from bot.core.errors import RefusedError
from bot.core.playing import privacy as own_data
from bot.core.playing import subscriptions
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.message import RED, Message, attached, button, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import guides
from bot.discord_ui.views.subscriptions import subscribed


@app_commands.command(description="What the bot keeps about you; export it or delete it")
async def privacy(interaction: Interaction) -> None:
    message = guides.privacy()
    message.items = [button("Export my data", "mydata"), button("Delete my data", "forget")]
    await Request(interaction).reply(message)


@app_commands.command(description="Turn the last-day reminder on or off")
@app_commands.describe(series="Instead, the ping when this series' puzzles open")
@app_commands.autocomplete(series=choices.series_names)
@app_commands.guild_only()
async def remind(interaction: Interaction, series: str | None = None) -> None:
    request = Request(interaction)
    await (on_ping(request, series) if series else on_remind(request))


@route("mydata")
async def on_export(request: Request) -> None:
    data = await request.wait(request.bot.database.read(own_data.export, request.visit.player))
    files = await request.wait(asyncio.to_thread(_as_file, data))
    await request.reply(Message("Everything I keep about you.", files=files))


def _as_file(data: object) -> dict[str, bytes]:
    return attached("my-data.json", json.dumps(data, indent=1, ensure_ascii=False).encode())


@route("forget")
async def on_forget(request: Request) -> None:
    text = (
        "This removes your solves, points and rating in every server, and cannot be undone. "
        "Puzzles that you have already started will be unranked if you play them again."
    )
    confirm = button("Delete everything", "forgotten", style=ButtonStyle.danger)
    await request.update(note("Delete your data?", text, RED, items=[confirm]))


@route("forgotten")
async def on_forgotten(request: Request) -> None:
    database, visit = request.bot.database, request.visit

    async def delete() -> None:
        while await database.write(own_data.delete_oldest, visit.player, visit.now):
            pass
        await database.write(own_data.delete, visit.player, visit.now)

    await request.wait(delete())
    await request.update(Message("Your data has been deleted."))


@route("subscribe")
async def on_subscribe(request: Request) -> None:
    await request.write_small(subscriptions.subscribe)
    await request.reply(subscribed(request.visit.server))


@route("unsubscribe")
async def on_unsubscribe(request: Request, guild: str) -> None:
    await request.write_small(subscriptions.unsubscribe, int(guild))
    await request.update(Message("Stopped. /stats in the server turns them on again."))


@route("remind")
async def on_remind(request: Request, series: str | None = None) -> None:
    if not (role := (await request.settings(series)).reminder_role):
        raise RefusedError("This server has no reminder role. An organiser can set one up.")
    again = "/remind" if role == (await request.settings()).reminder_role else "The same button"
    await request.reply(
        f"You will be pinged on the last day of each contest. {again} turns that off."
        if await _toggle(request, role)
        else "You will not be reminded any more."
    )


@route("ping")
async def on_ping(request: Request, series: str) -> None:
    if not (role := (await request.settings(series)).ping_role):
        raise RefusedError("That series pings no role. An organiser can set one up.")
    await request.reply(
        "You will be pinged when its puzzles open. Do the same again to turn that off."
        if await _toggle(request, role)
        else "You will not be pinged any more."
    )


async def _toggle(request: Request, role: int) -> bool:
    """Whether the member has the role afterwards."""
    member = request.interaction.user
    assert isinstance(member, discord.Member), "settings are read only in a server"
    has_it = member.get_role(role)
    try:
        await request.wait(
            (member.remove_roles if has_it else member.add_roles)(discord.Object(role))
        )
    except (discord.Forbidden, discord.NotFound) as error:
        raise RefusedError(
            "I cannot give that role. Ask an organiser to look at /organise panel."
        ) from error
    return not has_it


COMMANDS: Commands = (privacy, remind)
