"""What would go wrong: the half of an argument that says why a mark cannot be otherwise."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations, islice

from genres.kit.board import State
from genres.kit.encoding import Reason
from genres.kit.explaining.naming import Names, cells_named
from genres.kit.explaining.steps import Between, Fact
from genres.kit.forms.wording import listed
from genres.kit.grid import Cell, block_round, cell_name
from genres.kit.puzzle import Puzzle
from genres.kit.reading import LITERALLY
from genres.kit.rule import Condition
from genres.kit.rules import cells as kinds
from genres.kit.rules.counts import GroupSize, Sides, Sight, Tally
from genres.kit.rules.digits import CageSum
from genres.kit.rules.nearby import Nearby
from genres.kit.rules.rooms import InRoom

_FAULTS: dict[type[Condition], str] = {
    kinds.Connected: "the {} cells would be split apart",
    kinds.ReachesEdge: "some {} cells would be cut off from the edge",
    kinds.NoBlock: "a 2x2 block would be all {}",
    kinds.Apart: "two {} cells would share an edge",
    kinds.NoTouching: "two {} cells would touch",
}
UNSATISFIED = "could not be satisfied"
"""All that can be said of most clues."""
_OVERSHOOTS = "could not grow to its size without passing it"
VAGUE = UNSATISFIED, _OVERSHOOTS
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
        if len(named) == 1 and marks and (house := self._shared_house(clues[0], marks)):
            return f"{named[0]}, which is also in {house}, {UNSATISFIED}"
        if len(named) == 1 and (digit := self._wanted_in(clues[0], clash)):
            return f"{named[0]} would have no place for {digit}"
        if named and (digits := self._of_digits(clash)):
            return f"{digits}, given {listed(named)}"
        if len(named) > 1:
            return f"{listed(named)} could not {'both' if len(named) == 2 else 'all'} be satisfied"
        if named:
            return f"{named[0]} {self._miscounts(reasons, [*self.board, *marks]) or UNSATISFIED}"
        general = [c for reason in reasons for c in reason.rule.conditions if type(c) in _FAULTS]
        return (
            self._of_a_loop(clash)
            or self._of_a_shaded_loop(marks)
            or self._of_borders(clash)
            or self._of_digits(clash)
            or self._of_a_pattern(general, clash)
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

    def _miscounts(self, reasons: Sequence[Reason], marks: Collection[Fact]) -> str | None:
        """Of one number. If it counts in either colour, it fails in each that its cell may have."""
        clues = [reason for reason in reasons if reason.place is not None]
        alone = {reason.rule for reason in reasons} == {clue.rule for clue in clues}
        own = {mark.holds for mark in marks if mark.cells == (clues[0].place,)}
        ways: dict[State, str | None] = {}
        for clue in clues:
            if not isinstance(count := clue.condition, Sight | GroupSize):
                if way := self._miscount(clue, marks):
                    return way
                alone &= isinstance(count, kinds.CluesAre)
            elif own != {not count.state.wanted}:
                ways[count.state] = self._miscount(clue, marks)
                if alone and isinstance(count, GroupSize) and self.puzzle.reading is LITERALLY:
                    ways[count.state] = ways[count.state] or _OVERSHOOTS
        if len(set(ways.values())) < 2:
            way = next(iter(ways.values()), None)
            return f"{way} in either colour" if way and len(ways) > 1 else way
        said = (f"{way or UNSATISFIED} if {self.form.colour(own)}" for own, way in ways.items())
        return ", and ".join(said)

    def _miscount(self, clue: Reason, marks: Collection[Fact]) -> str | None:
        """Too many or too few, for a count that only grows with its cells."""
        condition, place, puzzle = clue.condition, clue.place, self.puzzle
        if puzzle.reading is not LITERALLY or place is None:
            return None
        if isinstance(condition, Sides) and self.form.loop is Between.BORDER:
            sides = [mark.holds for mark in set(marks) if mark.other and place in mark.cells]
            least, most = sum(sides), 4 - sides.count(False)
        elif isinstance(condition, Nearby):
            grid = puzzle.grid
            near = (
                {c for c in block_round(place) if c in grid}
                if condition.corners
                else grid.neighbours[place]
            )
            filled = {
                m.cell: (m.text == ".") != m.holds for m in marks if m.holds or m.text in ".#*"
            }
            known = [filled.get(cell) for cell in near if cell not in puzzle.clues]
            least, most = known.count(True), len(known) - known.count(False)
        elif self.form.two_way and isinstance(condition, Sight | GroupSize | Tally | InRoom):
            own = [place] if isinstance(condition, Sight | GroupSize) else []
            boards = (self._filled(condition.state, marks, own, full=full) for full in (0, 1))
            counts = [n for board in boards for _, n in condition.counts(puzzle, board, [place])]
            if len(counts) != 2:
                return None
            least, most = counts
        else:
            return None
        number = condition.numbers(puzzle)[place] or 0
        if least > number:
            return "would count too many"
        return "would count too few" if most < number else None

    def _filled(
        self, state: State, marks: Iterable[Fact], own: Iterable[Cell], *, full: int
    ) -> dict[Cell, str]:
        """With every open cell in the state, or else only its `own`."""
        out, within = (".", state.text)[:: 1 if state.wanted else -1]
        board = dict.fromkeys(self.puzzle.grid.cells, within if full else out)
        board |= dict.fromkeys(own, within)
        return board | {mark.cell: mark.text if mark.holds else "." for mark in marks}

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

    def _of_borders(self, clash: Sequence[Fact]) -> str | None:
        if self.form.loop or {mark.text for mark in clash} != {Between.BORDER}:
            return None
        drawn, grid = sum(mark.holds for mark in clash), self.puzzle.grid
        for cell in set.intersection(*(set(mark.cells) for mark in clash)):
            if drawn == len(clash) == len(grid.neighbours[cell]):
                return f"{cell_name(cell)} would be a region by itself"
        meet = len(clash) == len({cell for mark in clash for cell in mark.cells}) == 4
        return "a border would end in the middle of a region" if meet and drawn == 1 else None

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
