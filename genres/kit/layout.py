"""From text to rows of cells, however it was laid out. Nothing here knows what a cell means."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from math import isqrt

from genres.kit.grid import MAX_SIDE

Rows = list[list[str]]

_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SIZE = re.compile(r"([0-9]{1,3})(?: ?([x×*]|by|,)? ?(?<![0-9])([0-9]{1,3}))?")
_BARS = re.compile("[|!¦│┃║┆┊╎]")
_DASHES = "-_‐‑‒–—−ー"
_RULED = re.compile(f"[{_DASHES}+=~\u2500-\u257f]")
_DIGIT_CELL = re.compile("[0-9]{1,2}|[.?x*]")


def plain(text: str) -> str:
    """Without invisible characters, and with full-width ones as their ordinary selves."""
    if text.isascii():
        return text
    # Singly, since normalising a long run of accents takes quadratic time.
    return _INVISIBLE.sub("", "".join(unicodedata.normalize("NFKC", char) for char in text))


def lines_of(text: str) -> list[str]:
    lines = [line for line in plain(text).splitlines() if line.strip(" ")]
    if len(lines) == 1:  # as a one-line form field has it
        lines = re.split(r"[/;]|\\n", lines[0])
    # A little past the limit is enough to refuse, however much was pasted.
    return lines[: 4 * MAX_SIDE]


def sized_rows(
    lines: list[str], split: Callable[[list[str]], Rows]
) -> tuple[Rows, tuple[int, int] | None]:
    """The rows, and the size that a line above them states, such as `6 6` or `5x7`."""
    rows = split(lines)
    size = _SIZE.fullmatch(" ".join(lines[0].lower().split())) if len(lines) > 1 else None
    if size is None:
        return rows, None
    below = split(lines[1:])
    # Bare numbers above rows that are just as wide are a row of clues.
    if size[2] in (None, ",") and len(set(map(len, rows))) == 1 and _width(below) <= _width(rows):
        return rows, None
    if size[3] is None and len(below) != int(size[1]):
        return rows, None
    return below, (int(size[1]), int(size[3] or size[1]))


def split_rows(lines: list[str], separators: str, is_cell: Callable[[str], bool]) -> Rows:
    for separator in "\t" + separators:
        if rows := _spreadsheet_rows(lines, separator):
            return rows
    rows = [words[: MAX_SIDE + 1] for line in lines if (words := line.split())]
    return _unpacked(rows, is_cell) or rows


def digit_square(lines: list[str], split: Callable[[list[str]], Rows], blanks: str) -> Rows:
    """A square of digits as Sudoku is passed round: on one line, in drawn boxes, 0 for a blank."""
    usual = split(lines)
    rows = next(filter(_is_digit_square, _digit_readings(usual, lines, blanks)), usual)
    signs = {cell for row in rows for cell in row if not cell.strip("0") or cell in ".x*"}
    # Beside another sign for a blank, a 0 or an x means something else.
    if len(signs) > 1:
        return rows
    return [["." if cell in signs else cell for cell in row] for row in rows]


def _digit_readings(usual: Rows, lines: list[str], blanks: str) -> Iterator[Rows]:
    yield usual
    dots = str.maketrans(blanks, "." * len(blanks))
    barred = [_BARS.sub("|", line).strip().translate(dots) for line in _without_rules(lines)]
    words = [re.findall(r"[^\s|,\[\]]+", line) for line in barred]
    yield _folded(words)
    if len(singly := _folded([list("".join(row)) for row in words])) < 10:
        yield singly
    table = [line.removeprefix("|").removesuffix("|") for line in barred]
    yield _spreadsheet_rows(table, "|") or []


def _without_rules(lines: list[str]) -> list[str]:
    """Less the lines drawn between boxes. Where a dash is a blank, dashes may be an empty row."""
    clued = [line for line in lines if re.search("[0-9]", line)]
    dashes = any(dash in line for line in clued for dash in _DASHES)

    def cells(line: str) -> str:
        return re.sub(r"[\s,]", "", _BARS.sub("", line))

    width = len(cells(clued[0])) if clued else 0

    def is_rule(line: str) -> bool:
        if re.search(r"[0-9]|[^\W_]{2}", line.replace("ー", "")) or not _RULED.search(
            marks := cells(line)
        ):
            return False
        return not (dashes and len(marks) <= width and not marks.strip(_DASHES))

    return [line for line in lines if line.strip() and not is_rule(line)]


def _width(rows: Rows) -> int:
    return max(map(len, rows), default=0)


def _folded(rows: Rows) -> Rows:
    """One long line as the rows of a square."""
    if len(rows) != 1 or not (side := isqrt(len(rows[0]))):
        return rows
    return [rows[0][start : start + side] for start in range(0, len(rows[0]), side)]


def _is_digit_square(rows: Rows) -> bool:
    return bool(rows) and all(
        len(row) == len(rows) and all(map(_DIGIT_CELL.fullmatch, row)) for row in rows
    )


def _spreadsheet_rows(lines: list[str], separator: str) -> Rows | None:
    """Cells between separators, where an empty cell may have been left blank."""
    rows = [[cell.strip() for cell in line.split(separator)] for line in lines]
    if len({len(row) for row in rows}) != 1 or len(rows[0]) == 1:
        return None
    cells = {cell for row in rows for cell in row}
    if any(" " in cell for cell in cells) or {"", "."} <= cells:
        return None
    # Tabs that only indent or trail the rows leave whole columns blank, and separate nothing.
    columns = zip(*rows, strict=True)
    if separator == "\t" and not any(any(column) and not all(column) for column in columns):
        return None
    return [[cell or "." for cell in row[: MAX_SIDE + 1]] for row in rows]


def _unpacked(rows: Rows, is_cell: Callable[[str], bool]) -> Rows | None:
    """Rows typed with nothing between the cells, where no two digits could be one number."""
    words = [row[0] for row in rows]
    if len(rows) < 2 or any(len(row) > 1 for row in rows) or len(set(map(len, words))) > 1:
        return None
    square = len(words[0]) == len(words)
    # Three numbers of three digits are far too large to be one column's clues.
    column = all(map(is_cell, words)) and not (square and len(words) > 2)
    if column or not all(map(is_cell, set("".join(words)))):
        return None
    doubtful = any(is_cell(pair) for word in words for pair in re.findall(r"\d[^.]", word))
    if doubtful and not square:
        return None
    return [list(word[: MAX_SIDE + 1]) for word in words]


def squash(name: str) -> str:
    """A name, however it is cased, spaced or hyphenated."""
    return "".join(filter(str.isalnum, name.casefold()))


def unboxed(lines: list[str]) -> list[str]:
    """Less a box that is drawn round the cells."""
    drawn = (line for line in lines if "+" in line or "─" in line)
    edges = {line for line in drawn if not re.search(r"[^\s.+=\u2500-\u257f]", line)}
    return [_BARS.sub(" ", line) for line in lines if line not in edges]
