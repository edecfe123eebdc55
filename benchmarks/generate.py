"""How long generating takes, and how what comes of it compares with published puzzles.

    python -m benchmarks.generate [CORPUS...] [--genre NAME] [--size N] [--seeds N] [--show]

Fails if the median for any genre is over ten seconds at its usual size.
docs/generator.md says how to read the table.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from time import process_time

from benchmarks.generate_traits import published, traits
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.generate import Difficulty, generate
from genres.kit.generate.difficulty import effort, off_level
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields
from genres.kit.solving.proof import prove

TARGET_SECONDS = 10
_HEADINGS = (
    *("Genre", "Clues", "Published", "Numbers", "Published", "Regions", "Published"),
    *("Seconds", "Off level"),
)


@dataclass(frozen=True)
class Made:
    puzzle: Puzzle
    difficulty: Difficulty
    seconds: float

    @property
    def is_off_level(self) -> bool:
        recipe, (solution,) = self.puzzle.genre.recipe, prove(self.puzzle).solutions
        assert recipe
        return off_level(recipe, self.difficulty, effort(self.puzzle, solution)) > 0


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("corpus", type=Path, nargs="*", help="folders of GENRE.jsonl files")
    parser.add_argument("--genre", action="append", help="default: all that can be generated")
    parser.add_argument("--size", type=int, help="or the largest below it; default: usual")
    parser.add_argument("--difficulty", action="append", type=Difficulty, help="default: all")
    parser.add_argument("--seeds", type=int, default=3, help="for each difficulty")
    parser.add_argument("--show", action="store_true", help="print each puzzle too")
    args = parser.parse_args(arguments)

    print(f"| {' | '.join(_HEADINGS)} |\n|---{'|--:' * (len(_HEADINGS) - 1)}|")
    slowest = 0.0
    for genre in all_genres():
        if genre.recipe and (genre.name in args.genre if args.genre else not genre.same_as):
            most = args.size or genre.recipe.usual_side
            side = max(side for side in genre.recipe.sides if side <= most)
            made = [
                make(genre, Grid(side, side), difficulty, seed)
                for difficulty in args.difficulty or Difficulty
                for seed in range(args.seeds)
            ]
            for each in made if args.show else ():
                print(each.difficulty, *puzzle_fields(each.puzzle).values(), sep="\n")
            title = genre.title if side == (args.size or 10) else f"{genre.title} {side}x{side}"
            print(row(title, made, published(genre, Grid(side, side), args.corpus)), flush=True)
            slowest = max(slowest, median(each.seconds for each in made))
    return int(not args.size and slowest > TARGET_SECONDS)


def make(genre: Genre, grid: Grid, difficulty: Difficulty, seed: int) -> Made:
    started = process_time()
    puzzle = generate(genre, grid, difficulty, seed)
    return Made(puzzle, difficulty, process_time() - started)


def row(title: str, made: Sequence[Made], others: Sequence[Puzzle]) -> str:
    pairs = zip(traits([each.puzzle for each in made]), traits(others), strict=True)
    times = [each.seconds for each in made]
    cells = [title, *(figure for pair in pairs for figure in pair)]
    cells += f"{median(times):.1f} / {max(times):.1f}", str(sum(each.is_off_level for each in made))
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    raise SystemExit(main())
