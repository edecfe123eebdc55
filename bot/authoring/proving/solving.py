"""From clues to a verdict and a key. Each slow step is a job with its own time limit."""

import re
import time
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import product
from unicodedata import normalize

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.problems import Problem, quoted
from bot.authoring.workers import BreakdownError, Lane, WorkerError
from bot.core.answers import AnswerKey, Judgement, Shape, Style, judge
from genres.kit import keys
from genres.kit.declaring.puzzle import Genre, Puzzle, Solution
from genres.kit.keys import Marks
from genres.kit.notation import read_example
from genres.kit.solving.proof import Proof, Verdict, prove

PUBLIC_EXAMPLE = "This is the genre's worked example, which everyone sees solved; use another."
_EXTRA_SECONDS = 30


@dataclass(frozen=True)
class Bench:
    """Where one owner's puzzles are worked on, and for how long."""

    lane: Lane
    seconds: float
    owner: int = 0


@dataclass(frozen=True)
class Solved:
    puzzle: Puzzle
    solution: Solution
    marks: Marks
    by_answer: bool = False
    """The lines were found from the setter's `answer`."""

    @property
    def key(self) -> AnswerKey:
        style = Style(keys.style_of(self.puzzle, self.marks.kind))
        grid, form = self.puzzle.grid, self.puzzle.genre.form
        layered = form.first is not form
        by_cell = style in (Style.CELLS, Style.SPARSE)
        # A key of cells passes over the black ones that are given, which anybody can count.
        entry = partial(keys.read_line, self.puzzle, self.solution, self.marks.kind)
        lengths = tuple(
            len(entry(line)) - layered if by_cell else len(line.cells(grid))
            for line in self.marks.lines
        )
        largest = keys.largest_number(self.puzzle, self.marks.kind) if by_cell else 0
        forms = (
            keys.read_key(self.puzzle, self.solution, self.marks, last_digits=short)
            for short in (False, True)
        )
        shape = Shape(style, lengths, largest, position=max(grid.rows, grid.cols) * layered)
        return AnswerKey(shape, tuple(dict.fromkeys(forms)))

    def accepts(self, typed: str) -> bool:
        return judge(self.key, typed)[0] is Judgement.CORRECT


@dataclass(frozen=True)
class SolveOutcome:
    proof: Proof
    ms: float
    solved: Solved | None = None
    """Only if it is unique."""
    problem: Problem | None = None
    """Why it cannot be played."""
    broke_down: bool = False
    """The problem is with our worker, and says nothing of the puzzle."""


async def solve(
    bench: Bench, draft: PuzzleDraft, clues: Clues, *, keyed: bool = True
) -> SolveOutcome:
    """Unless it is `keyed`, no time goes on choosing lines that nobody will be asked for."""
    began = time.monotonic()
    try:
        proof, ms = await bench.lane.run(partial(_timed, clues.puzzle), bench.seconds, bench.owner)
    except WorkerError as error:
        message = f"not proved, since {error.reason}; add clues, or allow the solver more"
        if isinstance(error, BreakdownError):
            message = f"not proved: {error.apology}"
        waited = min(time.monotonic() - began, bench.seconds) * 1000
        ours = isinstance(error, BreakdownError)
        return SolveOutcome(Proof(Verdict.TIMEOUT), waited, None, draft.problem(message), ours)
    if proof.verdict is not Verdict.UNIQUE:
        message = "it has more than one solution" if proof.solutions else "it has no solution"
        message += f", since {proof.reason}" * bool(proof.reason)
        return SolveOutcome(proof, ms, problem=draft.problem(message, "grid"))

    if not (keyed or clues.marks or draft.answers):
        return SolveOutcome(
            proof, ms, Solved(clues.puzzle, proof.solutions[0], _plain_marks(clues))
        )
    solved = await _marked(bench, draft, clues, proof.solutions[0])
    outcome = SolveOutcome(proof, ms, solved)
    if mismatch := _disagreement(draft, clues, solved):
        return replace(outcome, problem=draft.problem(mismatch, "answer"))
    return outcome


async def cautions(bench: Bench, puzzle: Puzzle) -> list[str]:
    """What the genre has to tell the setter of a unique puzzle."""
    if not puzzle.genre.doubted:
        return []
    unknown = ["The check for fine points of the rules did not finish."]
    return await bench.lane.run_or(unknown, partial(_cautions, puzzle), bench.seconds, bench.owner)


async def warnings_for(
    bench: Bench, clues: Clues, solved: Solved, *, in_file: bool = True
) -> list[str]:
    """All that the setter of a unique puzzle should hear."""
    found = await cautions(bench, clues.puzzle) + await _key_warnings(bench, clues, solved, in_file)
    public = (Clues(example).fingerprint for example in examples_of(clues.puzzle.genre))
    return found + [PUBLIC_EXAMPLE] * (clues.fingerprint in public)


