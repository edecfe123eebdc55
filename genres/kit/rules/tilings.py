"""Divisions into small shapes, and what letters and numbers say of those."""

from collections.abc import Iterator, Mapping
from itertools import product

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.outlines import ShapeLetter
from genres.kit.grid import Cell, Solution
from genres.kit.polyominoes import (
    LETTERED,
    Polyomino,
    canonical,
    drawn_cells,
    polyominoes,
    poses,
)
from genres.kit.rules.areas import areas_of
from genres.kit.rules.borders import BorderCount
from genres.kit.rules.groups import OF_REGIONS, DrawnRegions, EachGroup, Sized
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import RULES, HowMany, Scene
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.tiling import Laid, Tiling, laid_within
from genres.kit.sat.model import FALSE


class Tiled(EachGroup):
    """Every region has one small size."""

    size: int
    fault = "a region would have the wrong size"

    def _tiling(self, encoder: Encoder) -> Tiling:
        return encoder.once(
            self, lambda: Tiling(encoder.model, division(encoder), self._laid(encoder))
        )

    def _laid(self, encoder: Encoder) -> Iterator[Laid]:
        """In a proof, a place that breaks a clue gets no variable."""
        puzzle, board, named = encoder.puzzle, bitboard(encoder.grid), ShapeNamed(self.size)
        known = encoder.certain if encoder.model.whole else ()
        counts = BorderCount().given(puzzle) if BorderCount() in known else {}
        shapes = named.shapes(puzzle) if named in known else {}
        cells = division(encoder).cells
        by_joins = [board.of(c for c in cells if counts.get(c, n) == n) for n in (4, 3, 2, 1, 0)]
        for shape in polyominoes(self.size):
            barred = board.of(cell for cell in shapes if shapes[cell] != shape)
            room = [by_joins[sides.bit_count()] & ~barred for sides in range(16)]
            yield from (laid_within(encoder.grid, pose, room) for pose in poses(shape))

    def encode(self, encoder: Encoder) -> None:
        self._tiling(encoder).cover()

    def labels(self, encoder: Encoder) -> Mapping[Cell, Mapping[Polyomino, int]]:
        return encoder.once((self, Tiling.shapes), self._tiling(encoder).shapes)

    def refute(self, puzzle: Givens) -> str | None:
        pieces = puzzle.grid.groups(cell for cell in puzzle.grid.cells if cell not in puzzle.holes)
        odd = next((len(piece) for piece in pieces if len(piece) % self.size), None)
        return f"{odd} cells cannot be divided into regions of {self.size}" if odd else None

    def suits(self, blank: Givens) -> bool:
        return not self.refute(blank)


def tiled(size: int) -> Tiled:
    return Tiled(DrawnRegions(), Sized(HowMany.just(size)), size)


class ShapeNamed(Condition):
    size: int
    uses = BY_REGIONS, ShapeLetter
    takes_holes = True
    clue_fault = "would be in a region of another shape"

    @property
    def presumes(self) -> list[Condition]:
        return [tiled(self.size)]

    def _lettered(self) -> dict[str, Polyomino]:
        own = (name for name in LETTERED if name[1:] == str(self.size))
        return {name[0]: canonical(drawn_cells(LETTERED[name])) for name in own}

    def shapes(self, puzzle: Givens) -> dict[Cell, Polyomino]:
        """A letter that names none has an empty one."""
        lettered = self._lettered()
        return {c: lettered.get(clue.text, ()) for c, clue in puzzle.clues_of(ShapeLetter).items()}

    def encode(self, encoder: Encoder) -> None:
        labels = tiled(self.size).labels(encoder)
        for cell, shape in encoder.model.each(self.shapes(encoder.puzzle)):
            encoder.model.add(labels[cell].get(shape, FALSE))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return set(self.offers(puzzle, solution)) >= puzzle.clues_of(ShapeLetter).items()

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        letters = {shape: ShapeLetter(text) for text, shape in self._lettered().items()}
        for cells in areas_of(puzzle, solution):
            if len(cells) == self.size:
                yield from product(cells, [letters[canonical(cells)]])

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        cure = f"use one of {' '.join(self._lettered())}"
        for cell in (cell for cell, shape in self.shapes(puzzle).items() if not shape):
            yield Flaw(f"{puzzle.clues[cell]} names no shape of {self.size} cells; {cure}", cell)


OF_REGIONS.update({tiled(size).trait: tiled(size) for size in range(2, 6)})


@RULES.phrase("a letter names the shape of its region", note="It may be turned or mirrored.")
def _named(scene: Scene) -> Condition:
    return ShapeNamed(next((size for size in (3, 4) if scene.has(tiled(size))), 5))
