"""`/organise`. Every handler begins with `Request.of_organiser`, which checks the right."""

from discord import app_commands

from bot.discord_ui.commands.organise import (
    adding,
    claims,
    editing,
    queue,
    repairs,
    series,
    setup,
    submissions,
)


def group() -> app_commands.Group:
    # No default permissions: they would hide the command from the organiser role.
    organise = app_commands.Group(name="organise", description="Run contests", guild_only=True)
    repair = app_commands.Group(name="repair", description="Put something right", parent=organise)
    for module in (setup, series, queue, adding, claims, editing, submissions):
        for command in module.COMMANDS:
            organise.add_command(command)
    for command in repairs.COMMANDS:
        repair.add_command(command)
    return organise
