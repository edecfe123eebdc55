"""Showing a setter why a puzzle was refused. Whatever fails here, the verdict stands."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.problems import Evidence, UnsoundError
from bot.authoring.proving.solving import Bench, SolveOutcome
from genres.kit.declaring.parts.outside import place_name
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.drawing import as_text, draw, draw_ambiguity
from genres.kit.grid import Cell
from genres.kit.solving import diagnosis
from genres.kit.solving.proof import Verdict

_DIAGNOSIS_SECONDS = 15
_DRAWING_SECONDS = 60
_FEW_CELLS = 150
"""With more than these and half of its grid unsettled, a puzzle needs more than a few clues."""
_CELLS_NAMED = 12


async def refusal(
    bench: Bench, draft: PuzzleDraft, clues: Clues, outcome: SolveOutcome
) -> UnsoundError:
    """The outcome's problem, with what can be found out about it in a short time."""
    assert outcome.problem
    problem, puzzle = outcome.problem, clues.puzzle
    if outcome.proof.verdict is Verdict.TIMEOUT:
        return UnsoundError([problem])
    brief = replace(bench, seconds=min(bench.seconds, _DIAGNOSIS_SECONDS))
    cells: Collection[Cell] = ()
    if not outcome.solved:
        diagnose = _ambiguity if outcome.proof.solutions else conflict
        cells, finding = await diagnose(brief, puzzle, outcome)
        problem = replace(problem, message=f"{problem.message}; {finding}")
    job = partial(_evidence, draft.slug, clues, outcome, cells)
    evidence = await bench.lane.run_or(None, job, _DRAWING_SECONDS, bench.owner)
    return UnsoundError([problem], [evidence] if evidence else [])


async def _ambiguity(bench: Bench, puzzle: Puzzle, outcome: SolveOutcome) -> tuple[set[Cell], str]:
    run_or, limit = bench.lane.run_or, (bench.seconds, bench.owner)
    first, second = outcome.proof.solutions
    cells = await run_or(None, partial(diagnosis.unsettled, puzzle, first), *limit)
    cells = (cells or set()) | set(puzzle.genre.form.differences(first, second))
    is_near = len(cells) <= max(_FEW_CELLS, len(first) // 2)
    if is_near and (clues := await run_or(None, partial(diagnosis.suggest_clues, puzzle), *limit)):
        added = " and ".join(f"{clue} at {place_name(puzzle.grid, cell)}" for cell, clue in clues)
        cure = f"putting {added} makes it unique"
    else:
        cure = "add or change a clue there"
    return cells, f"unsettled cells include {named(puzzle, cells)}; {cure}" if cells else cure


async def conflict(bench: Bench, puzzle: Puzzle, outcome: SolveOutcome) -> tuple[list[Cell], str]:
    if outcome.proof.reason:
        return [], "check its numbers and its size"
    job = partial(diagnosis.conflict, puzzle)
    cells = await bench.lane.run_or(None, job, bench.seconds, bench.owner)
    if not cells:
        return [], "check it against your original"
    if len(cells) == 1:
        return cells, f"the clue at {named(puzzle, cells)} cannot be met; check it"
    return cells, f"the clues at {named(puzzle, cells)} conflict; check them"


def named(puzzle: Puzzle, cells: Collection[Cell], most: int = _CELLS_NAMED) -> str:
    names = ", ".join(place_name(puzzle.grid, cell) for cell in sorted(cells)[:most])
    return names + f" and {len(cells) - most} more" * (len(cells) > most)


def _evidence(name: str, clues: Clues, outcome: SolveOutcome, cells: Collection[Cell]) -> Evidence:
    puzzle = clues.puzzle
    if solved := outcome.solved:
        png = draw(puzzle, solution=solved.solution, marks=solved.marks)
        text = as_text(puzzle, solution=solved.solution, marks=solved.marks)
    elif outcome.proof.solutions:
        first, second = outcome.proof.solutions
        png = draw_ambiguity(puzzle, first, second, cells)
        text = (
            f"One solution:\n{as_text(puzzle, solution=first)}\n"
            f"Another:\n{as_text(puzzle, solution=second)}"
        )
    else:
        png, text = draw(puzzle, highlight=cells), as_text(puzzle)
    return Evidence(name, png, text)
