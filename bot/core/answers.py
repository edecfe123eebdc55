"""Reading what a player typed, and comparing it with a key."""

import re
import unicodedata
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from functools import lru_cache
from itertools import accumulate, pairwise
from string import ascii_uppercase

from bot.core import letters
from bot.core.grids import grids_in, is_grid
from bot.core.outlines import Outline

MAX_LENGTH = 4000
"""The most that a Discord form can send, so that no entry is ever cut."""
_LABEL = re.compile(r"(?<![A-Z])([A-Z])(?:\s*[:=.→↓]|\s)")
_MARKED_LABEL = re.compile(r"(?<![A-Z])([A-Z])\s*[:=→↓]")
"""Among the letters of a key, a space does not make one a label."""
_SPOILER = re.compile(r"""(?<![^\s,*_~"'“])\|\|([^|]+)\|\|(?![^\s,*_~"'”.。])""")
"""Bars around a whole word or more. Others may be part of a key."""
_MOST_WRAPPINGS = 5


class Style(StrEnum):
    RUNS = auto()  # lengths of runs of cells
    STEPS = auto()  # lengths of pieces of a loop
    CELLS = auto()  # a number for each cell
    SPARSE = auto()  # a number for each cell, X for an empty one
    DIGITS = auto()  # a digit for each white cell, of which there may be any number
    WIDTHS = auto()  # lengths of runs that fill the line
    LETTERS = auto()  # a letter for each cell, X for an empty one
    GAPS = auto()  # 0, 1 or 2 for each gap between islands, of which there may be any number
    COUNTS = auto()  # one number for each marked line
    POSITIONS = auto()  # one number for each marked line, all written as one line
    FREE = auto()  # any text


_ONLY_DIGITS = re.compile(r"[^0-9,\s]"), "digits, with"
"""What a key cannot hold, and what it can."""
_WITH_X = {
    Style.LETTERS: (re.compile(r"[^A-X,\s]"), "letters, with X for an empty cell and"),
    Style.SPARSE: (re.compile(r"[^0-9X,\s]"), "digits, with X for an empty cell and"),
}


@dataclass(frozen=True)
class Shape:
    """The public facts of a key. `read_entry` sees only these, so it gives nothing away."""

    style: Style
    lengths: tuple[int, ...] = ()
    """The count of cells in each marked line."""
    largest: int = 0
    """For CELLS and SPARSE: no cell of a grid of this genre and size can hold more."""
    outline: Outline | None = field(default=None, compare=False)
    """For FREE, unless the setter keeps it secret."""
    position: int = 0
    """If it is not 0, each line ends in a position up to this, read from a second layer."""


@dataclass(frozen=True)
class AnswerKey:
    shape: Shape
    accepted: tuple[str, ...]
    """As the setter or the solution gives them, the canonical one first."""
    grid: str = field(default="", compare=False)
    """The whole solution, as `drawings.read_grid` reads it."""

    def __post_init__(self) -> None:
        # A ruling may accept a key of another outline, which players must then be able to send.
        outline = self.shape.outline
        if outline and not all(outline.fits(_compared(key)) for key in self.accepted):
            object.__setattr__(self, "shape", replace(self.shape, outline=None))

    @property
    def canonical(self) -> str:
        return self.accepted[0]

    def matches(self, entry: str) -> bool:
        """Whether an entry, as `read_entry` returns it, is right."""
        if self.shape.style is Style.FREE:
            return any(same_entry(entry, _free_text(key)) for key in self.accepted)
        return entry in self.accepted or self.grid in grids_in(entry)

    def matches_loosely(self, entry: str) -> bool:
        """For an entry that the first release stored, which had lost what that one ignored."""
        if self.shape.style is not Style.FREE:
            return self.matches(entry)
        keys = (_visible(letters.folded(key), "C").replace("||", "") for key in self.accepted)
        return any(readings(entry) & readings(_free_text(key)) for key in keys)


