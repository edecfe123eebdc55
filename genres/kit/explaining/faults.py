"""What would go wrong: the half of an argument that says why a mark cannot be otherwise."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice
from typing import TypeGuard

from genres.kit.declaring.encoder import State
from genres.kit.declaring.encoding import Reason
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition
from genres.kit.explaining.counting import UNSATISFIED, miscount, region_of
from genres.kit.explaining.naming import Names, cells_named
from genres.kit.explaining.steps import Between, Fact
from genres.kit.givens.reading import LITERALLY
from genres.kit.grid import Cell, cell_name
from genres.kit.rules import cells as kinds
from genres.kit.rules.sums import CageSum

_FAULTS: dict[type[Condition], str] = {
    kinds.Connected: "the {} cells would be split apart",
    kinds.ReachesEdge: "some {} cells would be cut off from the edge",
    kinds.NoBlock: "a 2x2 block would be all {}",
    kinds.Apart: "two {} cells would share an edge",
    kinds.NoTouching: "two {} cells would touch",
}
_AT_A_POINT = {
    1: "a border would end in the middle of a region",
    3: "just three regions would meet at a point",
}
"""By how many borders meet there."""
NAMED = 4
"""Clues that a sentence has room for."""
_SUMS = 4
"""Ways to make a sum that are worth listing."""


class Faults:
    def __init__(self, puzzle: Puzzle, names: Names, start: Iterable[Fact]) -> None:
        self.puzzle, self.names, self.form = puzzle, names, puzzle.genre.form
        self.board = list(start)
        """Every mark so far. A count takes in some that the argument could do without."""

    def of(self, reasons: Sequence[Reason], marks: Collection[Fact], clash: Sequence[Fact]) -> str:
        """`marks` break these reasons, and the last straw is the `clash` of some of them."""
        clues = [reason for reason in reasons if reason.place is not None]
        named = list(dict.fromkeys(map(self.names.clue, clues)))
        if len(named) > NAMED:
            return f"the {len(named)} marked clues could not all be satisfied"
        if island := self._of_an_island(reasons, marks):
            return island
        if len(named) == 1 and marks and (house := self._shared_house(clues[0], marks)):
            return f"{named[0]}, which is also in {house}, {UNSATISFIED}"
        if len(named) == 1 and (digit := self._wanted_in(clues[0], clash)):
            return f"{named[0]} would have no place for {digit}"
        if named and (digits := self._of_digits(clash)):
            return f"{digits}, given {listed(named)}"
        if len(named) > 1 and (sizes := self._of_two_sizes(clues, [*self.board, *marks])):
            return f"{listed(named)} {sizes}"
        if len(named) > 1:
            return f"{listed(named)} could not {'both' if len(named) == 2 else 'all'} be satisfied"
        if named:
            way = miscount(self.puzzle, reasons, [*self.board, *marks])
            own = _only(c.condition.clue_fault for c in clues if _tells(c.condition))
            return f"{named[0]} {own or way}"
        conditions = [condition for reason in reasons for condition in reason.rule.conditions]
        general = [condition for condition in conditions if type(condition) in _FAULTS]
        return (
            self._of_a_loop(clash)
            or self._of_a_shaded_loop(marks)
            or self._of_bridges(clash)
            or self._of_borders(clash)
            or self._of_digits(clash)
            or self._of_a_pattern(general, clash)
            or _only(c.fault for c in conditions if _tells(c))
            or self._of_a_clash(clash)
            or self._of_a_house(marks)
        )

    def sums(self, reason: Reason, marks: Collection[Fact]) -> str:
        """The few sets of digits that a cage can hold, which solvers know by heart."""
        place, puzzle = reason.place, self.puzzle
        if (
            not isinstance(reason.condition, CageSum)
            or not place
            or puzzle.reading is not LITERALLY
        ):
            return ""
        cells, total = self.names.scope(reason), reason.condition.numbers(puzzle)[place]
        placed = {int(mark.text) for mark in marks if mark.holds and mark.cell in cells}
        digits = range(1, puzzle.grid.cols + 1)
        left = [n for n in digits if any(self._may_hold(c, str(n), marks) for c in cells)]
        every = combinations(left, len(cells))
        fitting = (own for own in every if sum(own) == total and placed <= set(own))
        ways = ["+".join(map(str, own)) for own in islice(fitting, _SUMS + 1)]
        few = len(cells) > 1 and 0 < len(ways) <= _SUMS
        lead = "with what is known, " * (bool(placed) or len(left) < len(digits))
        return f"{lead}{self.names.clue(reason)} must be {listed(ways, 'or')}." if few else ""

    def _may_hold(self, cell: Cell, text: str, marks: Collection[Fact]) -> bool:
        others = (m.cell for m in marks if m.holds and m.text == text and m.cell != cell)
        taken = any(self.names.house([cell, other]) for other in others)
        return not taken and Fact(cell, text, False) not in marks

    def _shared_house(self, clue: Reason, marks: Collection[Fact]) -> str | None:
        """Of a cage and the last mark, which takes a digit away from all of it."""
        cage, last = self.names.scope(clue), [*marks][-1]
        if self.form.in_houses and cage and last.holds and last.cell not in cage:
            house = self.names.house([*cage, last.cell])
            return house[0] if house else None
        return None

    def _wanted_in(self, clue: Reason, clash: Sequence[Fact]) -> str | None:
        """The digit that a cage needs, if the clash is that none of its cells has it."""
        if not (self.form.in_houses and len(clash) > 1 and isinstance(clue.condition, CageSum)):
            return None
        text = clash[0].text
        lacking = {Fact(cell, text, False) for cell in self.names.scope(clue)}
        return text if lacking.issuperset(clash) else None

    def _of_two_sizes(self, clues: Sequence[Reason], marks: Collection[Fact]) -> str | None:
        """How the regions of two numbers would clash, if they do so outright."""
        places = sorted({clue.place for clue in clues if clue.place})
        if not (self.form.sized and self.puzzle.reading is LITERALLY and len(places) == 2):
            return None
        one, other = (set(region_of(place, marks)) for place in places)
        first, second = map(self.puzzle.numbers.get, places)
        if one == other:
            return "would be in one region" if first != second else None
        walls = (set(mark.cells) for mark in marks if mark.holds)
        touch = first == second and any(wall & one and wall & other for wall in walls)
        return "would be in regions of one size that share an edge" if touch else None

    def _of_a_loop(self, clash: Sequence[Fact]) -> str | None:
        if not (clash and self.form.loop):
            return None
        if not all(mark.other for mark in clash):
            return None
        lines = sum(mark.holds for mark in clash)
        if lines > 4:
            return "the loop would close too soon, and leave a line out"
        if len(clash) > 4:
            return None
        return {1: "the loop would reach a dead end", 3: "the loop would branch"}.get(lines)

    def _of_a_shaded_loop(self, marks: Collection[Fact]) -> str | None:
        if self.form.loop is not Between.LINE:
            return None
        for own in (m for m in marks if m.text == "#" and m.cell not in self.puzzle.clues):
            sides = [mark.holds for mark in marks if mark.other and own.cell in mark.cells]
            if own.holds and any(sides):
                return "the loop would enter a shaded cell"
            if not own.holds and sides.count(False) + 1 >= len(
                self.puzzle.grid.neighbours[own.cell]
            ):
                return f"{cell_name(own.cell)} would be neither shaded nor on the loop"
        return None

    def _of_bridges(self, clash: Sequence[Fact]) -> str | None:
        marks = sorted((mark.text, mark.holds) for mark in clash)
        alone = marks == [(Between.BRIDGE, False), (Between.DOUBLE, True)]
        if alone and clash[0].cells == clash[1].cells:
            return "there would be a second bridge with no first"
        return None

    def _of_borders(self, clash: Sequence[Fact]) -> str | None:
        if self.form.loop or {mark.text for mark in clash} != {Between.BORDER}:
            return None
        drawn, grid = sum(mark.holds for mark in clash), self.puzzle.grid
        for cell in set.intersection(*(set(mark.cells) for mark in clash)):
            if drawn == len(clash) == len(grid.neighbours[cell]):
                return f"{cell_name(cell)} would be a region by itself"
        meet = len(clash) == len({cell for mark in clash for cell in mark.cells}) == 4
        return _AT_A_POINT.get(drawn) if meet else None

    def _of_digits(self, clash: Sequence[Fact]) -> str | None:
        if not self.form.in_houses or len(clash) < 2:
            return None
        cells, texts = {mark.cell for mark in clash}, {mark.text for mark in clash}
        if len(cells) == 1 and not any(mark.holds for mark in clash):
            return f"nothing would be left for {cell_name(clash[0].cell)}"
        if len(texts) == 1 and texts != {"."} and (house := self.names.house(cells)):
            lack = "have no place for" if not clash[0].holds else "have a second"
            return f"{house[0]} would {lack} {clash[0].text}"
        return None

    def _of_a_pattern(self, general: Sequence[Condition], clash: Sequence[Fact]) -> str | None:
        marks = {mark.cell: mark.holds for mark in clash if not mark.other}
        block = sorted(marks)
        if len(general) > 1 and tuple(block) in self.puzzle.grid.squares:
            a, b, c, d = map(marks.__getitem__, block)
            if a == d != b == c:
                return (
                    f"the 2x2 block at {cell_name(block[0])} would be a checkerboard, where "
                    "joining one diagonal pair would wall in a cell of the other"
                )
        fitting = [c for c in general if self._fits(c, list(marks.values()))]
        if fitting[1:] and all(isinstance(c, kinds.Connected) for c in fitting):
            # A cut names the cells that it parts before their wall.
            fitting = [c for c in fitting if vars(c)["state"].wanted == clash[0].holds]
        if len(fitting) != 1:
            return None
        state = vars(fitting[0])["state"]
        return _FAULTS[type(fitting[0])].format(self.form.colour(state))

    def _fits(self, condition: Condition, marks: Sequence[bool]) -> bool:
        inside = marks.count(vars(condition)["state"].wanted)
        if isinstance(condition, kinds.Connected | kinds.ReachesEdge):
            return inside <= 2 and inside < len(marks)
        return inside == len(marks) > 0

    def _of_an_island(self, reasons: Sequence[Reason], marks: Collection[Fact]) -> str | None:
        conditions = {c for reason in reasons for c in reason.rule.conditions}
        places = {reason.place for reason in reasons} - {None}
        for rule in (c for c in conditions if isinstance(c, kinds.OneClueEach)):
            own = {m.cell for m in (*self.board, *marks) if m.holds == rule.state.wanted}
            for group in self.puzzle.grid.groups(sorted(own)):
                if len(held := self.puzzle.clues.keys() & group) > 1 and places <= held:
                    return f"{listed(map(self.names.clue_at, sorted(held)))} would be joined"
            if len(conditions) == 1 and not places:
                return f"some {self.form.colour(rule.state)} cells would be cut off from every clue"
        return None

    def _of_a_clash(self, clash: Sequence[Fact]) -> str | None:
        """A cell with the same all round it, or just some cells that are all alike."""
        if len(clash) < 2 or any(mark.other or mark.text not in "#*" for mark in clash):
            return None
        near, marks = self.puzzle.grid.neighbours, {mark.cell: mark.holds for mark in clash}
        for cell in (*marks, *near[clash[0].cell]):
            wall = {marks.get(other) for other in near[cell]}
            alone = len(wall) == 1 and None not in wall and marks.get(cell) not in wall
            if alone and marks.keys() <= {cell, *near[cell]}:
                return f"{cell_name(cell)} would be walled in, all alone"
        if len(set(marks.values())) > 1 or len(marks) > 12:
            return None
        colour = self.form.colour(State(clash[0].text, clash[0].holds))
        each = "both" if len(marks) == 2 else "all"
        return f"{cells_named(marks)} would {each} be {colour} cells, against the rule"

    def _of_a_house(self, marks: Collection[Fact]) -> str:
        cells = {mark.cell for mark in marks}
        in_cells = not any(mark.other for mark in marks)
        if in_cells and len(cells) > 2 and (house := self.names.house(cells)):
            return f"{house[0]} would break the rule"
        return "the rule would break there"


def _tells(condition: Condition | None) -> TypeGuard[Condition]:
    """What a clue says of its own cell is on the board from the start, so it is never at fault."""
    return not isinstance(condition, kinds.CluesAre | None)


def _only(phrases: Iterable[str]) -> str:
    """With several conditions at work, no one's words need be true."""
    found = set(phrases)
    return found.pop() if len(found) == 1 else ""
