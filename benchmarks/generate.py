"""How long generating takes, and how what comes of it compares with published puzzles.

    python -m benchmarks.generate [CORPUS...] [--genre NAME] [--size N] [--seeds N] [--show]

Fails if the median for any genre is over ten seconds at its usual size. With --sweep, it makes
every genre at every size instead, and fails if one dies or does not come out.
docs/generator.md says how to read the table.
"""

import argparse
import resource
from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from math import inf
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.generate_traits import published, traits
from bot.authoring import limits
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.generate.difficulty import Difficulty, effort, off_level
from genres.kit.generate.kinship import recipe_of
from genres.kit.generate.making import CannotGenerateError, Made, generate
from genres.kit.generate.sizes import nearest_grid, usual_grids
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields

TARGET_SECONDS = 10
_TRIES = 3
_HEADINGS = (
    *("Genre", "Clues", "Published", "Numbers", "Published", "Regions", "Published"),
    *("Seconds", "Effort", "Off level"),
)


class Timed(NamedTuple):
    made: Made
    difficulty: Difficulty
    seconds: float


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, nargs="*", help="folders of GENRE.jsonl files")
    parser.add_argument("--genre", action="append", help="default: all")
    parser.add_argument("--size", type=int, help="or the nearest to it; default: usual")
    parser.add_argument("--difficulty", action="append", type=Difficulty, help="default: all")
    parser.add_argument("--seeds", type=int, default=3, help="for each difficulty")
    parser.add_argument("--show", action="store_true", help="print each puzzle too")
    parser.add_argument("--sweep", action="store_true", help="every size up to --size, or 10")
    args = parser.parse_args(arguments)

    named = (g for g in all_genres() if g.name in args.genre) if args.genre else None
    genres = list(named or (g for g in all_genres() if not g.same_as))
    if args.sweep:
        return sweep(genres, args.size or 10, args.seeds)
    print(f"| {' | '.join(_HEADINGS)} |\n|---{'|--:' * (len(_HEADINGS) - 1)}|")
    medians = []
    for genre in genres:
        grid = nearest_grid(genre, args.size or recipe_of(genre).usual_side)
        runs = [
            timed(genre, grid, difficulty, seed)
            for difficulty in args.difficulty or Difficulty
            for seed in range(args.seeds)
        ]
        for run in runs if args.show else ():
            print(run.difficulty, *puzzle_fields(run.made.puzzle).values(), sep="\n")
        title = f"{genre.title} {grid.rows}x{grid.cols}".removesuffix(" 10x10")
        print(row(title, runs, published(genre, grid, args.corpus)), flush=True)
        medians.append(median(run.seconds for run in runs))
    print(f"\n{sum(seconds <= 1 for seconds in medians)} of {len(medians)} medians are within 1 s.")
    return int(not args.size and max(medians) > TARGET_SECONDS)


def sweep(genres: Sequence[Genre], largest: int, seeds: int) -> int:
    """In a worker's address space, where a leak of solvers is a crash. Gives how many failed."""
    resource.setrlimit(resource.RLIMIT_AS, (limits.SOLVER_MEMORY_MB * limits.MB,) * 2)
    failures = 0
    for genre in genres:
        grids = [grid for grid in usual_grids(genre) if grid.rows <= largest]
        for grid, seed in product(grids, range(seeds)):
            difficulty = list(Difficulty)[(grid.rows + seed) % len(Difficulty)]
            try:
                generate(genre, grid, difficulty, seed)
            except CannotGenerateError as error:
                failures += 1
                print(f"{difficulty}, seed {seed}: {error}")
        print(f"{genre.title}: rows {[grid.rows for grid in grids]}", flush=True)
    return failures


def timed(genre: Genre, grid: Grid, difficulty: Difficulty, seed: int) -> Timed:
    """A seed that gives no puzzle is waited for too."""
    started = process_time()
    for turn in range(_TRIES):
        with suppress(CannotGenerateError):
            made = generate(genre, grid, difficulty, seed + 1000 * turn)
            return Timed(made, difficulty, process_time() - started)
    raise SystemExit(f"No {difficulty} {genre.title} came of {_TRIES} seeds.")


def levels(runs: Sequence[Timed]) -> tuple[str, str]:
    """By whole walkthroughs: the median effort of each level, and how many are of another."""
    if not (efforts := recipe_of(runs[0].made.puzzle.genre).efforts):
        return "", ""
    found = [(r.difficulty, effort(r.made.puzzle, r.made.solution, work=inf)) for r in runs]
    by_level = ([own for level, own in found if level is each] for each in Difficulty)
    off = sum(bool(off_level(efforts, *pair)) for pair in found)
    return " / ".join(f"{median(own):.0f}" for own in by_level if own), str(off)


def row(title: str, runs: Sequence[Timed], others: Sequence[Puzzle]) -> str:
    pairs = zip(traits([run.made.puzzle for run in runs]), traits(others), strict=True)
    times = [run.seconds for run in runs]
    cells = [title, *(figure for pair in pairs for figure in pair)]
    cells += f"{median(times):.1f} / {max(times):.1f}", *levels(runs)
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    raise SystemExit(main())
