"""`import` and `generate`: the commands that print a puzzle for a contest file."""

import asyncio
import json
import secrets
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring import limits
from bot.authoring.files import read_file
from bot.authoring.problems import InputError, Problem
from bot.cli.context import config_of, lane_for, progress, warn
from bot.core.times import clock_text

AsJson = Annotated[bool, typer.Option("--json", help="One JSON object, with the same fields.")]
Variants = Annotated[str | None, typer.Option(metavar="A,B", help="Such as cipher or diagonal.")]
Clues = Annotated[
    str | None, typer.Option(metavar="READING", help="For Slitherlink Cave: what numbers mean.")
]


def import_link(
    url: Annotated[
        str,
        typer.Argument(
            metavar="URL", help="A puzz.link or Penpa+ address in quotes, or a text file."
        ),
    ],
    genre: Annotated[
        str | None, typer.Option(metavar="G", help="For a link that names no genre.")
    ] = None,
    stars: Annotated[str | None, typer.Option(metavar="N", help="For Star Battle.")] = None,
    clues: Clues = None,
    as_json: AsJson = False,
    variants: Variants = None,
    plain: Annotated[
        bool, typer.Option("--plain", help="The link's title and rules text add no rule.")
    ] = False,
    letters: Annotated[str | None, typer.Option(metavar="N", help="For Easy as ABC.")] = None,
) -> None:
    """Print a link's puzzle as YAML. The link is decoded, never fetched."""
    from bot.authoring.reading.clue_fields import text_of_link
    from bot.authoring.reading.export import as_yaml, fields_of_link
    from bot.authoring.reading.web_links import text_in_file

    if url.lower().endswith(".txt") and "://" not in url:
        url = text_in_file(read_file(Path(url), limits.FILE_BYTES))
    given = {"genre": genre, "stars": stars, "clues": clues, "variants": variants}
    fields = fields_of_link(url, {**given, "letters": letters, "plain": str(plain)})
    if words := text_of_link(url):
        warn(str(Problem(f"The link says “{words}”")))
    print(json.dumps(fields) if as_json else as_yaml(fields))


def generate(
    ctx: typer.Context,
    genre: Annotated[str, typer.Argument(metavar="GENRE", help="Such as cave or winddraughts.")],
    size: Annotated[str, typer.Option(metavar="ROWSxCOLUMNS")] = "",
    difficulty: Annotated[str, typer.Option(metavar="easy|medium|hard")] = "medium",
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same puzzle.")
    ] = None,
    clues: Clues = None,
    variants: Variants = None,
    define: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A file whose `genres:` has this genre.")
    ] = None,
    timeout: Annotated[float, typer.Option(min=0.001, metavar="S", help="Seconds allowed.")] = 600,
    as_json: AsJson = False,
) -> None:
    """Print a new puzzle with one solution, as YAML."""
    from bot.authoring.drafts import PuzzleDraft
    from bot.authoring.proving.generating import generated, read_order
    from bot.authoring.reading.export import as_yaml, fields_of_draft
    from bot.authoring.reading.own_genres import genres_in
    from bot.authoring.workers import WorkerError

    config = config_of(ctx)
    own = genres_in(read_file(define, limits.FILE_BYTES), define.name) if define else []
    order = read_order(genre, size, difficulty, {"clues": clues, "variants": variants}, own)
    seed = secrets.randbits(64) if seed is None else seed

    async def make() -> PuzzleDraft:
        with progress("Generating"):
            async with lane_for(config) as lane:
                return await lane.run(partial(generated, order, seed), timeout)

    try:
        draft = asyncio.run(make())
    except WorkerError as error:
        cure = "try another --seed, a smaller --size or a longer --timeout"
        raise InputError(f"no puzzle was made, since {error.reason}; {cure}") from None
    fields = fields_of_draft(draft)
    if as_json:
        print(json.dumps(fields))
        return
    times = (f"{level} {clock_text(ms)}" for level, ms in draft.billing.standards.times.items())
    print(f"# Generated: {order.difficulty}, seed {seed}. Estimated standards: {', '.join(times)}")
    print(as_yaml(fields))
