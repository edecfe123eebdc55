"""A setter's bench: how a draft stands, and on request a way to finish it."""

from dataclasses import replace
from functools import partial

from bot.authoring.drafts import Clues, Invalid, PuzzleDraft
from bot.authoring.problems import InputError
from bot.authoring.proving import findings
from bot.authoring.proving.evidence import conflict, refusal
from bot.authoring.proving.findings import Checked
from bot.authoring.proving.solving import Bench, solve, warnings_for
from genres.kit.finishing.frames import minds_places
from genres.kit.solving.proof import Verdict

_PROOF_SECONDS, _SECONDS = 5, 10


def clues_of(draft: PuzzleDraft) -> Clues:
    if isinstance(draft.body, Clues):
        return draft.body
    if not isinstance(draft.body, Invalid):
        cure = "name its genre, or define it under `genres`"
        raise InputError([draft.problem(f"`genre: other` has no rules that I can check; {cure}")])
    if not draft.body.as_draft:
        raise InputError(draft.body.problems)
    return draft.body.as_draft


async def check(bench: Bench, draft: PuzzleDraft, *, finish: bool) -> Checked:
    """Raises InputError, with the evidence, for a draft that no further clue would mend."""
    clues, bench = clues_of(draft), replace(bench, seconds=min(bench.seconds, _PROOF_SECONDS))
    outcome, limit = await solve(bench, draft, clues, keyed=False), (_SECONDS, bench.owner)
    puzzle, verdict, more = clues.puzzle, outcome.proof.verdict, list[str]()
    may_grow = verdict is Verdict.NONE and minds_places(puzzle)
    is_slow = verdict is Verdict.TIMEOUT and not outcome.broke_down
    if finish and (may_grow or is_slow or verdict is Verdict.MULTIPLE):
        if isinstance(done := await _finished(bench, draft, clues), Checked):
            return done.saying(*draft.warnings)
        more = [done]
    if verdict is Verdict.MULTIPLE:
        job = partial(findings.unsettled, clues, outcome.proof.solutions[0])
        if made := await bench.lane.run_or(None, job, *limit):
            return made.saying(*more, *draft.warnings)
        job = partial(findings.bare, puzzle, "Not unique yet", "It has several solutions.")
    elif is_slow:
        said = f"I could not solve it in {bench.seconds:g} s. Try it with more clues."
        job = partial(findings.bare, puzzle, "Not proved", said)
    elif may_grow:
        cells, _ = await conflict(bench, puzzle, outcome)
        job = partial(findings.unsolvable, puzzle, cells)
    elif outcome.problem or not outcome.solved:
        raise await refusal(bench, draft, clues, outcome)
    else:
        job = partial(findings.unique, draft, outcome.solved)
        more = await warnings_for(bench, clues, outcome.solved, in_file=bool(draft.file))
    return (await bench.lane.run(job, *limit)).saying(*more, *draft.warnings)


async def _finished(bench: Bench, draft: PuzzleDraft, clues: Clues) -> Checked | str:
    """Or else why not. It is proved like any other puzzle: the search's word is not a verdict."""
    limit = _SECONDS, bench.owner
    done = await bench.lane.run_or(findings.NOT_FOUND, partial(findings.finished, clues), *limit)
    if isinstance(done, str):
        return done
    if not (solved := (await solve(bench, replace(draft, answers=()), done, keyed=False)).solved):
        return findings.NOT_FOUND
    made = await bench.lane.run(partial(findings.additions, draft, clues, done), *limit)
    return made.saying(*await warnings_for(bench, done, solved))
