"""Rules about a place as a whole: symmetry, balance, and how many groups there are."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from operator import neg

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError, Vocabulary
from genres.kit.grid import Cell, Solution
from genres.kit.rules.groups import Clusters, Coloured
from genres.kit.rules.places import WHOLE
from genres.kit.rules.words import RULES, Houses, HowMany, Meaning, Scene
from genres.kit.sat.constraints.areas import whole_groups
from genres.kit.sat.constraints.connectivity import connected
from genres.kit.sat.constraints.counting import count_in, exactly_one
from genres.kit.sat.constraints.shading import new_layer
from genres.kit.sat.model import FALSE

Turning = Callable[[Cell, Cell], Cell]
"""Where a cell goes, given the sum of the place's first and last rows, and of its columns."""
_MOST_GROUPS = 6


class Mirrored(Condition):
    houses: Houses
    state: State
    turning: Turning
    fault = "the pattern would not be symmetric"
    takes_holes = True

    def _images(self, cells: Sequence[Cell]) -> dict[Cell, Cell | None]:
        rows, cols = zip(*cells, strict=True)
        span, own = (min(rows) + max(rows), min(cols) + max(cols)), set(cells)
        return {c: image if (image := self.turning(c, span)) in own else None for c in cells}

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.state)
        for cells in self.houses.each(encoder):
            images = self._images(cells).items()
            encoder.model.clauses += [(-layer[c], layer[to] if to else FALSE) for c, to in images]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        own = self.state.cells(solution)
        every = (self._images(cells) for cells in self.houses.of(puzzle))
        return all(images[cell] in own for images in every for cell in own.intersection(images))


class Outnumbering(Condition):
    """In each place, the cells of one state compare so with those of another."""

    houses: Houses
    one: State
    other: State
    more: bool
    """Or else just as many."""
    fault = "the two counts would not compare as they should"
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        one, other = encoder.layer(self.one), encoder.layer(self.other)
        for cells in self.houses.each(encoder):
            literals, size = [n for cell in cells for n in (one[cell], -other[cell])], len(cells)
            count_in(
                encoder.model, literals, range(size + 1, 2 * size + 1) if self.more else [size]
            )

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        one, other = self.one.cells(solution), self.other.cells(solution)
        leads = (len(one & {*cells}) - len(other & {*cells}) for cells in self.houses.of(puzzle))
        return all(lead > 0 if self.more else lead == 0 for lead in leads)


class GroupCount(Condition):
    state: State
    least: int
    most: int
    fault = "there would be too many groups, or too few"
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        """Each group has a layer of its own, and they come in the order of their first cells."""
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        groups = [new_layer(model, grid) for _ in range(self.most)]
        for cell, literal in layer.items():
            exactly_one(model, [-literal, *[group[cell] for group in groups]])
        for index, group in enumerate(groups):
            whole_groups(model, grid, layer, group)
            connected(model, grid, group)
            if index < self.least:
                model.add(*group.values())
        for earlier, later in pairwise(groups):
            begun = accumulate(earlier.values(), model.any_of, initial=FALSE)
            model.clauses += zip(map(neg, later.values()), begun, strict=False)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.least <= len(puzzle.grid.groups(self.state.cells(solution))) <= self.most


def _half_turn(cell: Cell, span: Cell) -> Cell:
    return span[0] - cell[0], span[1] - cell[1]


def _left_to_right(cell: Cell, span: Cell) -> Cell:
    return cell[0], span[1] - cell[1]


def _top_to_bottom(cell: Cell, span: Cell) -> Cell:
    return span[0] - cell[0], cell[1]


def _outnumbering(more: bool, places: Sequence[Houses], one: State, other: State) -> Meaning:
    return [Outnumbering(houses, one, other, more) for houses in places]


TURNINGS = Vocabulary[Turning]("turned", "How a pattern is symmetric")
TURNINGS.word("after a half turn", _half_turn)
TURNINGS.word("mirrored left to right", _left_to_right)
TURNINGS.word("mirrored top to bottom", _top_to_bottom)
RULES.add("the {cells} look the same {turned}", partial(Mirrored, WHOLE))
RULES.add("in each {place}, the {cells} look the same {turned}", Mirrored)
for _words, _more in ("as many {cells} as {cells}", False), ("more {cells} than {cells}", True):
    RULES.add(f"the grid has {_words}", partial(Outnumbering, WHOLE, more=_more))
    RULES.add(f"each {{places}} has {_words}", partial(_outnumbering, _more))


@RULES.phrase("there are {how_many} {groups}")
def _group_count(scene: Scene, amount: HowMany, groups: Clusters) -> Meaning:
    if not isinstance(groups, Coloured) or groups.in_rooms:
        raise MisfitError("only whole groups of one colour can be counted")
    if not amount.limit or amount.limit > _MOST_GROUPS or amount.step > 1:
        raise MisfitError(f"give one number of groups, or a range, of up to {_MOST_GROUPS}")
    return GroupCount(groups.state, amount.least, amount.limit)