class MalformedError(ValueError):
    """By public facts alone, this cannot be a key. The message says why."""


class Judgement(StrEnum):
    CORRECT = auto()
    WRONG = auto()
    MALFORMED = auto()


def typed_key(accepted: tuple[str, ...], *, secret_shape: bool) -> AnswerKey:
    """From the setter's own words, where there is no solution to read a key off."""
    outline = None if secret_shape else Outline.of([*map(_compared, accepted)])
    return AnswerKey(Shape(Style.FREE, outline=outline), accepted)


def narrowed_to(shape: Shape, key: str) -> Shape:
    """As it would have been stated, were this the only key."""
    return typed_key((key,), secret_shape=False).shape if shape.style is Style.FREE else shape


def judge(key: AnswerKey, typed: str) -> tuple[Judgement, str]:
    """The verdict on one entry by itself and, if it is malformed, the reason."""
    try:
        entry = read_entry(key.shape, typed)
    except MalformedError as error:
        return Judgement.MALFORMED, str(error)
    return Judgement.CORRECT if key.matches(entry) else Judgement.WRONG, ""


def same_entry(one: str, other: str) -> bool:
    """Of entries as `read_entry` returns them."""
    if gist(one) != gist(other):
        return False
    if is_grid(one):
        return one.startswith(other) or other.startswith(one)
    # With no comma, spaces may be what separates its lines.
    by_spaces = ("," in one) != ("," in other)
    ours, theirs = (
        _caseless(entry).split(" " if by_spaces and "," not in entry else ",")
        for entry in (one, other)
    )
    return len(ours) == len(theirs) and all(map(_same_line, ours, theirs))


def divides_further(entry: str, earlier: str) -> bool:
    """Of two that are the same entry: whether this one has more parts, and so is a new guess."""
    return len(re.findall("[ ,]", entry)) > len(re.findall("[ ,]", earlier))


def gist(entry: str) -> str:
    """Equal for entries that are the same, and for few others."""
    if drawn := grids_in(entry):
        return drawn[0]
    return _caseless(entry).replace(" ", "").replace(",", "")


def readings(entry: str) -> set[str]:
    """Entries that share one of these were the same to the first release."""
    return {entry.replace(" ", ""), entry.replace(" ", "" if "," in entry else ",")}


def read_entry(shape: Shape, typed: str) -> str:
    """The entry in canonical form. Raises MalformedError."""
    if len(typed) > MAX_LENGTH:
        raise MalformedError(f"An answer has at most {MAX_LENGTH} characters.")
    text = _free_text(typed) if shape.style is Style.FREE else _key_text(typed)
    if not text:
        raise MalformedError("The answer is empty.")
    if shape.outline and not shape.outline.fits(_caseless(text)):
        raise MalformedError(str(shape.outline))
    return text if shape.style is Style.FREE else _marked_lines(shape, text)


def _marked_lines(shape: Shape, text: str) -> str:
    if labelled := _labelled_lines(text, _MARKED_LABEL if shape.style in _WITH_X else _LABEL):
        text = ",".join(labelled)
    if shape.style in _WITH_X:
        text = re.sub("[-–—×]", "X", text.upper())
    foreign, allowed = _WITH_X.get(shape.style, _ONLY_DIGITS)
    if foreign.search(re.sub(r"\d", "", text) if shape.position else text):
        raise MalformedError(f"This key has only {allowed} a comma between lines.")
    if shape.style is Style.POSITIONS:
        return _positions(shape, re.sub(r"\D", "", text))
    parts = text.split(",") if "," in text or len(shape.lengths) == 1 else text.split()
    lines = [line for part in parts if (line := "".join(part.split()))]
    if shape.style is Style.COUNTS and len(lines) == 1 and len(lines[0]) == len(shape.lengths):
        lines = list(lines[0])  # A digit for each line needs nothing between.
    if len(lines) != len(shape.lengths):
        raise MalformedError(_count_problem(len(shape.lengths), len(lines)))
    for number, (line, cells) in enumerate(zip(lines, shape.lengths, strict=True), 1):
        if problem := _line_problem(shape, line, cells):
            raise MalformedError(f"Part {number} of your answer {problem}.")
    return ",".join(lines)


