"""Starting a series, and changing settings."""

from dataclasses import replace
from itertools import count

import discord

from bot.authoring.reading.values import parse_series
from bot.config import SETTING_READERS
from bot.core.calendar import schedule
from bot.core.errors import RefusedError
from bot.core.record import series
from bot.core.record.series import Series
from bot.core.settings import MAIN, ROLES, Settings, Slot
from bot.discord_ui.commands.organise.options import parsed
from bot.discord_ui.commands.organise.panel import action, screen
from bot.discord_ui.forms import Typed, ask
from bot.discord_ui.message import Box, Message, Picker
from bot.discord_ui.request import Request
from bot.discord_ui.views import settings as views


@action("settings")
async def on_settings(request: Request, one: Series | None) -> Message:
    return views.screen(one, one.settings if one else await request.settings())


@action("set")
async def on_set(request: Request, one: Series | None, page: str) -> Message:
    old = one.settings if one else await request.settings()
    boxes = [_box(request, setting, old) for setting in views.PAGES[page]]
    typed = read(boxes, ask(request, page, *boxes))
    # What is left alone is not stored, so a series goes on following the main one in it.
    chosen = {setting: value for setting, value in typed.items() if value != getattr(old, setting)}
    _check_roles(request, chosen, old)
    new = await request.write(schedule.set_up_series, one.name if one else MAIN, chosen)
    return replace(views.screen(one, new.settings), content="Saved.")


@action("series")
async def on_series(request: Request, _: None, slot: str) -> Message:
    main = await request.settings()
    names = await request.query(series.names, request.visit.server)
    vacant = not main.channel or main.slot is Slot.NONE
    name = next(each for n in count(1) if (each := slot + f"-{n}" * (n > 1)) not in names)
    name = MAIN if vacant and slot == Slot.WEEKLY else name
    shown = replace(main, channel=here(request), autopilot=True)
    wanted = ["channel", *["weekday"] * (slot == Slot.WEEKLY), "time", "autopilot"]
    boxes = [views.box(each, shown) for each in (*["timezone"] * (not main.channel), *wanted)]
    naming = [Box("name", "Name", required=True, value=name)] if name != MAIN else []
    typed = ask(request, f"A {slot} series", *[*boxes, *naming][:5])
    name = parsed("Name", parse_series, typed.get("name") or name)
    if name in names and not (name == MAIN and vacant):
        raise RefusedError(f"There is a series {name} already. Choose another name.")
    made = await request.write(schedule.start_series, name, {**read(boxes, typed), "slot": slot})
    return await screen(request, made)


def here(request: Request) -> int | None:
    """A thread stands for its channel, since it is archived when idle. A forum takes no posts."""
    channel = request.interaction.channel
    channel = channel.parent if isinstance(channel, discord.Thread) else channel
    return channel.id if isinstance(channel, discord.TextChannel) else None


def read(boxes: list[Box], typed: Typed) -> dict[str, object]:
    """Through the config file's own readers, so that both ways in have the same limits."""
    return {
        box.name: parsed(box.label, SETTING_READERS[box.name], text)
        if (text := typed[box.name]) or not box.picker or box.most > 1
        else None
        for box in boxes
        if box.name in typed
    }


def _box(request: Request, name: str, settings: Settings) -> Box:
    """A channel or role that is gone cannot be shown as chosen."""
    box, guild = views.box(name, settings), request.interaction.guild
    if guild and box.picker in (Picker.CHANNEL, Picker.ROLE):
        left = (str(n) for n in box.picked if guild.get_channel(n) or guild.get_role(n))
        return box.filled(",".join(left) or None)
    return box


def _check_roles(request: Request, chosen: dict[str, object], old: Settings) -> None:
    """Otherwise the bot would be a way to hand out rights."""
    guild = request.interaction.guild
    for name in chosen.keys() & {*ROLES, "organiser_role"}:
        number = chosen[name]
        if not request.manages_server and (number or name not in ROLES):
            raise RefusedError("Only a member with Manage Server can choose roles.")
        if not isinstance(number, int):
            continue
        role = guild.get_role(number) if guild else None
        if not role or role.is_default():
            raise RefusedError("That role will not do. Choose one that not everybody has.")
        powers = role.permissions & discord.Permissions.elevated()
        if name in ROLES and (role.id == old.organiser_role or powers.value):
            raise RefusedError(
                f"{role.name} is not a role for me to give. Make one with no rights."
            )
