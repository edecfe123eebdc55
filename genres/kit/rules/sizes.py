"""Numbers that give the size of a group of one colour, or of those beside them."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, State, shared
from genres.kit.declaring.forms.facts import Facts
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.rule import Condition, Shortcut, Watch
from genres.kit.givens.clues import Number
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Direction, Grid, Solution
from genres.kit.rules.cells import CluesAre, Connected, OneClueEach, ReachesEdge, draining
from genres.kit.rules.counts import Sight
from genres.kit.rules.measuring import Joins, Measuring
from genres.kit.rules.watching import Sizes
from genres.kit.rules.words import COUNTS, Scene
from genres.kit.sat.constraints.areas import all_in_force, group_sizes, has_area, whole_groups
from genres.kit.sat.constraints.drainage import drains_to_first
from genres.kit.sat.constraints.flood import Members, flood
from genres.kit.sat.constraints.island_rings import no_rings
from genres.kit.sat.constraints.islands import islands
from genres.kit.sat.constraints.large_areas import LargeArea, area_is
from genres.kit.sat.model import FALSE, TRUE


class GroupSize(Measuring):
    """On a cell of the state: the cells of its group."""

    state: State
    takes_holes = True
    meaning = "is the size of its group"

    @property
    def guard(self) -> State:
        return self.state

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(1, len(puzzle.grid.cells) + 1)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        model, grid, layer = encoder.model, encoder.grid, encoder.layer(self.state)
        whole_groups(model, grid, layer, flood(model, grid, [place], number, grid, layer[place]))

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        layer = encoder.layer(self.state)
        return lambda _, near: layer[near]

    def applies(self, encoder: Encoder, place: Cell) -> int:
        return encoder.layer(self.state)[place]

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        groups = puzzle.grid.groups(self.state.cells(solution))
        sizes = {cell: len(group) for group in groups for cell in group}
        return ((cell, sizes[cell]) for cell in places if cell in sizes)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        return self._between(impasse, place, self.state)

    def watches(self, encoder: Encoder, facts: Facts) -> Iterator[Watch]:
        if encoder.puzzle.reading is LITERALLY:
            yield Sizes(self, self.state, encoder)

    @property
    def _island_rules(self) -> tuple[Condition, ...]:
        return CluesAre(self.state), OneClueEach(self.state), self

    def refute(self, puzzle: Givens) -> str | None:
        if not puzzle.obeys(*self._island_rules) or puzzle.holes:
            return None
        land, cells = sum(size or 1 for size in puzzle.numbers.values()), len(puzzle.grid.cells)
        if land > cells:
            return f"its islands need {land} cells, and the grid has {cells}"
        if land == cells and len(puzzle.numbers) > 1:
            return f"its islands need all {cells} cells, which leaves no sea between them"
        return None

    def shortcuts(self) -> Iterator[Shortcut]:
        own, other = self.state, ~self.state
        yield Shortcut(self._islands, replaces=self._island_rules, clues=(Number,))
        yield Shortcut(self._plan_the_sea, (Connected(other), *self._island_rules), clues=(Number,))
        yield Shortcut(self._walls, (ReachesEdge(own), Sight(other)), replaces=(self,))
        yield Shortcut(self._together, replaces=(self,))
        for shortcut in draining(Connected(other), ReachesEdge(own)):
            yield replace(shortcut, rests_on=(*shortcut.rests_on, self, Sight(other)))

    def _together(self, encoder: Encoder) -> None:
        """Unlike numbers keep out of each other's groups, and like ones share the work."""
        group_sizes(encoder.model, encoder.grid, encoder.layer(self.state), encoder.puzzle.numbers)

    def _walls(self, encoder: Encoder) -> None:
        """A number too large to be seen is in the state, and one that reaches no edge is not."""
        model, grid, numbers = encoder.model, encoder.grid, encoder.puzzle.numbers
        layer = dict(encoder.layer(self.state))
        for cell, number in model.each(numbers):
            if number is not None and number >= grid.rows + grid.cols:
                layer[cell] = TRUE
            elif number is not None and all(len(grid.ray(cell, w)) >= number for w in Direction):
                model.add(-layer[cell])
                layer[cell] = FALSE
        group_sizes(model, grid, layer, numbers)

    def _islands(self, encoder: Encoder) -> None:
        self._members(encoder)

    def _members(self, encoder: Encoder) -> list[Members]:
        model, grid, land = encoder.model, encoder.grid, encoder.layer(self.state)
        return encoder.once(
            (islands, self), lambda: islands(model, grid, land, encoder.puzzle.numbers)
        )

    def _plan_the_sea(self, encoder: Encoder) -> None:
        model, grid, sizes = encoder.model, encoder.grid, encoder.puzzle.numbers
        known = [size for size in sizes.values() if size is not None]
        sea, water = len(grid.cells) - sum(known), encoder.layer(~self.state)
        if max(known, default=0) >= LARGE_ISLAND:
            no_rings(model, grid, self._members(encoder))
        # Draining makes each guess dearer, and a large area takes many.
        if not any(isinstance(cuts, LargeArea) for cuts in model.lazy):
            drains_to_first(model, grid, water)
        if len(known) == len(sizes) and 0 <= sea <= min(THIN_SEA * len(grid.cells), _MOST_SEA):
            area_is(model, water, sea, all_in_force(model, sizes))


