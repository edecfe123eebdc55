"""`solve` and `judge`."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.authoring.problems import InputError, Problem, did_you_mean, quoted
from bot.cli.context import complain, config_of, lane_for, progress, warn
from bot.config import Config
from bot.core import answers

if TYPE_CHECKING:
    from bot.authoring.drafts import PuzzleDraft
    from bot.authoring.proving.reports import Report
    from bot.authoring.proving.solving import Bench

File = Annotated[
    Path, typer.Argument(metavar="FILE", help="A contest or puzzle file, a zip or a folder.")
]
Timeout = Annotated[
    float | None, typer.Option(min=0.001, metavar="S", help="Seconds allowed for each puzzle.")
]


def solve(
    ctx: typer.Context,
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    timeout: Timeout = None,
) -> None:
    """Prove each puzzle, and show its solution and key."""
    from bot.authoring.proving.reports import data_report, full_report

    config, status = config_of(ctx), 0

    def show(report: Report) -> None:
        nonlocal status
        print(_as_json(report) if as_json else _as_text(report), flush=True)
        for warning in report.warnings:
            warn(f"Warning, puzzle {report.slug}: {warning}")
        if report.error:
            status = max(status, complain(report.error))

    make = data_report if as_json else full_report
    asyncio.run(_report(config, timeout, drafts_in(file, config), make, show))
    raise typer.Exit(status)


def judge(
    ctx: typer.Context,
    file: File,
    answer: Annotated[
        str, typer.Argument(metavar="ANSWER", help="The key, as a player would type it.")
    ],
    puzzle: Annotated[
        str | None, typer.Option(metavar="ID", help="Which puzzle, if there are several.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Say whether an answer is correct, wrong or malformed."""
    from bot.authoring.proving.reports import brief_report

    def show(report: Report) -> None:
        if report.error or not report.key:
            raise report.error or InputError("this puzzle has no key")
        verdict, reason = answers.judge(report.key, answer)
        print(f"{verdict} {reason and f'({reason})'}".rstrip())
        raise typer.Exit(verdict is not answers.Judgement.CORRECT)

    config = config_of(ctx)
    draft = _chosen(drafts_in(file, config), puzzle, file)
    asyncio.run(_report(config, timeout, [draft], brief_report, show))


def drafts_in(file: Path, config: Config) -> Sequence[PuzzleDraft]:
    from bot.authoring.reading.contest_file import read_contest
    from bot.authoring.reading.uploads import upload_from_path

    return read_contest(upload_from_path(file), config.defaults.timezone, to_play=False).puzzles


async def _report(
    config: Config,
    seconds: float | None,
    drafts: Sequence[PuzzleDraft],
    make: Callable[[Bench, PuzzleDraft], Awaitable[Report]],
    show: Callable[[Report], None],
) -> None:
    """Work on all cores, and show the reports in the file's order as they come."""
    from bot.authoring.proving.solving import Bench

    with progress("Proving") as update:
        async with lane_for(config) as lane:
            work = partial(make, Bench(lane, seconds or config.solver_timeout))
            async with lane.each(work, drafts, update) as tasks:
                for task in tasks:
                    show(await task)


def _chosen(drafts: Sequence[PuzzleDraft], wanted: str | None, file: Path) -> PuzzleDraft:
    names = [draft.slug for draft in drafts]
    if wanted is None:
        if len(drafts) == 1:
            return drafts[0]
        message = f"there are {len(drafts)} puzzles; name one, as in --puzzle {names[0]}"
    else:
        for draft in drafts:
            if draft.slug.casefold() == wanted.casefold():
                return draft
        message = f"there is no puzzle {quoted(wanted)}; {did_you_mean(wanted, names)}"
    raise InputError([Problem(message, str(file))])


def _as_json(report: Report) -> str:
    fields = {
        "id": report.slug,
        "verdict": report.verdict,
        "solution": report.solution,
        "answer": report.key and report.key.canonical,
        "ms": round(report.ms, 3),
        **report.links,
        "warnings": report.warnings or None,
    }
    return json.dumps({name: value for name, value in fields.items() if value is not None})


def _as_text(report: Report) -> str:
    took = f" ({report.ms:,.0f} ms)" * bool(report.ms)
    key = f"Key: {' or '.join(report.key.accepted)}\n" if report.key else ""
    return "\n".join(filter(None, (f"{report.slug}: {report.verdict}{took}", report.text, key)))
