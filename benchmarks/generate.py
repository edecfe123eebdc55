"""How long generating takes, and what comes of it.

    python -m benchmarks.generate [--genre NAME] [--size N] [--seeds N]

Fails if the median for any genre and difficulty is over ten seconds at the default size.
"""

import argparse
from statistics import median
from time import process_time

from genres import all_genres
from genres.kit.generate import Difficulty, generate
from genres.kit.generate.difficulty import out_of_reach
from genres.kit.genre import Genre
from genres.kit.grid import Grid
from genres.kit.proof import prove
from genres.kit.puzzle import Options, Puzzle

TARGET_SIDE, TARGET_SECONDS = 10, 10


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--genre", action="append", help="default: all that can be generated")
    parser.add_argument("--size", type=int, default=TARGET_SIDE, help="or the largest below it")
    parser.add_argument("--seeds", type=int, default=9)
    args = parser.parse_args()

    print("Each cell is CPU seconds, median / slowest, and the median count of clues.\n")
    print("| Genre | Easy | Medium | Hard | Too easy |\n|---|--:|--:|--:|--:|")
    slowest = 0.0
    for genre in all_genres():
        wanted = genre.name in args.genre if args.genre else not genre.same_as
        if wanted and genre.recipe:
            side = max(side for side in genre.recipe.sides if side <= args.size)
            readings = [{o.name: choice} for o in genre.options for choice in o.choices]
            for options in readings or [{}]:
                slowest = max(slowest, measure(genre, Grid(side, side), options, args.seeds))
    return int(args.size == TARGET_SIDE and slowest > TARGET_SECONDS)


def measure(genre: Genre, grid: Grid, options: Options, seeds: int) -> float:
    """Prints one row, and returns its worst median."""
    cells, medians, too_easy = [], [], 0
    for difficulty in Difficulty:
        times, clues = [], []
        for seed in range(seeds):
            started = process_time()
            puzzle = generate(genre, grid, difficulty, seed, options)
            times.append(process_time() - started)
            clues.append(len(puzzle.clues))
            too_easy += is_too_easy(puzzle, difficulty)
        medians.append(median(times))
        cells.append(f"{median(times):.1f} / {max(times):.1f}, {median(clues):.0f}")
    title = " ".join([genre.title, *(f"`{value}`" for value in options.values())])
    print(f"| {title} | {' | '.join(cells)} | {too_easy} of {2 * seeds} |", flush=True)
    return max(medians)


def is_too_easy(puzzle: Puzzle, difficulty: Difficulty) -> bool:
    """Whether the level below solves it."""
    solution = prove(puzzle).solutions[0]
    return any(not out_of_reach(puzzle, solution, d) for d in list(Difficulty)[: difficulty.level])


if __name__ == "__main__":
    raise SystemExit(main())
