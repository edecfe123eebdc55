"""From what somebody typed to a proved puzzle. An organiser's is added; a member's is sent in.

`place` is where an organiser's goes: `contest`, `series/` or `series/contest`, or empty.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.authoring.allowance import members_of
from bot.authoring.problems import DoubtError, InputError, UnnamedGenreError
from bot.authoring.reading.catalogue import genre_info, genre_list, option_choices
from bot.authoring.reading.typed_fields import ANY_GENRE, has_fields, read_fields
from bot.authoring.reading.web_links import is_web_link
from bot.core.calendar import loading, setters
from bot.core.content import ProvedPuzzle
from bot.discord_ui import errors
from bot.discord_ui.commands.hints import reply_with_path
from bot.discord_ui.commands.organise import options
from bot.discord_ui.message import AMBER, Box, Message, button, form, menus, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import Handler, route
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk, puzzles, wording
from bot.discord_ui.views import setters as views

Fields = dict[str, Any]

OPTIONS = {
    "link": "From puzz.link or Penpa+, to be proved; or any other https link",
    "genre": "Needed for a pasted grid",
    "standards": "Grandmaster, Master and Expert, such as 4:45 8:00 16:00",
    "title": "Shown on its card",
    "author": "Shown on its card",
    "image": "For genre other",
    "solution": "For genre other: a picture of it",
    "name": "For genre other: what kind of puzzle it is, such as Arrow Sudoku",
    "rules": "For genre other",
    "answer": "The key: needed for genre other, and otherwise checked",
    "more": "Any other field, such as variants: [product], points: 50",
}
_CLUES = option_choices("clues")
"""A form's id holds a position in this list: it has 100 characters, and `place` may take 65."""
GRID_BOXES = (
    Box("grid", "Link, or grid with one row a line", ". 3 .\n. . 5\n2 . .", long=True),
    Box("regions", "Regions, if the genre has them", "a a b\na b b", long=True),
    Box("rows", "Rows of the key", "Such as 2, 4. It may be left empty"),
)
_PASTING_BOXES = (
    replace(GRID_BOXES[0], about="Or the whole puzzle, with any field of a contest file"),
    *GRID_BOXES[1:],
    Box("title", "Title"),
    Box("standards", "Grandmaster, Master and Expert times", "4:45 8:00 16:00"),
)
_LINK_BOXES = (
    Box("name", "What kind of puzzle is it?", "Arrow Sudoku"),
    Box("rules", "Rules", long=True, about="Players can read them before Start"),
    Box("instruction", "What do players send as the answer?", "Row 1, a comma, then row 9"),
    Box("answer", "The answer", required=True, about="Nothing checks it, so check it twice"),
)


def _for_both(name: str) -> Callable[[Handler], Handler]:
    """Only the organisers' route checks the right, and so only it can add to a contest."""
    return lambda handler: route(f"setter-{name}")(route(name, organisers=True)(handler))


def _route(request: Request, name: str) -> str:
    return name if request.visit.organising else f"setter-{name}"


async def begin(
    request: Request, place: str, typed: Fields, **attached: discord.Attachment | None
) -> None:
    """From a command's options."""
    if typed.get("url") or typed.get("grid") or attached.get("image"):
        await _take(request, place, _fields(typed), attached)
    else:
        await ask_for_grid(request, place, typed)


async def ask_for_grid(request: Request, place: str, typed: Fields) -> None:
    options.keep(request, _route(request, "add"), typed)
    # What decides the puzzle and its place rides in the form's id, to outlive a restart.
    known = genre_info(typed.get("genre") or "")
    clues = _CLUES.index(typed["clues"]) if typed.get("clues") else ""
    decisive = (known.name if known else "", typed.get("stars") or "", clues)
    title = "Add a puzzle" if request.visit.organising else "Send in a puzzle"
    asking = form(title, _PASTING_BOXES, _route(request, "add"), place, *decisive)
    await request.interaction.response.send_modal(asking)


@_for_both("add")
async def on_add(
    request: Request, contest: str, genre: str, stars: str, clues: str, **boxes: str
) -> None:
    typed = options.kept(request, _route(request, "add"), needed=False)
    clues = _CLUES[int(clues)] if clues.isdecimal() else clues
    given = {"genre": genre, "stars": stars, "clues": clues, **boxes}
    await _take(request, contest, _fields(typed | {n: text for n, text in given.items() if text}))


@_for_both("genre")
async def on_genre(request: Request, contest: str, genre: str) -> None:
    await _take(
        request, contest, options.kept(request, _route(request, "genre")) | {"genre": genre}
    )


@_for_both("add-plain")
async def on_add_plain(request: Request, place: str, kept: str) -> None:
    await _take(request, place, options.kept(request, kept) | {"plain": True})


