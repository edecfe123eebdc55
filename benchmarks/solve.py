"""CPU time to solve each puzzle of a corpus and prove it unique, with the verdicts checked.

    python -m benchmarks.solve CORPUS [--genre NAME] [--timeout S] [--peer NAME=SOURCE]

docs/solver-speed.md has the formats of the corpus and of a peer's timings.
"""

import argparse
import resource
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from math import ceil
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean, median
from time import process_time
from typing import Any

from pebble import ProcessPool

from benchmarks.corpus import Case, cases_in, puzzle_of
from benchmarks.solve_peers import PUZZLEKIT, Peer, Timing
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, InvalidPuzzleError
from genres.kit.notation import read_example, text_rows
from genres.kit.solving.proof import Verdict, prove

HARD = "hard"
"""The file of slow puzzles, which may be of any genre."""


@dataclass(frozen=True)
class Run:
    timings: dict[str, Timing]
    wrong: list[str]
    peak_mb: float


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, help="a folder of GENRE.jsonl files")
    parser.add_argument("--genre", action="append", help="only this genre; may be repeated")
    parser.add_argument("--timeout", type=float, default=60, help="our seconds for each puzzle")
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        type=Peer.parse,
        metavar="NAME=SOURCE",
        help="a command to run on each file, or a folder of its saved output; may be repeated",
    )
    args = parser.parse_args(arguments)
    peers = {peer.name: peer for peer in args.peer}
    if find_spec("puzzlekit"):
        peers.setdefault(PUZZLEKIT.name, PUZZLEKIT)
    if not (files := list(corpus_files(args.corpus, args.genre))):
        parser.error(f"{args.corpus} holds no file named after a wanted genre, such as cave.jsonl")

    print("CPU milliseconds. A peer's cell is median / total, and its total over ours.\n")
    print(row("File", "Right", "Median", "p95", "Max", "Total", "Peak MB", *peers))
    print("|---" + "|--:" * (6 + len(peers)) + "|")
    wrong = []
    leads: dict[str, dict[str, float]] = {name: {} for name in peers}
    for file in files:
        if cases := cases_in(args.corpus / file):
            run = measure(cases, args.timeout)
            theirs = {name: peer.timings(args.corpus, file) for name, peer in peers.items()}
            others = [compared(timings, run) for timings in theirs.values()]
            for name, timings in theirs.items():
                if file.stem != HARD and (times := lead(timings, run)):
                    leads[name][file.with_suffix("").as_posix()] = times
            print(row(file.with_suffix("").as_posix(), *figures(run), *others), flush=True)
            wrong += run.wrong
    for name, found in leads.items():
        if found:
            print(f"\n{summary(name, found)}")
    for problem in wrong:
        print(problem, file=sys.stderr)
    return 1 if wrong else 0


def corpus_files(corpus: Path, wanted: Sequence[str] | None) -> Iterator[Path]:
    """`hard` and the files named after a genre, relative to the corpus, with subfolders last."""
    names = wanted or [HARD, *(genre.name for genre in all_genres())]
    for file in sorted(corpus.rglob("*.jsonl"), key=lambda file: (file.parent, file.stem)):
        if file.stem in names:
            yield file.relative_to(corpus)


def measure(cases: Sequence[Case], timeout: float) -> Run:
    """In a fresh process, so that the peak memory is this file's and a long proof can be killed."""
    timings, wrong, peak_mb = {}, [], 0.0
    context: Any = get_context("spawn")
    with ProcessPool(1, context=context) as pool:
        for case in cases:
            task = pool.schedule(time_proof, [case], timeout=timeout)
            try:
                timing, solution, used_mb = task.result()
            except TimeoutError:
                timing, solution, used_mb = Timing(timeout * 1000, Verdict.TIMEOUT), None, 0
            timings[case["id"]], peak_mb = timing, max(peak_mb, used_mb)
            if problem := fault(case, timing.verdict, solution):
                wrong.append(f"{case['id']}: {problem}")
    return Run(timings, wrong, peak_mb)


def fault(case: Case, verdict: str, solution: list[str] | None) -> str | None:
    if verdict != case["verdict"]:
        return f"{verdict}, not {case['verdict']}"
    if verdict == Verdict.UNIQUE and solution != case.get("solution", solution):
        return "a different solution"
    return None


@cache
def warm_up(genre: Genre) -> None:
    prove(read_example(genre, genre.examples[0]))


def time_proof(case: Case) -> tuple[Timing, list[str] | None, float]:
    """The time and verdict, the rows of a solution, and the process's peak megabytes so far."""
    try:
        puzzle = puzzle_of(case)
    except InvalidPuzzleError:
        return Timing(0, Verdict.NONE), None, 0
    warm_up(puzzle.genre.plain or puzzle.genre)
    started = process_time()
    proof = prove(puzzle)
    timing = Timing((process_time() - started) * 1000, proof.verdict)
    rows = text_rows(puzzle.grid, proof.solutions[0]) if proof.solutions else None
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return timing, rows, peak / (2**20 if sys.platform == "darwin" else 2**10)


def figures(run: Run) -> list[str]:
    times = sorted(timing.ms for timing in run.timings.values())
    p95 = times[ceil(0.95 * len(times)) - 1]
    right = f"{len(times) - len(run.wrong)}/{len(times)}"
    return [right, *map(ms, (median(times), p95, times[-1], sum(times))), f"{run.peak_mb:.0f}"]


def compared(theirs: Mapping[str, Timing], run: Run) -> str:
    """A peer's figures, against ours on just the puzzles that it took."""
    if not (shared := [name for name in run.timings if name in theirs]):
        return ""
    times = [theirs[name].ms for name in shared]
    notes = [f"{ratio:.1f}x"] if (ratio := lead(theirs, run)) else []
    if len(shared) < len(run.timings):
        notes.append(f"on {len(shared)}")
    if late := sum(theirs[name].verdict == Verdict.TIMEOUT for name in shared):
        notes.append(f"{late} timed out")
    return f"{ms(median(times))} / {ms(sum(times))} ({', '.join(notes)})"


def lead(theirs: Mapping[str, Timing], run: Run) -> float:
    """A peer's total over ours, on the puzzles that it took. 0 if there is nothing to compare."""
    shared = run.timings.keys() & theirs.keys()
    ours = sum(run.timings[name].ms for name in shared)
    return sum(theirs[name].ms for name in shared) / ours if ours else 0


def summary(peer: str, leads: Mapping[str, float]) -> str:
    slower = ", ".join(file for file, times in leads.items() if times < 1) or "none"
    mean = geometric_mean(leads.values())
    return f"{peer}: {mean:.1f}x as the geometric mean of {len(leads)}. We are slower on: {slower}."


def ms(value: float) -> str:
    return f"{value:.1f}" if value < 10 else f"{value:,.0f}"


def row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    sys.exit(main())
