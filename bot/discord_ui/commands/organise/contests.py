"""Making, loading, arranging and exporting contests."""

import asyncio
import json
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord

from bot.authoring.reading.contest_file import read_heading
from bot.authoring.reading.typed_fields import field_text, read_fields, terms_as_fields
from bot.authoring.reading.uploads import Upload, sample_upload
from bot.authoring.reading.values import whole_number
from bot.core.calendar import drafts, editing, loading, publicity, schedule
from bot.core.content import ProvedContest
from bot.core.ranking import exports
from bot.core.record import contests, series
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.series import Series
from bot.core.settings import Slot, Verdicts
from bot.core.times import DAY
from bot.discord_ui.base import NETWORK_ERRORS
from bot.discord_ui.commands.organise import settings
from bot.discord_ui.commands.organise.options import date_box, download, instant, parsed
from bot.discord_ui.commands.organise.panel import action, screen
from bot.discord_ui.forms import ask, confirm
from bot.discord_ui.message import RED, Box, Message, Picker, attached, note
from bot.discord_ui.request import Request
from bot.discord_ui.text import plain
from bot.discord_ui.views import desk
from bot.discord_ui.views.panel import back
from bot.discord_ui.views.settings import box as setting_box

_PROGRESS_EVERY = 3.0
_IN_THAT_ZONE = "Such as Fri 12:00, or now; in the time zone above"
_TITLE = Box("title", "Title", required=True, longest=100)
_LIMIT = Box("limit", "Time limit", "1:30:00", about="One clock for all the puzzles of a round")
_SCORING = (
    _LIMIT,
    Box("time_bonus", "Time bonus", "0", about="Points a minute left, for solving every puzzle"),
    Box("verdicts", "Verdicts", choices=tuple(Verdicts), about="At the end, the last entry counts"),
    Box("wrong_costs", "Cost of a wrong answer", "20%", about="A share of the puzzle's points"),
    Box("best", "Puzzles that count", "all", about="Each player's best"),
)


@action("round")
async def on_round(request: Request, home: Series | None) -> Message:
    main, visit = await request.settings(), request.visit
    every = await request.query(series.all_of, visit.server)
    events = (one for one in every if one.settings.slot is Slot.NONE and not one.is_main)
    home, here = home or next(events, None), settings.here(request)
    lacking = ["timezone"] if not main.channel else [] if home else ["channel"]
    more = [setting_box(name, replace(main, channel=here)) for name in lacking]
    ends = visit.now + 3 * DAY
    dates = date_box("opens", None, main.timezone), date_box("closes", ends, main.timezone)
    typed = ask(
        request,
        "A timed round",
        _TITLE,
        *more,
        *(replace(box, about=_IN_THAT_ZONE) if "timezone" in lacking else box for box in dates),
        replace(_LIMIT, required=True, value="1:00:00"),
    )
    chosen = settings.read(more, typed)
    zone = str(chosen.get("timezone", main.timezone))
    opens = instant("Opens", typed["opens"], zone, visit.now)
    closes = instant("Closes", typed["closes"], zone, opens)
    heading = read_heading({"title": typed["title"], "limit": typed["limit"]}, zone)
    name = home.name if home else "rounds"
    if lacking:
        slot = {} if any(one.name == name for one in every) else {"slot": Slot.NONE}
        await request.write(schedule.start_series, name, {"channel": here, **slot, **chosen})
    made = await request.write(
        drafts.begin, replace(heading, opens=opens, closes=closes, series=name)
    )
    return await screen(request, made, "Add its puzzles, then press Announce.")


@action("ready")
async def on_ready(request: Request, contest: Contest) -> Message:
    await request.write(drafts.release, contest.id)
    return await screen(request, contest, "It is ready, and will be announced.")


@action("load")
async def on_load(request: Request, home: Series) -> Message:
    typed = ask(
        request,
        "Load a contest file",
        Box("file", "YAML, or a zip with its pictures", required=True, picker=Picker.FILE),
        Box("image", "A picture that it names", picker=Picker.FILE),
        Box("taken", "If its id is taken", choices=("Stop", "Replace that contest"), value="Stop"),
    )
    replacing = typed["taken"].startswith("Replace")
    into = None if home.is_main else home.name
    return await load(request, typed["file"], typed.get("image"), into, replacing)


@action("sample")
async def on_sample(request: Request, home: Series) -> Message:
    return await load(request, None, None, None if home.is_main else home.name, False)


async def load(
    request: Request,
    file: discord.Attachment | None,
    image: discord.Attachment | None,
    into: str | None,
    replacing: bool,
) -> Message:
    """With no file, the sample. With no series, the file's."""
    await request.defer()
    if file:
        extras = {image.filename: await download(image)} if image else {}
        upload = Upload(file.filename, await download(file), extras)
    else:
        daily = series.slot_suggested_by(into or "") is Slot.DAILY
        upload = sample_upload("daily.yaml") if daily else sample_upload()
    proved = await _prove(request, upload)
    proved = replace(proved, series=into or proved.series)
    request.catch_up()  # Proving took time, and a weekly slot may have passed meanwhile.
    visit, database = request.visit, request.bot.database
    outcome = await database.write(
        loading.load, visit.server, proved, visit.now, loader=visit.player, replacing=replacing
    )
    warnings = [f"{p.slug}: {warning}" for p in proved.puzzles for warning in p.warnings]
    reused = await database.read(loading.reused_grids, outcome.contest)
    warnings += [f"{slug}: {warning}" for slug, warning in reused.items()]
    if not (await request.settings(outcome.contest.series)).channel:
        warnings.insert(0, "No channel is set, so nothing will be posted. See /organise panel.")
    return desk.loaded(await screen(request, outcome.contest), outcome, warnings, visit.now)