@cache
def examples_of(genre: Genre) -> list[Puzzle]:
    """Those of a variant are the plain genre's."""
    return [read_example(genre.plain or genre, example) for example in genre.examples]


async def _marked(bench: Bench, draft: PuzzleDraft, clues: Clues, solution: Solution) -> Solved:
    """With the setter's lines, or else ours, or if their answer is not ours, lines that give it."""
    if clues.marks:
        return Solved(clues.puzzle, solution, clues.marks)
    limit = _EXTRA_SECONDS, bench.owner
    choice = partial(chosen_marks, clues, solution)
    marks = await bench.lane.run_or(_plain_marks(clues), choice, *limit)
    ours = Solved(clues.puzzle, solution, marks)
    if draft.answers and not ours.accepts(draft.answers[0]):
        search = partial(_answered, ours, clues.kind, draft.answers[0])
        return await bench.lane.run_or(None, search, *limit) or ours
    return ours


async def _key_warnings(bench: Bench, clues: Clues, solved: Solved, in_file: bool) -> list[str]:
    if not (clues.marks or solved.by_answer):
        return []
    unknown = ["The check of the key's strength did not finish."]
    job = partial(
        _weaknesses, solved, "" if in_file else "Name no lines, and I choose better ones."
    )
    return await bench.lane.run_or(unknown, job, _EXTRA_SECONDS, bench.owner)


def chosen_marks(clues: Clues, solution: Solution) -> Marks:
    from genres.kit.keys.choice import choose_marks

    return choose_marks(clues.puzzle, solution, clues.kind)


def _answered(ours: Solved, kind: str | None, answer: str) -> Solved | None:
    """With lines that give this answer, if there are any."""
    from genres.kit.keys.choice import marks_giving

    puzzle, text = ours.puzzle, re.sub(r"[A-Z] ?[:=]", ",", normalize("NFKC", answer).upper())
    pieces = lines if len(lines := re.split("[,;\n]", text.strip())) > 1 else text.split()
    parts = [part for piece in pieces if (part := re.sub(r"\W", "", piece.replace("-", "X")))]
    # Lines that give a digit each need nothing between them.
    readings = [parts, list(parts[0])] if len(parts) == 1 else [parts]
    for own, read in product(dict.fromkeys([kind or puzzle.genre.key, ours.marks.kind]), readings):
        for marks in marks_giving(puzzle, ours.solution, own, read) if read else ():
            if (solved := replace(ours, marks=marks, by_answer=True)).accepts(answer):
                return solved
    return None


def _weaknesses(solved: Solved, cure: str) -> list[str]:
    from genres.kit.keys.choice import weaknesses

    return weaknesses(solved.puzzle, solved.solution, solved.marks, cure)


def _cautions(puzzle: Puzzle) -> list[str]:
    from genres.kit.solving.cautions import cautions

    return list(cautions(puzzle))


def _timed(puzzle: Puzzle) -> tuple[Proof, float]:
    # Processor time, which does not depend on what the other workers are doing.
    began = time.process_time()
    return prove(puzzle), (time.process_time() - began) * 1000


def _plain_marks(clues: Clues) -> Marks:
    """For when choosing good lines takes too long."""
    kind, rows = clues.kind or clues.puzzle.genre.key, clues.puzzle.grid.rows
    every_row = Style(keys.style_of(clues.puzzle, kind)) in (Style.POSITIONS, Style.COUNTS)
    spread = range(rows) if every_row else {rows // 4, rows - 1 - rows // 4}
    return Marks(kind, tuple(sorted(spread)))


def _disagreement(draft: PuzzleDraft, clues: Clues, solved: Solved) -> str | None:
    wrong = [typed for typed in draft.answers if not solved.accepts(typed)]
    if not wrong:
        return None
    if len(wrong) > 1 and solved.accepts(",".join(wrong)):
        cure = "a list gives alternatives, so write one key without brackets"
    elif clues.marks:
        cure = "check the grid, the key's lines and the answer"
    else:
        lines_in = "`key`" if draft.file else "`rows`"
        cure = f"with no {lines_in} the lines are chosen for you, so name your own in {lines_in}"
    lines = ", ".join(map(str, solved.marks.lines[:4])) + ", …" * (len(solved.marks.lines) > 4)
    return (
        f"`answer` is {quoted(wrong[0])}, but the solution's key is {solved.key.canonical} "
        f"({solved.marks.kind}: {lines}); {cure}"
    )
