"""Lines that end at clues: a cell is every one of `nsew` that a line leaves it by, else `.`."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.digits import SparseKey
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.key import Key, KeyKind, longest
from genres.kit.declaring.forms.loop import StepsKey, ThroughCells
from genres.kit.declaring.forms.pad import LineKind, Pad, cell_spot
from genres.kit.declaring.tracks import Stride, followed, tracks_in
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Grid, Solution, cell_name
from genres.kit.sat.constraints.loops import Loop
from genres.kit.sat.constraints.paths import open_lines
from genres.kit.shapes import Disc, Hue, Layers, Shape, middle


class OpenLines(ThroughCells):
    """Any number of lines may meet at a clue."""

    single: ClassVar[bool] = False

    @property
    def states(self) -> Mapping[str, State]:
        return {"on a line": ~EMPTY, "empty": EMPTY}

    @property
    def keys(self) -> Sequence[Key]:
        gives = "the length of each straight piece that runs along it, in steps from cell to cell"
        steps = StepsKey(KeyKind.LOOP, f"{gives} (a piece runs on through a clue)")
        return [steps, longest(steps, "straight piece, in steps from cell to cell")]

    def track(self, encoder: Encoder) -> Loop:
        model, grid, ends = encoder.model, encoder.grid, encoder.puzzle.clues
        return encoder.once(open_lines, lambda: open_lines(model, grid, ends, single=self.single))

    def explain(self, impasse: Impasse) -> str:
        if impasse.clues or not all(mark.other for mark in impasse.clash):
            return ""
        for cell in sorted({cell for mark in impasse.clash for cell in mark.cells}):
            marks = [mark.holds for mark in impasse.marks if mark.other and cell in mark.cells]
            drawn, shut = sum(marks), len(marks) >= len(impasse.puzzle.grid.neighbours[cell])
            if cell not in impasse.puzzle.clues:
                if drawn > 2 or (drawn == 1 and shut):
                    return f"a line would {'branch' if drawn > 2 else 'dead-end'}"
            elif self.single and (drawn > 1 or (shut and not drawn)):
                return f"{cell_name(cell)} would have {'a second' if drawn else 'no'} line"
        return ""

    def pad(self, puzzle: Givens) -> Pad:
        counts = (1,) if self.single else (0, 1, 2, 3, 4)
        return Pad(lines=LineKind.LOOP, meets=dict.fromkeys(map(cell_spot, puzzle.clues), counts))

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        """The lines stop short of the clues."""
        over = list[Shape]()
        for cell in sorted(puzzle.clues.keys() & tracks_in(solution).keys()):
            over.append(Disc(middle(cell), 0.33, Hue.PAPER))
            over += puzzle.clues[cell].draw(cell, puzzle.look, Hue.INK)
        return replace(super().draw(puzzle, solution), over=tuple(over))


class LabelsKey(SparseKey):
    gives: str = "the number of the line in every cell, ends included, with X for an empty one"

    def seen(self, puzzle: Givens, solution: Solution) -> Solution:
        tracks, labels = tracks_in(solution), dict.fromkeys(solution, ".")
        for cell, number in puzzle.numbers.items():
            for side in tracks.get(cell, "") if number and labels[cell] == "." else "":
                steps = followed(tracks, Stride(cell, side), puzzle.clues)
                labels |= dict.fromkeys([cell, *(step.target for step in steps)], str(number))
        return labels

    def largest(self, grid: Grid) -> int:
        return max(99, len(grid.cells) // 2)


class Paths(OpenLines):
    """Each clue is the end of just one line."""

    single = True
    uses = (Number,)

    @property
    def keys(self) -> Sequence[Key]:
        return [LabelsKey(), *super().keys]

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        most = LabelsKey().largest(puzzle.grid)
        for cell, number in puzzle.numbers.items():
            if number is not None and not 1 <= number <= most:
                yield Flaw(f"the key needs each line to have a number from 1 to {most}", cell)


OPEN_LINES, PATHS = OpenLines(), Paths()
