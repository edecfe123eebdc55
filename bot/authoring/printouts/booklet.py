"""A contest as a PDF: its puzzles, instructions or answers. Lengths are in millimetres."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_uppercase

from fpdf import Align

from bot.authoring.printouts.pages import ASIDE, BODY, Pages, Plate, TextStyle, plate
from bot.authoring.printouts.walkthrough import print_steps
from bot.authoring.proving.explaining import Explained
from bot.authoring.reading.web_links import players_links
from bot.core.answers import Style
from bot.core.content import ProvedPuzzle, Sheet, Standard, Standards
from bot.core.settings import Settings
from bot.core.times import clock_text
from genres.kit.drawing.canvas import MUTED, PEN
from genres.kit.drawing.typeface import Weight, printable

_TITLE = TextStyle(26, Weight.BOLD)
_SUBTITLE = TextStyle(14, colour=MUTED)
_HEADING = TextStyle(17, Weight.BOLD)
_LABEL = TextStyle(10, Weight.BOLD, PEN)
_KEY = TextStyle(13, Weight.BOLD, PEN)

_PICTURE_BYTES = 7 * 2**20
"""For all the pictures, which leaves a booklet under Discord's 10 MiB."""
_EXAMPLE_WIDTH = 74
_EXAMPLE_HEIGHT = 55
_MOST_BESIDE_EXAMPLE = 2000
"""In characters. Longer texts take the page's whole width."""
_GAP = 6
_KEY_HEIGHT = 14
_MOST_BLANKS = 5
_TYPED_LINK = 200
# The sides of a cell: the least that a pencil can work in, and the most that looks right.
_SMALLEST_CELL, _LARGEST_CELL = 7, 13
_ANSWER_CELL = 5
_ANSWER_HEIGHT = 80
_LEAST_INSTRUCTIONS = 85
_USUAL = Settings()


def make_booklet(
    title: str,
    puzzles: Sequence[ProvedPuzzle],
    *,
    solutions: bool,
    terms: Settings = _USUAL,
    walkthroughs: Sequence[Explained] = (),
) -> bytes:
    """Only the answers booklet prints `walkthroughs`."""
    pages, puzzles = Pages(f"{title}: answers" if solutions else title), _billed(puzzles, terms)
    _cover(pages, title, "Answers to " * solutions, puzzles)
    budget = _PICTURE_BYTES // max(1, len(puzzles))
    if not solutions:
        _contents(pages, puzzles, terms)
    for number, puzzle in enumerate(puzzles, 1):
        (_answer if solutions else _puzzle)(pages, number, puzzle, budget)
        for explained in walkthroughs:
            if solutions and explained.slug == puzzle.slug:
                print_steps(pages, explained)
    return bytes(pages.output())


def make_instructions(title: str, puzzles: Sequence[ProvedPuzzle], terms: Settings) -> bytes:
    """Rules, points and examples. Reads nothing but what is public before Start."""
    pages, puzzles = Pages(f"{title}: instructions"), _billed(puzzles, terms)
    _cover(pages, title, "Instructions for ", puzzles)
    _contents(pages, puzzles, terms)
    budget = _PICTURE_BYTES // max(1, len(puzzles))
    for number, puzzle in enumerate(puzzles, 1):
        example = puzzle.pictures.example
        pages.ln(_GAP)
        pages.need(_room_for(puzzle.sheet) + 25)
        _heading(pages, number, puzzle.sheet)
        _preamble(pages, puzzle.sheet, plate(example, budget) if example else None)
    return bytes(pages.output())


def _billed(puzzles: Sequence[ProvedPuzzle], terms: Settings) -> list[ProvedPuzzle]:
    """Each with the points that it is played for. A round has no standards."""

    def billed(sheet: Sheet) -> Sheet:
        points = terms.points if sheet.points is None else sheet.points
        standards = Standards() if terms.limit else sheet.standards
        return replace(sheet, points=points, standards=standards)

    return [replace(puzzle, sheet=billed(puzzle.sheet)) for puzzle in puzzles]


def _cover(pages: Pages, title: str, lead: str, puzzles: Sequence[ProvedPuzzle]) -> None:
    pages.add_page()
    pages.paragraph(title, _TITLE)
    count = f"{len(puzzles)} puzzle{'' if len(puzzles) == 1 else 's'}"
    points = sum(puzzle.sheet.points or 0 for puzzle in puzzles)
    pages.paragraph(f"{lead}{count} · {points} points", _SUBTITLE)
    pages.ln(_GAP)