def has_line_labels(typed: str) -> bool:
    """Whether it is written like `A: 21 B: 22`, where `A` is no puzzle's id."""
    return len(_labelled_lines(_key_text(typed))) > 1


def _labelled_lines(text: str, label: re.Pattern[str] = _LABEL) -> list[str]:
    """In the picture's order. Empty unless each letter from A on labels one line."""
    before, *parts = label.split(text.upper())
    labels, lines = parts[::2], (line.replace(",", " ") for line in parts[1::2])
    if before or "".join(sorted(labels)) != ascii_uppercase[: len(labels)]:
        return []
    return [line for _, line in sorted(zip(labels, lines, strict=True))]


def _caseless(entry: str) -> str:
    """Turkish İ is the capital of i, which `casefold` leaves with a second dot."""
    return letters.composed(entry.casefold().replace("i\N{COMBINING DOT ABOVE}", "i"))


def _compared(key: str) -> str:
    return _caseless(_free_text(key))


def _same_line(one: str, other: str) -> bool:
    """Spaces may be added or left out, but not moved: `12 3` is `123`, and not `1 23`."""
    text = one.replace(" ", "")
    if text != other.replace(" ", ""):
        return False
    ours, theirs = (set(accumulate(map(len, line.split()))) for line in (one, other))
    joints = list(enumerate(map("".join, pairwise(text)), 1))
    in_number = {place for place, pair in joints if pair.isdigit()}
    in_word = {place for place, pair in joints if pair.isalpha()}
    # Whoever divides digits into numbers at all has said where each one ends.
    if ours & in_number and theirs & in_number and (ours ^ theirs) & in_number:
        return False
    return ours & in_word <= theirs or theirs & in_word <= ours


def _plain(typed: str) -> str:
    """Without width, invisible characters and code fences; `,` between lines."""
    text = re.sub(r"[,;、،\n\r\u2028\u2029]", ",", letters.narrowed(typed))
    return _visible(text, "Cc", "Cf", "Cs").replace("`", "")


def _visible(text: str, *hidden: str) -> str:
    """Without the `hidden` categories of Unicode, and with every script's digits as 0 to 9."""
    return "".join(
        str(unicodedata.decimal(c, c))
        for c in text
        if c.isspace() or not (unicodedata.category(c).startswith(hidden) or c in "\ufe0f\u20e3")
    )


@lru_cache(maxsize=16)  # One message is tried against every running puzzle.
def _key_text(typed: str) -> str:
    text = re.sub(r"""[*_~|\\"'“”‘’„«»「」()\[\]{}]""", "", _plain(typed))
    text = re.sub(r"(^|,)\s*>+", r"\1", text)
    return re.sub(r"^[\s,]+", "", text).rstrip(" \t,.!。")


@lru_cache(maxsize=256)  # A key is read again for each entry.
def _free_text(typed: str) -> str:
    text = " ".join(_SPOILER.sub(r"\1", _plain(typed)).upper().split()).strip(" ,")
    for _ in range(_MOST_WRAPPINGS):
        if wrapped := re.fullmatch(r"""(\*\*|__|~~|\|\||["'])(.+)\1|(“)(.+)”""", text):
            text = (wrapped[2] or wrapped[4]).strip()
    text = re.sub(r"(?<=\w)[.。]$", "", text)
    return ",".join(filter(None, (part.strip() for part in text.split(","))))


def _count_problem(wanted: int, found: int) -> str:
    if wanted == 1:
        return f"This key has one marked line, so no commas; your answer has {found} parts."
    return (
        f"This key has {wanted} parts, one for each marked line, with a comma between them; "
        f"your answer has {found}."
    )