async def _prove(request: Request, upload: Upload) -> ProvedContest:
    progress = "Reading the file…"

    def on_progress(done: int, total: int) -> None:
        nonlocal progress
        progress = f"Proving the puzzles: {done} of {total} done."

    zone, owner = (await request.settings()).timezone, request.visit.server
    kept, workshop = await request.kept_genres(), request.bot.workshop
    proving = asyncio.create_task(
        workshop.prove_contest(upload, zone=zone, owner=owner, progress=on_progress, kept=kept)
    )
    shown = ""
    while not proving.done():
        await asyncio.wait([proving], timeout=_PROGRESS_EVERY)
        if shown != progress and not proving.done():
            with suppress(*NETWORK_ERRORS):
                await request.interaction.edit_original_response(content=(shown := progress))
    return await proving


@action("details")
async def on_details(request: Request, contest: Contest) -> Message:
    own = (await request.read(editing.lineup, contest.id)).own_terms
    fields = {"id": contest.slug, **terms_as_fields(own or {})}
    kept = {box.name: fields.pop(box.name) for box in _SCORING if box.name in fields}
    text = "\n".join(field_text(*field) for field in fields.items())
    about = "Any field of a contest file, one a line, such as penalty: 2:00"
    typed = ask(
        request,
        contest.title,
        _TITLE.filled(contest.title),
        Box("intro", "Introduction", long=True, value=contest.intro, about="For the opening post"),
        *[Box("more", "Anything else", long=True, value=text, about=about)] * (own is not None),
    )
    words = {"title": typed["title"], "intro": typed["intro"]}
    fields = kept | read_fields(typed.get("more", "")) | words
    return await _amend(request, contest, fields, terms="more" in typed)


@action("terms")
async def on_terms(request: Request, contest: Contest) -> Message:
    await request.read(schedule.queued, contest.slug)
    fields = terms_as_fields(await request.query(contests.own_terms, contest))
    typed = ask(request, "Scoring", *(b.filled(str(fields.get(b.name, ""))) for b in _SCORING))
    words = {"title": contest.title, "intro": contest.intro}
    return await _amend(request, contest, fields | typed | words, terms=True)


async def _amend(
    request: Request, contest: Contest, fields: dict[str, Any], *, terms: bool
) -> Message:
    heading = read_heading(fields, contest.terms.timezone)
    await request.write(editing.amend, contest.id, heading, terms=terms)
    return await screen(request, contest, "Saved.")


@action("when")
async def on_when(request: Request, contest: Contest) -> Message:
    zone, now = contest.terms.timezone, request.visit.now
    queue = await request.query(contests.waiting, contest.guild, now, contest.series)
    place = str(queue.index(contest) + 1) if contest in queue else ""
    dates = date_box("opens", contest.opens, zone), date_box("closes", contest.closes, zone)
    names = tuple(await request.query(series.names, contest.guild))
    typed = ask(
        request,
        f"When: {contest.title}",
        dates[0],
        replace(dates[1], required=False, hint="Left empty, it keeps its length"),
        Box("place", "Or its place in the queue", value=place, about="1 is the next free slot"),
        Box("series", "Series", required=True, choices=names, value=contest.series),
    )
    if typed["place"] and all(typed[box.name] == box.value for box in dates):
        position = parsed("Place", whole_number(1, 999), typed["place"])
        await request.write(schedule.move, contest.slug, position, typed["series"])
    else:
        opens = instant("Opens", typed["opens"], zone, now)
        closes = instant("Closes", typed["closes"], zone, opens) if typed["closes"] else None
        await request.write(schedule.reschedule, contest.slug, opens, closes, typed["series"])
    return await screen(request, contest, "Saved.")


@action("rank")
async def on_rank(request: Request, contest: Contest) -> Message:
    question = note("Rank it all the same?", "Its answers have been published before.", RED)
    confirm(request, question, "Rank it", back(contest))
    await request.write(publicity.insist, contest.id)
    return await screen(request, contest, "It is ranked, though players may know its answers.")


@action("remove")
async def on_remove(request: Request, it: Series | Contest | Puzzle) -> Message:
    if isinstance(it, Contest):
        await request.read(schedule.removable, it.id)
    name = plain(it.name if isinstance(it, Series) else it.title)
    text = "This cannot be undone. A puzzle that a member sent in goes back to waiting."
    confirm(request, note(f"Remove {name}?", text, RED), "Remove", back(it))
    if isinstance(it, Series):
        await request.write(series.remove, it.name)
    else:
        await request.write(
            loading.remove_puzzle if isinstance(it, Puzzle) else schedule.remove, it.id
        )
    parent = it.contest if isinstance(it, Puzzle) else None
    return await screen(request, parent, f"{name} is removed.")


@action("export")
async def on_export(request: Request, contest: Contest) -> None:
    rows = await request.query(exports.results_of, contest, request.visit.now)
    for kind, write in ("csv", exports.as_csv), ("json", _as_json):
        data = await request.wait(asyncio.to_thread(write, rows))
        files = await request.wait(asyncio.to_thread(attached, f"{contest.slug}.{kind}", data))
        await request.reply(Message(plain(contest.title), files=files))


def _as_json(rows: object) -> bytes:
    return json.dumps(rows, ensure_ascii=False).encode()