def _round_terms(terms: Settings) -> str:
    lines = [
        f"You have {clock_text(terms.limit)} for all the puzzles, from when you press Begin. "
        "Answer them in any order. Nothing counts after the limit, or after the close.",
        terms.time_bonus
        and f"Once every puzzle is solved, each full minute left earns {terms.time_bonus} more.",
        *terms.scoring,
        "Equal points are ranked by the time of the last solve, plus penalties.",
    ]
    return "\n".join(line for line in lines if line)


def _contents(pages: Pages, puzzles: Sequence[ProvedPuzzle], terms: Settings) -> None:
    if terms.limit:
        pages.paragraph(_round_terms(terms))
        pages.ln(_GAP)
    widths = (9, 52, 39, 17, 30, 17, 14)
    rows = [("", "Puzzle", "Genre", "Size", "Author", "Points", "Time")] + [
        (str(n), _name(s), s.genre_title, _size(s), s.author, str(s.points), "")
        for n, s in enumerate((puzzle.sheet for puzzle in puzzles), 1)
    ]
    for position, row in enumerate(rows):
        pages.need(10)
        pages.ln(2.5)
        for text, width in zip(row, widths, strict=True):
            pages.one_line(text, BODY if position else _LABEL, width - 2)
            pages.x += 2
        pages.ln(BODY.leading + 2.5)
        pages.rule()


def _puzzle(pages: Pages, number: int, puzzle: ProvedPuzzle, budget: int) -> None:
    """Reads nothing but what a player sees after Start."""
    sheet, pictures = puzzle.sheet, puzzle.pictures
    pages.add_page()
    _heading(pages, number, sheet)
    _preamble(pages, sheet, plate(pictures.example, budget) if pictures.example else None)

    if link := players_links(sheet).get("web"):
        _link(pages, link)
    if not pictures.puzzle:
        pages.need(_KEY_HEIGHT)
        _blanks(pages, sheet)
        return
    grid = plate(pictures.puzzle, budget)
    rows = _rows(sheet)
    tallest = pages.eph - _KEY_HEIGHT - 2 * _GAP
    if rows:
        tallest = min(tallest, (rows + 2) * _LARGEST_CELL)
    best = grid.size_within(pages.epw, tallest)[1]
    least = min(best, (rows + 2) * _SMALLEST_CELL if rows else 100)
    if least > pages.room - _KEY_HEIGHT:
        pages.add_page()
        pages.one_line(f"{number}. {_name(sheet)}", _LABEL, pages.epw)
        pages.ln(_GAP)
    width, height = grid.size_within(pages.epw, min(best, pages.room - _KEY_HEIGHT))
    pages.picture(grid, (pages.w - width) / 2, (width, height))
    pages.ln(height + _KEY_HEIGHT - 2 * BODY.leading)
    _blanks(pages, sheet)


def _link(pages: Pages, link: str) -> None:
    """To be clicked and, if it is short enough, typed."""
    pages.need(6 * BODY.leading)
    top = pages.y
    pages.paragraph("Open the puzzle", _LABEL)
    pages.paragraph(link if len(link) <= _TYPED_LINK else "Click here, in the PDF.", BODY)
    pages.link(pages.l_margin, top, pages.epw, pages.y - top, link)
    pages.ln(_GAP)


def _heading(pages: Pages, number: int, sheet: Sheet) -> None:
    name = f"{number}. {_name(sheet)}"
    pages.start_section(printable(name))
    pages.paragraph(name, _HEADING)
    facts = (
        sheet.genre_title if sheet.title else "",
        _size(sheet),
        sheet.author and f"by {sheet.author}",
        sheet.opus and f"opus {sheet.opus}",
        sheet.theme and f"theme: {sheet.theme}",
        f"generated, {sheet.difficulty}" * sheet.is_generated
        or (sheet.difficulty and f"difficulty {sheet.difficulty} of 5"),
        f"{sheet.points} points",
    )
    pages.paragraph(" · ".join(filter(None, facts)), ASIDE)
    pages.ln(1.5)
    pages.rule()
    pages.ln(3)


