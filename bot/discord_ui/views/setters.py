"""Submissions, as their setters and the organisers see them, and how a puzzle went."""

from collections.abc import Sequence
from statistics import mean, median_low

from discord import ButtonStyle

from bot.authoring.proving.findings import Checked
from bot.core.calendar.setters import Reception, Trial
from bot.core.content import ProvedPuzzle
from bot.core.record.contests import Puzzle
from bot.core.record.feedback import Opinion
from bot.core.record.submissions import Stage, Submission
from bot.core.times import clock_text
from bot.discord_ui.message import AMBER, GREEN, Message, button, menus, note
from bot.discord_ui.text import code, count, date, lines_within, plain, prose
from bot.discord_ui.views import puzzles, wording
from bot.discord_ui.views.panel import HOME, back
from bot.discord_ui.views.verdicts import listed_name


def checked(found: Checked) -> Message:
    steps = [f"{number}. {plain(text)}" for number, text in enumerate(found.opening, 1)]
    opening = {"How it opens": lines_within(steps, 1024)}
    colour = GREEN if found.is_unique else AMBER
    message = note(found.title, "\n".join(map(prose, found.lines)), colour, opening)
    if found.legend:
        message.embeds[0].set_footer(text=found.legend)
    if found.finished:
        message.files["finished.yaml"] = found.file.encode()
    return message.show("draft.png", found.png, found.lines[0])


def sent(submission: Submission, proved: ProvedPuzzle) -> list[Message]:
    text = "It is with the organisers. I will message you when they decide."
    withdraw = button("Withdraw", "setter-withdraw", submission.id)
    receipt = note(f"Sent in · {plain(submission.title)}", text, GREEN, items=[withdraw])
    return [receipt, *_proof(proved)]


def own(submissions: Sequence[Submission], placed: Sequence[Puzzle], now: int) -> Message:
    waiting = [each for each in submissions if each.stage is Stage.WAITING]
    lines = [f"{plain(each.title)} · waiting" for each in waiting]
    for puzzle in placed:
        state = "closed" if puzzle.contest.is_closed(now) else "open"
        state = f"opens {date(puzzle.opens)}" if puzzle.opens > now else state
        lines.append(f"{listed_name(puzzle)} · {state}")
    declined = [f"{plain(s.title)}: {plain(s.word)}" for s in submissions if s not in waiting]
    items = [
        *menus("See how one went", [(p.id, p.title) for p in placed], "setter-report", most=4),
        *menus("Withdraw one", [(s.id, s.title) for s in waiting], "setter-withdraw", most=1),
    ]
    text = lines_within(lines, 3500) or "None yet. Send one in with /setter submit."
    return note(
        "Your puzzles", text, fields={"Declined": lines_within(declined, 1024)}, items=items
    )


def inbox(waiting: Sequence[tuple[Submission, str]]) -> Message:
    if not waiting:
        text = "None is waiting. Members send them with /setter submit."
        return note("Submissions", text, GREEN, items=[back(None)])
    options = [(s.id, f"{s.sheet.with_genre(s.title)} from {name}") for s, name in waiting]
    lines = [plain(label) for _, label in options]
    text = f"{lines_within(lines, 3000)}\n\nOpening one makes you unranked on it."
    items = [*menus("Open one", options, "submissions", HOME), back(None)]
    return note("Submissions", text, AMBER, items=items)


def examined(
    submission: Submission, proved: ProvedPuzzle, places: Sequence[tuple[str, str]]
) -> list[Message]:
    """With every word that players would be shown, since a member wrote them."""
    sheet = proved.sheet
    fields = {name.title(): plain(getattr(sheet, name)) for name in ("author", "opus", "theme")}
    fields |= {
        "Note": plain(sheet.note),
        "Points": "" if sheet.points is None else str(sheet.points),
        "Standards": puzzles.standards(sheet),
    }
    items = [
        *menus("Accept it into…", places, "take", HOME, submission.id),
        button("Decline", "decline", HOME, submission.id, style=ButtonStyle.danger),
    ]
    rules = [] if sheet.proved else [note("Rules", puzzles.rules(sheet))]
    title = plain(sheet.with_genre(submission.title))
    return [*_proof(proved), *rules, note(title, "", AMBER, fields, items)]


def report(found: Reception) -> Message:
    puzzle, times = found.puzzle, found.times
    lines = ["Players' times, ratings and comments follow after the close."]
    if found.closed:
        lines = [f"{found.starters} started, and {len(times)} solved it ranked."]
    if times:
        spread = (("Best", times[0]), ("median", median_low(times)), ("longest", times[-1]))
        lines.append(", ".join(f"{word} **{clock_text(ms)}**" for word, ms in spread) + ".")
        if puzzle.contest.is_round:
            lines.append("Times run from the round's Begin, so they include other puzzles.")
    if stars := [opinion.stars for opinion in found.opinions if opinion.stars]:
        lines.append(f"Rated **{mean(stars):.1f}** of 5, from {count(len(stars), 'rating')}.")
    comments = [opinion for opinion in found.opinions if opinion.comment]
    lists = {
        "Testers": [_trial(trial, puzzle) for trial in found.trials],
        "Comments": [f"- {_said(opinion)}" for opinion in comments],
    }
    fields = {name: lines_within(listed, 1024) for name, listed in lists.items()}
    message = note(f"How it went · {plain(puzzle.title)}", "\n".join(lines), fields=fields)
    if len(times) > 3 or any(fields[name] != "\n".join(listed) for name, listed in lists.items()):
        message.files["report.txt"] = _in_full(found).encode()
    return message


def _in_full(found: Reception) -> str:
    comments = [f"- {opinion.comment}" for opinion in found.opinions if opinion.comment]
    times = " ".join(map(clock_text, found.times))
    return "\n".join(["Times, without penalties", times, "", "Comments", *comments])


def _trial(trial: Trial, puzzle: Puzzle) -> str:
    result, state = trial.result, "not started"
    if result:
        ms = result.solving_time(puzzle.contest.terms)
        state = "unsolved" if ms is None else clock_text(ms)
        state += f", {result.wrong} wrong" * bool(result.wrong)
    return f"{plain(trial.name)}: {state}"


def _said(opinion: Opinion) -> str:
    return f"{'★' * (opinion.stars or 0)} {plain(opinion.comment)}".strip()


def _proof(proved: ProvedPuzzle) -> list[Message]:
    sheet = proved.sheet
    lines = [f"Key: ||{code(sheet.key.canonical, 1000)}||", *map(prose, proved.warnings)]
    title = "It has exactly one solution" if sheet.proved else "Not proved"
    fields = {"Answer key": plain(sheet.how_to_answer)}
    message = note(title, "\n".join(lines), GREEN if sheet.proved else AMBER, fields)
    if solution := proved.pictures.solution:
        message.files["SPOILER_solution.png"] = solution
    puzzles.add_links(message, sheet)
    shown = message.show("puzzle.png", proved.pictures.puzzle, "The submitted grid")
    return [shown, *wording.quotation(sheet)]
