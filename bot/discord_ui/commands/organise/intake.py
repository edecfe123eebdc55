"""From what somebody typed to a proved puzzle. An organiser's is added; a member's is sent in."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.authoring.allowance import members_of
from bot.authoring.problems import DoubtError, InputError, UnnamedGenreError
from bot.authoring.reading.typed_fields import ANY_GENRE, has_fields, read_billing, read_fields
from bot.authoring.reading.values import DIFFICULTIES
from bot.authoring.reading.web_links import is_web_link
from bot.core.calendar import loading, setters
from bot.core.content import ProvedPuzzle
from bot.core.ranking import calibration
from bot.core.record.contests import Contest
from bot.core.record.series import Series
from bot.discord_ui import errors, forms
from bot.discord_ui.commands.hints import reply_with_path
from bot.discord_ui.commands.organise import options
from bot.discord_ui.commands.organise.panel import Action, action
from bot.discord_ui.forms import Typed, ask
from bot.discord_ui.message import AMBER, Box, Message, note
from bot.discord_ui.request import Request
from bot.discord_ui.routes import route
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk, wording
from bot.discord_ui.views import setters as views
from bot.discord_ui.views.panel import ref

Fields = dict[str, Any]
Into = Series | Contest | None
"""Where an organiser's puzzle goes. A series comes with the id of a contest in it, or none."""

