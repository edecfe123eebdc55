"""A contest as its setter wrote it: read and checked, but not yet proved."""

import hashlib
import json
from dataclasses import dataclass, field

from bot.authoring.problems import Problem
from bot.core.content import Heading, Portrait, Standards
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.grid import Cell
from genres.kit.keys import Marks
from genres.kit.notation import fingerprint, puzzle_fields

_LATER_FIELDS = (
    "max_wrong",
    "limit",
    "time_bonus",
    "series",
    "intro",
    "verdicts",
    "wrong_costs",
    "best",
)


@dataclass(frozen=True, kw_only=True)
class Billing:
    """What is said about a puzzle, whatever its genre."""

    title: str = ""
    author: str = ""
    opus: str = ""
    theme: str = ""
    note: str = ""
    points: int | None = None
    standards: Standards = field(default_factory=Standards)
    difficulty: str = ""


@dataclass(frozen=True)
class Clues:
    """A puzzle of a genre that can be proved."""

    puzzle: Puzzle
    marks: Marks | None = None
    """None if the lines are left to us."""
    kind: str | None = None
    link_text: str = ""
    """The title and rules text of the link that it came from."""
    layout: tuple[Cell, ...] = ()
    """Cells that were typed `?`, and so want a clue if it is a draft."""

    @property
    def fingerprint(self) -> str:
        return fingerprint(self.puzzle)

    @property
    def portrait(self) -> Portrait:
        from genres.kit.drawing.likeness import likeness, views  # Slow to import.

        return Portrait(self.fingerprint, likeness(self.puzzle), views(self.puzzle))


@dataclass(frozen=True)
class Carrier:
    """What we make of the link of an unproved puzzle."""

    url: str
    """For players: without the solution, and with any lines marked."""
    warnings: tuple[str, ...] = ()
    puzzle: Puzzle | None = None
    """If the key comes from its solution: an empty grid, of a genre that is written alike."""
    solution: Solution = field(default_factory=dict)
    marks: Marks | None = None
    instruction: str = ""


@dataclass(frozen=True)
class Pictured:
    """`genre: other`: taken on trust."""

    rules: tuple[str, ...]
    instruction: str
    image: bytes
    """Empty for a puzzle that is only a link."""
    solution: bytes | None
    url: str = ""
    name: str = ""
    """Of its genre, such as Arrow Sudoku."""
    example: bytes | None = None
    secret_shape: bool = False
    pencil_marks: bool = False
    link: Carrier | None = None

    @property
    def fingerprint(self) -> str:
        return digest([self.image, self.url] if self.url else self.image)


@dataclass(frozen=True)
class Invalid:
    """Clues that the genre cannot have."""

    problems: tuple[Problem, ...]
    as_draft: Clues | None = None
    """If all that is wrong is `?` in a genre that has no such clue."""


@dataclass(frozen=True, kw_only=True)
class PuzzleDraft:
    slug: str
    body: Clues | Pictured | Invalid
    billing: Billing = Billing()
    answers: tuple[str, ...] = ()
    """The setter's own key, with its alternatives."""
    opens: int | None = None
    warnings: tuple[str, ...] = ()
    file: str = ""
    lines: dict[str, int | None] = field(default_factory=dict)
    """Where each field stands in the file; the puzzle itself is under the empty name."""

    def problem(self, message: str, about: str = "") -> Problem:
        return Problem(message, self.file, self.lines.get(about) or self.lines.get(""), self.slug)


@dataclass(frozen=True, kw_only=True)
class ContestDraft(Heading):
    puzzles: tuple[PuzzleDraft, ...]

    @property
    def digest(self) -> str:
        """The same for the same contest, however its file was named, laid out or saved."""
        fields = vars(self) | {"puzzles": [_meaning(puzzle) for puzzle in self.puzzles]}
        for later in _LATER_FIELDS:
            if fields[later] in (None, ""):
                del fields[later]  # Contests stored without the field must still be recognised.
        return digest(fields)


def digest(value: object) -> str:
    def plain(part: object) -> object:
        return digest(part) if isinstance(part, bytes) else vars(part)

    if not isinstance(value, bytes):
        value = json.dumps(value, sort_keys=True, default=plain).encode()
    return hashlib.sha256(value).hexdigest()


def _meaning(draft: PuzzleDraft) -> object:
    body, common = draft.body, (draft.slug, draft.billing, draft.opens)
    if isinstance(body, Clues):
        return *common, puzzle_fields(body.puzzle), body.marks or body.kind
    # Contests stored without the later fields must still be recognised.
    first, fields = ("rules", "instruction", "image", "solution"), dict(vars(body))
    if isinstance(body, Pictured):
        fields["link"] = body.link and body.link.marks
    written = {name: value for name, value in fields.items() if value or name in first}
    return *common, written, draft.answers
