"""Looking things up: puzzles, leaderboards, statistics, rules and reviews."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.authoring.printouts.charts import rating_chart
from bot.authoring.problems import InputError
from bot.authoring.reading import keeping
from bot.core.errors import RefusedError
from bot.core.playing import progress
from bot.core.ranking import standings
from bot.core.ranking.standings import Scope
from bot.core.record.series import posted_in
from bot.core.settings import Settings
from bot.core.times import local
from bot.discord_ui.base import Commands, Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import genres, guides, tables
from bot.discord_ui.views import puzzles as puzzle_views


@app_commands.command(description="List the open puzzles, and how you are doing on them")
@app_commands.describe(contest="A past contest, to practise on")
@app_commands.autocomplete(contest=choices.contests)
@app_commands.guild_only()
async def puzzles(interaction: Interaction, contest: str | None = None) -> None:
    await on_list(Request(interaction), contest)


@app_commands.command(
    description="Standings for the week, a puzzle, the season, all time, rating or races"
)
@app_commands.describe(
    view="The week, unless you name a puzzle",
    puzzle="One puzzle's times",
    contest="An earlier week",
    season="An earlier season",
    series="By default this channel's",
)
@app_commands.choices(view=[app_commands.Choice(name=s.value, value=s.value) for s in Scope])
@app_commands.autocomplete(
    puzzle=choices.puzzles, contest=choices.contests, series=choices.series_names
)
@app_commands.guild_only()
async def leaderboard(
    interaction: Interaction,
    view: str | None = None,
    puzzle: str | None = None,
    contest: str | None = None,
    season: app_commands.Range[int, 1, 9999] | None = None,
    series: str | None = None,
) -> None:
    scope = (
        Scope(view) if view else Scope.PUZZLE if puzzle else Scope.SEASON if season else Scope.WEEK
    )
    if scope is Scope.PUZZLE and not puzzle:
        raise RefusedError("Say which puzzle, with the puzzle option.")
    which = {Scope.PUZZLE: puzzle, Scope.WEEK: contest, Scope.SEASON: season}.get(scope)
    request = Request(interaction)
    if not series and scope in (Scope.WEEK, Scope.SEASON):
        series = await request.read(posted_in, interaction.channel_id)
    await request.reply(await _board(request, scope, which, 0, series))


@app_commands.command(description="Solves, standards, streak, best times and rating")
@app_commands.describe(player="Somebody else")
@app_commands.guild_only()
async def stats(interaction: Interaction, player: discord.User | None = None) -> None:
    request, who = Request(interaction), player or interaction.user
    found, chart = await request.read(progress.stats, who.id), None
    if found.ratings:
        zone = (await request.settings()).timezone
        points = [(f"{local(at, zone):%d %b %y}", rating) for at, rating in found.ratings]
        with suppress(InputError):  # The figures are worth having without their picture.
            chart = await request.wait(request.bot.workshop.draw(rating_chart, points))
    message = tables.stats(found, who.display_name, chart)
    message.items = [tables.subscribe()] * (who == interaction.user)
    await request.reply(message)


@app_commands.command(description="A genre's rules, with a solved example")
@app_commands.describe(genre="Such as cave or winddraughts")
@app_commands.autocomplete(genre=choices.genres)
async def rules(interaction: Interaction, genre: str) -> None:
    request = Request(interaction)
    if own := keeping.named(await request.kept_genres(), genre):
        await request.reply(genres.rules(own))
        return
    try:
        example = await request.wait(request.bot.workshop.genre_rules(genre))
    except InputError as error:
        raise RefusedError(str(error)) from error
    await request.reply(puzzle_views.genre_card(example))


@app_commands.command(description="After the close: your entries beside the solution")
@app_commands.describe(puzzle="The puzzle's id")
@app_commands.autocomplete(puzzle=choices.puzzles)
@app_commands.guild_only()
async def review(interaction: Interaction, puzzle: str) -> None:
    await _review(Request(interaction), puzzle)


@app_commands.command(name="help", description="How to play")
async def help_command(interaction: Interaction) -> None:
    await on_help(Request(interaction))


@route("list")
async def on_list(request: Request, contest: str | None = None) -> None:
    listed = await request.read(progress.listing, contest)
    upcoming = await request.read(progress.next_opening)
    await request.reply(puzzle_views.listing(listed, upcoming, request.visit.now))


@route("board")
async def on_board(request: Request, scope: str, subject: str, page: str, series: str = "") -> None:
    await request.reply(await _board(request, Scope(scope), int(subject), int(page), series))


@route("page")
async def on_page(
    request: Request, scope: str, subject: str, page: str, series: str = "", group: str = "0"
) -> None:
    where = (Scope(scope), int(subject), int(page), series, int(group))
    await request.update(await _board(request, *where))


@route("review")
async def on_review(request: Request, puzzle: str, _fingerprint: str = "") -> None:
    await _review(request, int(puzzle.partition(":")[0]))


@route("help")
async def on_help(request: Request) -> None:
    terms = await request.settings() if request.visit.guild else Settings()
    await request.reply(guides.help_page(terms))


async def _board(
    request: Request,
    scope: Scope,
    which: int | str | None,
    page: int,
    series: str | None,
    group: int = standings.EVERYONE,
) -> Message:
    board = await request.read(standings.board, scope, which, page, series, group=group)
    message = tables.leaderboard(board, request.visit.player)
    if links := request.bot.board_links:
        links.add_standings(message, board, request.visit)
    return message


async def _review(request: Request, which: int | str) -> None:
    found, marked = await request.write(progress.review, which), None
    if found.wrong_lines:
        with suppress(InputError):
            drawing = request.bot.workshop.marked_solution(found.puzzle.sheet, found.wrong_lines)
            marked = await request.wait(drawing)
    message = tables.review(found, marked or found.solution)
    if links := request.bot.board_links:
        links.add_replay(message, found.puzzle, request.visit)
    await request.reply(message)


COMMANDS: Commands = (puzzles, leaderboard, stats, rules, review, help_command)
