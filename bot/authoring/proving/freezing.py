"""Making everything that play will need of a puzzle: words, pictures, links and keys."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.proving.solving import Solved
from bot.core import drawings, grids
from bot.core.answers import MalformedError
from bot.core.content import NearMiss, Pictures, ProvedPuzzle, Sheet
from genres import genre_of
from genres.kit import keys
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.drawing import as_text, draw, draw_example
from genres.kit.drawing.playable import describe, entered
from genres.kit.generate.examples import Lesson
from genres.kit.grid import Solution
from genres.kit.keys import Marks
from genres.kit.links import write_links
from genres.kit.notation import puzzle_fields, read_example, read_fields, read_solution, text_rows
from genres.kit.solving.proof import prove


@dataclass(frozen=True)
class _Example:
    words: str
    png: bytes | None


def freeze(draft: PuzzleDraft, solved: Solved) -> ProvedPuzzle:
    puzzle, solution, marks = solved.puzzle, solved.solution, solved.marks
    genre, portrait = puzzle.genre, Clues(puzzle).portrait
    ways = Marks(marks.kind, (0,) * bool(marks.rows), (0,) * bool(marks.columns))
    example = _worked_example(Lesson.of(puzzle), ways)
    board, grid = board_of(puzzle, solution)
    sheet = Sheet(
        genre=genre.name,
        genre_title=puzzle.title,
        **vars(draft.billing),
        credit=genre.credit,
        size=f"{puzzle.grid.rows}x{puzzle.grid.cols}",
        rules=tuple(puzzle.rules),
        instruction=keys.instruction(puzzle, marks),
        gives=genre.form.key(marks.kind).gives,
        example=example.words,
        fingerprint=portrait.fingerprint,
        grid_text=as_text(puzzle, marks=marks),
        links=write_links(puzzle, marks, draft.billing.title),
        board=board,
        key=replace(solved.key, grid=grid),
        near_misses=tuple(NearMiss(*slip) for slip in keys.slips(puzzle, solution, marks)),
        solution_text=as_text(puzzle, solution=solution, marks=marks),
        source=_source(solved),
        link_text=draft.body.link_text if isinstance(draft.body, Clues) else "",
    )
    pictures = Pictures(
        draw(puzzle, marks=marks), draw(puzzle, solution=solution, marks=marks), example.png
    )
    return ProvedPuzzle(draft.slug, sheet, pictures, draft.opens, draft.warnings, portrait)


def board_of(puzzle: Puzzle, solution: Solution) -> tuple[str, str]:
    """The packed description, and the entry that solves it. Both are empty if there is no board."""
    if not (description := describe(puzzle)):
        return "", ""
    board = grids.pack(description)
    try:
        return board, drawings.read_solution(grids.layout_of(board), entered(puzzle, solution))
    except MalformedError:  # Such a board would refuse its own solution.
        return "", ""


def stored_board(source: str) -> tuple[str, str]:
    """`board_of` a stored puzzle."""
    solved = thawed(source)
    return board_of(solved.puzzle, solved.solution) if solved else ("", "")


def freeze_example(genre: Genre) -> ProvedPuzzle:
    """The genre's own example, as a puzzle."""
    puzzle = read_example(genre, genre.examples[0])
    solved = _marked_like(Marks(genre.key, rows=(0,)), puzzle, *prove(puzzle).solutions)
    return freeze(PuzzleDraft(slug=genre.name, body=Clues(solved.puzzle)), solved)


def marked_solution(source: str, wrong_lines: Sequence[int]) -> bytes | None:
    """The solution of a stored puzzle, with some of its key's lines marked as wrong."""
    if not (solved := thawed(source)):
        return None
    return draw(
        solved.puzzle, solution=solved.solution, marks=solved.marks, wrong_lines=wrong_lines
    )


def thawed(source: str) -> Solved | None:
    """A stored puzzle. None if its genre is not installed."""
    stored = json.loads(source)
    if not (genre := genre_of(stored)):
        return None
    puzzle = read_fields(genre, stored | stored["options"])
    marks = Marks(stored["kind"], tuple(stored["rows"]), tuple(stored["columns"]))
    return Solved(puzzle, read_solution(stored["solution"]), marks)


def _source(solved: Solved) -> str:
    puzzle = solved.puzzle
    solution = "\n".join(text_rows(puzzle.grid, solved.solution))
    rest = {"options": dict(puzzle.options), "solution": solution, **vars(solved.marks)}
    return json.dumps({**puzzle_fields(puzzle), **rest})


def _marked_like(ways: Marks, puzzle: Puzzle, solution: Solution) -> Solved:
    return Solved(puzzle, solution, keys.marks_like(ways, puzzle, solution))


@cache
def _worked_example(lesson: Lesson, ways: Marks) -> _Example:
    """Better none than one that breaks the puzzle's rules."""
    if not (found := lesson.example()):
        return _Example("", None)
    solved = _marked_like(ways, *found)
    parts = solved.puzzle, solved.solution, solved.marks
    numbers = keys.has_numbers(parts[0], parts[2].kind)
    text = f"{keys.explain(*parts)}." + f" {keys.TWO_DIGITS}" * numbers
    return _Example(text, draw_example(*parts))