def _preamble(pages: Pages, sheet: Sheet, example: Plate | None) -> None:
    """The words, with the example beside them if they are short enough, else below."""
    short = _length(sheet) <= _MOST_BESIDE_EXAMPLE
    beside = example is not None and short and pages.room >= _room_for(sheet)
    width = pages.epw - (_EXAMPLE_WIDTH + _GAP if beside else 0)
    top = pages.y
    if sheet.note:
        pages.paragraph(sheet.note, BODY, width)
        pages.ln(2)
    pages.paragraph("Rules", _LABEL)
    for rule in sheet.rules:
        indent = 4 if len(sheet.rules) > 1 else 0
        if indent:
            pages.one_line("•", BODY, indent)
        pages.paragraph(rule, BODY, width - indent)
    if sheet.credit:
        pages.ln(1)
        pages.paragraph(sheet.credit, ASIDE, width)
    for label, text in (("Answer key", sheet.how_to_answer), ("Standards", _standards(sheet))):
        if text:
            pages.ln(2)
            pages.need(3 * BODY.leading)
            pages.paragraph(label, _LABEL)
            pages.paragraph(text, BODY, width)
    if example and beside:
        bottom, pages.y = pages.y, top
        _example(pages, sheet, example, pages.l_margin + width + _GAP)
        pages.y = max(pages.y, bottom)
    elif example:
        pages.ln(2)
        _example(pages, sheet, example, pages.l_margin)
    pages.ln(3)


def _example(pages: Pages, sheet: Sheet, example: Plate, left: float) -> None:
    size = example.size_within(_EXAMPLE_WIDTH, _EXAMPLE_HEIGHT)
    pages.need(size[1])
    pages.picture(example, left, size)
    pages.set_xy(left, pages.y + size[1] + 1)
    pages.paragraph(sheet.example, ASIDE)


def _blanks(pages: Pages, sheet: Sheet) -> None:
    """Lines to write on: one for each marked line where they fit, and one for the time."""
    shape = sheet.key.shape
    lettered = shape.style is not Style.POSITIONS and 1 < len(shape.lengths) <= _MOST_BLANKS
    labels = list(ascii_uppercase[: len(shape.lengths)]) if lettered else [""]
    pages.one_line("Key", _LABEL, 8)
    each = (pages.epw - 8 - 40) / len(labels)
    for label, label_width, width in [*((text, 6, each) for text in labels), ("Time", 14, 40)]:
        left, top = pages.x, pages.y
        pages.one_line(label, _LABEL, label_width - 1.5, Align.R)
        pages.y = top + BODY.leading
        pages.rule(left + (label_width if label else 0), left + width)
        pages.set_xy(left + width, top)


def _answer(pages: Pages, number: int, puzzle: ProvedPuzzle, budget: int) -> None:
    sheet = puzzle.sheet
    shown = puzzle.pictures.solution or puzzle.pictures.puzzle
    picture = plate(shown, budget) if shown else None
    tallest = min(pages.eph - 60, max(_ANSWER_HEIGHT, _rows(sheet) * _ANSWER_CELL))
    size = picture.size_within(pages.epw, tallest) if picture else (0, 0)
    pages.need(size[1] + 30)
    _heading(pages, number, sheet)
    pages.paragraph(f"Key: {sheet.key.canonical}", _KEY)
    if others := sheet.key.accepted[1:]:
        pages.paragraph("Also accepted: " + " or ".join(others), ASIDE)
    if not picture:
        pages.ln(_GAP)
        return
    if not puzzle.pictures.solution:
        pages.paragraph("There is no picture of the solution. This is the puzzle.", ASIDE)
    pages.ln(2)
    pages.need(size[1])
    pages.picture(picture, (pages.w - size[0]) / 2, size)
    pages.ln(size[1] + _GAP)


def _length(sheet: Sheet) -> int:
    """Of its words, with an allowance for each line that ends early."""
    texts = (sheet.note, *sheet.rules, sheet.credit, sheet.how_to_answer, sheet.example)
    return sum(len(text) + 60 * text.count("\n") + 30 for text in texts)


def _room_for(sheet: Sheet) -> float:
    """A height in which its words surely fit beside its example."""
    return min(220, max(_LEAST_INSTRUCTIONS, 0.11 * _length(sheet)))


def _standards(sheet: Sheet) -> str:
    times = sheet.standards.times
    text = " · ".join(f"{s.title()} {clock_text(times[s])}" for s in Standard if s in times)
    return f"{text} (estimates)" if text and sheet.standards.estimated else text


def _name(sheet: Sheet) -> str:
    return sheet.title or sheet.genre_title


def _size(sheet: Sheet) -> str:
    return sheet.size.replace("x", "×")


def _rows(sheet: Sheet) -> int:
    """0 for a picture that we did not draw."""
    return int(sheet.size.partition("x")[0] or 0)
