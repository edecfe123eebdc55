"""`check`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.files import write_file
from bot.authoring.problems import InputError
from bot.authoring.proving.checking import Checked
from bot.cli.context import complain, config_of, progress, warn, workshop_for
from bot.cli.solving import File, drafts_in


def check(
    ctx: typer.Context,
    file: File,
    finish: Annotated[
        bool, typer.Option("--finish", help="Add clues until it is unique, and print it as YAML.")
    ] = False,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write each picture, as ID-check.png.")
    ] = None,
) -> None:
    """Show what a draft's clues force so far, and how it opens."""
    config = config_of(ctx)

    def show(checked: Checked) -> int:
        steps = [f"{number}. {text}" for number, text in enumerate(checked.opening, 1)]
        report = "\n".join([f"{checked.slug}: {' '.join(checked.lines)}", *steps])
        (warn if checked.finished else print)(report)  # What is printed is then a puzzle's file.
        print(checked.text)
        if out:
            write_file(out / f"{checked.slug}-check.png", checked.png)
        return int(not checked.is_unique)

    async def check_each() -> int:
        status = 0
        async with workshop_for(config) as workshop:
            for draft in drafts_in(file, config):
                try:
                    with progress("Checking"):
                        checked = await workshop.check_draft(draft, 0, finish=finish)
                    status = max(status, show(checked))
                except InputError as error:
                    status = max(status, complain(error))
        return status

    raise typer.Exit(asyncio.run(check_each()))
