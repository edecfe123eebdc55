"""Rulings. Each shows its effect, and changes nothing until Confirm."""

from dataclasses import replace

from bot.authoring.problems import DoubtError
from bot.authoring.reading.typed_fields import what_changed
from bot.authoring.reading.uploads import IMAGE_SUFFIXES, Upload
from bot.authoring.reading.values import duration
from bot.core.calendar import loading
from bot.core.content import ProvedPuzzle
from bot.core.errors import RefusedError
from bot.core.grids import is_grid
from bot.core.record import rulings
from bot.core.record.contests import Contest, Puzzle
from bot.core.repairs import claims, notices, proposals
from bot.discord_ui import forms
from bot.discord_ui.commands.organise import options
from bot.discord_ui.commands.organise.panel import action, screen
from bot.discord_ui.commands.organise.puzzles import WHY, grid_boxes, proved_again
from bot.discord_ui.forms import Typed, ask
from bot.discord_ui.message import AMBER, Box, Message, menu, note
from bot.discord_ui.request import Request
from bot.discord_ui.views import desk, wording
from bot.discord_ui.views.panel import Subject, back, ref

_CLOCKS = ("Keep running", "Restart, for those who have not solved it")
_OLD_KEY = ("Still counts", "Was wrong")


async def _propose(
    request: Request,
    subject: Contest | Puzzle,
    ruling: rulings.Action,
    typed: Typed,
    player: str = "",
) -> Message:
    who = int(player) if player else None
    effect = await request.write(proposals.propose, subject, ruling, typed["why"], who)
    return desk.effect(effect, done=False)


@action("void")
async def on_void(request: Request, puzzle: Puzzle) -> Message:
    return await _propose(request, puzzle, rulings.Void(), ask(request, "Count it for nobody", WHY))


@action("erratum")
async def on_erratum(request: Request, puzzle: Puzzle) -> Message:
    about = "Never shown before Start, so it may name cells"
    box = Box("text", "The erratum", required=True, long=True, longest=500, about=about)
    typed = ask(request, puzzle.title, box, WHY)
    return await _propose(request, puzzle, rulings.Erratum(typed["text"]), typed)


@action("key")
async def on_key(request: Request, puzzle: Puzzle) -> Message:
    about = "This unranks you on the puzzle, if you have not solved it"
    typed = ask(
        request,
        puzzle.title,
        Box("key", "The key, as a player would type it", required=True, about=about),
        Box("old", "The old key", required=True, choices=_OLD_KEY, value=_OLD_KEY[0]),
        WHY,
    )
    ruling = rulings.AddKey(typed["key"], only=typed["old"] == _OLD_KEY[1])
    return await _propose(request, puzzle, ruling, typed)


@action("correct")
async def on_correct(request: Request, puzzle: Puzzle) -> Message:
    _, stored = await request.write(loading.preview, puzzle.id)
    clocks = Box("clocks", "Clocks", required=True, choices=_CLOCKS, value=_CLOCKS[0])
    typed = ask(
        request,
        f"Correct {puzzle.title}",
        *grid_boxes(stored),
        replace(options.FILE, about="A contest file, a picture, or text with a long link"),
        *[clocks] * (not puzzle.contest.is_round),
        WHY,
    )
    try:
        proved = await _corrected(request, puzzle, stored, typed)
    except DoubtError as error:
        again = typed | {"plain": "yes"}
        usual = forms.resend(request, wording.USUAL, again, "correct", ref(puzzle))
        return wording.question(error, usual)
    restart, changed = typed.get("clocks") == _CLOCKS[1], what_changed(puzzle.sheet, proved.sheet)
    effect = await request.write(
        proposals.propose_replacement, puzzle, proved, restart, typed["why"], changed
    )
    return desk.replacement(effect, proved)


