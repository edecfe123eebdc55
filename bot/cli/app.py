"""The `gridmaster` command. A command's module is imported only when it is asked for."""

import io
import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from bot import VERSION
from bot.authoring.problems import InputError, did_you_mean, quoted
from bot.cli.context import Paths, complain, warn
from bot.core.errors import RefusedError

COMMANDS = {
    "run": "run.run",
    "play": "play.play",
    "solve": "solving.solve",
    "check": "checking.check",
    "judge": "solving.judge",
    "explain": "explaining.explain",
    "render": "printing.render",
    "booklet": "printing.booklet",
    "import": "making.import_link",
    "generate": "making.generate",
    "rules": "rules.rules",
    "load": "store.load",
    "standings": "store.standings",
    "backup": "store.backup",
    "restore": "store.restore",
    "doctor": "run.doctor",
    "health": "run.health",
    "gallery": "printing.gallery",
}
"""Each with its module and function in this package."""


class Commands(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            raise InputError(
                f"{quoted(cmd_name)} is not a command; {did_you_mean(cmd_name, COMMANDS)}"
            )
        module, function = COMMANDS[cmd_name].split(".")
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        # An answer is whatever a player typed, even if it starts with a dash.
        settings = {"ignore_unknown_options": cmd_name == "judge"}
        register = single.command(cmd_name, context_settings=settings)
        register(getattr(import_module(f"{__package__}.{module}"), function))
        return typer.main.get_command(single)


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    # A traceback with its variables would show the token and the keys.
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _tell_version(asked: bool) -> None:
    if asked:
        typer.echo(f"gridmaster {VERSION}")
        raise typer.Exit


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
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_tell_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Logic-puzzle contests for Discord and the terminal."""
    ctx.obj = Paths(config, db)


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
