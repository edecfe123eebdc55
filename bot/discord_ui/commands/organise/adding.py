"""The setter's desk: adding, generating, previewing and testing single puzzles."""

from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.authoring.problems import DoubtError, UnnamedGenreError
from bot.authoring.reading.catalogue import genre_info, genre_list, option_choices
from bot.authoring.reading.values import parse_duration, parse_id
from bot.core.calendar import calibration, loading
from bot.core.content import ProvedPuzzle, Standard, Standards
from bot.core.errors import RefusedError
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import options
from bot.discord_ui.message import AMBER, Box, Message, form, menu, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk, puzzles, wording

GRID_BOXES = (
    Box("grid", "Link, or grid with one row a line", ". 3 .\n. . 5\n2 . .", long=True),
    Box("regions", "Regions, if the genre has them", "a a b\na b b", long=True),
    Box("rows", "Rows of the key", "Such as 2, 4. It may be left empty"),
)
_ADD_BOXES = (
    *GRID_BOXES,
    Box("title", "Title"),
    Box("standards", "Grandmaster, Master and Expert times", "4:45 8:00 16:00"),
)
_WHICH_CONTEST = "A queued contest, or the id of a new one; by default the week being put together"


@app_commands.command(
    description="Add one puzzle from a link or a picture; with neither, paste a grid"
)
@app_commands.describe(
    link="From puzz.link or Penpa+",
    genre="Needed for a pasted grid",
    standards="Grandmaster, Master and Expert, such as 4:45 8:00 16:00",
    title="Shown on its card",
    author="Shown on its card",
    rows="The key's rows, such as 2, 4; left out, the bot chooses",
    contest=_WHICH_CONTEST,
    grid="On one line, with / between rows",
    stars="For Star Battle",
    clues="For Slitherlink Cave",
    image="For genre other",
    rules="For genre other",
    answer="The key: needed for genre other, and otherwise checked",
)
@app_commands.choices(clues=[app_commands.Choice(name=c, value=c) for c in option_choices("clues")])
@app_commands.autocomplete(genre=choices.genres_or_other, contest=choices.contests)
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
) -> None:
    request = await Request.of_organiser(interaction)
    typed = {
        "url": link,
        "genre": genre or (image and "other"),
        "grid": grid,
        "rows": rows,
        "standards": standards,
        "title": title,
        "author": author,
        "answer": answer,
        "stars": stars,
        "clues": clues,
        "rules": rules,
    }
    contest = options.parsed("contest", parse_id, contest) if contest else ""
    if link or grid or image:
        await _add(request, contest, typed, image)
    else:
        options.keep(request, "add", typed)
        # What decides the puzzle and its place rides in the form's id, to outlive a restart.
        known = genre_info(genre or "")
        decisive = (contest, known.name if known else "", stars or "", clues or "")
        await interaction.response.send_modal(form("Add a puzzle", _ADD_BOXES, "add", *decisive))


@route("add", organisers=True)
async def on_add(
    request: Request, contest: str, genre: str, stars: str, clues: str, **boxes: str
) -> None:
    typed = options.kept(request, "add", needed=False)
    given = {"genre": genre, "stars": stars, "clues": clues, **boxes}
    await _add(request, contest, typed | {name: text for name, text in given.items() if text})


@route("genre", organisers=True)
async def on_genre(request: Request, contest: str, genre: str) -> None:
    await _add(request, contest, options.kept(request, "genre") | {"genre": genre})


@route("add-plain", organisers=True)
async def on_add_plain(request: Request, contest: str, kept: str) -> None:
    await _add(request, contest, options.kept(request, kept) | {"plain": True})