@_for_both("add-link")
async def on_add_link(request: Request, place: str, kept: str) -> None:
    asking = form("By link, unproved", _LINK_BOXES, _route(request, "add-linked"), place, kept)
    await request.interaction.response.send_modal(asking)


@_for_both("add-linked")
async def on_add_linked(request: Request, place: str, kept: str, **boxes: str) -> None:
    fields = {name: v for name, v in options.kept(request, kept).items() if name in ANY_GENRE}
    await _take(request, place, fields | options.puzzle_fields(boxes) | {"genre": "other"})


async def store(request: Request, proved: ProvedPuzzle, place: str, slug: str = "") -> None:
    series, _, contest = place.rpartition("/")
    request.catch_up()
    puzzle = await request.write(
        loading.add_puzzle, proved, contest or None, series or None, slug=slug, opens=proved.opens
    )
    now = request.visit.now
    await request.reply(desk.added(puzzle, now, tests_all=now < puzzle.contest.opens))
    reused = await request.bot.database.read(loading.reused_grids, puzzle.contest)
    await send_preview(
        request, puzzle.id, (*proved.warnings, *filter(None, [reused.get(puzzle.slug)]))
    )


async def send_preview(request: Request, which: int | str, warnings: tuple[str, ...] = ()) -> None:
    puzzle, proved = await request.write(loading.preview, which)
    card = puzzles.rules_page(puzzle, proved.pictures.example, request.visit.now)
    card.content = "What players can read before Start:"
    secrets = desk.secrets(puzzle, replace(proved, warnings=warnings))
    await reply_with_path(request, puzzle, [card, secrets, *wording.quotation(proved.sheet)])


def _fields(typed: Fields) -> Fields:
    plain_options = {name: value for name, value in typed.items() if name != "more"}
    whole = plain_options.pop("grid") if has_fields(typed.get("grid") or "") else ""
    written = read_fields(whole) | read_fields(typed.get("more") or "")
    given = options.puzzle_fields(plain_options)
    if twice := sorted(written.keys() & given.keys() - {"genre"}):
        raise InputError(f"`{twice[0]}` is given twice; keep one")
    return given | written


async def _take(
    request: Request,
    place: str,
    fields: Fields,
    attached: dict[str, discord.Attachment | None] | None = None,
) -> None:
    await request.defer()
    pictures = await options.pictures(**attached or {})
    if "image" in pictures or "name" in fields:
        fields = {"genre": "other"} | fields
    try:
        if not fields.keys() & {"genre", "url"}:
            raise UnnamedGenreError("a pasted grid needs its genre")
        proved = await _prove(request, fields, pictures)
    except InputError as error:
        await request.reply(_question(request, place, fields, error))
        return
    if request.visit.organising:
        await store(request, proved, place, proved.slug if "id" in fields else "")
    else:
        sent = await request.write(setters.submit, proved)
        await reply_with_path(request, sent, views.sent(sent, proved))


async def _prove(request: Request, fields: Fields, pictures: dict[str, bytes]) -> ProvedPuzzle:
    visit, workshop = request.visit, request.bot.workshop
    zone = (await request.settings()).timezone
    image, solution = pictures.get("image"), pictures.get("solution")
    if visit.organising:
        draft = await workshop.read_puzzle(fields, image, solution, zone, visit.server)
        return await workshop.prove_draft(draft, visit.server)
    await request.read(setters.check_room)
    owner = members_of(visit.server)
    with request.bot.allowance.proof(visit.player, visit.now):
        draft = await workshop.read_puzzle(fields, image, solution, zone, owner)
        return await workshop.prove_draft(draft, owner)


def _question(request: Request, place: str, fields: Fields, error: InputError) -> Message:
    """What would settle it; and for any link, the way to run it unproved."""
    linked = is_web_link(str(fields.get("url", "")))
    linked = linked and not (fields.get("genre") == "other" and "answer" in fields)
    kept = (
        options.keep_for_button(request, fields) if linked or isinstance(error, DoubtError) else ""
    )
    if isinstance(error, UnnamedGenreError):
        options.keep(request, _route(request, "genre"), fields)
        genres = [(genre.name, genre.title) for genre in genre_list()]
        items = menus("Choose the genre", genres, _route(request, "genre"), place, most=4)
        why = error.problems[0].why_no_genre or "The puzzle does not say."
        message = note("Which genre is it?", plain(why), AMBER, items=items)
    elif isinstance(error, DoubtError):
        message = wording.question(error, _route(request, "add-plain"), place, kept)
    else:
        message = errors.explain(error)
    if linked:
        offer = button("Use the link, unproved", _route(request, "add-link"), place, kept)
        message.items = [*message.items, offer]
    return message
