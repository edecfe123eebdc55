"""The `gridmaster` command. Each command imports what is slow only when it runs."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer

from bot.authoring.problems import InputError
from bot.cli import making, play, printing, run, solving, store
from bot.cli.context import Paths, complain, warn
from bot.core.errors import RefusedError

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # A traceback with its variables would show the token and the keys.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.callback()
def options(
    ctx: typer.Context,
    config: Annotated[
        Path | None,
        typer.Option(envvar="GRIDMASTER_CONFIG", help="The config file; ./config.yaml if there."),
    ] = None,
    db: Annotated[
        Path | None,
        typer.Option(envvar="GRIDMASTER_DB", help="The database, in place of the config's."),
    ] = None,
) -> None:
    """Logic-puzzle contests for Discord and the terminal."""
    ctx.obj = Paths(config, db)


for command in (run.run, play.play, solving.solve, printing.render, printing.booklet):
    app.command()(command)
# An answer is whatever a player typed, even if it starts with a dash.
app.command(context_settings={"ignore_unknown_options": True})(solving.judge)
app.command("import")(making.import_link)
for other in (
    *(making.generate, store.load, store.standings, store.backup, store.restore),
    *(run.doctor, run.health, printing.gallery),
):
    app.command()(other)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # Not every terminal has every character.
    try:
        app(prog_name="gridmaster")
    except InputError as error:
        sys.exit(complain(error))
    except RefusedError as error:
        warn(str(error))
        sys.exit(2)
