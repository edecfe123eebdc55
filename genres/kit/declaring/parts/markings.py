"""What is drawn over a few cells, as in variant Sudoku. An entry is `cells` or `label: cells`."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar, NamedTuple, NoReturn

from genres.kit.declaring.parts.cell_lists import entries, read_cells, write_cells
from genres.kit.declaring.parts.part import Field, Part, as_text, reject
from genres.kit.givens.coding.stamps import Stamp
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import MAX_SIDE, Cell, Solution, cell_name
from genres.kit.layout import plain
from genres.kit.shapes import Layers, Shape

MOST_CELLS = 4 * MAX_SIDE
"""Of one marking."""


class Marking(NamedTuple):
    cells: tuple[Cell, ...]
    numbers: tuple[int, ...] = ()
    """Those that it shows."""
    head: tuple[Cell, ...] = ()
    """Where it begins, if that is not just its first cell."""


Marks = tuple[Marking, ...]


class Markings(Part[Marks]):
    optional = True
    span: ClassVar[int] = 0
    """If it is not 0, each has just so many cells, and an entry may list several."""
    on_top: ClassVar[bool] = False
    """Of the ruling and the walls."""

    @property
    def noun(self) -> str:
        return super().noun.replace("_", " ")

    # What a kind declares.

    def marking(self, label: str, cells: tuple[Cell, ...], puzzle: Givens) -> Marking:
        """In its one spelling. Raises InvalidPuzzleError."""
        if label:
            self.reject(cells, f"takes no “{label[:20]}”; list just its cells")
        return Marking(cells)

    def label(self, marking: Marking) -> str:
        return " ".join(map(str, marking.numbers))

    def shapes(self, marking: Marking, puzzle: Givens) -> Iterable[Shape]:
        raise NotImplementedError

    def stamps(self, marking: Marking, puzzle: Givens) -> Iterable[Stamp]:
        raise NotImplementedError

    def guesses(self, puzzle: Givens, solution: Solution, rng: Random) -> Iterable[Marking]:
        """For an example, which takes those that are true."""
        raise NotImplementedError

    def place(self, marking: Marking) -> Cell:
        return marking.cells[0]

    # The rest is alike for all.

    def reject(self, cells: Sequence[Cell], message: str) -> NoReturn:
        reject(self.field, f"the {self.noun} at {cell_name(cells[0])} {message}")

    def plain_numbers(self, label: str, cells: Sequence[Cell], puzzle: Givens) -> tuple[int, ...]:
        """Those that count nothing, so that no variant could read them in its own way."""
        if not re.fullmatch("([0-9]{1,2}([ ,]{1,2}|$)){0,4}", label):
            self.reject(cells, f"cannot show “{label[:20]}”; write {self.how.partition(': ')[2]}")
        if label and puzzle.reading is not LITERALLY:
            self.reject(cells, "shows a number that this variant would change; remove one of them")
        return tuple(map(int, re.findall("[0-9]+", label)))

    def read(self, written: Field, puzzle: Givens) -> Marks:
        found = set[Marking]()
        for entry in entries(self.field, written):
            for label, text in entry.items() if isinstance(entry, Mapping) else [("", entry)]:
                # A file's keys come in small letters, with _ for a space.
                typed = plain(str(label)).replace("_", " ").strip().upper()
                for cells in self._groups(plain(as_text(text)), puzzle):
                    found.add(self.marking(typed, cells, puzzle))
        return tuple(sorted(found))

    def _groups(self, text: str, puzzle: Givens) -> list[tuple[Cell, ...]]:
        """A line may come back to a cell. Commas part markings, unless they part single cells."""
        pieces = [
            [cell for word in piece.split() for cell in read_cells(self.field, word, puzzle.grid)]
            for piece in re.split("[,;]", re.sub("[->→]", " ", text))
        ]
        cells = [cell for piece in pieces for cell in piece]
        if self.span:
            pieces = [cells[at : at + self.span] for at in range(0, len(cells), self.span)]
        elif max(map(len, pieces)) == 1:
            pieces = [cells]
        if not cells or max(map(len, pieces)) > MOST_CELLS:
            reject(self.field, f"give each {self.noun} 1 to {MOST_CELLS} cells")
        return [tuple(piece) for piece in pieces if piece]

    def write(self, value: Marks, puzzle: Givens) -> Field:
        listed = [(self.label(marking), write_cells(marking.cells)) for marking in value]
        if self.span:
            together: dict[str, list[str]] = {}
            for label, cells in listed:
                together.setdefault(label, []).append(cells.replace(" ", "-"))
            listed = [(label, " ".join(own)) for label, own in together.items()]
        return [{label: cells} if label else cells for label, cells in listed]

    def draw(self, value: Marks, puzzle: Givens) -> Layers:
        shapes = tuple(shape for marking in value for shape in self.shapes(marking, puzzle))
        names = (f"{self.noun} {self.label(marking)}".strip() for marking in value)
        lines = zip(names, value, strict=True)
        notes = tuple(f"{n[0].upper()}{n[1:]}: {write_cells(m.cells)}" for n, m in lines)
        return (
            Layers(over=shapes, notes=notes) if self.on_top else Layers(under=shapes, notes=notes)
        )

    def to_penpa(self, value: Marks, puzzle: Givens) -> Iterator[Stamp]:
        return (stamp for marking in value for stamp in self.stamps(marking, puzzle))

    def by_place(self, puzzle: Givens) -> dict[Cell, list[Marking]]:
        found: dict[Cell, list[Marking]] = {}
        for marking in self.of(puzzle) or ():
            found.setdefault(self.place(marking), []).append(marking)
        return found

    def places(self, value: Marks) -> Collection[Cell]:
        return dict.fromkeys(map(self.place, value))

    def scope(self, place: Cell, puzzle: Givens) -> Sequence[Cell]:
        own = (marking for marking in self.of(puzzle) or () if self.place(marking) == place)
        return [*dict.fromkeys(cell for marking in own for cell in marking.cells)]

    def keeping(self, value: Marks, places: Collection[Cell]) -> Marks:
        return tuple(marking for marking in value if self.place(marking) in places)

    def is_true(self, marking: Marking, puzzle: Givens, solution: Solution) -> bool:
        trial = puzzle.with_part(self.field, (marking,))
        rules: Sequence[Any] = trial.conditions
        return all(each.holds(trial, solution) for each in rules if self in each.needs)

    def true_of(self, puzzle: Givens, solution: Solution, rng: Random) -> Marks:
        """A few, which share no cell."""
        found, taken = list[Marking](), set(puzzle.holes)
        for marking in self.guesses(puzzle, solution, rng):
            if len(found) > puzzle.grid.cols // 2:
                break
            if taken.isdisjoint(marking.cells) and self.is_true(marking, puzzle, solution):
                found.append(marking)
                taken.update(marking.cells)
        return tuple(sorted(found))
