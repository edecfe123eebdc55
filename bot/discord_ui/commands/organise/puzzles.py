"""Looking at a puzzle, and changing one that has not opened."""

from dataclasses import replace
from typing import Any

from bot.authoring.reading.typed_fields import (
    field_text,
    puzzle_as_fields,
    read_billing,
    read_fields,
)
from bot.core.calendar import editing, loading, setters
from bot.core.content import ProvedPuzzle
from bot.core.ranking import calibration
from bot.core.record import contests
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.insiders import Role
from bot.core.repairs import dossiers, proposals
from bot.discord_ui.commands.hints import reply_with_path
from bot.discord_ui.commands.organise import options
from bot.discord_ui.commands.organise.panel import action, screen
from bot.discord_ui.forms import Typed, ask
from bot.discord_ui.message import BOX_ROOM, Box, Message
from bot.discord_ui.request import Request
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk, puzzles
from bot.discord_ui.views.setters import report

WHY = Box("why", "Why", required=True, longest=200, about="For the log, which organisers read")
_WORDS = (
    Box("title", "Title"),
    Box("author", "Author"),
    Box("theme", "Theme"),
    Box("difficulty", "Difficulty", "In stars, up to 5, such as 2.5"),
    Box("note", "Note", long=True, about="Players can read it before Start"),
)
_WORTH = (
    Box("points", "Points", "Left empty, the usual"),
    Box("standards", "Grandmaster, Master and Expert times", "4:45 8:00 16:00"),
)


@action("preview")
async def on_preview(request: Request, puzzle: Puzzle) -> None:
    puzzle, proved = await request.write(loading.preview, puzzle.id)
    card = puzzles.rules_page(puzzle, proved.pictures.example, request.visit.now)
    card.content = "What players can read before Start:"
    await reply_with_path(request, puzzle, [card, desk.secrets("Preview", puzzle, proved)])


@action("feedback")
async def on_feedback(request: Request, puzzle: Puzzle) -> None:
    await request.reply(report(await request.write(setters.report_for, puzzle.id)))


@action("shift")
async def on_shift(request: Request, puzzle: Puzzle, step: str) -> Message:
    return await screen(request, await request.write(editing.shift, puzzle.id, int(step)))


@action("day")
async def on_day(request: Request, puzzle: Puzzle, day: str) -> Message:
    return await screen(request, await request.write(editing.put_on, puzzle.id, int(day)))


@action("tester")
async def on_tester(
    request: Request, where: Contest | Puzzle, player: str, role: str = Role.TESTER
) -> Message:
    contest = where.contest if isinstance(where, Puzzle) else where
    name = (await request.read(dossiers.of, contest, int(player))).name
    if isinstance(where, Puzzle):
        member = replace(request.visit, player=int(player), name=name)
        await request.write(setters.name, where.id, member, Role(role))
    else:
        await request.write(loading.name_tester, where.slug, int(player))
    return await screen(request, where, f"{plain(name)} can now play it from /puzzles, unranked.")


@action("words")
async def on_words(request: Request, puzzle: Puzzle) -> Message:
    billing = read_billing(ask(request, puzzle.title, *_filled(_WORDS, puzzle)))
    await request.write(editing.reword, puzzle.id, replace(puzzle.sheet, **billing))
    return await screen(request, puzzle, "Saved.")


@action("worth")
async def on_worth(request: Request, puzzle: Puzzle) -> Message:
    """Once the puzzle is open this changes results, and so takes a ruling."""
    coming = puzzle in (await request.read(editing.lineup, puzzle.contest.id)).to_come
    boxes = _filled(_WORTH, puzzle)
    typed = ask(request, puzzle.title, *boxes, *[WHY] * (not coming))
    changed = {box.name: typed[box.name] for box in boxes if typed[box.name] != box.value}
    sheet = replace(puzzle.sheet, **read_billing(changed))
    if "why" not in typed:
        await request.write(editing.reword, puzzle.id, sheet)
        return await screen(request, puzzle, "Saved.")
    same = ProvedPuzzle(puzzle.slug, sheet, await request.query(contests.pictures_of, puzzle))
    said = "The grid is the same; its points or standards have changed."
    effect = await request.write(
        proposals.propose_replacement, puzzle, same, False, typed["why"], said
    )
    return desk.effect(effect, done=False)