async def _add(
    request: Request, contest: str, typed: dict[str, Any], image: discord.Attachment | None = None
) -> None:
    await request.defer()
    fields = options.puzzle_fields(typed)
    try:
        if not fields.keys() & {"genre", "url"}:
            raise UnnamedGenreError("a pasted grid needs its genre")
        picture = await options.download(image) if image else None
        workshop, owner = request.bot.workshop, request.visit.server
        proved = await workshop.prove_puzzle(fields, image=picture, owner=owner)
    except UnnamedGenreError as error:
        options.keep(request, "genre", typed)
        genres = menu(
            "Choose the genre", [(g.name, g.title) for g in genre_list()], "genre", contest
        )
        why = error.problems[0].why_no_genre or "The puzzle does not say."
        await request.reply(note("Which genre is it?", plain(why), AMBER, items=[genres]))
    except DoubtError as error:
        kept = options.keep_for_button(request, typed)
        await request.reply(wording.question(error, "add-plain", contest, kept))
    else:
        await _store(request, proved, contest)


@app_commands.command(description="Make a new puzzle and add it to the queue")
@app_commands.describe(
    genre="What to make",
    size="Rows by columns, such as 8x8",
    difficulty="How much looking ahead it takes",
    contest=_WHICH_CONTEST,
)
@app_commands.autocomplete(genre=choices.generated_genres, contest=choices.contests)
async def generate(
    interaction: Interaction,
    genre: str,
    size: str = "9x9",
    difficulty: Literal["easy", "medium", "hard"] = "medium",
    contest: str | None = None,
) -> None:
    request = await Request.of_organiser(interaction)
    contest = options.parsed("contest", parse_id, contest) if contest else ""
    await request.defer()
    guild, bot = request.visit.server, request.bot
    made = await bot.workshop.generate(genre, size, difficulty, owner=guild)
    await _store(
        request, await bot.database.read(calibration.calibrated, guild, made, bot.now()), contest
    )


async def _store(request: Request, proved: ProvedPuzzle, contest: str) -> None:
    request.visit = replace(request.visit, now=max(request.visit.now, request.bot.now()))
    puzzle = await request.write(loading.add_puzzle, proved, contest or None)
    await request.reply(desk.added(puzzle, request.visit.now))
    reused = await request.bot.database.read(loading.reused_grids, puzzle.contest)
    await send_preview(
        request, puzzle.id, (*proved.warnings, *filter(None, [reused.get(puzzle.slug)]))
    )


@route("unadd", organisers=True)
async def on_unadd(request: Request, puzzle: str) -> None:
    removed = await request.write(loading.remove_puzzle, int(puzzle))
    await request.update(Message(f"{plain(removed.path)} has been taken out."))


@app_commands.command(description="See a puzzle and its solution; you become unranked on it")
@app_commands.describe(puzzle="Its id")
@app_commands.autocomplete(puzzle=choices.puzzles)
async def preview(interaction: Interaction, puzzle: str) -> None:
    await send_preview(await Request.of_organiser(interaction), puzzle)


@route("preview", organisers=True)
async def on_preview(request: Request, puzzle: str) -> None:
    await send_preview(request, int(puzzle))


async def send_preview(request: Request, which: int | str, warnings: tuple[str, ...] = ()) -> None:
    puzzle, proved = await request.write(loading.preview, which)
    card = puzzles.rules_page(puzzle, proved.pictures.example, request.visit.now)
    card.content = "What players can read before Start:"
    secrets = desk.secrets(puzzle, replace(proved, warnings=warnings))
    await request.reply(card, secrets, *wording.quotation(proved.sheet))


@app_commands.command(description="Let an author or tester play a queued contest early, unranked")
@app_commands.describe(contest="A contest that has not opened", player="Who")
@app_commands.autocomplete(contest=choices.contests)
async def tester(interaction: Interaction, contest: str, player: discord.User) -> None:
    request = await Request.of_organiser(interaction)
    found = await request.write(loading.name_tester, contest, player.id)
    await request.reply(
        f"{player.mention} can now play {plain(found.title)} from /puzzles, and is unranked on it. "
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


COMMANDS: Commands = (add, generate, preview, tester, standards_command)
