"""How long generating takes, and how what comes of it compares with published puzzles.

    python -m benchmarks.generate [CORPUS...] [--genre NAME] [--size N] [--seeds N] [--show]

Fails if the median for any genre is over ten seconds at its usual size. With --sweep, it makes
every genre at every size instead, and fails if one dies or does not come out.
docs/generator.md says how to read the table.
"""

import argparse
import resource
from collections.abc import Sequence
from itertools import product
from pathlib import Path
from statistics import median
from time import process_time
from typing import NamedTuple

from benchmarks.generate_traits import published, traits
from bot.authoring import limits
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.generate.difficulty import Difficulty, off_level
from genres.kit.generate.kinship import is_tuned, recipe_of
from genres.kit.generate.making import CannotGenerateError, Made, generate
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields

TARGET_SECONDS = 10
_HEADINGS = (
    *("Genre", "Clues", "Published", "Numbers", "Published", "Regions", "Published"),
    *("Seconds", "Off level"),
)


class Timed(NamedTuple):
    made: Made
    difficulty: Difficulty
    seconds: float

    @property
    def is_off_level(self) -> bool:
        efforts = recipe_of(self.made.puzzle.genre).efforts
        return bool(efforts and off_level(efforts, self.difficulty, self.made.effort))


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, nargs="*", help="folders of GENRE.jsonl files")
    parser.add_argument("--genre", action="append", help="default: all with a recipe")
    parser.add_argument("--size", type=int, help="or the largest below it; default: usual")
    parser.add_argument("--difficulty", action="append", type=Difficulty, help="default: all")
    parser.add_argument("--seeds", type=int, default=3, help="for each difficulty")
    parser.add_argument("--show", action="store_true", help="print each puzzle too")
    parser.add_argument("--sweep", action="store_true", help="every size up to --size, or 10")
    args = parser.parse_args(arguments)

    named = (g for g in all_genres() if g.name in args.genre) if args.genre else None
    genres = list(named or (g for g in all_genres() if is_tuned(g) and not g.same_as))
    if args.sweep:
        return sweep(genres, args.size or 10, args.seeds)
    print(f"| {' | '.join(_HEADINGS)} |\n|---{'|--:' * (len(_HEADINGS) - 1)}|")
    medians = []
    for genre in genres:
        recipe = recipe_of(genre)
        side = max(side for side in recipe.sides if side <= (args.size or recipe.usual_side))
        runs = [
            timed(genre, Grid(side, side), difficulty, seed)
            for difficulty in args.difficulty or Difficulty
            for seed in range(args.seeds)
        ]
        for run in runs if args.show else ():
            print(run.difficulty, *puzzle_fields(run.made.puzzle).values(), sep="\n")
        title = genre.title if side == (args.size or 10) else f"{genre.title} {side}x{side}"
        print(row(title, runs, published(genre, Grid(side, side), args.corpus)), flush=True)
        medians.append(median(run.seconds for run in runs))
    print(f"\n{sum(seconds <= 1 for seconds in medians)} of {len(medians)} medians are within 1 s.")
    return int(not args.size and max(medians) > TARGET_SECONDS)


def sweep(genres: Sequence[Genre], largest: int, seeds: int) -> int:
    """In a worker's address space, where a leak of solvers is a crash. Gives how many failed."""
    resource.setrlimit(resource.RLIMIT_AS, (limits.SOLVER_MEMORY_MB * limits.MB,) * 2)
    failures = 0
    for genre in genres:
        sides = [side for side in recipe_of(genre).sides if side <= largest]
        for side, seed in product(sides, range(seeds)):
            difficulty = list(Difficulty)[(side + seed) % len(Difficulty)]
            try:
                generate(genre, Grid(side, side), difficulty, seed)
            except CannotGenerateError as error:
                failures += 1
                print(f"{difficulty}, seed {seed}: {error}")
        print(f"{genre.title}: sides {sides}", flush=True)
    return failures


def timed(genre: Genre, grid: Grid, difficulty: Difficulty, seed: int) -> Timed:
    started = process_time()
    return Timed(generate(genre, grid, difficulty, seed), difficulty, process_time() - started)


def row(title: str, runs: Sequence[Timed], others: Sequence[Puzzle]) -> str:
    pairs = zip(traits([run.made.puzzle for run in runs]), traits(others), strict=True)
    times = [run.seconds for run in runs]
    cells = [title, *(figure for pair in pairs for figure in pair)]
    cells += f"{median(times):.1f} / {max(times):.1f}", str(sum(run.is_off_level for run in runs))
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    raise SystemExit(main())
