"""Groups that are the shapes of a bank, and groups that keep clear of each other."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.parts.bank import BANK
from genres.kit.declaring.rule import Condition, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.polyominoes import canonical
from genres.kit.rules.cells import OfCells
from genres.kit.rules.groups import UNBANKED, Banked, Clusters, Coloured, EachGroup, OfGroups
from genres.kit.rules.words import RULES, Scene
from genres.kit.sat.constraints.counting import count_in
from genres.kit.sat.constraints.pieces import whole_pieces
from genres.kit.sat.constraints.shading import squares
from genres.kit.sat.model import Assignment, Clause

_FIRST_CURL = 7
"""No group of fewer cells can meet itself at a corner."""


class Stocked(OfGroups):
    """Each shape of the bank is used as often as it is listed, or no more often."""

    whole: bool
    uses = (BANK,)
    fault = UNBANKED

    def encode(self, encoder: Encoder) -> None:
        grouping = self.groups.grouping(encoder)
        for shape, count in Counter(BANK.of(encoder.puzzle) or ()).items():
            placed = list(grouping.placed(shape).values())
            count_in(encoder.model, placed, range(count * self.whole, count + 1))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        bank, groups = Counter(BANK.of(puzzle) or ()), self.groups.of(puzzle, solution)
        used = Counter(canonical(cells) for cells in groups)
        return all(count * self.whole <= used[shape] <= count for shape, count in bank.items())

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not BANK.of(puzzle):
            yield Flaw(f"there is no bank; add `shapes`, with {BANK.how}", field=BANK.field)

    def shortcuts(self) -> Iterator[Shortcut]:
        if isinstance(self.groups, Coloured) and not self.groups.in_rooms:
            banked = EachGroup(self.groups, Banked())
            yield Shortcut(partial(self._lay_out, self.groups.state), replaces=(self, banked))

    def _lay_out(self, state: State, encoder: Encoder) -> None:
        bank = Counter(BANK.of(encoder.puzzle) or ())
        laid = whole_pieces(encoder.model, encoder.grid, encoder.layer(state), bank)
        for picks, count in zip(laid, bank.values(), strict=True):
            count_in(encoder.model, picks, range(count * self.whole, count + 1))


class GroupsApart(OfCells):
    """No two of their groups meet at a corner."""

    banked: bool = False
    """They are the bank's shapes, which are mostly too small to meet themselves."""
    fault = "two groups would touch at a corner"

    @property
    def presumes(self) -> list[Condition]:
        return [EachGroup(Coloured(self.state), Banked())] * self.banked

    def encode(self, encoder: Encoder) -> None:
        model, groups = encoder.model, Coloured(self.state)
        if self.banked and (Banked().limit(encoder.puzzle) or 0) < _FIRST_CURL:
            for a, b, c, d in squares(encoder.grid, encoder.layer(self.state)):
                model.clauses += (-a, b, c, -d), (a, -b, -c, d)
            return
        grouping = groups.grouping(encoder)

        def cuts(holds: Assignment) -> Iterator[Clause]:
            for cells, other in _touching(grouping.groups(holds)):
                yield [*grouping.is_not_group(cells), -grouping.inside[other]]

        model.lazy.append(cuts)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return not any(_touching(puzzle.grid.groups(self.state.cells(solution))))


def _touching(groups: Sequence[list[Cell]]) -> Iterator[tuple[list[Cell], Cell]]:
    """Each group, with each cell of another that is at one of its lower corners."""
    owner = {cell: group for group in groups for cell in group}
    for (row, col), group in owner.items():
        below = (row + 1, col - 1), (row + 1, col + 1)
        yield from ((group, near) for near in below if owner.get(near, group) is not group)


RULES.add(
    "the {groups} are [all] the shapes in the bank",
    lambda groups: [EachGroup(groups, Banked()), Stocked(groups, whole=True)],
    "Each is used as often as it is shown, and may be turned or mirrored.",
)
RULES.add(
    "the {groups} are some of the shapes in the bank",
    lambda groups: [EachGroup(groups, Banked()), Stocked(groups, whole=False)],
    "None is used more often than it is shown. They may be turned or mirrored.",
)


@RULES.phrase("no two {groups} touch[, even at a corner]")
def _apart(scene: Scene, groups: Clusters) -> Condition:
    if not isinstance(groups, Coloured) or groups.in_rooms:
        raise MisfitError("only whole groups of one colour can be kept from touching")
    return GroupsApart(groups.state, scene.has(EachGroup(groups, Banked())))
