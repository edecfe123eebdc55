"""Clues that no board of a given size can satisfy."""

from collections.abc import Iterator

from genres.kit.declaring.puzzle import Flaw, Puzzle
from genres.kit.givens.clues import Number


def possible_sights(puzzle: Puzzle) -> Iterator[Flaw]:
    most = puzzle.grid.rows + puzzle.grid.cols - 1
    return numbers_between(puzzle, 1, most, "counts cells of its row and column, itself included")


def numbers_between(puzzle: Puzzle, least: int, most: int, meaning: str) -> Iterator[Flaw]:
    """`meaning` finishes the sentence "a number here ...", to say where the limits come from."""
    for cell, number in puzzle.numbers.items():
        if number is not None and not may_mean(puzzle, number, least, most):
            cure = f"a number here {meaning}, so use {least} to {most}"
            yield Flaw(f"{number} cannot be a clue in this {puzzle.genre.title}: {cure}", cell)


def numbers_within_regions(puzzle: Puzzle) -> Iterator[Flaw]:
    for cells in puzzle.region_cells:
        for cell in cells:
            clue = puzzle.clues.get(cell)
            number = clue.value if isinstance(clue, Number) else None
            if number is not None and not may_mean(puzzle, number, 1, len(cells)):
                cure = f"use 1 to {len(cells)}, or correct `regions`"
                yield Flaw(f"{number} cannot stand in a region of this size: {cure}", cell)


def may_mean(puzzle: Puzzle, written: int, least: int, most: int) -> bool:
    return any(least <= number <= most for number in puzzle.reading.meanings(written, most))
