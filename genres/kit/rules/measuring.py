"""Numbers that give the size of a group, where one may stand for many sizes, as a letter does."""

from collections.abc import Callable, Iterator, Mapping

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import Encoder
from genres.kit.grid import Cell
from genres.kit.sat.constraints.flood import flood
from genres.kit.sat.model import FALSE, TRUE, Assignment, Clause

Joins = Callable[[Cell, Cell], int]
"""The literal that says a group which holds the first cell goes on to the second, beside it."""

_BUDGET = 400_000
"""The clauses for every size up to n grow as n to the fourth, for each clue."""
_ALWAYS_EXACT = 9


class Measuring(Counting):
    """The small sizes each get their clauses. A larger one is checked on each guess."""

    clue_fault = "could not get its exact size"
    is_vague = True

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        raise NotImplementedError

    def applies(self, encoder: Encoder, place: Cell) -> int:
        """The literal that says the number counts anything."""
        return TRUE

    def size(self, number: int) -> int:
        """Of the group, with the number's own cell."""
        return number

    def equals_one_of(self, encoder: Encoder, place: Cell, meanings: Mapping[int, int]) -> None:
        exact = max(_ALWAYS_EXACT, int((_BUDGET / len(encoder.puzzle.clues)) ** 0.25))
        if len(meanings) <= exact:
            return super().equals_one_of(encoder, place, meanings)
        super().equals_one_of(encoder, place, {n: meanings[n] for n in meanings if n <= exact})
        model, grid, joins = encoder.model, encoder.grid, self.joins(encoder, place)
        sizes = {self.size(number): meant for number, meant in meanings.items()}
        some = model.any_of(FALSE, *(meanings[n] for n in meanings if n > exact))
        large = -model.any_of(-some, -self.applies(encoder, place))
        part = flood(model, grid, [place], self.size(exact + 1), grid, large)
        for cell, member in part.items():
            beside = (near for near in grid.neighbours[cell] if near in part)
            model.clauses += [(-member, -part[near], joins(cell, near)) for near in beside]

        def cuts(holds: Assignment) -> Iterator[Clause]:
            group, seen, shape, rim = [place], {place}, [], []
            for cell in group if large in holds else ():
                for near in (near for near in grid.neighbours[cell] if near not in seen):
                    if (join := joins(cell, near)) in holds:
                        group.append(near)
                        seen.add(near)
                        shape.append(-join)
                    else:
                        rim.append(join)
            if large in holds and (meant := sizes.get(len(group), FALSE)) not in holds:
                yield -large, *shape, *rim, meant

        return model.lazy.append(cuts)
