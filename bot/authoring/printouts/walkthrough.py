"""A walkthrough on paper: each step's picture over its words. Lengths are in millimetres."""

from collections.abc import Sequence

from bot.authoring.printouts.pages import ASIDE, Pages, TextStyle, plate
from bot.authoring.proving.explaining import Explained
from genres.kit.drawing.typeface import Weight, printable
from genres.kit.explaining.step_shapes import LEGEND, draw_step

_HEADING = TextStyle(17, Weight.BOLD)
_WORDS = TextStyle(8.5)
_GAP = 5
_CELL = 4.5
"""The least side of a cell that a trial's numbers can be read in."""
_PICTURE_BYTES = 2**18


def make_walkthroughs(title: str, puzzles: Sequence[Explained]) -> bytes:
    pages = Pages(f"{title}: walkthroughs")
    for explained in puzzles:
        pages.add_page()
        name = f"{explained.slug}: {explained.puzzle.genre.title}"
        pages.start_section(printable(name))
        pages.paragraph(name, _HEADING)
        pages.paragraph(" ".join(explained.puzzle.rules))
        print_steps(pages, explained)
    return bytes(pages.output())


def print_steps(pages: Pages, explained: Explained) -> None:
    puzzle, walkthrough = explained.puzzle, explained.walkthrough
    across = max(1, min(3, int(pages.epw / (_CELL * (puzzle.grid.cols + 2)))))
    width = (pages.epw - _GAP * (across - 1)) / across
    pages.ln(2)
    pages.paragraph(f"R2C3 is row 2, column 3. {LEGEND}", ASIDE)
    for first in range(0, len(walkthrough.steps), across):
        row = list(enumerate(walkthrough.steps[first : first + across], first))
        pictures = [plate(draw_step(puzzle, walkthrough, n), _PICTURE_BYTES) for n, _ in row]
        texts = [f"{n + 1}. {step.text}" for n, step in row]
        words = max(pages.height_of(text, _WORDS, width) for text in texts)
        size = pictures[0].size_within(width, pages.eph * 0.7)
        pages.ln(_GAP)
        pages.need(size[1] + words)
        top = pages.y
        for column, (picture, text) in enumerate(zip(pictures, texts, strict=True)):
            left = pages.l_margin + column * (width + _GAP)
            pages.set_y(top)
            pages.picture(picture, left, size)
            pages.set_xy(left, top + size[1])
            pages.paragraph(text, _WORDS, width)
        pages.set_y(top + size[1] + words)
    pages.ln(_GAP)
