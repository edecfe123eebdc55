"""What organisers see."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.authoring.problems import InputError
from bot.core.calendar.calibration import Suggestion
from bot.core.calendar.loading import Loaded, LoadEffect
from bot.core.content import ProvedPuzzle
from bot.core.ranking.standings import Row
from bot.core.record.contests import Contest, Origin, Puzzle
from bot.core.record.rulings import Erratum, Ruling, State
from bot.core.repairs.claims import Claim
from bot.core.repairs.overview import Overview
from bot.core.repairs.proposals import Effect
from bot.core.settings import MAIN
from bot.core.times import clock_text
from bot.discord_ui.message import (
    AMBER,
    BLUE,
    FILES,
    GREEN,
    RED,
    Message,
    button,
    embed,
    menus,
    note,
)
from bot.discord_ui.text import code, count, countdown, date, lines_within, plain, prose
from bot.discord_ui.views import tables
from bot.discord_ui.views.puzzles import add_links
from bot.discord_ui.views.series import unit
from bot.discord_ui.views.verdicts import listed_name

_IN_THE_PAST = (
    "Its close is in the past, so it is open for practice only, and anyone can review its keys. "
    "If the date is a slip, use /organise reschedule at once."
)
LOG_PAGE = 8
_PHONE_SCREEN = 400
"""Characters of a list that leave the Confirm button in sight."""
_MOST_LINES = 40
"""More than fit in that, so that thousands are not written only to be cut."""
UNRANKS = "unranks you on the puzzle if you have not solved it"


def problems(error: InputError) -> Message:
    lines = [str(problem) for problem in error.problems]
    listed = [f"- {prose(line)}" for line in lines]
    text = lines_within(listed, 3500)
    message = note(f"Nothing was changed: {count(len(lines), 'problem')}", text, RED)
    if text != "\n".join(listed):
        message.files["problems.txt"] = "\n".join(lines).encode()
    for shown in [e for e in error.evidence if e.png][: FILES - 1]:
        name = f"{shown.name}.png"
        message.files[name], message.alt[name] = shown.png, f"Why {shown.name} was refused"
    return message


def loaded(outcome: Loaded, puzzles: Sequence[Puzzle], warnings: list[str], now: int) -> Message:
    contest = outcome.contest
    title = {
        LoadEffect.ADDED: "Loaded",
        LoadEffect.REPLACED: "Replaced",
        LoadEffect.UNCHANGED: "Already loaded, so nothing changed",
    }[outcome.effect]
    if contest.is_closed(now):
        warnings = [_IN_THE_PAST, *warnings]
    if outcome.news:
        warnings = [outcome.news, *warnings]
    lines = [
        _dates(contest, now),
        "You are unranked on it, and can test it early from /puzzles.\n",
        *(f"{listed_name(p)} · {'unique' if p.sheet.proved else 'not proved'}" for p in puzzles),
    ]
    return note(
        f"{title} · {plain(contest.title)}",
        lines_within(lines, 3500),
        GREEN,
        {"Worth a look": lines_within([f"- {prose(w)}" for w in warnings], 1024)},
        menus("Preview a puzzle", [(p.id, p.title) for p in puzzles], "preview", most=5),
    )


def secrets(puzzle: Puzzle, proved: ProvedPuzzle) -> Message:
    """Follows the card, in a preview."""
    lines = [
        "Players see this grid after Start. The solution is behind the spoiler.",
        f"Key: ||{code(proved.sheet.key.canonical, 1500)}||",
        *([] if puzzle.sheet.proved else ["Not proved: nothing has checked this key."]),
        *(f"⚠️ {prose(warning)}" for warning in proved.warnings),
    ]
    message = note(f"Preview · {plain(puzzle.path)}", "\n".join(lines), AMBER)
    if solution := proved.pictures.solution:
        message.files["SPOILER_solution.png"] = solution
    if not proved.sheet.proved:
        add_links(message, proved.sheet)
    return message.show("puzzle.png", proved.pictures.puzzle, f"The grid of {puzzle.title}")


def added(puzzle: Puzzle, now: int, *, tests_all: bool = False) -> Message:
    seen = f"every puzzle of {plain(puzzle.contest.title)}" if tests_all else "this puzzle"
    later = puzzle.opens > puzzle.contest.opens
    when = f"It opens {date(puzzle.opens)}." if later else _dates(puzzle.contest, now)
    return note(
        f"Added {plain(puzzle.path)}",
        f"{when}\nYou are unranked on {seen}.",
        GREEN,
        items=[
            button("Edit", "edit-pick", puzzle.id),
            button("Take it out again", "unadd", puzzle.id),
        ],
    )


def queue(found: Overview, now: int, room: int = 4000) -> Message:
    """Each series has its share of the room, so that a long daily queue hides no other."""
    by_series: dict[str, list[str]] = {one.name: [] for one, _ in found.series}
    for contest, size in found.contests:
        by_series.setdefault(contest.series, []).append(
            f"**{plain(contest.title)}** · `{contest.slug}` · {count(size, 'puzzle')}"
            f"{' · generated' * (contest.origin is Origin.AUTOPILOT)}\n{_dates(contest, now)}"
        )
    fields = {}
    for one, empty in found.series:
        cure = (
            "Autopilot will fill it."
            if one.settings.autopilot
            else "Fill it with /organise load or add."
        )
        name = f"First empty {unit(one.settings)}" + f" · {one.name}" * (len(found.series) > 1)
        fields[name] = f"{date(empty)}. {cure}" if empty else ""
    busy = [lines for lines in by_series.values() if lines]
    room -= 120 * (len(fields) - 1)
    text = "\n\n".join(lines_within(lines, room // len(busy)) for lines in busy)
    return note("Queue", text or "Nothing is open or queued.", fields=fields)


def status(found: Overview, troubles: list[str], now: int) -> Message:
    fast = [f"{plain(who)}: {plain(p.path)} in {clock_text(ms)}" for p, who, ms in found.suspicious]
    alerts = [f"{countdown(post.due)}: {prose(post.text)}" for post in found.alerts]
    message = queue(found, now, room=2500)
    fields = {
        "Claims": f"{found.claims} waiting: /organise claims" if found.claims else "",
        "Unusually fast": lines_within(fast, 500),
        "This week's warnings": lines_within(alerts, 1000),
    }
    summary = lines_within(troubles, 1000) or "The channel and permissions are in order."
    message.embeds.insert(0, embed("Status", summary, AMBER if troubles else GREEN, fields))
    return message


def effect(found: Effect, *, done: bool) -> Message:
    ruling = found.ruling
    told = [change for change in found.changes if change.words]
    changes = [
        f"{plain(found.names[c.player])} on {plain(c.puzzle.slug)}: {' → '.join(c.words or ())}"
        for c in told[:_MOST_LINES]
    ]
    lines = [f"**{prose(found.summary)}**", f"Why: {plain(ruling.why)}"]
    if found.warning and not done:
        lines.append(f"⚠️ {found.warning}")
    moves = [_move(*pair) for pair in found.moves[:_MOST_LINES]]
    fields = {
        "Erratum": plain(ruling.action.text) if isinstance(ruling.action, Erratum) else "",
        "Since the preview": prose("\n".join(found.news)),
        "Standings": lines_within(moves, _PHONE_SCREEN, len(found.moves)) or "No row changes.",
        "Results": lines_within(changes, _PHONE_SCREEN, len(told)) or "No result changes.",
    }
    if done:
        undo = [] if found.is_undo else [button("Undo", "undo", ruling.id)]
        return note(f"Ruling #{ruling.id} is in force", "\n".join(lines), GREEN, fields, undo)
    items = [
        button("Confirm", "confirm", ruling.id, style=ButtonStyle.danger),
        button("Cancel", "cancel", ruling.id),
    ]
    title = "Things have changed. Confirm this ruling?" if found.news else "Confirm this ruling?"
    return note(title, "\n".join(lines), AMBER, fields, items)


def log(
    rulings: Sequence[tuple[Ruling, str]], page: int, names: Mapping[int, str] | None = None
) -> Message:
    """Organisers go by `names`: in an embed, a client may show a mention as a number."""
    names = names or {}
    lines = [
        f"**#{ruling.id}**{' (undone)' * (ruling.state is State.UNDONE)} {prose(summary)}\n"
        f"{plain(names.get(ruling.organiser, 'An organiser'))}, "
        f"{date(ruling.at)}: {plain(ruling.why)}"
        for ruling, summary in rulings[:LOG_PAGE]
    ]
    items = [
        button("Newer", "log", page - 1, disabled=page == 0),
        button("Older", "log", page + 1, disabled=len(rulings) <= LOG_PAGE),
    ]
    paged = page or len(rulings) > LOG_PAGE
    return note("Rulings", lines_within(lines, 4000) or "None yet.", items=items if paged else ())


def claim_queue(claims: Sequence[Claim]) -> Message:
    if not claims:
        return note("Claims", "No claim is waiting.", GREEN)
    options = [(claim.id, f"{claim.name} on {claim.puzzle.path}") for claim in claims]
    text = f"{count(len(claims), 'claim')} waiting. Opening one shows the key, which {UNRANKS}."
    return note("Claims", text, AMBER, items=menus("Open a claim", options, "examine", most=5))


def claim(found: Claim, key: str, diagnosis: list[str]) -> Message:
    fields = {
        "Entry": f"{code(found.entry.text, 900)}, sent {date(found.entry.at)}",
        "Key": f"||{code(key, 900)}||",
        "Diagnosis": lines_within([plain(line) for line in diagnosis], 1024),
    }
    items = [
        button("Accept", "decide", found.id, "accept", style=ButtonStyle.success),
        button("Reject", "decide", found.id, "reject", style=ButtonStyle.danger),
    ]
    return note(
        f"Claim by {plain(found.name)} on {plain(found.puzzle.path)}", "", BLUE, fields, items
    )


def suggestion(found: Suggestion, now: int) -> Message:
    title = f"Standards · {plain(found.puzzle.path)}"
    if not found.standards:
        return note(
            title, "No times yet. Name testers with /organise tester, or wait for the close."
        )
    source = "the field" if found.from_field else "testers"
    times = " · ".join(f"{s.title()} {clock_text(ms)}" for s, ms in found.standards.times.items())
    text = f"From {count(len(found.times), 'time')} by {source}:\n**{times}**"
    use = button("Use these", "standards", found.puzzle.id, *found.standards.times.values())
    return note(title, text, items=[use] if found.puzzle.opens > now else [])


def _dates(contest: Contest, now: int) -> str:
    home = "" if contest.series == MAIN else f" Series: {contest.series}."
    if contest.opens <= now:
        state = "Closed" if contest.is_closed(now) else "Open until"
        return f"{state} {date(contest.closes)}.{home}"
    slot = "" if contest.place is None else f", in the {contest.terms.slot} slot"
    return f"{date(contest.opens)} to {date(contest.closes)}{slot}.{home}"


def _move(before: Row | None, after: Row | None) -> str:
    was, now = (f"#{r.rank}, {r.score} pts" if r else "not ranked" for r in (before, after))
    row = after or before
    return f"{tables.name(row) if row else ''}: {was} → {now}"