LARGE_ISLAND = 12
"""From this size, an island has too many shapes for the search to try each."""
THIN_SEA = 0.36
"""Up to this share of the grid, the sea has so few cells to spare that counting them pays."""
_MOST_SEA = 100


class GroupsBeside(Measuring):
    """On a cell not in the state: all the cells of the groups that share an edge with it."""

    state: State
    takes_holes = True
    meaning = "counts cells that have no circle"

    @property
    def guard(self) -> State:
        return ~self.state

    @property
    def presumes(self) -> list[Condition]:
        return [CluesAre(~self.state)]

    def span(self, puzzle: Givens, place: Cell) -> range:
        return range(len(puzzle.grid.cells) - len(puzzle.clues) + 1)

    def bounds(self, impasse: Impasse, place: Cell) -> Sequence[int]:
        return self._between(impasse, place, self.state)

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        # The circle joins its groups into one area.
        grid, layer = encoder.grid, encoder.layer(self.state)
        room = _blank_cells(encoder) if CluesAre(~self.state) in encoder.certain else grid
        has_area(encoder.model, grid, {**layer, place: TRUE}, place, number + 1, room)

    def joins(self, encoder: Encoder, place: Cell) -> Joins:
        layer = encoder.layer(self.state)
        return lambda _, near: TRUE if near == place else layer[near]

    def size(self, number: int) -> int:
        return number + 1

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        grid, own = puzzle.grid, self.state.cells(solution)
        totals = {cell: 0 for cell in places if cell not in own}
        for group in grid.groups(own):
            for circle in {n for cell in group for n in grid.neighbours[cell] if n in totals}:
                totals[circle] += len(group)
        yield from totals.items()

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(self._within_reach, tuple(self.presumes), replaces=(self,))

    def _within_reach(self, encoder: Encoder) -> None:
        """No group is larger than a number beside it, so small numbers fence in the large ones."""
        grid, layer, blank = encoder.grid, encoder.layer(self.state), _blank_cells(encoder)
        numbers, most = self.given(encoder.puzzle), dict.fromkeys(blank, len(blank))
        for cell, number in sorted(numbers.items(), key=lambda clue: -clue[1]):
            most.update((near, number) for near in grid.neighbours[cell] if near in blank)
        for cell, number in encoder.model.each(numbers):
            room = _reach(grid, cell, number, most)
            # Nothing but its walks and its count shapes a group.
            has_area(encoder.model, grid, {**layer, cell: TRUE}, cell, number + 1, room, worth=10)


@shared
def _blank_cells(encoder: Encoder) -> set[Cell]:
    return set(encoder.grid.cells).difference(encoder.puzzle.clues)


def _reach(grid: Grid, circle: Cell, number: int, most: Mapping[Cell, int]) -> Collection[Cell]:
    """The ends of the paths from the circle that are no longer than `most` of any cell on them."""
    longest, front, steps = dict[Cell, int](), {circle: number}, 0
    while front:
        behind, front, steps = front, {}, steps + 1
        for cell, limit in behind.items():
            for near in grid.neighbours[cell] if steps <= limit else ():
                allowed = min(limit, most.get(near, 0))
                if allowed >= steps and allowed > longest.get(near, 0):
                    longest[near] = front[near] = allowed
    return longest


@COUNTS.phrase("the (cells|size) of its (group|island)")
def _own_group(scene: Scene) -> list[Counting]:
    if not scene.form.states:
        raise MisfitError("no cells form groups here; a number may count the cells of its region")
    state = next(iter(scene.form.states.values()))
    return [GroupSize(state), GroupSize(~state)]


COUNTS.add("the (cells|size) of its {cells} group", lambda state: [GroupSize(state)])
COUNTS.add(
    "[all] the cells of the {cells} groups (that share an edge with|beside) it",
    lambda state: [GroupsBeside(state)],
)