OPTIONS = {
    "link": "From puzz.link or Penpa+, to be proved; or any other https link",
    "file": "A text file with a link or grid that is too long to type",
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
BOXES = (
    Box("grid", "Link, or grid with one row a line", ". 3 .\n. . 5\n2 . .", long=True),
    Box("genre", "Genre", "Masyu", about="A link usually says"),
    Box("regions", "Regions, if the genre has them", "a a b\na b b", long=True),
    Box(
        "more",
        "Title, author and anything else",
        "title: Pearls\nauthor: Ada\npoints: 50",
        long=True,
        about="One a line, as in a contest file",
    ),
    options.FILE,
)
_UNPROVED_BOXES = (
    Box("name", "What kind of puzzle is it?", "Arrow Sudoku"),
    Box("rules", "Rules", long=True, about="Players can read them before Start"),
    Box("instruction", "What do players send as the answer?", "Row 1, a comma, then row 9"),
    Box("answer", "The answer", about="Check it twice. Left empty, I look for it in the link"),
    options.PICTURES[2],
)


def _for_both(name: str) -> Callable[[Action], Action]:
    """Only the organisers' route checks the right, and so only it can add to a contest."""

    def register(handler: Action) -> Action:
        @route(f"setter-{name}")
        async def run(request: Request, *_: str, **__: object) -> None:
            await handler(request, None, "")

        return action(name)(handler)

    return register


def _route(request: Request, name: str, into: Into, slug: str) -> tuple[str, ...]:
    return name if request.visit.organising else f"setter-{name}", ref(into), slug


def _title(request: Request) -> str:
    return "Add a puzzle" if request.visit.organising else "Send in a puzzle"


async def begin(request: Request, into: Into, slug: str, given: Typed) -> None:
    """From a command's options."""
    typed = {name: value for name, value in given.items() if value}
    if typed.keys() & {"url", "grid", "image", "file"}:
        await _take(request, into, slug, typed)
    else:
        where = _route(request, "add", into, slug)
        asking = forms.filled_form(request, _title(request), BOXES, typed, *where)
        await request.interaction.response.send_modal(asking)


@_for_both("add")
async def on_add(request: Request, into: Into, slug: str) -> None:
    await _take(request, into, slug, ask(request, _title(request), *BOXES))


@_for_both("unproved")
async def on_unproved(request: Request, into: Into, slug: str) -> None:
    typed = ask(request, "An unproved puzzle", *_UNPROVED_BOXES)
    await _take(request, into, slug, typed | {"unproved": True})


@action("generate")
async def on_generate(request: Request, into: Series | Contest) -> None:
    typed = ask(
        request,
        "Generate a puzzle",
        Box("genre", "Genre", "Masyu", required=True),
        Box("size", "Size", "8x8"),
        Box("level", "Difficulty", required=True, choices=DIFFICULTIES, value="medium"),
        Box("points", "Points", "Left empty, the usual"),
        Box("title", "Title"),
    )
    words = {name: typed[name] for name in ("points", "title")}
    await generate(request, into, "", typed["genre"], typed["size"], typed["level"], words)


async def generate(
    request: Request, into: Into, slug: str, genre: str, size: str, level: str, words: Fields
) -> None:
    billing, guild, bot = read_billing(words), request.visit.server, request.bot
    await request.defer()
    made = await bot.workshop.generate(
        genre, size, level, owner=guild, kept=await request.kept_genres()
    )
    made = await bot.database.read(calibration.calibrated, guild, made, bot.now())
    await _store(request, replace(made, sheet=replace(made.sheet, **billing)), into, slug)


async def _store(
    request: Request, proved: ProvedPuzzle, into: Into, contest: str, slug: str = ""
) -> None:
    request.catch_up()
    which = into.slug if isinstance(into, Contest) else contest or None
    series = into.name if isinstance(into, Series) else None
    puzzle = await request.write(
        loading.add_puzzle, proved, which, series, slug=slug, opens=proved.opens
    )
    reused = await request.query(loading.reused_grids, puzzle.contest)
    warnings = (*proved.warnings, *filter(None, [reused.get(puzzle.slug)]))
    await reply_with_path(request, puzzle, [desk.added(puzzle, replace(proved, warnings=warnings))])


def fields_of(typed: Typed) -> Fields:
    boxes = {name: value for name, value in typed.items() if name != "more"}
    whole = boxes.pop("grid") if has_fields(typed.get("grid") or "") else ""
    written = read_fields(whole) | read_fields(typed.get("more") or "")
    given = options.puzzle_fields(boxes)
    if twice := sorted(written.keys() & given.keys() - {"genre"}):
        raise InputError(f"`{twice[0]}` is given twice; keep one")
    fields = given | written
    if typed.get("unproved"):
        kept = {*ANY_GENRE, "shape", "pencil_marks", *(box.name for box in _UNPROVED_BOXES)}
        return {name: value for name, value in fields.items() if name in kept} | {"genre": "other"}
    return {"genre": "other"} | fields if typed.get("image") or "name" in fields else fields


async def _take(request: Request, into: Into, slug: str, typed: Typed) -> None:
    await request.defer()
    fields: Fields = {}
    try:
        if typed.get("file") and typed.get("grid"):
            raise InputError("there is a file and a grid; keep one")
        fields = fields_of(given := await options.with_file(typed))
        if not fields.keys() & {"genre", "url"}:
            raise UnnamedGenreError("a pasted grid needs its genre")
        fields |= await options.pictures(given)
        proved = await _prove(request, fields)
    except InputError as error:
        await request.reply(await _question(request, into, slug, typed, fields, error))
        return
    if request.visit.organising:
        await _store(request, proved, into, slug, proved.slug if "id" in fields else "")
    else:
        sent = await request.write(setters.submit, proved)
        await reply_with_path(request, sent, views.sent(sent, proved))


async def _prove(request: Request, fields: Fields) -> ProvedPuzzle:
    visit, workshop = request.visit, request.bot.workshop
    zone, kept = (await request.settings()).timezone, await request.kept_genres()
    if visit.organising:
        return await workshop.prove_puzzle(fields, zone=zone, kept=kept, owner=visit.server)
    await request.read(setters.check_room)
    with request.bot.allowance.proof(visit.player, visit.now):
        owner = members_of(visit.server)
        return await workshop.prove_puzzle(fields, zone=zone, kept=kept, owner=owner)


async def _question(
    request: Request, into: Into, slug: str, typed: Typed, fields: Fields, error: InputError
) -> Message:
    """What would settle it; and if the puzzle itself is the trouble, a way to run it unproved."""
    here = _route(request, "add", into, slug)
    if isinstance(error, UnnamedGenreError):
        why = error.problems[0].why_no_genre or "The puzzle does not say."
        again = forms.reopen(request, "Name the genre", typed, *here)
        message = note("Which genre is it?", plain(why), AMBER, items=[again])
    elif isinstance(error, DoubtError):
        usual = forms.resend(request, wording.USUAL, typed | {"plain": "yes"}, *here)
        message = wording.question(error, usual)
    else:
        message = errors.explain(error)
        message.items = [*filter(None, [forms.try_again(request)])]
    if typed.get("unproved") or ("answer" in fields and fields.get("genre") == "other"):
        return message
    label = "Give its rules and answer" if "image" in fields else "Use the link, unproved"
    if "image" in fields or await _is_the_links_fault(request, fields):
        offer = forms.reopen(request, label, typed, *_route(request, "unproved", into, slug))
        message.items = [*message.items, offer]
    return message


async def _is_the_links_fault(request: Request, fields: Fields) -> bool:
    """It is not if the link reads well alone, and badly with what was typed beside it."""

    async def reads(some: Fields) -> bool:
        try:
            await request.bot.workshop.read_puzzle(
                some, "UTC", await request.kept_genres(), request.visit.server
            )
        except InputError:
            return False
        return True

    link: Fields = {name: fields[name] for name in ("url", "genre") if name in fields}
    return is_web_link(str(link.get("url", ""))) and (not await reads(link) or await reads(fields))
