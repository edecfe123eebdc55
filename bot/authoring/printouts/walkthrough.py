"""A walkthrough on paper: each step's picture over its words. Lengths are in millimetres."""

from collections.abc import Iterator, Sequence

from bot.authoring.printouts.pages import ASIDE, Pages, TextStyle, plate
from bot.authoring.proving.explaining import Explained
from genres.kit.drawing.typeface import Weight, printable
from genres.kit.explaining.step_shapes import LEGEND, draw_step, window_of

_HEADING = TextStyle(17, Weight.BOLD)
_WORDS = TextStyle(8.5)
_GAP = 5
_ACROSS = 3
_CELL = 4.5
"""The least side of a cell that a trial's numbers can be read in."""
_CELL_PIXELS = 48
"""About 250 to the inch."""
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
    windows = [window_of(puzzle, step) for step in walkthrough.steps]
    pages.ln(2)
    pages.paragraph(f"R2C3 is row 2, column 3. {LEGEND}", ASIDE)
    for across, row in _rows([len(window.cols) for window in windows], pages.epw):
        width = (pages.epw - _GAP * (across - 1)) / across
        drawn = (draw_step(puzzle, walkthrough, n, windows[n], _CELL_PIXELS) for n in row)
        pictures = [plate(png, _PICTURE_BYTES) for png in drawn]
        sizes = [picture.size_within(width, pages.eph * 0.7) for picture in pictures]
        texts = [f"{n + 1}. {walkthrough.steps[n].text}" for n in row]
        words = max(pages.height_of(text, _WORDS, width) for text in texts)
        height = max(size[1] for size in sizes)
        pages.ln(_GAP)
        pages.need(height + words)
        top = pages.y
        for column, (picture, size, text) in enumerate(zip(pictures, sizes, texts, strict=True)):
            left = pages.l_margin + column * (width + _GAP)
            pages.set_y(top)
            pages.picture(picture, left, size)
            pages.set_xy(left, top + size[1])
            pages.paragraph(text, _WORDS, width)
        pages.set_y(top + height + words)
    pages.ln(_GAP)


def _rows(columns: Sequence[int], room: float) -> Iterator[tuple[int, list[int]]]:
    """Pictures of so many columns each, in rows, and how many each row has places for."""
    across, row = _ACROSS, list[int]()
    for index, count in enumerate(columns):
        own = max(1, int(room / (_CELL * (count + 2))))
        if len(row) >= min(across, own):
            yield across, row
            across, row = _ACROSS, []
        across, row = min(across, own), [*row, index]
    if row:
        yield across, row
