"""`/organise`: the panel, and three short cuts. Each begins by checking the right."""

from typing import Literal

import discord
from discord import app_commands

from bot.authoring.reading.values import parse_id, parse_series
from bot.core.errors import RefusedError
from bot.core.record import lookup
from bot.core.record import series as every_series
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.series import Series
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import contests, genres, intake, panel, repairs, submissions
from bot.discord_ui.commands.organise.options import parsed
from bot.discord_ui.request import Request
from bot.discord_ui.views.panel import offer

__all__ = ["genres", "group", "repairs", "submissions"]  # Importing a module adds its actions.

_PLACE = {
    "contest": "One with days to come, or the id of a new one; by default the next with room",
    "series": "By default the main one",
}


def group() -> app_commands.Group:
    # No default permissions: they would hide the command from the organiser role.
    organise = app_commands.Group(name="organise", description="Run contests", guild_only=True)
    commands: Commands = (open_panel, add, generate, load)
    for command in commands:
        organise.add_command(command)
    return organise


@app_commands.command(name="panel", description="Set up, fill and repair your contests")
@app_commands.describe(
    contest="Go straight to this contest", puzzle="Or to this puzzle", player="Or to this player"
)
@app_commands.autocomplete(contest=choices.contests, puzzle=choices.puzzles)
async def open_panel(
    interaction: Interaction,
    contest: str | None = None,
    puzzle: str | None = None,
    player: discord.User | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    subject: Contest | Puzzle
    if puzzle:
        path = f"{contest}/{puzzle.rpartition('/')[2]}" if contest else puzzle
        subject = await request.read(lookup.puzzle_for, path)
    elif contest or player:
        subject = await request.read(lookup.contest_for, contest)
    else:
        set_up = (await request.settings()).channel
        await request.reply(await panel.screen(request, None) if set_up else offer())
        return
    if player:
        await panel.remember(request, player.id, player.display_name)
        await request.reply(await panel.player_screen(request, subject, player.id))
    else:
        await request.reply(await panel.screen(request, subject))


@app_commands.command(description="Add one puzzle from a link or a picture, or paste a grid")
@app_commands.describe(
    **intake.OPTIONS,
    **_PLACE,
    rows="The key's rows, such as 2, 4; left out, the bot chooses",
    grid="On one line, with / between rows",
)
@app_commands.autocomplete(
    genre=choices.genres_or_other, contest=choices.contests, series=choices.series_names
)
async def add(
    interaction: Interaction,
    link: str | None = None,
    file: discord.Attachment | None = None,
    genre: str | None = None,
    standards: str | None = None,
    title: str | None = None,
    author: str | None = None,
    rows: str | None = None,
    contest: str | None = None,
    grid: str | None = None,
    image: discord.Attachment | None = None,
    rules: str | None = None,
    answer: str | None = None,
    name: str | None = None,
    solution: discord.Attachment | None = None,
    series: str | None = None,
    more: str | None = None,
) -> None:
    typed = {"url": link, "genre": genre, "grid": grid, "rows": rows, "standards": standards}
    typed |= {"title": title, "author": author, "answer": answer, "rules": rules, "name": name}
    request = await Request.of_organiser(interaction)
    given = {**typed, "more": more, "file": file, "image": image, "solution": solution}
    await intake.begin(request, *await _place(request, series, contest), given)


@app_commands.command(description="Make a new puzzle and add it to the queue")
@app_commands.describe(
    **_PLACE,
    genre="What to make",
    size="Rows by columns, such as 8x8",
    difficulty="How much thought it takes",
)
@app_commands.autocomplete(
    genre=choices.genres, contest=choices.contests, series=choices.series_names
)
async def generate(
    interaction: Interaction,
    genre: str,
    size: str = "",
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    contest: str | None = None,
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    into, slug = await _place(request, series, contest)
    await intake.generate(request, into, slug, genre, size, difficulty, {})


@app_commands.command(description="Prove a contest file and queue it; you become unranked on it")
@app_commands.describe(
    file="YAML, or a zip with its pictures",
    image="A picture that the file names",
    replace="Replace the queued contest that has the same id",
    sample="Load the sample contest, which is always open",
    series="In place of the file's",
)
@app_commands.autocomplete(series=choices.series_names)
async def load(
    interaction: Interaction,
    file: discord.Attachment | None = None,
    image: discord.Attachment | None = None,
    replace: bool = False,
    sample: bool = False,
    series: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    if bool(file) == sample:
        raise RefusedError("Attach a contest file, or else choose the sample.")
    into = parsed("series", parse_series, series) if series else None
    await request.reply(await contests.load(request, file, image, into, replace))


async def _place(request: Request, series: str | None, contest: str | None) -> tuple[Series, str]:
    home = await request.query(every_series.named, request.visit.server, series)
    return home, parsed("contest", parse_id, contest) if contest else ""
