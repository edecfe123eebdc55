"""`render`, `booklet` and `gallery`: the commands that write pictures."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.files import write_file
from bot.authoring.images import as_png
from bot.authoring.problems import InputError
from bot.authoring.proving.explaining import Explained
from bot.cli.context import config_of, progress, warn, workshop_for
from bot.cli.explaining import Outcome, explain_each, refuse_to_overwrite
from bot.cli.solving import File, drafts_in
from bot.core.content import ProvedPuzzle


def render(
    ctx: typer.Context,
    file: File,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")],
) -> None:
    """Draw each puzzle and its solution, or what is wrong."""
    config = config_of(ctx)
    drafts = drafts_in(file, config)

    async def prove() -> list[ProvedPuzzle | InputError]:
        with progress("Proving and drawing") as update:
            async with workshop_for(config) as workshop:
                return await workshop.prove_each(drafts, progress=update)

    results = asyncio.run(prove())
    for result in results:
        if isinstance(result, InputError):
            pictures = {f"{shown.name}-evidence": shown.png for shown in result.evidence}
        else:
            pictures = {f"{result.slug}-{kind}": png for kind, png in vars(result.pictures).items()}
            _pass_on_warnings(result)
        for name, png in pictures.items():
            if png:
                write_file(path := out / f"{name}.png", as_png(png))
                print(path)
    if errors := [result for result in results if isinstance(result, InputError)]:
        raise InputError.joined(errors)


def booklet(
    ctx: typer.Context,
    file: File,
    out: Annotated[Path, typer.Option(metavar="FILE.pdf", help="The PDF to write.")],
    solutions: Annotated[
        bool, typer.Option("--solutions", help="The answers booklet, with solutions and keys.")
    ] = False,
    instructions: Annotated[
        bool, typer.Option("--instructions", help="Rules, points and examples, with no live grid.")
    ] = False,
    walkthroughs: Annotated[
        bool, typer.Option("--walkthroughs", help="The answers booklet, with each solve's steps.")
    ] = False,
) -> None:
    """Write the puzzles as a PDF for printing."""
    from bot.authoring.printouts.booklet import make_booklet, make_instructions
    from bot.authoring.reading.uploads import upload_from_path
    from bot.core.calendar.loading import own_terms
    from bot.core.record.servers import overridden

    config, upload = config_of(ctx), upload_from_path(file)
    solutions |= walkthroughs
    if solutions and instructions:
        raise InputError("--solutions and --instructions are different booklets; give one of them")
    refuse_to_overwrite(out)
    steps: list[Explained] = []

    def keep(_: str, outcome: Outcome) -> None:
        if isinstance(outcome, Explained):
            steps.append(outcome)
        elif outcome:
            warn(f"Warning: {outcome}")

    async def make() -> bytes:
        with progress("Proving and drawing") as update:
            async with workshop_for(config) as workshop:
                contest = await workshop.prove_contest(
                    upload, zone=config.defaults.timezone, progress=update, to_play=False
                )
        for puzzle in contest.puzzles:
            _pass_on_warnings(puzzle)
        if walkthroughs:
            await explain_each(config, None, drafts_in(file, config), keep)
        title, terms = contest.title or file.stem, overridden(config.defaults, own_terms(contest))
        with progress("Printing"):
            if instructions:
                return make_instructions(title, contest.puzzles, terms)
            return make_booklet(
                title, contest.puzzles, solutions=solutions, terms=terms, walkthroughs=steps
            )

    write_file(out, asyncio.run(make()))
    print(out)


def gallery(
    out: Annotated[Path, typer.Option(metavar="FILE.md", help="The page to write.")] = Path(
        "docs/genres.md"
    ),
) -> None:
    """Write the page of genres, with its pictures."""
    from bot.authoring.printouts.gallery import write_gallery

    write_file(out, b"")  # So that a place that cannot be written is refused before the work.
    with progress("Drawing"):
        write_gallery(out)
    print(out)


def _pass_on_warnings(puzzle: ProvedPuzzle) -> None:
    for warning in puzzle.warnings:
        warn(f"Warning, puzzle {puzzle.slug}: {warning}")
