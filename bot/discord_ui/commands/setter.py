"""`/setter`, for any member who makes puzzles."""

import discord
from discord import app_commands

from bot.authoring.allowance import members_of
from bot.authoring.problems import DoubtError, InputError
from bot.core.calendar import setters
from bot.discord_ui import errors, forms
from bot.discord_ui.base import Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import intake, options
from bot.discord_ui.forms import Typed
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import setters as views
from bot.discord_ui.views import wording

_CHECK = "Check a draft"


def group() -> app_commands.Group:
    setter = app_commands.Group(
        name="setter", description="Check and send in puzzles", guild_only=True
    )
    setter.add_command(check)
    setter.add_command(submit)
    setter.add_command(puzzles)
    return setter


@app_commands.command(description="See what a draft forces, or have it finished, privately")
@app_commands.describe(
    link="From puzz.link or Penpa+. Leave it out to paste a grid",
    **{name: intake.OPTIONS[name] for name in ("file", "genre", "more")},
)
@app_commands.autocomplete(genre=choices.genres)
async def check(
    interaction: Interaction,
    link: str | None = None,
    file: discord.Attachment | None = None,
    genre: str | None = None,
    more: str | None = None,
) -> None:
    request, typed = (
        Request(interaction),
        {"grid": link, "file": file, "genre": genre, "more": more},
    )
    if link or file:
        await _check(request, typed)
    else:
        asking = forms.filled_form(request, _CHECK, intake.BOXES, typed, "setter-check")
        await interaction.response.send_modal(asking)


@app_commands.command(description="Have your puzzle proved, and send it to the organisers")
@app_commands.describe(**intake.OPTIONS)
@app_commands.autocomplete(genre=choices.genres_or_other)
async def submit(
    interaction: Interaction,
    link: str | None = None,
    file: discord.Attachment | None = None,
    genre: str | None = None,
    title: str | None = None,
    author: str | None = None,
    standards: str | None = None,
    image: discord.Attachment | None = None,
    solution: discord.Attachment | None = None,
    name: str | None = None,
    rules: str | None = None,
    answer: str | None = None,
    more: str | None = None,
) -> None:
    typed = {"url": link, "genre": genre, "title": title, "author": author, "standards": standards}
    typed |= {"name": name, "rules": rules, "answer": answer, "more": more}
    given = {**typed, "file": file, "image": image, "solution": solution}
    await intake.begin(Request(interaction), None, "", given)


@app_commands.command(description="Your puzzles: where each stands, and how it went")
async def puzzles(interaction: Interaction) -> None:
    request = Request(interaction)
    await request.reply(views.own(*await request.read(setters.own), request.visit.now))


@route("setter-check")
async def on_check(request: Request, finish: str = "", **_: object) -> None:
    await _check(request, forms.ask(request, _CHECK, *intake.BOXES), finish=bool(finish))


async def _check(request: Request, typed: Typed, *, finish: bool = False) -> None:
    visit, bot, owner = request.visit, request.bot, members_of(request.visit.server)
    await request.defer()
    try:
        if typed.get("file") and typed.get("grid"):
            raise InputError("there is a file and a grid; keep one")
        fields = intake.fields_of(await options.with_file(typed))
        with bot.checks.proof(visit.player, visit.now):
            draft = await bot.workshop.read_draft(fields, await request.kept_genres(), owner)
            checked = await bot.workshop.check_draft(draft, owner, finish=finish)
    except DoubtError as error:
        usual = forms.resend(request, wording.USUAL, typed | {"plain": "yes"}, "setter-check")
        message = wording.question(error, usual)
    except InputError as error:
        message = errors.explain(error)
        message.embeds[0].title = "It needs a change"
    else:
        message = views.checked(checked)
        if not checked.is_unique and not finish:
            message.items = [forms.resend(request, "Finish it", typed, "setter-check", "finish")]
    message.items = [*message.items, forms.reopen(request, "Edit", typed, "setter-check")]
    await request.reply(message)


@route("setter-withdraw")
async def on_withdraw(request: Request, number: str) -> None:
    sent = await request.write(setters.withdraw, int(number))
    await request.update(Message(f"{plain(sent.title)} is withdrawn."))


@route("setter-report")
async def on_report(request: Request, puzzle: str) -> None:
    await request.reply(views.report(await request.read(setters.report_for, int(puzzle))))
