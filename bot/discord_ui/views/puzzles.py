"""A puzzle's public card, its private grid, and the list of puzzles."""

from itertools import groupby
from string import ascii_uppercase

from discord import ButtonStyle, Embed, ui

from bot.authoring.reading.web_links import players_links
from bot.core.answers import Style
from bot.core.content import ProvedPuzzle, Sheet
from bot.core.judging.referee import Unranked
from bot.core.playing.progress import Listed
from bot.core.playing.starting import Started
from bot.core.playing.verdict import UNRANKED
from bot.core.record.contests import Origin, Puzzle
from bot.core.times import clock_text
from bot.discord_ui.message import EMBED_TOTAL, Box, Message, button, embed, form, menu, note
from bot.discord_ui.text import clip, count, countdown, lines_within, linked, plain, uncut, verbatim
from bot.discord_ui.views.verdicts import another, brief, listed_name, name_of, title_of

_LINKS = {"penpa": "Solve in Penpa+", "puzzlink": "Solve in puzz.link", "web": "Open the puzzle"}
_BUTTON_LINK = 512
_CARD_WORDS = 75
"""With its three buttons, a card stays under 80."""


def card(puzzle: Puzzle, example: bytes | None, now: int) -> Message:
    """Public, and sent before Start: nothing here may come from the grid, or the key's text."""
    sheet = puzzle.sheet
    title, footer = name_of(puzzle), f"/start {puzzle.path}"
    credit, terms = byline(puzzle), _terms(puzzle, now)
    terms = f"{sheet.key.shape.outline or ''} {terms}".lstrip()
    pointer = "The setter has left a note under Rules." if sheet.note else ""
    # The setter's own words give way, as the rules page has them all.
    versions = [
        (credit, uncut(sheet.note), _standards(puzzle, now), terms),
        (credit, pointer, _standards(puzzle, now), terms),
        (pointer, terms),
    ]
    texts = ["\n\n".join(filter(None, parts)) for parts in versions]
    fitting = (text for text in texts if len(f"{title} {text} {footer}".split()) <= _CARD_WORDS)
    items = [
        button("Rules", "card", puzzle.id, style=ButtonStyle.primary),
        _start(puzzle),
        button("Leaderboard", "board", "puzzle", puzzle.id, 0),
    ]
    message = note(title, next(fitting, terms), items=items)
    message.embeds[0].set_footer(text=footer)
    if puzzle.contest.is_in_daily:  # It has no opening post to say this.
        message.embeds[0].set_author(name=clip(puzzle.contest.title, 256))
        message.embeds[0].add_field(name="Closes", value=countdown(puzzle.contest.closes))
    if example:
        message.files["example.png"] = example
        message.alt["example.png"] = "A solved example"
        message.embeds[0].set_thumbnail(url="attachment://example.png")
    return message


def rules_page(puzzle: Puzzle, example: bytes | None, now: int) -> Message:
    """All that may be read before Start, which is again nothing of the grid or the key."""
    sheet, contest = puzzle.sheet, puzzle.contest
    penalty = " ".join([" It cannot be paused.", *contest.terms.scoring])
    fields = {
        "Note": uncut(sheet.note),
        "Answer key": uncut(sheet.how_to_answer),
        "Standards": _standards(puzzle, now),
        "Clock": _terms(puzzle, now) + penalty * (not _why_unranked(puzzle, now)),
        "Example (not your puzzle)": plain(sheet.example),
    }
    items = [_start(puzzle)]
    if contest.is_closed(now):
        items.append(button("Review", "review", puzzle.id))
    message = note(name_of(puzzle), fields=fields, items=items)
    _describe(message.embeds[0], sheet, byline(puzzle))
    return message.show("example.png", example, f"A small solved example. {sheet.example}")


def _start(puzzle: Puzzle) -> ui.Button[ui.View]:
    return button("Start", "start", puzzle.id, style=ButtonStyle.success)


def byline(puzzle: Puzzle) -> str:
    sheet = puzzle.sheet
    facts = [
        sheet.author and f"By {plain(sheet.author)}",
        sheet.opus and f"Opus {plain(sheet.opus)}",
        sheet.theme and f"Theme: {plain(sheet.theme)}",
        sheet.grade,
        sheet.size.replace("x", "×"),
        "" if puzzle.contest.is_game else count(puzzle.points, "point"),
    ]
    return " · ".join(filter(None, facts))


def _terms(puzzle: Puzzle, now: int) -> str:
    if puzzle.contest.is_game and not _why_unranked(puzzle, now):
        return "The race has one clock for all."
    if puzzle.contest.is_round and not _why_unranked(puzzle, now):
        limit = clock_text(puzzle.contest.terms.limit)
        return f"Part of a timed round: {limit} for all its puzzles. Start asks first."
    return (
        _why_unranked(puzzle, now)
        or "Start begins your clock. Lose the grid, and Start shows it again, on the same clock."
    )


def _standards(puzzle: Puzzle, now: int) -> str:
    """A round's puzzle has a clock of its own only in practice."""
    contest = puzzle.contest
    return "" if contest.is_round and not contest.is_closed(now) else standards(puzzle.sheet)


def _why_unranked(puzzle: Puzzle, now: int) -> str:
    if puzzle.voided:
        return "This puzzle is void, and counts for nobody."
    if puzzle.contest.is_game and puzzle.contest.is_closed(now):
        return "This is practice, and counts in no contest."
    if puzzle.contest.is_closed(now):
        return "This contest has closed. Start plays the puzzle unranked."
    if puzzle.public is not None:
        return "This puzzle's answer has been published. Start plays it unranked, for practice."
    return ""


