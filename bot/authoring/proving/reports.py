"""What the terminal says about a puzzle, without the cost of freezing it."""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.authoring.drafts import Clues, Invalid, Pictured, PuzzleDraft
from bot.authoring.problems import InputError, Problem, UnsoundError
from bot.authoring.proving.solving import Bench, SolveOutcome, cautions, solve, warnings_for
from bot.authoring.proving.unproved import carried_by, freeze_pictured, key_of, warnings_of
from bot.core.answers import AnswerKey
from genres.kit import keys
from genres.kit.notation import text_rows
from genres.kit.solving.proof import Verdict

_DECODING_SECONDS = 60


@dataclass(frozen=True, kw_only=True)
class Report:
    slug: str
    verdict: str
    """A proof's verdict, or `unproved` for `genre: other`."""
    ms: float = 0
    key: AnswerKey | None = None
    solution: list[str] | None = None
    links: dict[str, str] = field(default_factory=dict)
    text: str = ""
    """The solution and how its key is read, for people."""
    warnings: tuple[str, ...] = ()
    error: InputError | None = None


async def brief_report(bench: Bench, draft: PuzzleDraft) -> Report:
    """The verdict and the key."""
    return (await _report(bench, draft))[0]


async def data_report(bench: Bench, draft: PuzzleDraft) -> Report:
    """With links and the genre's cautions too; nothing is drawn or diagnosed."""
    from genres.kit.links import write_links

    report, outcome = await _report(bench, draft)
    if not outcome or not isinstance(draft.body, Clues):
        return report
    puzzle, solved = draft.body.puzzle, outcome.solved
    return replace(
        report,
        links=write_links(
            puzzle, solved.marks if solved else draft.body.marks, draft.billing.title
        ),
        warnings=(*report.warnings, *(await cautions(bench, puzzle) if solved else ())),
    )


async def full_report(bench: Bench, draft: PuzzleDraft) -> Report:
    """With the solution as text, every warning, and a diagnosis of what is wrong."""
    from bot.authoring.proving.evidence import refusal
    from genres.kit.drawing import as_text

    report, outcome = await _report(bench, draft)
    if isinstance(draft.body, Pictured) and not report.error:
        try:  # Only decoding a picture shows that it is whole.
            job = partial(freeze_pictured, draft, draft.body)
            sheet = (await bench.lane.run(job, _DECODING_SECONDS)).sheet
        except InputError as error:
            return replace(report, verdict=Verdict.INVALID, key=None, error=error)
        return replace(report, text=f"{sheet.solution_text}\n{sheet.how_to_answer}".strip("\n"))
    if not outcome or not isinstance(clues := draft.body, Clues):
        return report
    if outcome.problem or not (solved := outcome.solved):
        return replace(report, error=await refusal(bench, draft, clues, outcome))
    found = await warnings_for(bench, clues, solved)
    board = as_text(clues.puzzle, solution=solved.solution, marks=solved.marks)
    text = f"{board}\n{keys.instruction(clues.puzzle, solved.marks)}"
    if clues.link_text:
        text += f"\n{Problem(f'The link says “{clues.link_text}”')}"
    return replace(report, text=text, warnings=(*report.warnings, *found))


async def _report(bench: Bench, draft: PuzzleDraft) -> tuple[Report, SolveOutcome | None]:
    body = draft.body
    report = Report(slug=draft.slug, verdict=Verdict.INVALID, warnings=draft.warnings)
    if isinstance(body, Invalid):
        return replace(report, error=InputError(body.problems)), None
    if isinstance(body, Pictured):
        return _unproved(report, draft, body), None
    outcome = await solve(bench, draft, body)
    error = UnsoundError([outcome.problem]) if outcome.problem else None
    report = replace(report, verdict=outcome.proof.verdict, ms=outcome.ms, error=error)
    if solved := outcome.solved:
        rows = text_rows(solved.puzzle.grid, solved.solution)
        report = replace(report, key=solved.key, solution=rows)
    return report, outcome


def _unproved(report: Report, draft: PuzzleDraft, body: Pictured) -> Report:
    try:
        key, solved = key_of(draft, body), carried_by(body)
    except InputError as error:
        return replace(report, error=error)
    return replace(
        report,
        verdict="unproved",
        key=key,
        solution=text_rows(solved.puzzle.grid, solved.solution) if solved else None,
        links={"web": body.link.url} if body.link else {},
        warnings=warnings_of(draft, body),
    )
