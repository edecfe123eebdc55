"""CPU time for a whole walkthrough of each published 10x10 puzzle, and how simple its steps are.

    python -m benchmarks.explain FILE.jsonl... [--most N] [--timeout S]

A file with no 10x10 puzzle, such as Sudoku's, gives those nearest in size. It fails if a median
passes 5 s, if the median of all passes 1,500 words, or if under 80% of Cave's steps cite two clues
or fewer.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Sequence
from math import inf
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from time import process_time
from typing import Any

from pebble import ProcessPool

from benchmarks.corpus import cases_in
from benchmarks.solve import row
from bot.authoring.drafts import Clues
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.explaining.steps import Method, Step
from genres.kit.explaining.walk import explain
from genres.kit.solving.proof import prove

SECONDS = 5
WORDS = 1500
SIMPLE_ON_CAVE = 0.8


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("files", type=Path, nargs="+", help="corpus files, one for each genre")
    parser.add_argument("--most", type=int, default=20, help="puzzles from each file")
    parser.add_argument("--timeout", type=float, default=60, help="seconds for each puzzle")
    args = parser.parse_args(arguments)
    print(
        row(
            "File",
            "Puzzles",
            "Median s",
            "Slowest s",
            "Steps",
            "Words",
            "≤ 2 clues",
            "Trials",
            "Cases",
        )
    )
    print("|---" + "|--:" * 8 + "|")
    met, words = True, list[int]()
    for file in args.files:
        puzzles = nearest_in_size(file)[: args.most]
        if not (runs := list(measure(puzzles, args.timeout))):
            continue
        seconds, steps = [run[0] for run in runs], [step for run in runs for step in run[1]]
        simple, trials, cases = (
            sum(counted) / max(1, len(steps))
            for counted in (
                (len(step.clues) <= 2 for step in steps),
                (step.method is Method.TRIAL for step in steps),
                (step.method is Method.CASES for step in steps),
            )
        )
        times = f"{median(seconds):.2f}", f"{max(seconds):.2f}"
        length = f"{median(len(run[1]) for run in runs):.0f}"
        own = [sum(len(step.text.split()) + 1 for step in run[1]) for run in runs]
        words += own
        shares = (f"{share:.0%}" for share in (simple, trials, cases))
        print(
            row(file.stem, str(len(runs)), *times, length, f"{median(own):.0f}", *shares),
            flush=True,
        )
        met &= median(seconds) <= SECONDS and (file.stem != "cave" or simple >= SIMPLE_ON_CAVE)
    print(f"\nMedian words: {median(words):.0f}")
    return 0 if met and median(words) < WORDS else 1


def nearest_in_size(file: Path) -> list[Puzzle]:
    cases = cases_in(file)
    puzzles = []
    for case in (case for case in cases if case["verdict"] == "unique"):
        upload = Upload("case.yaml", json.dumps(case["puzzle"]).encode())
        if isinstance(body := read_contest(upload, "UTC", to_play=False).puzzles[0].body, Clues):
            puzzles.append(body.puzzle)
    gaps = [abs(puzzle.grid.rows - 10) + abs(puzzle.grid.cols - 10) for puzzle in puzzles]
    return [puzzle for puzzle, gap in zip(puzzles, gaps, strict=True) if gap == min(gaps)]


def measure(puzzles: Sequence[Puzzle], timeout: float) -> Iterator[tuple[float, Sequence[Step]]]:
    context: Any = get_context("spawn")
    with ProcessPool(1, context=context) as pool:
        for puzzle in puzzles:
            try:
                yield pool.schedule(timed, [puzzle], timeout=timeout).result()
            except TimeoutError:
                yield inf, ()


def timed(puzzle: Puzzle) -> tuple[float, Sequence[Step]]:
    (solution,) = prove(puzzle).solutions
    began = process_time()
    steps = explain(puzzle, solution).steps
    return process_time() - began, steps


if __name__ == "__main__":
    sys.exit(main())
