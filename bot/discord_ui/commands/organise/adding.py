"""The setter's desk: adding, generating, previewing and testing single puzzles."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.authoring.reading.catalogue import option_choices
from bot.authoring.reading.values import parse_duration, parse_id, parse_series
from bot.core.calendar import calibration, loading, setters
from bot.core.content import Standard, Standards
from bot.core.errors import RefusedError
from bot.core.record.insiders import Role
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import intake, options
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk, puzzles

_WHICH_CONTEST = "One with days to come, or the id of a new one; by default the next with room"
_WHICH_SERIES = "By default the main one"


@app_commands.command(
    description="Add one puzzle from a link or a picture; with neither, paste a grid"
)
@app_commands.describe(
    **intake.OPTIONS,
    rows="The key's rows, such as 2, 4; left out, the bot chooses",
    contest=_WHICH_CONTEST,
    grid="On one line, with / between rows",
    stars="For Star Battle",
    clues="For Slitherlink Cave",
    series=_WHICH_SERIES,
)
@app_commands.choices(clues=[app_commands.Choice(name=c, value=c) for c in option_choices("clues")])
@app_commands.autocomplete(
    genre=choices.genres_or_other, contest=choices.contests, series=choices.series_names
)
async def add(
    interaction: Interaction,
    link: str | None = None,
    genre: str | None = None,
    standards: str | None = None,
    title: str | None = None,
    author: str | None = None,
    rows: str | None = None,
    contest: str | None = None,
    grid: str | None = None,
    stars: app_commands.Range[int, 1, 32] | None = None,
    clues: str | None = None,
    image: discord.Attachment | None = None,
    rules: str | None = None,
    answer: str | None = None,
    name: str | None = None,
    solution: discord.Attachment | None = None,
    series: str | None = None,
    more: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    typed = {
        "url": link,
        "genre": genre,
        "grid": grid,
        "rows": rows,
        "standards": standards,
        "title": title,
        "author": author,
        "answer": answer,
        "stars": stars,
        "clues": clues,
        "rules": rules,
        "name": name,
        "more": more,
    }
    await intake.begin(request, _place(series, contest), typed, image=image, solution=solution)


@app_commands.command(description="Make a new puzzle and add it to the queue")
@app_commands.describe(
    genre="What to make",
    size="Rows by columns, such as 8x8",
    difficulty="How much thought it takes",
    contest=_WHICH_CONTEST,
    series=_WHICH_SERIES,
)
@app_commands.autocomplete(
    genre=choices.generated_genres, contest=choices.contests, series=choices.series_names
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
    place = _place(series, contest)
    await request.defer()
    guild, bot = request.visit.server, request.bot
    made = await bot.workshop.generate(genre, size, difficulty, owner=guild)
    made = await bot.database.read(calibration.calibrated, guild, made, bot.now())
    await intake.store(request, made, place)


def _place(series: str | None, contest: str | None) -> str:
    slug = options.parsed("contest", parse_id, contest) if contest else ""
    return f"{options.parsed('series', parse_series, series)}/{slug}" if series else slug


@route("unadd", organisers=True)
async def on_unadd(request: Request, puzzle: str) -> None:
    request.catch_up()
    removed = await request.write(loading.remove_puzzle, int(puzzle))
    await request.update(Message(f"{plain(removed.path)} has been taken out."))


@app_commands.command(description="See a puzzle and its solution; you become unranked on it")
@app_commands.describe(puzzle="Its id")
@app_commands.autocomplete(puzzle=choices.puzzles)
async def preview(interaction: Interaction, puzzle: str) -> None:
    await intake.send_preview(await Request.of_organiser(interaction), puzzle)


@route("preview", organisers=True)
async def on_preview(request: Request, puzzle: str) -> None:
    await intake.send_preview(request, int(puzzle))


@app_commands.command(name="tester", description="Let an author or tester play early, unranked")
@app_commands.describe(
    contest="A contest that has puzzles to come",
    player="Who",
    puzzle="For this puzzle only; they are ranked on the rest",
    setter="They set that puzzle, and so get its times and comments",
)
@app_commands.autocomplete(contest=choices.contests, puzzle=choices.puzzles)
async def name_tester(
    interaction: Interaction,
    contest: str,
    player: discord.User,
    puzzle: str | None = None,
    setter: bool = False,
) -> None:
    request = await Request.of_organiser(interaction)
    if puzzle:
        member = replace(request.visit, player=player.id, name=player.display_name)
        path = f"{contest}/{puzzle.rpartition('/')[2]}"
        role = Role.SETTER if setter else Role.TESTER
        title = (await request.write(setters.name, path, member, role)).title
    elif setter:
        raise RefusedError("Name the puzzle that they set.")
    else:
        title = (await request.write(loading.name_tester, contest, player.id)).title
    await request.reply(
        f"{player.mention} can now play {plain(title)} from /puzzles, and is unranked on it. "
        "/organise standards shows what the testers' times suggest."
    )


@app_commands.command(
    name="standards", description="Standards suggested by real times, or set them"
)
@app_commands.describe(
    puzzle="Its id", times="To set them before it opens, such as 4:45 8:00 16:00"
)
@app_commands.autocomplete(puzzle=choices.puzzles)
async def standards_command(
    interaction: Interaction, puzzle: str, times: str | None = None
) -> None:
    request = await Request.of_organiser(interaction)
    if times:
        typed = times.replace(",", " ").split()
        if len(typed) != len(Standard):
            raise RefusedError("times: give three, as in 4:45 8:00 16:00.")
        await _set_standards(
            request, puzzle, [options.parsed("times", parse_duration, t) for t in typed]
        )
    else:
        found = await request.read(calibration.suggest, puzzle)
        await request.reply(desk.suggestion(found, request.visit.now))


@route("standards", organisers=True)
async def on_standards(request: Request, puzzle: str, *times: str) -> None:
    await _set_standards(request, int(puzzle), list(map(int, times)))


async def _set_standards(request: Request, which: int | str, times: list[int]) -> None:
    standards = Standards(dict(zip(Standard, times, strict=True)))
    puzzle = await request.write(loading.set_standards, which, standards)
    await request.reply(f"{plain(puzzle.path)} now has:\n{puzzles.standards(puzzle.sheet)}")


COMMANDS: Commands = (add, generate, preview, name_tester, standards_command)
