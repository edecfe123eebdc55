"""What a check tells the setter of a draft, in words and a picture. Each function is a job."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Self

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.problems import UNNAMED
from bot.authoring.proving.evidence import named
from bot.authoring.proving.solving import Solved
from bot.authoring.reading.export import as_yaml
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing import as_text, draw
from genres.kit.drawing.pictures import draw_additions
from genres.kit.explaining.forcing import forced
from genres.kit.explaining.step_shapes import draw_marks
from genres.kit.explaining.walk import explain
from genres.kit.finishing.draft import Draft, pieces_of
from genres.kit.givens.clues import Mark
from genres.kit.grid import Cell
from genres.kit.notation import puzzle_fields, text_rows

_STEPS, _OPENING_WORK = 5, 600_000
NOT_FOUND = "I found no way to finish it. Add a few clues, and ask again."


@dataclass(frozen=True)
class Checked:
    title: str
    lines: tuple[str, ...]
    png: bytes
    text: str
    """The picture, for a terminal."""
    opening: tuple[str, ...] = ()
    """Its first steps."""
    legend: str = ""
    file: str = ""
    """The puzzle as YAML, if it is unique."""
    finished: Clues | None = None
    """If clues were added."""

    @property
    def is_unique(self) -> bool:
        return bool(self.file)

    def saying(self, *lines: str) -> Self:
        return replace(self, lines=(*self.lines, *lines))


def unique(draft: PuzzleDraft, solved: Solved) -> Checked:
    puzzle, solution, marks = solved.puzzle, solved.solution, solved.marks
    steps = explain(puzzle, solution, most=_STEPS, work=_OPENING_WORK).steps
    return Checked(
        "Unique",
        ("It has one solution.", f"Key: {solved.key.canonical}"),
        draw(puzzle, solution=solution, marks=marks),
        as_text(puzzle, solution=solution, marks=marks),
        tuple(step.text for step in steps),
        file=_file(draft, puzzle),
    )


def unsettled(clues: Clues, solution: Solution) -> Checked:
    puzzle, grid = clues.puzzle, clues.puzzle.grid
    so_far = forced(puzzle, solution)
    steps = explain(puzzle, solution, most=_STEPS, work=_OPENING_WORK, until=so_far.marks).steps
    first = [fact for step in steps for fact in step.facts]
    rest = [mark for mark in so_far.marks if mark not in first]
    shown = puzzle.with_clues({**dict.fromkeys(clues.layout, Mark.UNKNOWN), **puzzle.clues})
    texts = {cell: solution[cell] if cell in so_far.cells else "?" for cell in grid.cells}
    settled = f"{'at least ' * (not so_far.is_all)}{len(so_far.cells)} of {len(grid.cells)}"
    return Checked(
        "Not unique yet",
        (f"It has several solutions. Its clues settle {settled} cells.",),
        draw_marks(shown, rest, first),
        "\n".join(text_rows(grid, texts)),
        tuple(step.text for step in steps),
        "Every solution has these marks. The opening's are blue." * bool(first),
    )


def unsolvable(puzzle: Puzzle, cells: Collection[Cell], finding: str) -> Checked:
    lines = (f"As it stands it has no solution: {finding}.", "More clues may give it one.")
    return Checked("No solution yet", lines, draw(puzzle, highlight=cells), as_text(puzzle))


def finished(clues: Clues) -> Clues | str:
    """Or else why not, with the cure."""
    from genres.kit.finishing.search import finish  # Slow to import.

    found = finish(draft := Draft(clues.puzzle, clues.layout))
    if found.puzzle:
        return replace(clues, puzzle=found.puzzle, layout=())
    is_local = 0 < 3 * len(found.doubt) <= len(clues.puzzle.grid.cells)
    near = f" near {named(clues.puzzle, found.doubt, 4)}" * is_local
    if draft.layout:
        cure = f"Put another ?{near}, or remove each ? to let me choose the places"
        return f"I found no clues for its ? that make it unique. {cure}."
    if not found.had_room:
        cure = "Move a border" if clues.puzzle.regions else "Change its clues"
        return f"It has no place for another clue. {cure}{near or ' where it is unsettled'}."
    keeping = " and keep its symmetry" * draft.is_symmetric
    return f"I found no way to finish it{keeping}. Add or move a clue{near}, and ask again."


def additions(draft: PuzzleDraft, given: Clues, done: Clues) -> Checked:
    before, after = Draft(given.puzzle, given.layout), pieces_of(done.puzzle)
    new = [slot for slot, piece in after.items() if piece != before.given.get(slot)]
    added = sum(slot not in before.given and slot not in before.layout for slot in new)
    counts = {"filled in": len(new) - added, "added": added}
    did = " and ".join(f"{verb} {n} clue{'s' * (n > 1)}" for verb, n in counts.items() if n)
    return Checked(
        "Finished",
        (f"I {did}. It now has one solution.",),
        draw_additions(given.puzzle, done.puzzle),
        as_text(done.puzzle),
        legend="What is new is boxed in blue.",
        file=_file(draft, done.puzzle),
        finished=done,
    )


def _file(draft: PuzzleDraft, puzzle: Puzzle) -> str:
    words = {"id": "" if draft.slug == UNNAMED or draft.slug.isdecimal() else draft.slug}
    words |= {name: getattr(draft.billing, name) for name in ("title", "author")}
    return as_yaml({name: text for name, text in words.items() if text} | puzzle_fields(puzzle))
