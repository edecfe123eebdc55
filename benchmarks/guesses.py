"""How often ten blind guesses hit the key of a puzzle that was generated for ranked play.

    python -m benchmarks.guesses [GENRE...] [--side 8] [--count 100]

Each guesser knows the marked lines, and has seen every other puzzle of the batch. It fails if one
hits 1% or more. A size that the generator refuses cannot be played, and counts as no hit.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from heapq import nlargest
from statistics import mean
from typing import NamedTuple

from bot.authoring.proving.generating import WEEK, Day, Order, shuffled_genres
from bot.authoring.reading.catalogue import parse_genre
from genres.kit.declaring.forms.key import Entry
from genres.kit.generate.making import CannotGenerateError, Made
from genres.kit.generate.ranked import generate_ranked
from genres.kit.keys import Marks, read_line

GUESSES = 10
Key = tuple[Entry, ...]


class Case(NamedTuple):
    made: Made
    marks: Marks

    def along(self, marks: Marks) -> Key:
        puzzle, solution = self.made.puzzle, self.made.solution
        return tuple(read_line(puzzle, solution, marks.kind, line) for line in marks.lines)


def by_keys(marks: Marks, seen: Sequence[Case]) -> list[Key]:
    """The commonest keys of that kind and as many lines."""
    alike = (case for case in seen if case.marks.kind == marks.kind)
    keys = Counter(key for case in alike if len(key := case.along(case.marks)) == len(marks.lines))
    return [key for key, _ in keys.most_common(GUESSES)]


def by_entries(marks: Marks, seen: Sequence[Case]) -> list[Key]:
    """The likeliest mixes of what each of these lines gave in other solutions."""
    best: list[tuple[int, Key]] = [(1, ())]
    for entries in zip(*(case.along(marks) for case in seen), strict=True):
        counts = Counter(entries).items()
        longer = ((odds * n, (*key, entry)) for odds, key in best for entry, n in counts)
        best = nlargest(GUESSES, longer)
    return [key for _, key in best]


def by_solutions(marks: Marks, seen: Sequence[Case]) -> list[Key]:
    """What whole solutions most often gave along these very lines."""
    return [key for key, _ in Counter(case.along(marks) for case in seen).most_common(GUESSES)]


GUESSERS = by_keys, by_entries, by_solutions


def hit_rate(guesser: Callable[[Marks, list[Case]], list[Key]], cases: list[Case]) -> float:
    return sum(
        case.along(case.marks) in guesser(case.marks, cases[:n] + cases[n + 1 :])
        for n, case in enumerate(cases)
    ) / max(1, len(cases))


def batch(order: Order, count: int) -> list[Case]:
    """Empty if the first few are all refused."""
    cases: list[Case] = []
    for n in range(count):
        with suppress(CannotGenerateError):
            # A ranked puzzle may take the next few seeds too.
            cases.append(Case(*generate_ranked(order.genre, order.grid, order.difficulty, 10 * n)))
        if n == 2 and not cases:
            break
    return cases


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="*", type=parse_genre, help="default: autopilot's")
    parser.add_argument("--side", type=int, default=WEEK[0].side, help="or the nearest usual one")
    parser.add_argument("--count", type=int, default=100)
    args = parser.parse_args()

    print("| Genre | Puzzles | Lines | Keys | Entries | Solutions |")
    print("|---|--:|--:|--:|--:|--:|")
    worst = 0.0
    for genre in args.genres or sorted(shuffled_genres(), key=lambda genre: genre.name):
        order = Day(args.side, WEEK[0].difficulty).order(genre)
        cases = batch(order, args.count)
        hits = [hit_rate(guesser, cases) for guesser in GUESSERS]
        lines = mean([len(case.marks.lines) for case in cases] or [0])
        size = f"{order.grid.rows}x{order.grid.cols}"
        row = [f"{genre.title} {size}", str(len(cases)), f"{lines:.1f}"]
        print("|", " | ".join([*row, *(f"{hit:.1%}" for hit in hits)]), "|", flush=True)
        worst = max(worst, *hits)
    return int(worst >= 0.01)


if __name__ == "__main__":
    raise SystemExit(main())
