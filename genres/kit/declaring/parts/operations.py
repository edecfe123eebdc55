"""Cages with thick borders, whose clue is the result of an operation, as in TomTom."""

from collections.abc import Iterator, Sequence
from math import prod
from random import Random
from typing import Any

from genres.kit.declaring.parts.cages import CAGES, Cage, Caged, Cages, patches, placed
from genres.kit.declaring.parts.part import Part
from genres.kit.givens.coding.stamps import Stamp, cell_at, centre, wall_stamp
from genres.kit.givens.coding.walls import enclosed, walls_between
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Solution
from genres.kit.shapes import Layers, Text, borders, middle

SIGNS = "+-x/"
_PRINTED = str.maketrans("-x/", "−×÷")
_TYPED = str.maketrans("−–×*X÷:", "--xxx//", " ")


def results(numbers: Sequence[int]) -> dict[str, int]:
    """Of each operation that gives a whole number."""
    *others, largest = sorted(numbers) or [0]
    found = {"+": sum(numbers), "x": prod(numbers), "-": largest - sum(others)}
    if largest % prod(others) == 0:
        found["/"] = largest // prod(others)
    return {sign: result for sign, result in found.items() if result >= 0}


class Operations(Cages):
    optional = False
    how = "a list such as `[{clue: 6x, cells: R1C1 R1C2}]`, with + - x / or no sign"
    title, label, cure = "", "clue", "a number and then + - x / or no sign"

    def joined(self, other: Part[Any]) -> Part[Any] | None:
        return self if other in (self, CAGES) else None

    def clued(self, cells: tuple[Cell, ...], word: str, reading: Reading) -> Cage | None:
        word = word.translate(_TYPED)
        for number, sign in (word, ""), (word[:-1], word[-1:]), (word[1:], word[:1]):
            if sign in SIGNS and (total := reading.number(number)) is not None:
                return Cage(cells, total, sign if len(cells) > 1 else "")
        return Cage(cells, None) if word in ("", "?") else None

    def draw(self, value: Caged, puzzle: Givens) -> Layers:
        labels = (
            Text(middle(first, -0.41, -0.31), text, 0.26, room=0.82, align=0)
            for first, text in _labels(value)
        )
        walls = borders(puzzle.grid, _owners(value, puzzle))
        return Layers(walls=walls, over=tuple(labels), notes=tuple(map(str, value.values())))

    def to_penpa(self, value: Caged, puzzle: Givens) -> Iterator[Stamp]:
        yield from map(wall_stamp, sorted(walls_between(puzzle.grid, _owners(value, puzzle))))
        for first, text in _labels(value):
            yield Stamp("numberS", (centre(first),), [f" {text}", 1], 0)

    def from_penpa(self, stamps: list[Stamp], puzzle: Givens) -> Caged:
        grid, cages, used = puzzle.grid, dict[int, Cage](), list[Stamp]()
        lines = {stamp.spots: stamp for stamp in stamps if stamp.layer == "lineE"}
        walls = {w for w in grid.pairs if lines.get(wall_stamp(w).spots) == wall_stamp(w)}
        regions = enclosed(grid, walls)
        for stamp in stamps:
            match stamp:
                case Stamp("numberS", [spot], [str() | int() as text, *_]) if (
                    cell := cell_at(spot)
                ) in regions and (region := regions[cell]) not in cages:
                    cells = tuple(cell for cell in regions if regions[cell] == region)
                    if cage := self.clued(cells, str(text)[:20], puzzle.reading):
                        cages[region] = cage
                        used.append(stamp)
        if cages:
            used += [lines[wall_stamp(wall).spots] for wall in walls_between(grid, regions)]
        gone = set(map(id, used))
        stamps[:] = [stamp for stamp in stamps if id(stamp) not in gone]
        return placed(cages.values())

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Caged:
        def cage(cells: tuple[Cell, ...]) -> Cage:
            sign, total = rng.choice([*results([int(solution[c]) for c in cells]).items()])
            return Cage(cells, total, sign if len(cells) > 1 else "")

        return placed(map(cage, patches(puzzle, solution, rng)))


def _owners(value: Caged, puzzle: Givens) -> dict[Cell, Cell | None]:
    caged = {cell: first for first, cage in value.items() for cell in cage.cells}
    return {cell: caged.get(cell) for cell in puzzle.grid.cells}


def _labels(value: Caged) -> Iterator[tuple[Cell, str]]:
    for first, (_, total, sign) in value.items():
        if total is not None:
            yield first, f"{total}{sign.translate(_PRINTED)}"


OPERATIONS = Operations()
