"""A puzzle's public card, its private grid, and the list of puzzles."""

from itertools import groupby

from discord import ButtonStyle, Embed, ui

from bot.core.content import ProvedPuzzle, Sheet
from bot.core.playing.play import Started
from bot.core.playing.progress import Listed
from bot.core.record.contests import Puzzle
from bot.core.times import clock_text
from bot.discord_ui.message import EMBED_TOTAL, Message, button, embed, menu, note
from bot.discord_ui.text import clip, count, countdown, date, lines_within, plain, uncut, verbatim
from bot.discord_ui.views.verdicts import UNRANKED, brief, listed_name, name_of

_SITES = {"penpa": "Penpa+", "puzzlink": "puzz.link"}
_BUTTON_LINK = 512


def card(puzzle: Puzzle, example: bytes | None, now: int) -> Message:
    """Public, and sent before Start: nothing here may come from the grid or the key."""
    sheet, contest = puzzle.sheet, puzzle.contest
    byline = [
        sheet.author and f"By {plain(sheet.author)}",
        sheet.opus and f"Opus {plain(sheet.opus)}",
        sheet.theme and f"Theme: {plain(sheet.theme)}",
        sheet.difficulty and f"Generated, {sheet.difficulty}",
        sheet.size.replace("x", "×"),
        count(puzzle.points, "point"),
    ]
    if puzzle.voided:
        terms = "This puzzle is void, and counts for nobody."
    elif contest.is_closed(now):
        terms = "This contest has closed. Start plays the puzzle unranked."
    elif puzzle.public is not None:
        terms = "This puzzle's answer has been published. Start plays it unranked, for practice."
    else:
        terms = (
            "Start shows you the grid privately and starts your clock, which cannot be paused. "
            "If you lose the grid, Start shows it again, on the same clock. "
            f"A wrong answer adds {clock_text(contest.terms.penalty)}. "
            f"Closes {date(contest.closes)}."
        )
    message = note(
        name_of(puzzle),
        fields={
            "Note": uncut(sheet.note),
            "Answer key": uncut(sheet.instruction),
            "Standards" + " (estimated)" * sheet.standards.estimated: standards(sheet),
            "Before you start": terms,
            "Example (not your puzzle)": plain(sheet.example),
        },
        items=[
            button("Start", "start", puzzle.id, style=ButtonStyle.success),
            button("Leaderboard", "board", "puzzle", puzzle.id, 0),
        ],
    )
    _describe(message.embeds[0], sheet, " · ".join(filter(None, byline)))
    message.embeds[0].set_footer(text=f"id: {puzzle.slug}")
    return message.show("example.png", example, f"A small solved example. {sheet.example}")


def _describe(card: Embed, sheet: Sheet, byline: str) -> None:
    """The rules are never cut. Where room is short their layout gives way, then the byline."""
    room = min(4096, EMBED_TOTAL - len(card)) - len("\n\n")
    shown = rules(sheet)
    if len(byline) + len(shown) > room:
        shown = "**Rules**\n" + verbatim("\n".join([*sheet.rules, sheet.credit]).strip())
    card.description = f"{clip(byline, max(1, room - len(shown)))}\n\n{shown}"


def genre_card(example: ProvedPuzzle) -> Message:
    sheet = example.sheet
    fields = {"Answer key": uncut(sheet.instruction), "Example": plain(sheet.example)}
    message = note(sheet.genre_title, rules(sheet), fields=fields)
    return message.show("example.png", example.pictures.example, sheet.example)


def rules(sheet: Sheet) -> str:
    listed = "\n".join(f"- {plain(rule)}" for rule in sheet.rules)
    return f"**Rules**\n{listed}" + (f"\n*{plain(sheet.credit)}*" if sheet.credit else "")


def standards(sheet: Sheet) -> str:
    times = sheet.standards.times
    return "\n".join(f"{level.title()} ||{clock_text(ms)}||" for level, ms in times.items())


def grid(started: Started) -> Message:
    puzzle, sheet = started.puzzle, started.puzzle.sheet
    items: list[ui.Item[ui.View]] = [
        button("Submit", "submit", puzzle.id, style=ButtonStyle.primary)
    ]
    if started.practice_ms is not None:
        items.append(button("Pause", "pause", puzzle.id))
    items.append(button("Rules", "card", puzzle.id))
    errata = lines_within([plain(text) for text in reversed(started.errata)], 1024)
    fields = {"⚠️ Erratum": errata, "Answer key": uncut(sheet.instruction)}
    message = note(name_of(puzzle), _clock(started), fields=fields)
    for site, url in sheet.links.items():
        label = f"Solve in {_SITES.get(site, site)}"
        masked = f"[{label}]({url.replace(')', '%29')})"
        if len(url) <= _BUTTON_LINK:
            items.append(ui.Button(label=label, url=url))
        elif len(masked) <= min(4096, EMBED_TOTAL - sum(map(len, message.embeds))):
            message.embeds.append(embed("", masked))
        else:
            message.files[f"{site}-link.txt"] = url.encode()
    message.items = items
    return message.show("puzzle.png", started.picture, f"The grid of {puzzle.title}")


def _clock(started: Started) -> str:
    result = started.result
    if started.practice_ms is not None:
        return f"Practice, unranked. Your clock is running from {clock_text(started.practice_ms)}."
    if result.ms is not None:
        return f"You have solved this: {brief(result)}."
    text = (
        f"Your clock started {countdown(result.started or 0)}. "
        "Answer with Submit, with /answer, or in a direct message to me. "
        "If this message vanishes, Start shows it again and keeps your clock."
    )
    return f"{text}\n{UNRANKED[result.unranked]}" if result.unranked else text


def listing(listed: list[Listed], next_opening: int | None, now: int) -> Message:
    lines = []
    for _, group in groupby(listed, key=lambda item: item.puzzle.contest.id):
        items = list(group)
        contest = items[0].puzzle.contest
        if contest.opens > now:
            state = f"yours to test; opens {countdown(contest.opens)}"
        elif contest.is_closed(now):
            state = "closed, open for practice"
        else:
            state = f"closes {countdown(contest.closes)}"
        lines += [f"\n**{plain(contest.title)}** · {state}", *map(_line, items)]
    if not listed:
        lines.append("No puzzle is open just now.")
    fields = {"Next": f"More opens {countdown(next_opening)}." if next_opening else ""}
    options = [(item.puzzle.id, f"{item.puzzle.title} ({item.puzzle.path})") for item in listed]
    menus = [
        menu("See a puzzle's rules and Start", options[first : first + 25], "pick", first)
        for first in range(0, min(len(options), 125), 25)
    ]
    return note("Puzzles", lines_within(lines, 4000).strip(), fields=fields, items=menus)


def _line(item: Listed) -> str:
    puzzle, result = item.puzzle, item.result
    mark, state = "⬜", ""
    if result and result.ms is not None:
        mark, state = "✅", brief(result)
    elif result and result.started:
        mark, state = "⏱️", f"started {countdown(result.started)}"
    solvers = "" if item.solvers is None else count(item.solvers, "solver")
    facts = ["void" if puzzle.voided else solvers, state]
    return " · ".join(filter(None, [f"{mark} {listed_name(puzzle)}", *facts]))
