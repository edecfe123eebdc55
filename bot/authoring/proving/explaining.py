"""A puzzle's walkthrough, made in a worker."""

import time
from dataclasses import dataclass, replace
from functools import partial

from bot.authoring.drafts import Clues, Invalid, PuzzleDraft
from bot.authoring.problems import InputError, UnsoundError
from bot.authoring.proving.solving import Bench, solve
from bot.authoring.workers import WorkerError
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.explaining.report import as_fields, as_lines
from genres.kit.explaining.steps import Walkthrough
from genres.kit.explaining.walk import explain
from genres.kit.keys import Marks


@dataclass(frozen=True)
class Explained:
    slug: str
    puzzle: Puzzle
    walkthrough: Walkthrough
    ms: float
    """Processor time for the walkthrough alone."""

    @property
    def fields(self) -> list[dict[str, object]]:
        return as_fields(self.puzzle, self.walkthrough)

    @property
    def lines(self) -> list[str]:
        return as_lines(self.puzzle, self.walkthrough)


async def explained(bench: Bench, draft: PuzzleDraft) -> Explained | InputError | None:
    """Or else why there is none. None is no fault: its genre is `other`, or has no conditions."""
    body = draft.body
    if isinstance(body, Invalid):
        return InputError(body.problems)
    if not isinstance(body, Clues):
        return None
    # With lines of its own, no time goes on choosing a key.
    keyless = replace(body, marks=Marks(body.puzzle.genre.key, rows=(0,)))
    outcome = await solve(bench, replace(draft, answers=()), keyless)
    if not outcome.solved:
        return UnsoundError([outcome.problem] if outcome.problem else [])
    job = partial(_timed, draft.slug, body.puzzle, outcome.solved.solution)
    try:
        return await bench.lane.run(job, bench.seconds, bench.owner)
    except WorkerError as error:
        message = f"it is unique, but has no walkthrough, since {error.reason}; allow more time"
        return UnsoundError([draft.problem(message)])


def _timed(slug: str, puzzle: Puzzle, solution: Solution) -> Explained:
    began = time.process_time()
    walkthrough = explain(puzzle, solution)
    return Explained(slug, puzzle, walkthrough, (time.process_time() - began) * 1000)
