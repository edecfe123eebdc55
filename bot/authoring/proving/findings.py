"""What a check tells the setter of a draft, in words and a picture. Each function is a job."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.problems import UNNAMED
from bot.authoring.proving.evidence import named
from bot.authoring.proving.solving import Solved
from bot.authoring.reading.export import as_yaml
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing import as_text, draw
from genres.kit.drawing.figure import picture
from genres.kit.drawing.pictures import draw_additions, draw_numbered
from genres.kit.explaining.forcing import forced
from genres.kit.explaining.step_shapes import draw_marks
from genres.kit.explaining.steps import Step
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
    puzzle, solution = solved.puzzle, solved.solution
    return Checked(
        "Unique",
        ("It has one solution.",),
        draw_numbered(puzzle, picture(puzzle, solution)),
        as_text(puzzle, solution=solution),
        _told(explain(puzzle, solution, most=_STEPS, work=_OPENING_WORK).steps),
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
    said = "It has several solutions."
    if settled := len(so_far.cells.difference(puzzle.clues, puzzle.holes)):
        empty = len({*grid.cells}.difference(puzzle.clues, puzzle.holes))
        said += f" {'At least ' * (not so_far.is_all)}{settled} of its {empty} empty cells"
        said += f" {'are' if settled > 1 else 'is'} settled."
    elif so_far.is_all and not first:
        said += " Nothing is forced yet."
    return Checked(
        "Not unique yet",
        (said,),
        draw_marks(shown, rest, first),
        "\n".join(text_rows(grid, texts)) if settled else as_text(shown),
        _told(steps),
        "Every solution has these marks. The opening's are blue." * bool(first),
    )


def unsolvable(puzzle: Puzzle, cells: Collection[Cell]) -> Checked:
    said = f"The clue{'s' * (len(cells) > 1)} at {named(puzzle, cells)} cannot be met"
    said = f"{said if cells else 'It has no solution'} as it stands. More clues may change that."
    return bare(puzzle, "No solution yet", said, cells)


def bare(puzzle: Puzzle, title: str, said: str, cells: Collection[Cell] = ()) -> Checked:
    return Checked(title, (said,), draw(puzzle, highlight=cells), as_text(puzzle))


def finished(clues: Clues) -> Clues | str:
    """Or else why not, with the cure."""
    from genres.kit.finishing.search import finish  # Slow to import.

    found = finish(draft := Draft(clues.puzzle, clues.layout))
    if found.puzzle:
        return Clues(found.puzzle)
    is_local = 0 < 3 * len(found.doubt) <= len(clues.puzzle.grid.cells)
    near = f" near {named(clues.puzzle, found.doubt, 4)}" * is_local
    if draft.layout:
        cure = f"Add or move a ?{near}, or take them all out to let me choose the places"
        return f"I found no clues for its ? that make it unique. {cure}."
    if not found.had_room:
        cure = "Move a border" if clues.puzzle.regions else "Change its clues"
        return f"It has no place for another clue. {cure}{near}, and ask again."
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
        legend="The new clues are boxed.",
        file=_file(draft, done.puzzle),
        finished=done,
    )


def _file(draft: PuzzleDraft, puzzle: Puzzle) -> str:
    words = {"id": "" if draft.slug == UNNAMED or draft.slug.isdecimal() else draft.slug}
    words |= {name: getattr(draft.billing, name) for name in ("title", "author")}
    return as_yaml({name: text for name, text in words.items() if text} | puzzle_fields(puzzle))


def _told(steps: Sequence[Step]) -> tuple[str, ...]:
    """A setter knows the rules."""
    return tuple(re.split(" Rules?: “", step.text)[0] for step in steps)
