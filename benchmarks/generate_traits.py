"""What a solver sees first of a set of puzzles: how many clues, what numbers, what regions."""

import re
from collections.abc import Iterator, Mapping, Sequence
from math import log
from pathlib import Path
from statistics import median, quantiles

from benchmarks.corpus import cases_in, puzzle_of
from genres.kit.declaring.forms.partition import Partition, regions_in
from genres.kit.declaring.puzzle import Genre, Puzzle
from genres.kit.grid import Cell, Grid
from genres.kit.solving.proof import prove

_SAMPLE = 12


def published(genre: Genre, grid: Grid, corpora: Sequence[Path]) -> list[Puzzle]:
    """All those of this area, or the dozen nearest to it. A generated case does not count."""
    files = [file for corpus in corpora for file in corpus.glob(f"{genre.name}.jsonl")]
    puzzles = [
        puzzle_of(case)
        for file in files
        for case in cases_in(file)
        if case["verdict"] == "unique" and not case["source"].startswith("generated")
    ]
    puzzles.sort(key=lambda puzzle: abs(log(len(puzzle.grid.cells) / len(grid.cells))))
    return puzzles[: max(_SAMPLE, sum(len(p.grid.cells) == len(grid.cells) for p in puzzles))]


def traits(puzzles: Sequence[Puzzle]) -> tuple[str, str, str]:
    """Clues for each 100 cells, the spread of their numbers, and that of the regions' sizes."""
    if not puzzles:
        return "", "", ""
    inside = median(
        100 * sum(place in puzzle.grid for place in _clues(puzzle)) / len(puzzle.grid.cells)
        for puzzle in puzzles
    )
    outside = median(map(_share_outside, puzzles))
    density = f"{inside:.0f} + {outside:.0%}" if outside else f"{inside:.0f}" if inside else ""
    numbers = [re.findall(r"\d+", " ".join(_clues(puzzle).values())) for puzzle in puzzles]
    sizes = [list(map(len, _regions(puzzle))) for puzzle in puzzles]
    return density, _spread([list(map(int, own)) for own in numbers]), _spread(sizes)


def _clues(puzzle: Puzzle) -> dict[Cell, str]:
    """As text, in which to find the numbers of any kind of clue."""
    clues = {cell: str(clue) for cell, clue in puzzle.clues.items()}
    for part, value in puzzle.given_parts:
        for place in part.places(value):
            clues[place] = str(value.get(place, "")) if isinstance(value, Mapping) else ""
    return clues


def _share_outside(puzzle: Puzzle) -> float:
    places = {place for part in puzzle.genre.parts for place in part.outside_places(puzzle.grid)}
    return len(places & _clues(puzzle).keys()) / max(1, len(places))


def _regions(puzzle: Puzzle) -> Iterator[Sequence[Cell]]:
    if isinstance(puzzle.genre.form, Partition):
        yield from regions_in(prove(puzzle).solutions[0]).values()
    elif not puzzle.genre.default_regions:
        yield from puzzle.region_cells


def _spread(by_puzzle: Sequence[Sequence[int]]) -> str:
    """The 10th, 50th and 90th percentiles, then the largest in a median puzzle."""
    if len(pooled := [number for own in by_puzzle for number in own]) < 2:
        return ""
    low, middle, high = quantiles(pooled, n=10, method="inclusive")[::4]
    largest = median(max(own) for own in by_puzzle if own)
    return f"{low:.0f}-{middle:.0f}-{high:.0f} ({largest:.0f})"
