"""`/setter`, for any member who makes puzzles."""

import discord
from discord import app_commands

from bot.core.calendar import setters
from bot.discord_ui.base import Interaction
from bot.discord_ui.commands import choices
from bot.discord_ui.commands.organise import intake
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import setters as views


def group() -> app_commands.Group:
    setter = app_commands.Group(name="setter", description="Send in puzzles", guild_only=True)
    setter.add_command(submit)
    setter.add_command(puzzles)
    return setter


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


@route("setter-withdraw")
async def on_withdraw(request: Request, number: str) -> None:
    sent = await request.write(setters.withdraw, int(number))
    await request.update(Message(f"{plain(sent.title)} is withdrawn."))


@route("setter-report")
async def on_report(request: Request, puzzle: str) -> None:
    await request.reply(views.report(await request.read(setters.report_for, int(puzzle))))