async def _corrected(
    request: Request, puzzle: Puzzle, stored: ProvedPuzzle, typed: Typed
) -> ProvedPuzzle:
    file = typed.get("file")
    if not file or file.filename.lower().endswith((".txt", *IMAGE_SUFFIXES)):
        return await proved_again(request, puzzle, stored, typed)
    if any(typed[box.name].split() != (box.value or "").split() for box in grid_boxes(stored)):
        raise RefusedError("A contest file brings its own grid and key. Leave the boxes alone.")
    await request.defer()
    contest = await request.bot.workshop.prove_contest(
        Upload(file.filename, await options.download(file)),
        zone=puzzle.contest.terms.timezone,
        owner=request.visit.server,
        to_play=False,
        kept=await request.kept_genres(),
    )
    for one in contest.puzzles:
        if len(contest.puzzles) == 1 or one.slug.casefold() == puzzle.slug.casefold():
            return one
    raise RefusedError(f"That file has no puzzle with the id {puzzle.slug}.")


@action("extend")
async def on_extend(request: Request, contest: Contest) -> Message:
    zone = contest.terms.timezone
    typed = ask(request, "Move the close", options.date_box("closes", contest.closes, zone), WHY)
    closes = options.instant("Closes", typed["closes"], zone, request.visit.now)
    return await _propose(request, contest, rulings.Deadline(closes), typed)


@action("accept")
async def on_accept(request: Request, puzzle: Puzzle, player: str, event: str = "") -> Message:
    entries = await request.write(claims.entries_for_organiser, puzzle, int(player))
    if not entries:
        raise RefusedError("That player has no wrong entry on that puzzle.")
    if not event:
        sent = [(e.event, "A grid from the board" if is_grid(e.text) else e.text) for e in entries]
        items = [menu("Choose the entry", sent, "accept", ref(puzzle), player), back(puzzle)]
        return note("Which entry?", "They are in the order sent.", AMBER, items=items)
    typed = ask(request, "Count it as right", WHY)
    return await _propose(request, puzzle, rulings.Accept(int(event)), typed, player)


@action("time")
async def on_time(request: Request, puzzle: Puzzle, player: str) -> Message:
    box = Box("time", "Their time, with any penalties", "6:30", required=True)
    typed = ask(request, puzzle.title, box, WHY)
    ms = options.parsed("Time", duration("1s", "365d"), typed["time"])
    return await _propose(request, puzzle, rulings.SetTime(ms), typed, player)


@action("disqualify")
async def on_disqualify(request: Request, contest: Contest, player: str) -> Message:
    typed = ask(request, "Take them out of its standings", WHY)
    return await _propose(request, contest, rulings.Disqualify(), typed, player)


@action("reinstate")
async def on_reinstate(request: Request, contest: Contest, player: str) -> Message:
    typed = ask(request, "Put them back", WHY)
    return await _propose(request, contest, rulings.Reinstate(), typed, player)


@action("undo")
async def on_undo(request: Request, _: Subject, ruling: str) -> Message:
    why = ask(request, f"Undo ruling {ruling}", WHY)["why"]
    return desk.effect(await request.write(proposals.propose_undo, int(ruling), why), done=False)


@action("confirm")
async def on_confirm(request: Request, _: Subject, proposal: str) -> Message:
    try:
        return desk.effect(await request.write(proposals.confirm, int(proposal)), done=True)
    except proposals.ChangedError:
        return desk.effect(await request.write(proposals.preview_again, int(proposal)), done=False)


@action("cancel")
async def on_cancel(request: Request, subject: Subject, proposal: str) -> Message:
    await request.write(proposals.cancel, int(proposal))
    return await screen(request, subject, "Cancelled. Nothing was changed.")


@action("log")
async def on_log(request: Request, _: None, page: str = "0") -> Message:
    span = desk.LOG_PAGE + 1, desk.LOG_PAGE * int(page)
    found = await request.query(proposals.log, request.visit.server, *span)
    names = await request.read(notices.organisers_names, [ruling for ruling, _ in found])
    return desk.log(found, int(page), names)


@action("claims")
async def on_claims(request: Request, _: None, claim: str = "") -> Message:
    if claim:
        return desk.claim(*await request.write(claims.examine, int(claim)))
    return desk.claim_queue(await request.read(claims.waiting))


@action("decide")
async def on_decide(request: Request, _: None, claim: str, decision: str) -> Message:
    effect = await request.write(claims.propose_decision, int(claim), decision == "accept")
    return desk.effect(effect, done=False)
