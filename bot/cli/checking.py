"""`check`."""

import asyncio
from pathlib import Path
from textwrap import indent
from typing import Annotated

import typer

from bot.authoring.files import write_file
from bot.authoring.problems import InputError
from bot.authoring.proving.findings import Checked
from bot.authoring.reading.contest_file import read_lone_puzzle
from bot.cli.context import complain, config_of, progress, warn, workshop_for
from bot.cli.solving import drafts_in


def check(
    ctx: typer.Context,
    file: Annotated[str, typer.Argument(help="A contest or puzzle file, or a link.")],
    finish: Annotated[
        bool, typer.Option("--finish", help="Add clues until it is unique, and print it as YAML.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each picture, as ID-check.png.")
    ] = None,
) -> None:
    """Show what a draft's clues force so far, and how it opens."""
    config = config_of(ctx)
    drafts = [read_lone_puzzle({"url": file})] if "://" in file else drafts_in(Path(file), config)

    def show(slug: str, checked: Checked) -> int:
        lines = [f"{slug}: " * (len(drafts) > 1) + checked.lines[0], *checked.lines[1:]]
        lines += [checked.text, *(f"{n}. {text}" for n, text in enumerate(checked.opening, 1))]
        # With --finish, all that is printed is a file.
        (warn if finish else print)("\n".join(lines) + "\n" * (len(drafts) > 1))
        if finish and checked.file:
            print("  - " + indent(checked.file, "    ").lstrip() if drafts[1:] else checked.file)
        if out:
            write_file(out / f"{slug}-check.png", checked.png)
        return int(not checked.is_unique)

    async def check_each() -> int:
        status = 0
        async with workshop_for(config) as workshop:
            for draft in drafts:
                try:
                    with progress("Checking"):
                        checked = await workshop.check_draft(draft, 0, finish=finish)
                    status = max(status, show(draft.slug, checked))
                except InputError as error:
                    status = max(status, complain(error))
        return status

    if finish and drafts[1:]:
        print("puzzles:")
    raise typer.Exit(asyncio.run(check_each()))
