"""A setter's bench: how a draft stands, and on request a way to finish it. Nothing is stored."""

from dataclasses import dataclass, replace
from functools import partial

from bot.authoring.drafts import Clues, Invalid, PuzzleDraft
from bot.authoring.problems import InputError
from bot.authoring.proving.evidence import refusal
from bot.authoring.proving.solving import Bench, Solved, solve, warnings_for
from bot.authoring.reading.export import as_yaml
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing import as_text, draw
from genres.kit.explaining.forcing import Forced, forced
from genres.kit.explaining.step_shapes import draw_marks
from genres.kit.explaining.steps import Step
from genres.kit.explaining.walk import explain
from genres.kit.notation import puzzle_fields, settled, text_rows
from genres.kit.solving import completion
from genres.kit.solving.diagnosis import Change
from genres.kit.solving.outside_clues import every_clue, with_clues
from genres.kit.solving.proof import Verdict

_STEPS = 5
_OPENING_SECONDS = 15
_SECONDS = 60
_NOT_FOUND = (
    "I found no way to finish it that keeps its clues and their symmetry. "
    "Add or change a few, and ask again."
)


@dataclass(frozen=True)
class Checked:
    slug: str
    is_unique: bool
    lines: tuple[str, ...]
    png: bytes
    text: str
    """The picture, for a terminal."""
    opening: tuple[str, ...] = ()
    """Its first steps."""
    finished: Clues | None = None
    """If clues were added."""
    file: str = ""
    """The same, as YAML."""


def clues_of(draft: PuzzleDraft) -> Clues:
    if isinstance(draft.body, Clues):
        return draft.body
    if isinstance(draft.body, Invalid):
        raise InputError(draft.body.problems)
    raise InputError([draft.problem("`genre: other` cannot be checked; name or define its genre")])


async def check(bench: Bench, draft: PuzzleDraft, *, finish: bool) -> Checked:
    """Raises InputError, with the evidence, for a draft that no further clue would mend."""
    clues, change = clues_of(draft), None
    outcome, limit = await solve(bench, draft, clues), (_SECONDS, bench.owner)
    if finish and outcome.proof.verdict is Verdict.MULTIPLE:
        change = await bench.lane.run_or(None, partial(completion.finish, clues.puzzle), *limit)
    if change:
        given, clues = clues.puzzle, replace(clues, puzzle=with_clues(clues.puzzle, change))
        clues = replace(clues, puzzle=settled(clues.puzzle))
        outcome = await solve(bench, replace(draft, answers=()), clues)

    puzzle = clues.puzzle
    if outcome.proof.verdict is Verdict.MULTIPLE:
        solution = outcome.proof.solutions[0]
        so_far = await bench.lane.run(partial(forced, puzzle, solution), *limit)
        steps = await _opening(bench, puzzle, solution, so_far)
        job = partial(_unfinished, draft.slug, puzzle, solution, so_far, steps)
        more = [_NOT_FOUND] * finish
    elif outcome.problem or not outcome.solved:
        raise await refusal(bench, draft, clues, outcome)
    else:
        steps = await _opening(bench, puzzle, outcome.solved.solution, None)
        job = partial(_unique, draft.slug, outcome.solved)
        if change:
            job = partial(_finished, draft.slug, outcome.solved, given, change)
        more = await warnings_for(bench, clues, outcome.solved, in_file=bool(draft.file))
    made = await bench.lane.run(job, *limit)
    lines = (*made.lines, *more, *draft.warnings)
    return replace(made, lines=lines, opening=tuple(step.text for step in steps))


async def _opening(
    bench: Bench, puzzle: Puzzle, solution: Solution, so_far: Forced | None
) -> tuple[Step, ...]:
    job = partial(explain, puzzle, solution, most=_STEPS, until=so_far.marks if so_far else None)
    walkthrough = await bench.lane.run_or(None, job, _OPENING_SECONDS, bench.owner)
    return walkthrough.steps if walkthrough else ()


def _unique(slug: str, solved: Solved) -> Checked:
    puzzle, solution, marks = solved.puzzle, solved.solution, solved.marks
    lines = ("It has one solution.", f"Key: {solved.key.canonical}")
    png = draw(puzzle, solution=solution, marks=marks)
    return Checked(slug, True, lines, png, as_text(puzzle, solution=solution, marks=marks))


def _finished(slug: str, solved: Solved, given: Puzzle, change: Change) -> Checked:
    puzzle, added = solved.puzzle, len(change.keys() - every_clue(given).keys())
    done = [f"filled in {len(change) - added} ?"] * (added < len(change))
    done += [f"added {added} clue{'s' * (added > 1)}"] * bool(added)
    lines = (f"I {' and '.join(done)}, marked in the picture. It now has one solution.",)
    png, file = draw(puzzle, highlight=change), as_yaml(puzzle_fields(puzzle))
    return Checked(slug, True, lines, png, file, finished=Clues(puzzle), file=file)


def _unfinished(
    slug: str, puzzle: Puzzle, solution: Solution, so_far: Forced, steps: tuple[Step, ...]
) -> Checked:
    grid, first = puzzle.grid, [fact for step in steps for fact in step.facts]
    lines = (
        f"It has several solutions. Its clues settle {'at least ' * (not so_far.is_all)}"
        f"{len(so_far.cells)} of {len(grid.cells)} cells.",
    )
    texts = {cell: solution[cell] if cell in so_far.cells else "?" for cell in grid.cells}
    png = draw_marks(puzzle, [mark for mark in so_far.marks if mark not in first], first)
    return Checked(slug, False, lines, png, "\n".join(text_rows(grid, texts)))
