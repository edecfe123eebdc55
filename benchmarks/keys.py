"""How often an unfinished or nearly right grid still gives the right key.

    python -m benchmarks.keys CORPUS... [--genre NAME] [--most N]

The chosen key is set against four evenly spaced rows of the genre's usual kind. How often a key is
guessed is measured by `benchmarks.guesses`.
"""

import argparse
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random
from statistics import mean, median
from time import process_time

from benchmarks.corpus import cases_in, puzzle_of
from genres import all_genres
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Number
from genres.kit.keys import Marks, read_key
from genres.kit.keys.choice import choose_marks
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.deduction import deduce
from genres.kit.solving.loosening import clue_places, keeping
from genres.kit.solving.proof import prove

Case = tuple[Puzzle, Solution]
Results = list[list[bool]]
"""For each faulty grid, whether it passes with spaced and chosen lines."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="folders of GENRE.jsonl files")
    parser.add_argument("--genre", action="append", help="default: all")
    parser.add_argument("--most", type=int, default=20, help="puzzles for each genre")
    args = parser.parse_args()

    print("Each cell is spaced / chosen; lower is better.\n")
    faults = "Clue overlooked | Number misread | Tenth unsolved"
    print(f"| Genre | Puzzles | {faults} | Short | Digits | ms |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    totals: list[Results] = [[], [], []]
    for genre in all_genres():
        paths = (path for folder in args.corpus for path in folder.glob(f"{genre.name}.jsonl"))
        found = (case for path in paths for case in read_cases(path))
        if genre.name in (args.genre or [genre.name]) and (cases := [*islice(found, args.most)]):
            measure(genre.title, cases, totals)
    print(f"| All | | {' | '.join(map(shares, totals))} | | | |")


def measure(title: str, cases: Sequence[Case], totals: Sequence[Results]) -> None:
    tests: list[Results] = [[], [], []]
    times, short, digits = [], [], []
    for puzzle, solution in cases:
        started = process_time()
        chosen = choose_marks(puzzle, solution)
        times.append(process_time() - started)
        short.append(read_key(puzzle, solution, chosen).count(",") < 4)
        rivals = [spaced_rows(puzzle), chosen]
        keys = {marks: read_key(puzzle, solution, marks) for marks in rivals}
        digits.append([len(keys[marks].replace(",", "")) for marks in rivals])
        for results, mistaken in zip(tests, (overlooked(puzzle), misread(puzzle)), strict=False):
            results.extend(
                [read_key(puzzle, wrong, marks) == keys[marks] for marks in rivals]
                for wrong in nearly_right(mistaken, solution)
            )
        # Other depths than the choice uses, for a solver who takes the steps in another order.
        known = set(deduce(puzzle, solution, (1, 6, 20, 400)).settled[: len(solution) * 9 // 10])
        tests[2].append(
            [all(known.issuperset(line.cells(puzzle.grid)) for line in m.lines) for m in rivals]
        )
    for total, results in zip(totals, tests, strict=True):
        total.extend(results)
    lengths = " / ".join(f"{mean(column):.0f}" for column in zip(*digits, strict=True))
    row = [title, len(cases), *map(shares, tests), f"{mean(short):.0%}", lengths]
    row.append(round(median(times) * 1000))
    print("|", " | ".join(map(str, row)), "|", flush=True)


def read_cases(path: Path) -> Iterator[Case]:
    """The unique puzzles from 8x8 to 15x15, the sizes that contests use."""
    for case in cases_in(path):
        puzzle = puzzle_of(case)
        if case["verdict"] == "unique" and 64 <= len(puzzle.grid.cells) <= 225:
            yield puzzle, prove(puzzle).solutions[0]


def spaced_rows(puzzle: Puzzle) -> Marks:
    return Marks(puzzle.genre.key, tuple(puzzle.grid.rows * n // 8 for n in (1, 3, 5, 7)))


def overlooked(puzzle: Puzzle) -> Iterator[Puzzle]:
    places = clue_places(puzzle)
    for place in Random(1).sample(places, min(15, len(places))):
        yield keeping(puzzle, set(places) - {place})


def misread(puzzle: Puzzle) -> Iterator[Puzzle]:
    numbers = [(cell, number) for cell, number in puzzle.numbers.items() if number is not None]
    rng = Random(2)
    for cell, number in rng.sample(numbers, min(15, len(numbers))):
        other = Number(abs(number + rng.choice((-1, 1))))
        mistaken = replace(puzzle, clues={**puzzle.clues, cell: other})
        if not puzzle.genre.validate(mistaken):
            yield mistaken


def nearly_right(mistaken: Iterable[Puzzle], solution: Solution) -> Iterator[Solution]:
    """For each puzzle that has one, a solution that is wrong but at least four fifths right."""
    for puzzle in mistaken:
        with suppress(GaveUpError):
            found = Budget().solutions(puzzle, 4)
            errors = [sum(grid[c] != solution[c] for c in solution) for grid in found]
            near = (g for g, n in zip(found, errors, strict=True) if 0 < n <= len(solution) / 5)
            yield from islice(near, 1)


def shares(results: Results) -> str:
    return " / ".join(f"{mean(column):.0%}" for column in zip(*results, strict=True)) or "-"


if __name__ == "__main__":
    main()