@action("suggested")
async def on_suggested(request: Request, puzzle: Puzzle) -> Message:
    standards = (await request.read(calibration.suggest, puzzle.id)).standards
    sheet = replace(puzzle.sheet, standards=standards or puzzle.sheet.standards)
    await request.write(editing.reword, puzzle.id, sheet)
    return await screen(request, puzzle, "Saved.")


@action("grid-of")
async def on_grid(request: Request, puzzle: Puzzle) -> Message:
    await request.read(editing.editable, puzzle.id)
    _, stored = await request.write(loading.preview, puzzle.id)
    pictures = () if puzzle.sheet.proved else options.PICTURES[1:]
    typed = ask(request, puzzle.title, *grid_boxes(stored), options.FILE, *pictures)
    proved = await proved_again(request, puzzle, stored, typed)
    request.catch_up()
    return desk.added(await request.write(editing.change, puzzle.id, proved), proved, "Saved")


def grid_boxes(stored: ProvedPuzzle) -> list[Box]:
    shown, hidden = _shown_and_kept(stored)
    grid = Box("grid", "Grid, or a link", long=True, value=shown.pop("grid", None))
    about = "As in a contest file"
    if too_long := hidden.keys() - {box.name for box in (*_WORDS, *_WORTH)}:
        about = f"Too long to show, and kept: {', '.join(too_long)}"
    text = "\n".join(field_text(*field) for field in shown.items())
    more = Box("more", "Everything else", long=True, value=text, about=about)
    return [grid, more] if stored.sheet.proved else [more]


async def proved_again(
    request: Request, puzzle: Puzzle, stored: ProvedPuzzle, typed: Typed
) -> ProvedPuzzle:
    """From `grid_boxes` and any pictures, through the file's reader."""
    await request.defer()
    typed = await options.with_file(typed)
    given = options.puzzle_fields({name: typed.get(name) for name in ("grid", "plain")})
    fields = {"id": stored.slug} | _shown_and_kept(stored)[1] | read_fields(typed["more"]) | given
    if "url" in given:  # A link brings its own.
        fields = {n: v for n, v in fields.items() if n not in ("grid", "regions", "walls")}
    new, old, sheet = await options.pictures(typed), stored.pictures, stored.sheet
    kept = {}
    if not sheet.proved and fields.get("genre") == sheet.genre:
        drawn = None if "key" in fields else old.solution  # From the link.
        kept = {"image": old.puzzle, "solution": drawn, "example": old.example}
    elif "image" in new:  # In place of a proved grid.
        words = {"rules": list(sheet.rules), "instruction": sheet.instruction}
        fields = {"genre": "other", "answer": fields.get("answer"), **words}
    proved = await request.bot.workshop.prove_puzzle(
        fields | {name: data for name, data in (kept | new).items() if data},
        zone=puzzle.contest.terms.timezone,
        kept=await request.kept_genres(),
        owner=request.visit.server,
    )
    if kept and "image" not in new and proved.sheet.links == sheet.links:
        # The stored picture is not the bytes that were first sent, but it is the same puzzle.
        return replace(proved, sheet=replace(proved.sheet, fingerprint=sheet.fingerprint))
    return proved


def _shown_and_kept(stored: ProvedPuzzle) -> tuple[dict[str, Any], dict[str, Any]]:
    """The fields that the grid's form has room for, and the rest."""
    elsewhere, room = {box.name for box in (*_WORDS, *_WORTH)}, BOX_ROOM
    shown, kept = {}, {}
    for name, value in {"id": stored.slug, **puzzle_as_fields(stored.sheet)}.items():
        size = 0 if name == "grid" else len(field_text(name, value)) + 1
        if name in elsewhere or size > room or len(str(value)) > BOX_ROOM:
            kept[name] = value
        else:
            shown[name], room = value, room - size
    return shown, kept


def _filled(boxes: tuple[Box, ...], puzzle: Puzzle) -> list[Box]:
    fields = puzzle_as_fields(puzzle.sheet)
    if isinstance(times := fields.get("standards"), dict):
        fields["standards"] = "{" + ", ".join(f"{level}: {at}" for level, at in times.items()) + "}"
    return [box.filled(str(fields.get(box.name, ""))) for box in boxes]
