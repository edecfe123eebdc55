"""How the cells of a state hang together: by corners, or in a maze."""

from collections.abc import Iterator
from functools import partial

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.clues import Clue, Symbol, is_of
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.signposts import Signpost
from genres.kit.grid import Cell, Solution, block_round
from genres.kit.rules.cells import CluesAre, OfCells
from genres.kit.rules.words import CLUES, RULES, Clues
from genres.kit.sat.constraints.corners import connected_by_corners, no_ring
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import new_layer


class ConnectedByCorners(OfCells):
    fault = "a group would be cut off, even at its corners"

    def encode(self, encoder: Encoder) -> None:
        anchors = encoder.puzzle.clues if CluesAre(self.state) in encoder.certain else ()
        connected_by_corners(encoder.model, encoder.grid, encoder.layer(self.state), anchors)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        left = self.state.cells(solution)
        reached = [left.pop()] if left else []
        for cell in reached:
            reached += (touching := left.intersection(block_round(cell)))
            left -= touching
        return not left


class NoRing(OfCells):
    fault = "a ring would close"

    def encode(self, encoder: Encoder) -> None:
        no_ring(encoder.model, encoder.grid, encoder.layer(self.state))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells = self.state.cells(solution)
        joins = sum(a in cells and b in cells for a, b in puzzle.grid.pairs)
        return joins == len(cells) - len(puzzle.grid.groups(cells))


class Route(OfCells):
    """A way leads from S to G over their cells. It passes every clue of a kind, or none."""

    clues: Clues
    passes: bool
    uses = Signpost.START, Signpost.GOAL
    fault = "no route would lead from S to G as the clues ask"

    @property
    def presumes(self) -> list[Condition]:
        return [NoRing(self.state)]

    def encode(self, encoder: Encoder) -> None:
        if not (ends := _ends(encoder.puzzle)):
            return
        model, layer, grid = encoder.model, encoder.layer(self.state), encoder.grid
        # Both kinds of clue speak of one route, but each rule must ask for it.
        route = encoder.once((Route, self.state), lambda: new_layer(model, grid))
        for cell, on_route in route.items():
            is_end = cell in ends
            model.clauses += [(-on_route, layer[cell]), *[(on_route,)] * is_end]
            exactly(model, [route[near] for near in grid.neighbours[cell]], 2 - is_end, on_route)
        for cell, _ in model.each(dict.fromkeys(encoder.puzzle.cells_of(self.clues.kind))):
            model.add(route[cell] if self.passes else -route[cell])

    def _cells(self, puzzle: Givens, solution: Solution) -> set[Cell]:
        """Empty if there is no way."""
        own, (start, goal) = self.state.cells(solution), _ends(puzzle)
        ways, queue = {start: {start}}, [start] * (start in own)
        for cell in queue:
            for near in sorted(own.intersection(puzzle.grid.neighbours[cell]).difference(ways)):
                ways[near] = ways[cell] | {near}
                queue.append(near)
        return ways.get(goal, set())

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        if not _ends(puzzle):
            return True
        route, marked = self._cells(puzzle, solution), puzzle.cells_of(self.clues.kind)
        return bool(route) and all((cell in route) is self.passes for cell in marked)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not _ends(puzzle):
            yield Flaw(f"{puzzle.title} needs one S and one G in `grid`")

    def offers(self, puzzle: Givens, solution: Solution) -> list[Offer]:
        if not isinstance(kind := self.clues.kind, Symbol):
            return []
        marks: list[Offer] = [(cell, kind) for cell in sorted(self.state.cells(solution))]
        return self.sift(puzzle, solution, [*self._new_ends(puzzle, solution).items(), *marks])

    def _new_ends(self, puzzle: Givens, solution: Solution) -> dict[Cell, Clue]:
        """For a grid with no clues yet: S in the first of their cells, and G in the last."""
        own = self.state.cells(solution)
        if puzzle.clues or len(own) < 2:
            return {}
        return {min(own): Signpost.START, max(own): Signpost.GOAL}

    def sift(self, puzzle: Givens, solution: Solution, offers: list[Offer]) -> list[Offer]:
        new = self._new_ends(puzzle, solution)
        if not (ends := _ends(puzzle := puzzle.with_clues(new or puzzle.clues))):
            return []
        route, kind = self._cells(puzzle, solution), self.clues.kind
        return [offer for offer in offers if offer in new.items()] + [
            (cell, clue)
            for cell, clue in offers
            if cell not in ends and clue not in self.uses
            if (cell in route) is self.passes or (kind and not is_of(clue, kind))
        ]


def _ends(puzzle: Givens) -> list[Cell]:
    """S and G, if there is one of each."""
    found = [puzzle.cells_of(kind) for kind in (Signpost.START, Signpost.GOAL)]
    return [cell for cells in found for cell in cells] if set(map(len, found)) == {1} else []


RULES.add(
    "[all] {cells} (are connected|hang together) through [their] (corners|edges or corners)",
    ConnectedByCorners,
)
RULES.add("the {cells} form no (ring|loop)", NoRing, "A 2x2 block is a ring too.")
CLUES.word("hollow triangles", Clues(Signpost.TRIANGLE))
RULES.add("the {cells} route from S to G passes every {clues}", partial(Route, passes=True))
RULES.add("the {cells} route from S to G passes no {clues}", partial(Route, passes=False))