def _describe(card: Embed, sheet: Sheet, credit: str) -> None:
    """The rules are never cut. Where room is short their layout gives way, then the byline."""
    room = min(4096, EMBED_TOTAL - len(card)) - len("\n\n")
    shown = rules(sheet)
    if len(credit) + len(shown) > room:
        shown = "**Rules**\n" + verbatim("\n".join([*sheet.rules, sheet.credit]).strip())
    card.description = f"{clip(credit, max(1, room - len(shown)))}\n\n{shown}"


def genre_card(example: ProvedPuzzle) -> Message:
    sheet = example.sheet
    fields = {"Answer key": uncut(sheet.how_to_answer), "Example": plain(sheet.example)}
    message = note(sheet.genre_title, rules(sheet), fields=fields)
    return message.show("example.png", example.pictures.example, sheet.example)


def rules(sheet: Sheet) -> str:
    listed = "\n".join(f"- {linked(rule)}" for rule in sheet.rules)
    return f"**Rules**\n{listed}" + (f"\n*{plain(sheet.credit)}*" if sheet.credit else "")


def standards(sheet: Sheet) -> str:
    times = sheet.standards.times
    listed = ", ".join(
        f"{level.title()}\N{NO-BREAK SPACE}||{clock_text(ms)}||" for level, ms in times.items()
    )
    return listed + " (estimated)" * bool(times and sheet.standards.estimated)


def grid(started: Started) -> Message:
    puzzle, sheet = started.puzzle, started.puzzle.sheet
    items: list[ui.Item[ui.View]] = [
        button("Submit", "submit", puzzle.id, style=ButtonStyle.primary)
    ]
    if started.practice_ms is not None:
        items.append(button("Pause", "pause", puzzle.id))
        if sheet.source:
            items.append(button("Hint", "hint", puzzle.id))
    items.append(button("Rules", "card", puzzle.id))
    if started.practice_ms is None and started.result.ms is None and not started.result.unranked:
        items.append(button("Give up", "resign", puzzle.id))
    elif started.result.unranked is Unranked.EXPOSED:  # A tester who is stuck has most to say.
        items.append(button("Rate", "rate", puzzle.id))
    fields = {"Answer key": uncut(sheet.how_to_answer)}
    if puzzle.contest.origin is Origin.PRACTICE:
        items.append(another(puzzle, ButtonStyle.secondary))
        fields |= {"Standards": standards(sheet)}
        fields |= {"Your best": clock_text(started.best)} if started.best else {}
    errata = lines_within([linked(text) for text in reversed(started.errata)], 1024)
    # A picture stands at the foot of its embed, so the words go in a second one.
    message = note(name_of(puzzle), fields={"⚠️ Erratum": errata})
    message.embeds.append(embed("", _clock(started), fields=fields))
    message.items = items
    add_links(message, sheet)
    return message.show("puzzle.png", started.picture, f"The grid of {title_of(puzzle)}")


def add_links(message: Message, sheet: Sheet) -> None:
    """As secret as the grid. Never in the content, where Discord would fetch one to preview it."""
    for site, url in players_links(sheet).items():
        label = _LINKS.get(site, f"Solve in {site}")
        masked = f"[{label}]({url.replace(')', '%29')})"
        if len(url) <= _BUTTON_LINK:
            message.items = [*message.items, ui.Button(label=label, url=url, row=1)]
        elif len(masked) <= min(4096, EMBED_TOTAL - sum(map(len, message.embeds))):
            message.embeds.append(embed("", masked))
        else:
            message.files[f"{site}-link.txt"] = url.encode()


def _clock(started: Started) -> str:
    result = started.result
    if started.practice_ms is not None:
        return f"Practice, unranked. Your clock is running from {clock_text(started.practice_ms)}."
    if result.ms is not None:
        return f"You have solved this: {brief(result)}."
    text = f"Your clock started {countdown(result.started or 0)}."
    text += " You have an entry in, and can change it." * started.answered
    if started.round_ends is not None:
        text += f" End of your round: {countdown(started.round_ends)}."
    return f"{text}\n{UNRANKED[result.unranked]}" if result.unranked else text


def answer_form(number: int, puzzle: Puzzle | None) -> ui.Modal:
    """Without its `puzzle`, it still takes the answer."""
    if puzzle is None:
        return form("Your answer", [Box("answer", "Answer key", required=True)], "answer", number)
    sheet, shape = puzzle.sheet, puzzle.sheet.key.shape
    lines = len(shape.lengths)
    if 0 < lines <= 6:
        label = f"{'Lines' if lines > 1 else 'Line'} {', '.join(ascii_uppercase[:lines])}"
    else:
        label = "The lettered lines, from A" if lines else "Answer key"
    commas = lines > 1 and shape.style is not Style.POSITIONS
    hint = "With a comma between lines" if commas else ""
    about = f"Give {sheet.gives}." if sheet.gives else sheet.how_to_answer
    box = Box("answer", label, hint, required=True, about=about)
    return form(title_of(puzzle), [box], "answer", number)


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
    options = [
        (item.puzzle.id, f"{title_of(item.puzzle)} · {item.puzzle.contest.title}")
        for item in listed
    ]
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
    elif item.answered:
        mark, state = "📝", "answered"
    elif result and result.unranked is Unranked.GAVE_UP:
        mark, state = "🏳️", "gave up"
    elif result and result.started and item.time_is_up:
        mark, state = "⌛", "time is up"
    elif result and result.started:
        mark, state = "⏱️", f"started {countdown(result.started)}"
    solvers = "" if item.solvers is None else count(item.solvers, "solver")
    facts = ["void" if puzzle.voided else solvers, state]
    return " · ".join(filter(None, [f"{mark} {listed_name(puzzle)}", *facts]))
