"""Two ways to show that long work is going on."""

import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_SECONDS = 3.0


@contextmanager
def bar(label: str) -> Iterator[Callable[[int, int], None]]:
    """For a terminal. It leaves no trace."""
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn("{task.completed:.0f}/{task.total:.0f}"),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True, markup=False, emoji=False, highlight=False, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as display:
        task = display.add_task(label, total=None)
        yield lambda done, total: display.update(task, completed=done, total=total)


@contextmanager
def log_lines(label: str) -> Iterator[Callable[[int, int], None]]:
    """For a pipe or a log: a line now and then, and none for quick work."""
    began, finished, count = time.monotonic(), threading.Event(), ""

    def update(done: int, total: int) -> None:
        nonlocal count
        count = f" {done} of {total},"

    def report() -> None:
        while not finished.wait(QUIET_SECONDS):
            sys.stderr.write(f"{label}:{count} {time.monotonic() - began:.0f} s\n")

    reporter = threading.Thread(target=report, daemon=True)
    reporter.start()
    try:
        yield update
    finally:
        finished.set()
        reporter.join()
