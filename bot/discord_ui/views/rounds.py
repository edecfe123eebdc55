"""A timed round: its instructions, the question before Begin, and all its grids."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from discord import ButtonStyle, Embed, ui

from bot.core.playing.rounds import Begun, Invitation
from bot.core.playing.starting import Started
from bot.core.playing.verdict import UNRANKED
from bot.core.ranking.scorecards import Scorecard
from bot.core.record.contests import Contest, Puzzle
from bot.core.times import clock_text
from bot.discord_ui.message import (
    AMBER,
    EMBED_TOTAL,
    FILES,
    Box,
    Message,
    button,
    embed,
    form,
    menu,
    note,
)
from bot.discord_ui.text import clip, count, countdown, date, lines_within, plain
from bot.discord_ui.views.verdicts import brief, name_of, round_so_far

_PAGE_BYTES = 9 * 2**20
_PAGE_GRIDS = FILES - 1
"""A message takes ten embeds and ten files; the first also has the clock and the PDF."""


def terms(puzzles: Sequence[Puzzle]) -> str:
    """Public facts alone."""
    rules, live = puzzles[0].contest.terms, [p for p in puzzles if not p.voided]
    enough = rules.best if 0 < rules.best < len(live) else "them all"
    lines = [
        f"{count(len(live), 'puzzle')}, {count(sum(p.points for p in live), 'point')}, "
        f"**{clock_text(rules.limit)}** on one clock.",
        rules.time_bonus
        and f"Solve {enough} for {count(rules.time_bonus, 'point')} more a full minute left.",
        *rules.scoring,
    ]
    return "\n".join(line for line in lines if line)


def instructions(puzzles: Sequence[Puzzle], booklet: bytes | None) -> Message:
    contest = puzzles[0].contest
    window = (
        f"A post with **Begin** comes here at {date(contest.opens)}. "
        f"Press it any time until {date(contest.closes)}."
    )
    message = note(f"Instructions · {plain(contest.title)}", f"{terms(puzzles)}\n{window}")
    if booklet:
        name = f"{contest.slug}-instructions.pdf"
        message.files[name], message.alt[name] = booklet, "Rules, points and examples"
    return message


def invitation(invited: Invitation, now: int) -> Message:
    contest, limit = invited.contest, invited.contest.terms.limit
    lines = [terms(invited.puzzles), "Begin gives you every grid, and a PDF. There is no pause."]
    label = f"Begin ({clock_text(limit)})"
    if now + limit > contest.closes:
        left = clock_text(contest.closes - now)
        lines.append(f"⚠️ The round closes {countdown(contest.closes)}: you get **{left}** at most.")
        label = f"Begin (the close cuts {clock_text(limit)} to {left})"
    begin = button(label, "begin", invited.puzzles[0].id, style=ButtonStyle.success)
    items = [begin, button("Puzzles", "list")]
    return note(f"Ready for {plain(contest.title)}?", "\n\n".join(lines), AMBER, items=items)


def hand_out(begun: Begun, now: int) -> list[Message]:
    """In as few messages as Discord's limits allow. The first has the clock and a grid."""
    contest = begun.puzzle.contest
    first = Message(embeds=[embed(plain(contest.title), _clock(begun.scorecard, now))])
    printed = [printable(contest, begun.pdf)] if begun.pdf else []
    if begun.pdf and len(begun.pdf) <= _PAGE_BYTES // 4:  # Or it would hold up the grids.
        first = replace(printed.pop(), content="", embeds=first.embeds)
    pages = list(_pages(begun.grids, first))
    first.items = [*first.items, button("Time left", "clock", begun.puzzle.id)]
    if len(begun.grids) > 1:
        first.items.append(button("Submit several", "submit-all"))
    return pages + printed


def printable(contest: Contest, pdf: bytes) -> Message:
    name = f"{contest.slug}.pdf"
    return Message("To print:", files={name: pdf}, alt={name: "All the puzzles"})


def time_left(contest: Contest, card: Scorecard, puzzle: int, now: int) -> Message:
    again = button("Grids again", "start", puzzle)
    return note(plain(contest.title), round_so_far(card, now), items=[again])


def bell(contest: Contest, card: Scorecard | None, now: int) -> Message:
    title = "Time is short" if card and not card.is_over(now) else "Time is up"
    return note(f"{title} · {plain(contest.title)}", round_so_far(card, now) if card else "", AMBER)


def answers_form() -> ui.Modal:
    about = "One a line: the puzzle's number, a colon and its key."
    box = Box("answers", "Answers", "1: 21,22\n3: 4,113", required=True, long=True, about=about)
    return form("Several answers", [box], "answer-all")


def _clock(card: Scorecard, now: int) -> str:
    text = round_so_far(card, now)
    if not card.is_over(now) and card.unsolved:
        text += "\nAnswer in any order. Start shows the grids again, on the same clock."
    return text


def _pages(grids: Sequence[Started], page: Message) -> Iterator[Message]:
    shown: list[tuple[int, Puzzle]] = []
    for number, grid in enumerate(grids, 1):
        card = _card(number, grid)
        if shown and (
            len(shown) == _PAGE_GRIDS
            or _weight(page) + len(grid.picture) > _PAGE_BYTES
            or sum(map(len, [*page.embeds, card])) > EMBED_TOTAL
        ):
            yield _with_controls(page, shown)
            page, shown = Message(), []
        if grid.picture:
            name = f"puzzle-{number}.png"
            page.files[name], page.alt[name] = grid.picture, f"The grid of {grid.puzzle.title}"
            card.set_image(url=f"attachment://{name}")
        page.embeds.append(card)
        shown.append((number, grid.puzzle))
    yield _with_controls(page, shown)


def _card(number: int, grid: Started) -> Embed:
    puzzle, result = grid.puzzle, grid.result
    facts = (f"`{puzzle.slug}`", puzzle.sheet.grade, count(puzzle.points, "point"))
    lines = [" · ".join(filter(None, facts))]
    if result.ms is not None:
        lines[0] += f" · ✅ {brief(result)}"
    elif grid.answered:
        lines[0] += " · 📝 answered"
    elif result.unranked:
        lines.append(UNRANKED[result.unranked])
    if not grid.picture:
        lines.append("Its grid is behind a link: choose it in the menu below.")
    errata = lines_within([plain(text) for text in reversed(grid.errata)], 1024)
    card = embed(f"{number}. {name_of(puzzle)}", "\n".join(lines), fields={"⚠️ Erratum": errata})
    # A footer stands below the grid, and Discord reads no markup in it.
    sheet = puzzle.sheet
    key = f"For each lettered line, give {sheet.gives}." if sheet.gives else sheet.how_to_answer
    return card.set_footer(text=clip(key, 2048))


def _with_controls(page: Message, shown: Sequence[tuple[int, Puzzle]]) -> Message:
    options = [(puzzle.id, f"{number}. {clip(puzzle.title, 90)}") for number, puzzle in shown]
    page.items = [
        *(button(f"Submit {n}", "submit", p.id, style=ButtonStyle.primary) for n, p in shown),
        menu("One puzzle, with its rules and links", options, "grid"),
    ]
    return page


def _weight(page: Message) -> int:
    return sum(map(len, page.files.values()))