def _positions(shape: Shape, digits: str) -> str:
    count = len(shape.lengths)
    if not _splits_into(digits, count, max(shape.lengths)):
        raise MalformedError(
            f"This key is {count} numbers, one for each marked line, "
            f"each at most {max(shape.lengths)}."
        )
    return digits


def _line_problem(shape: Shape, line: str, cells: int) -> str | None:
    if not shape.position:
        return _layer_problem(shape, line, cells)
    splits = ((line[:-width], line[-width:]) for width in (1, 2))
    firsts = [a for a, b in splits if a and b.isdigit() and _splits_into(b, 1, shape.position)]
    problems = [_layer_problem(shape, first, cells) for first in firsts]
    if not problems:
        return "should end in a position, after the rest"
    return f"{problems[0]}, before the position that ends it" if all(problems) else None


def _layer_problem(shape: Shape, line: str, cells: int) -> str | None:
    if shape.style is Style.LETTERS:
        return None if len(line) == cells else f"should be {cells} letters, one for each cell"
    if shape.style is Style.DIGITS:
        fits = line == "0" or (len(line) <= cells and "0" not in line)
        return (
            None if fits else f"should be up to {cells} digits from 1 to 9, one for each white cell"
        )
    if shape.style is Style.GAPS:
        fits = len(line) <= max(1, cells - 1) and not line.strip("012")
        return None if fits else "should be 0, 1 or 2 for each gap between islands"
    if shape.style is Style.WIDTHS:
        return None if _fills(line, cells) else f"should add up to the line's {cells} cells"
    if shape.style is Style.COUNTS:
        return None if _splits_into(line, 1, cells) else f"should be one number, at most {cells}"
    if shape.style in (Style.CELLS, Style.SPARSE):
        if _splits_into(line, cells, shape.largest):
            return None
        return f"should be {cells} numbers, one for each cell, none above {shape.largest}"
    # A piece of loop of n steps takes n + 1 cells; a run takes n and the gap after it.
    room = cells if shape.style is Style.STEPS else cells + 1
    if line == "0" or _least_room(line) <= room:
        return None
    return f"does not fit in a line of {cells} cells"


def _fills(line: str, cells: int) -> bool:
    """Whether these widths can add up to the line's length, under either convention."""
    last_digits = sum(int(digit) or 10 for digit in line)
    if last_digits <= cells and (cells - last_digits) % 10 == 0:
        return True
    # The totals that the digits so far can make, and those that all but the last can.
    totals, before = {0}, set[int]()
    for first, digit in pairwise("0" + line):
        longer = {total + int(first + digit) for total in before if first != "0"}
        longer |= {total + int(digit) for total in totals if digit != "0"}
        totals, before = {total for total in longer if total <= cells}, totals
    return cells in totals


def _least_room(line: str) -> int:
    """The fewest cells that these lengths need, each with one to spare, under either convention."""
    last_digits = sum((int(digit) or 10) + 1 for digit in line)
    # Reading two digits as one length saves room only where the second is a 0.
    in_full = sum(int(n) + 1 for n in re.findall(r"[1-9]0|\d", line))
    return last_digits if re.search(r"^0|00", line) else min(last_digits, in_full)


@lru_cache(maxsize=256)
def _splits_into(digits: str, count: int, largest: int) -> bool:
    """Whether `digits` can be `count` numbers up to `largest`, written with nothing between."""
    widest = len(str(largest))
    ends = {0}
    for _ in range(count):
        ends = {
            end + width
            for end in ends
            for width in range(1, widest + 1)
            if end + width <= len(digits)
            and (width == 1 or (digits[end] != "0" and "X" not in digits[end : end + width]))
            and int(digits[end : end + width].replace("X", "0")) <= largest
        }
    return len(digits) in ends
