"""Hint and Walkthrough for players, and the solving path in a setter's preview."""

from collections.abc import Sequence

from bot.authoring.proving.hinting import WHERE
from bot.core.record import walkthroughs
from bot.core.record.contests import Puzzle
from bot.core.record.submissions import Submission
from bot.discord_ui.message import Message
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.views import hints as views


@route("hint")
async def on_hint(request: Request, puzzle: str) -> None:
    await request.reply(await _hint(request, int(puzzle), None, WHERE))


@route("hinted")
async def on_hinted(request: Request, puzzle: str, index: str, stage: str) -> None:
    await request.update(await _hint(request, int(puzzle), int(index), int(stage)))


@route("walk")
async def on_walk(request: Request, puzzle: str) -> None:
    await request.reply(await _page(request, int(puzzle), 0))


@route("walked")
async def on_walked(request: Request, puzzle: str, index: str) -> None:
    await request.update(await _page(request, int(puzzle), int(index)))


@route("seek")
async def on_seek(request: Request, puzzle: str, kind: str) -> None:
    await request.interaction.response.send_modal(views.seeking(int(puzzle), kind))


@route("sought")
async def on_sought(request: Request, puzzle: str, kind: str, *, place: str) -> None:
    if kind == "hint":
        await request.update(await _hint(request, int(puzzle), place, WHERE))
    else:
        await request.update(await _page(request, int(puzzle), place))


async def reply_with_path(
    request: Request, subject: Puzzle | Submission, messages: Sequence[Message]
) -> None:
    """To one who may see the solution. The path goes beside the grid, or follows when ready."""
    found = await request.wait(request.bot.database.read(walkthroughs.of, subject))
    if found and found.summary:
        grid = next(message for message in messages if "puzzle.png" in message.files)
        if not views.add_path(grid, found.summary):
            messages = [*messages, views.path(subject.title, found.summary)]
    await request.reply(*messages)

    async def follow(summary: Sequence[str]) -> None:
        if summary:
            await request.reply(views.path(subject.title, summary))

    if found and found.is_coming:
        await request.bot.tutor.when_ready(found, follow)


async def _hint(request: Request, puzzle: int, at: int | str | None, stage: int) -> Message:
    leaf = await request.wait(request.bot.tutor.hint(request.visit, puzzle, at, stage))
    return views.hint(puzzle, leaf, stage)


async def _page(request: Request, puzzle: int, at: int | str) -> Message:
    leaf = await request.wait(request.bot.tutor.page(request.visit, puzzle, at, png=True))
    return views.page(puzzle, leaf)
