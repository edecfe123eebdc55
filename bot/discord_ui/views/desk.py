"""What organisers see of proofs, rulings and claims."""

from collections.abc import Mapping, Sequence

from discord import ButtonStyle

from bot.authoring.problems import InputError
from bot.core.calendar.loading import Loaded, LoadEffect
from bot.core.content import ProvedPuzzle
from bot.core.ranking.standings import Row
from bot.core.record.contests import Origin, Puzzle
from bot.core.record.outbox import WHEN
from bot.core.record.rulings import Erratum, Replace, Ruling, State, Undo
from bot.core.repairs.claims import Claim
from bot.core.repairs.proposals import Effect
from bot.discord_ui.message import (
    AMBER,
    BLUE,
    EMBED_TOTAL,
    FILES,
    GREEN,
    RED,
    Item,
    Message,
    button,
    embed,
    menus,
    note,
    rows,
)
from bot.discord_ui.text import clip, code, count, date, lines_within, plain, prose
from bot.discord_ui.views import tables, wording
from bot.discord_ui.views.panel import HOME, act, back, ways_to_fill
from bot.discord_ui.views.puzzles import add_links, byline, standards
from bot.discord_ui.views.verdicts import name_of

_IN_THE_PAST = (
    "Its close is in the past, so it is open for practice only, and anyone can review its keys. "
    "If the date is a slip, press When at once."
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


def loaded(screen: Message, outcome: Loaded, warnings: list[str], now: int) -> Message:
    """The contest's screen, with what came of loading it."""
    screen.content = {
        LoadEffect.ADDED: "Loaded. You are unranked on it, and can test it early from /puzzles.",
        LoadEffect.REPLACED: "Replaced. You are unranked on it.",
        LoadEffect.UNCHANGED: "Already loaded, so nothing changed.",
    }[outcome.effect]
    warnings = [outcome.news, _IN_THE_PAST * outcome.contest.is_closed(now), *warnings]
    if lines := [f"- {prose(warning)}" for warning in warnings if warning]:
        screen.embeds.append(embed("Worth a look", lines_within(lines, 1500), AMBER))
    return screen


def secrets(heading: str, puzzle: Puzzle, proved: ProvedPuzzle, *said: str) -> Message:
    """The grid and the key, with the solution behind a spoiler."""
    lines = [
        *said,
        f"Key: ||{code(proved.sheet.key.canonical, 1000)}||",
        *(f"⚠️ {prose(warning)}" for warning in proved.warnings),
    ]
    if not proved.sheet.proved and not proved.warnings:
        lines.append("⚠️ Not proved: nothing has checked this key.")
    message = note(f"{heading} {plain(puzzle.path)}", "\n".join(filter(None, lines)), GREEN)
    if solution := proved.pictures.solution:
        message.files["SPOILER_solution.png"] = solution
    return _with_grid(message, proved, f"The grid of {puzzle.title}")


def added(puzzle: Puzzle, proved: ProvedPuzzle, heading: str = "Added") -> Message:
    contest = puzzle.contest
    draft = contest.origin is Origin.DRAFT
    when = "" if draft else f"It opens {date(puzzle.opens)}. "
    facts = [f"**{name_of(puzzle)}** · {byline(puzzle)}", standards(puzzle.sheet)]
    unranked = f"{when}You are unranked on this puzzle only."
    message = secrets(heading, puzzle, proved, *facts, unranked)
    message.items = [
        *([*ways_to_fill(contest), act("Announce", "ready", contest)] if draft else []),
        back(puzzle, "Edit"),
        back(contest, "All puzzles"),
        *message.items,
    ]
    return message


def replacement(found: Effect, proved: ProvedPuzzle) -> Message:
    message = effect(found, done=False)
    instruction = clip(plain(proved.sheet.how_to_answer), 1024)
    message.embeds[0].add_field(name="Answer key", value=instruction, inline=False)
    return _with_grid(message, proved, "The corrected grid")


def _with_grid(message: Message, proved: ProvedPuzzle, alt: str) -> Message:
    for quoted in wording.quotation(proved.sheet):
        room = (
            EMBED_TOTAL
            - sum(map(len, message.embeds))
            - len(quoted.embeds[0].fields[0].value or "")
        )
        quoted.embeds[0].description = clip(quoted.embeds[0].description or "", room - 50)
        message.embeds += quoted.embeds
    if not proved.sheet.proved:
        add_links(message, proved.sheet)
    return message.show("puzzle.png", proved.pictures.puzzle, alt)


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
    where = f"p.{ruling.puzzle}" if ruling.puzzle else f"c.{ruling.contest}"
    told_them = ruling.action.text if isinstance(ruling.action, Erratum | Replace) else ""
    moves = [_move(*pair) for pair in found.moves[:_MOST_LINES]]
    fields = {
        "Players are told": plain(told_them),
        "Since the preview": prose("\n".join(found.news)),
        "Standings": lines_within(moves, _PHONE_SCREEN, len(found.moves)) or "No row changes.",
        "Results": lines_within(changes, _PHONE_SCREEN, found.changed) or "No result changes.",
    }
    if done:
        undo: list[Item] = [] if found.is_undo else [button("Undo", "undo", where, ruling.id)]
        undo.append(back(where))
        return note(f"Ruling #{ruling.id} is in force", "\n".join(lines), GREEN, fields, undo)
    items = [
        button("Confirm", "confirm", where, ruling.id, style=ButtonStyle.danger),
        button("Cancel", "cancel", where, ruling.id),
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
    standing = [
        (ruling.id, f"#{ruling.id} {WHEN.sub('…', summary)}")
        for ruling, summary in rulings[:LOG_PAGE]
        if ruling.state is State.ACTIVE and not isinstance(ruling.action, Undo)
    ]
    newer = act("Newer", "log", None, page - 1) if page else None
    older = act("Older", "log", None, page + 1) if len(rulings) > LOG_PAGE else None
    items = rows(menus("Undo a ruling", standing, "undo", HOME), [newer, older, back(None)])
    return note("Rulings", lines_within(lines, 4000) or "None yet.", items=items)


def claim_queue(claims: Sequence[Claim]) -> Message:
    if not claims:
        return note("Claims", "No claim is waiting.", GREEN, items=[back(None)])
    options = [(claim.id, f"{claim.name} on {claim.puzzle.path}") for claim in claims]
    text = f"{count(len(claims), 'claim')} waiting. Opening one shows the key, which {UNRANKS}."
    items = [*menus("Open a claim", options, "claims", HOME), back(None)]
    return note("Claims", text, AMBER, items=items)


def claim(found: Claim, key: str, diagnosis: list[str]) -> Message:
    fields = {
        "Entry": f"{code(found.entry.text, 900)}, sent {date(found.entry.at)}",
        "Key": f"||{code(key, 900)}||",
        "Diagnosis": lines_within([plain(line) for line in diagnosis], 1024),
    }
    items = [
        button("Accept", "decide", HOME, found.id, "accept", style=ButtonStyle.success),
        button("Reject", "decide", HOME, found.id, "reject", style=ButtonStyle.danger),
        act("Back", "claims", None),
    ]
    return note(
        f"Claim by {plain(found.name)} on {plain(found.puzzle.path)}", "", BLUE, fields, items
    )


def _move(before: Row | None, after: Row | None) -> str:
    was, now = (f"#{r.rank}, {r.score} pts" if r else "not ranked" for r in (before, after))
    row = after or before
    return f"{tables.name(row) if row else ''}: {was} → {now}"
