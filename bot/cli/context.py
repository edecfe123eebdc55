"""What the commands share: the config, the workshop and the terminal."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from bot.authoring.problems import InputError, UnsoundError
from bot.config import DEFAULT_PATH, Config, load_config, web_for

if TYPE_CHECKING:
    from bot.authoring.workers import Lane
    from bot.authoring.workshop import Workshop


@dataclass(frozen=True)
class Paths:
    """The options that come before the command."""

    config: Path | None = None
    database: Path | None = None


def config_of(ctx: typer.Context) -> Config:
    paths: Paths = ctx.obj or Paths()
    config = load_config(paths.config)
    if domain := os.environ.get("GRIDMASTER_DOMAIN"):
        config = replace(config, web=web_for(domain))
    return replace(config, database=paths.database or config.database)


def names_a_database(ctx: typer.Context) -> bool:
    """Otherwise the command may well have been run in the wrong folder."""
    return (ctx.obj or Paths()) != Paths() or DEFAULT_PATH.exists()


def workshop_for(config: Config, *, forked: bool = True) -> Workshop:
    from bot.authoring.workshop import Workshop

    return Workshop(config.workers, config.solver_timeout, config.solver_memory_mb, forked=forked)


def lane_for(config: Config) -> Lane:
    from bot.authoring.workers import Lane

    return Lane(config.workers, config.solver_memory_mb, forked=True)


def warn(text: str) -> None:
    typer.echo(text, err=True)


def complain(error: InputError) -> int:
    """Show the problems and their evidence, and give the exit status that they call for."""
    warn(str(error))
    for evidence in error.evidence:
        warn(f"\nPuzzle {evidence.name}\n{evidence.text}")
    return 1 if isinstance(error, UnsoundError) else 2


@contextmanager
def progress(label: str) -> Iterator[Callable[[int, int], None]]:
    """Yields a callback for how many are done, of how many. Shown on standard error."""
    from bot.cli.meter import bar, log_lines

    with (bar if sys.stderr.isatty() else log_lines)(label) as update:
        yield update
