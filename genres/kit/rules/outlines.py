"""Regions of a division with an outline of some kind: Ls, oblongs and symmetric ones."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.areas import division
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import Mark, Number
from genres.kit.givens.given import Givens
from genres.kit.givens.outlines import Hoop, Proportion
from genres.kit.grid import Direction, Grid, Solution
from genres.kit.polyominoes import Polyomino
from genres.kit.rules.areas import CluesEach, GivenSize, Rectangles, RegionSize, areas_of
from genres.kit.rules.borders import BEND, SightToBorders
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.groups import (
    OF_REGIONS,
    TRAITS,
    DrawnRegions,
    EachGroup,
    Outlined,
    is_symmetric,
)
from genres.kit.rules.solutions import BY_REGIONS
from genres.kit.rules.words import CLUES, RULES, Clues
from genres.kit.sat.constraints.bitboard import bitboard
from genres.kit.sat.constraints.counting import add_up, reaches
from genres.kit.sat.constraints.half_turns import half_turns, list_numbered
from genres.kit.sat.constraints.rectangles import rectangles_round
from genres.kit.sat.constraints.tiling import Tiling
from genres.kit.sat.model import FALSE

_MOST_LISTED = 3000
"""With more places for rectangles than this, none gets a variable."""
_MOST_TURNED = 400
"""The clauses for half turns grow as the square of the cells."""


def is_ell(shape: Polyomino) -> bool:
    """A side of its bounding box, and one at right angles to that."""
    rows, cols = (range(max(axis) + 1) for axis in zip(*shape, strict=True))
    corners = product((0, rows[-1]), (0, cols[-1]))
    ells = ({*product(rows, [col]), *product([row], cols)} for row, col in corners)
    return min(len(rows), len(cols)) > 1 and set(shape) in ells


class Ells(EachGroup):
    fault = "a region could not be an L"
    is_vague = True

    def encode(self, encoder: Encoder) -> None:
        """Each cell is a bend, or leads straight to one."""
        model, walls = encoder.model, division(encoder)
        if self in encoder.certain:  # Then these clauses say which cells are bends.
            encoder.once(
                BEND, lambda: {c: n if n == FALSE else model.var() for c, n in walls.inside.items()}
            )
        bend = encoder.layer(BEND)
        leads = {cell: model.vars(4) for cell in walls.cells}
        steps = [way.step for way in Direction]
        for cell, own in leads.items():
            sides = walls.round(cell)
            model.add(bend[cell], *own)
            model.clauses += combinations([-bend[cell], *[-lead for lead in own]], 2)
            for a, b in sides[:2], sides[2:]:
                model.clauses += (-bend[cell], a, b), (-bend[cell], -a, -b)
            for way, (lead, (down, right)) in enumerate(zip(own, steps, strict=True)):
                if (near := (cell[0] + down, cell[1] + right)) not in leads:
                    model.add(-lead)
                    continue
                model.clauses += (
                    (-lead, -sides[way]),
                    (-lead, sides[way ^ 2]),
                    (-lead, sides[way ^ 3]),
                    (-lead, bend[near], leads[near][way]),
                    (sides[way], lead, leads[near][way ^ 1]),
                )

    def shortcuts(self) -> Iterator[Shortcut]:
        """From its bend, a number sees all its L."""
        basis = self, CluesAre(BEND, Number)
        yield Shortcut(SightToBorders().encode, basis, replaces=(RegionSize(),), takes_holes=True)


class HalfTurns(EachGroup):
    fault = "a region could not be symmetric"
    is_vague = True

    def encode(self, encoder: Encoder) -> None:
        super().encode(encoder)
        if len(encoder.grid.cells) <= _MOST_TURNED and encoder.certain:
            known = encoder.model.whole and GivenSize() in encoder.certain
            sizes = GivenSize().given(encoder.puzzle) if known else {}
            half_turns(encoder.model, division(encoder), sizes)
            list_numbered(encoder.model, division(encoder), sizes)


class Proportions(Condition):
    """A sign says whether its rectangle is square, wide or tall."""

    uses = BY_REGIONS, *Proportion, Mark.UNKNOWN
    takes_holes = True
    clue_fault = "would have no rectangle of its shape"

    @property
    def presumes(self) -> list[Condition]:
        return [Rectangles()]

    def encode(self, encoder: Encoder) -> None:
        model, walls, most = encoder.model, division(encoder), len(encoder.grid.cells)
        for cell, sign in model.each(encoder.puzzle.clues_of(Proportion)):
            runs = [walls.run(cell, way, most) for way in Direction]
            tall, wide = add_up(model, runs[:2], most), add_up(model, runs[2:], most)
            more = sign is not Proportion.SQUARE
            for longer, shorter, barred in (
                (wide, tall, Proportion.TALL),
                (tall, wide, Proportion.WIDE),
            ):
                for n in range(len(shorter) + 1) if sign is not barred else ():
                    model.add(-reaches(shorter, n), reaches(longer, n + more))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return set(self.offers(puzzle, solution)) >= puzzle.clues_of(Proportion).items()

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        for cells in areas_of(puzzle, solution):
            rows, cols = (len(set(axis)) for axis in zip(*cells, strict=True))
            yield from product(cells, [Proportion.of(rows, cols)])

    def shortcuts(self) -> Iterator[Shortcut]:
        replaces = Rectangles(), CluesEach(1), self
        yield Shortcut(self._lay_out, replaces=replaces, takes_holes=True)

    def _lay_out(self, encoder: Encoder) -> None:
        puzzle, grid = encoder.puzzle, encoder.grid
        taken, every = {*puzzle.clues, *puzzle.holes}, range(len(grid.cells) + 1)
        signs = puzzle.clues_of(Proportion)
        places = (
            (rows, cols)
            for cell in puzzle.clues
            for rows, cols in rectangles_round(grid, cell, taken, every, len(every))
            if cell not in signs or signs[cell] is Proportion.of(len(rows), len(cols))
        )
        listed = list(islice(places, _MOST_LISTED))
        if len(listed) == _MOST_LISTED or not encoder.model.whole:
            for condition in Rectangles(), CluesEach(1), self:
                condition.encode(encoder)
            return
        firsts: dict[Grid, list[int]] = {}
        for rows, cols in listed:
            first = rows[0] * bitboard(grid).stride + cols[0]
            firsts.setdefault(Grid(len(rows), len(cols)), []).append(first)
        laid = ((tuple(size.cells), own) for size, own in firsts.items())
        Tiling(encoder.model, division(encoder), laid).cover()


TRAITS.word("an L", Outlined(is_ell), "An L is one cell wide, with one bend and two legs.")
TRAITS.word("not an L", Outlined(is_ell, wanted=False), "An L is one cell wide, with one bend.")
OF_REGIONS[Outlined(is_ell)] = Ells(DrawnRegions(), Outlined(is_ell))
OF_REGIONS[Outlined(is_symmetric)] = HalfTurns(DrawnRegions(), Outlined(is_symmetric))
RULES.word(
    "a sign gives the proportions of its rectangle",
    Proportions(),
    "A + is in a square, a – in one wider than tall, and a | in one taller than wide.",
)

CLUES.word("open circles", Clues(Hoop))
