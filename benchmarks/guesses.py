"""How often ten blind guesses hit the key of a generated puzzle.

    python -m benchmarks.guesses cave masyu [--side 6] [--count 400] [--cache FOLDER]

Each guesser knows the marked lines, and has seen every other puzzle of the batch.
"""

import argparse
import json
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from heapq import nlargest
from pathlib import Path
from statistics import mean

from genres import find_genre
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.making import generate
from genres.kit.grid import Grid
from genres.kit.keys import Line, Marks, read_line
from genres.kit.keys.choice import choose_marks
from genres.kit.notation import puzzle_fields, read_fields
from genres.kit.solving.proof import prove

GUESSES = 10
Key = tuple[tuple[int, ...], ...]


class Case:
    def __init__(self, puzzle: Puzzle) -> None:
        (solution,) = prove(puzzle).solutions
        kind, self.side = puzzle.genre.key, puzzle.grid.rows
        every = Marks(kind, tuple(range(self.side)), tuple(range(self.side))).lines
        self.entries = {str(line): read_line(puzzle, solution, kind, line) for line in every}
        self.lines = choose_marks(puzzle, solution).lines
        self.key = self.along(self.lines)

    def along(self, lines: Sequence[Line]) -> Key:
        return tuple(self.entries[str(line)] for line in lines)

    def depth(self, line: Line) -> int:
        return min(line.index, self.side - 1 - line.index)


def by_keys(lines: Sequence[Line], seen: Sequence[Case]) -> list[Key]:
    """The commonest keys of as many lines."""
    keys = Counter(case.key for case in seen if len(case.lines) == len(lines))
    return [key for key, _ in keys.most_common(GUESSES)]


def by_entries(lines: Sequence[Line], seen: Sequence[Case]) -> list[Key]:
    """The likeliest mixes of the entries of marked lines that lay as far from the edge."""
    entries = defaultdict[int, Counter[tuple[int, ...]]](Counter)
    for case in seen:
        for line, entry in zip(case.lines, case.key, strict=True):
            entries[case.depth(line)][entry] += 1
    best: list[tuple[int, Key]] = [(1, ())]
    for line in lines:
        counts = entries[seen[0].depth(line)].items()
        longer = ((odds * n, (*key, entry)) for odds, key in best for entry, n in counts)
        best = nlargest(GUESSES, longer)
    return [key for _, key in best]


def by_solutions(lines: Sequence[Line], seen: Sequence[Case]) -> list[Key]:
    """What whole solutions most often gave along these very lines."""
    return [key for key, _ in Counter(case.along(lines) for case in seen).most_common(GUESSES)]


GUESSERS = by_keys, by_entries, by_solutions


def hit_rate(
    guesser: Callable[[Sequence[Line], list[Case]], list[Key]], cases: list[Case]
) -> float:
    return mean(
        case.key in guesser(case.lines, cases[:n] + cases[n + 1 :]) for n, case in enumerate(cases)
    )


def batch(genre: Genre, side: int, count: int, cache: Path | None) -> list[Puzzle]:
    path = cache and cache / f"{genre.name}-{side}.json"
    made = json.loads(path.read_text()) if path and path.exists() else []
    for seed in range(len(made), count):
        made.append(puzzle_fields(generate(genre, Grid(side, side), Difficulty.EASY, seed).puzzle))
    if path:
        path.write_text(json.dumps(made))
    return [read_fields(genre, each) for each in made[:count]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="+", metavar="GENRE")
    parser.add_argument("--side", type=int, default=6)
    parser.add_argument("--count", type=int, default=400)
    parser.add_argument("--cache", type=Path, help="a folder in which to keep the puzzles")
    args = parser.parse_args()

    print("| Genre | Puzzles | Lines | Keys | Entries | Solutions |")
    print("|---|--:|--:|--:|--:|--:|")
    for name in args.genres:
        genre = find_genre(name) or parser.error(f"there is no genre {name}")
        cases = [Case(puzzle) for puzzle in batch(genre, args.side, args.count, args.cache)]
        hits = [hit_rate(guesser, cases) for guesser in GUESSERS]
        row = [f"{genre.title} {args.side}x{args.side}", str(len(cases))]
        row += [f"{mean(len(case.lines) for case in cases):.1f}", *(f"{hit:.1%}" for hit in hits)]
        print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
