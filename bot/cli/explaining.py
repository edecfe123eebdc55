"""`explain`."""

import asyncio
import json
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.drafts import PuzzleDraft
from bot.authoring.files import write_file
from bot.authoring.problems import InputError
from bot.authoring.proving.explaining import Explained, explained
from bot.authoring.proving.solving import Bench
from bot.cli.context import complain, config_of, lane_for, progress, warn
from bot.cli.solving import File, Timeout, drafts_in
from bot.config import Config

Outcome = Explained | InputError | None


def explain(
    ctx: typer.Context,
    file: File,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a line.")] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE.pdf", help="Write it as a PDF, with pictures.")
    ] = None,
    timeout: Timeout = None,
) -> None:
    """Show how each puzzle is solved, step by step."""
    config, status, done = config_of(ctx), 0, list[Explained]()
    if out:
        refuse_to_overwrite(out)

    def show(slug: str, outcome: Outcome) -> None:
        nonlocal status
        if isinstance(outcome, Explained):
            done.append(outcome)
            if as_json:
                print(json.dumps({"id": slug, "ms": round(outcome.ms, 3), "steps": outcome.fields}))
            elif not out:
                print(slug, *outcome.lines, "", sep="\n")
            return
        if outcome:
            status = max(status, complain(outcome))
        else:
            warn(f"Puzzle {slug} has no walkthrough: its genre is `other`, or encodes itself.")
        if as_json:
            print(json.dumps({"id": slug, "ms": 0, "steps": []}))

    asyncio.run(explain_each(config, timeout, drafts_in(file, config), show))
    if out and done:
        from bot.authoring.printouts.walkthrough import make_walkthroughs

        with progress("Printing"):
            write_file(out, make_walkthroughs(file.stem, done))
        (warn if as_json else print)(str(out))
    elif out and not status:
        raise InputError(f"{file} has no puzzle that can be explained, so {out} was not written")
    raise typer.Exit(status)


async def explain_each(
    config: Config,
    seconds: float | None,
    drafts: Sequence[PuzzleDraft],
    show: Callable[[str, Outcome], None],
) -> None:
    """Work on all cores, and show the outcomes in the file's order as they come."""
    with progress("Explaining") as update:
        async with lane_for(config) as lane:
            work = partial(explained, Bench(lane, seconds or config.solver_timeout))
            async with lane.each(work, drafts, update) as tasks:
                for draft, task in zip(drafts, tasks, strict=True):
                    show(draft.slug, await task)


def refuse_to_overwrite(out: Path) -> None:
    if out.suffix.lower() != ".pdf" and out.is_file():
        raise InputError(f"{out} exists and is not a PDF; give --out a name that ends in .pdf")
