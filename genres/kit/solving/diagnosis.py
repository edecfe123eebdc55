"""Help with a puzzle that has several solutions, or none.

Each function has a fixed allowance of solver work. When that runs out the answer is less complete,
never untrue.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import TypeVar

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Clue
from genres.kit.grid import Cell
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import CONFLICTS, Budget
from genres.kit.solving.disguise import writings
from genres.kit.solving.loosening import add_switches, clue_places, keeping
from genres.kit.solving.outside_clues import true_outside, with_clues
from genres.kit.solving.proof import Verdict, drain_if_lost, prove

T = TypeVar("T")
Change = Mapping[Cell, Clue]
"""Clues to write in, some perhaps in place of others."""

_RIVALS = 12
"""How many solutions are found at a time, to choose a clue that tells them apart."""
_TARGETS = 60
"""How many of an ambiguous puzzle's solutions are tried as the one to keep."""


def unsettled(puzzle: Puzzle, *known: Solution) -> set[Cell]:
    """The cells that differ between solutions. One that is `known` saves finding it."""
    with suppress(GaveUpError):
        return _unsettled(puzzle, Budget(), *known) or set()
    return set()


def suggest_clues(puzzle: Puzzle) -> list[tuple[Cell, Clue]]:
    """Clues that make an ambiguous puzzle unique, one if one will do. Empty if none were found.

    A clue for a cell that has one replaces it.
    """
    if puzzle.genre.clue_kinds:
        for strategy in (_one_true_clue, _several_true_clues, _new_numbers):
            with suppress(GaveUpError):
                change = strategy(puzzle, Budget())
                if change and prove(with_clues(puzzle, change)).verdict is Verdict.UNIQUE:
                    return sorted(change.items())
    return []


def conflict(puzzle: Puzzle) -> list[Cell]:
    """Of an impossible puzzle: a few clues that cannot all hold, whatever the others say.

    In a genre without clues, the cells of such regions. Empty if nothing can be singled out.
    """
    core = _core(puzzle, Budget())
    if not (places := clue_places(puzzle)):
        return sorted(c for cells in puzzle.region_cells if set(cells) & set(core) for c in cells)
    budget = Budget()

    def impossible(kept: Collection[Cell]) -> bool:
        with suppress(GaveUpError):
            return not budget.solutions(keeping(puzzle, kept), 1)
        return False

    # A core is only a lead. What is kept is every clue, or was found impossible by itself.
    needed = core if impossible(core) else _nearest_first(places, core)[::-1]
    needed = pared(needed, impossible)
    # With nothing left, the fault is in where the clues stand, not in what they say.
    return sorted(needed or core)


def _unsettled(puzzle: Puzzle, budget: Budget, *known: Solution) -> set[Cell] | None:
    """None if there is no solution."""
    if not (found := known or budget.solutions(puzzle, 1)):
        return None
    cells = set[Cell]()
    try:
        for cell in differing(puzzle, found[0], budget, CONFLICTS, guided=True):
            cells.add(cell)
    except GaveUpError:
        if not cells:
            raise
    return cells


def differing(
    puzzle: Puzzle, solution: Solution, budget: Budget, conflicts: int, *, guided: bool = False
) -> Iterator[Cell]:
    """The cells that other solutions fill otherwise, some more than once. Raises GaveUpError."""
    model = Model(whole=True)
    visible = puzzle.genre.encode(model, puzzle)
    same = [literal for literals in visible.spell(solution).values() for literal in literals]
    if guided:  # It pays only where clues may be very few.
        drain_if_lost(model)
    with budget.search(model) as search:
        while True:
            search.add([[-literal for literal in same]])
            search.solver.set_phases([-literal for literal in same])
            if not (holds := search.find((), conflicts)):
                return
            yield from puzzle.genre.form.differences(solution, visible.read(holds))
            same = [literal for literal in same if literal in holds]


def _one_true_clue(puzzle: Puzzle, budget: Budget) -> Change | None:
    """A clue that is true of one solution and of no other."""
    known = budget.solutions(puzzle, _RIVALS)
    if len(known) < 2:
        return None
    offers = [true_offers(puzzle, solution) for solution in known]
    shared = Counter(chain.from_iterable(offers))
    # Both lists grow on the way, for a solution that defeats a clue is itself one to try.
    for target, own in islice(zip(known, offers, strict=True), _TARGETS):
        for offer in own:
            if shared[offer] > 1 or puzzle.clues.get(offer[0]) == offer[1]:
                continue
            left = budget.solutions(with_clues(puzzle, dict([offer])), 2)
            if len(left) == 1:
                return dict([offer])
            for rival in (solution for solution in left if solution != target):
                known.append(rival)
                offers.append(true_offers(puzzle, rival))
                shared.update(list(offers[-1]))
    return None


def _several_true_clues(puzzle: Puzzle, budget: Budget) -> Change | None:
    """Keep adding the clue that rules out most rivals, then drop those that later ones replace."""
    change: dict[Cell, Clue] = {}
    known = budget.solutions(puzzle, _RIVALS)
    for target in known[:1]:
        while rivals := [solution for solution in known if solution != target]:
            now = with_clues(puzzle, change)
            theirs = [true_offers(now, rival) for rival in rivals]
            spared = {o: sum(o in offers for offers in theirs) for o in true_offers(now, target)}
            useful = [o for o in spared if spared[o] < len(rivals) and o[0] not in change]
            if not useful:
                return None
            change.update([min(useful, key=spared.__getitem__)])
            known = budget.solutions(with_clues(puzzle, change), _RIVALS)

    def enough(cells: Collection[Cell]) -> bool:
        with suppress(GaveUpError):
            return len(budget.solutions(with_clues(puzzle, {c: change[c] for c in cells}), 2)) == 1
        return False

    return {cell: change[cell] for cell in pared(list(change), enough)}


def _new_numbers(puzzle: Puzzle, budget: Budget) -> Change | None:
    """Where a solution has no room for another clue: new numbers, which make a new solution."""
    change: dict[Cell, Clue] = {}
    doubtful = _unsettled(puzzle, budget)
    while doubtful:
        now = with_clues(puzzle, change)
        best: Change = {}
        for trial in islice(_number_trials(now, budget.solutions(now, 2)), 150):
            tried = with_clues(now, trial)
            if tried.genre.validate(tried):
                continue
            left = _unsettled(tried, budget)
            if left is not None and len(left) < len(doubtful):
                best, doubtful = trial, left
                if not left:
                    break
        if not best:
            return None
        change |= best
    return change


def _number_trials(puzzle: Puzzle, known: Sequence[Solution]) -> Iterator[Change]:
    simplest = [clue for kind in puzzle.genre.clue_kinds for clue in kind.simplest()]
    for cell in _nearest_first(
        set(puzzle.grid.cells) - set(puzzle.clues), puzzle.genre.form.differences(*known)
    ):
        yield from puzzle.genre.form.new_clues(puzzle, known, cell) or ({cell: c} for c in simplest)


def _core(puzzle: Puzzle, budget: Budget) -> list[Cell]:
    """Clues whose clauses contradict each other in the whole puzzle's formula."""
    model = Model()
    puzzle.genre.encode(model, puzzle)
    switches = add_switches(model)
    with budget.search(model) as search:

        def clash(cells: Collection[Cell]) -> bool:
            with suppress(GaveUpError):
                budget.check()
                return search.find([switches[cell] for cell in cells], 10 * CONFLICTS) is None
            return False

        if not clash(switches):
            return []
        used = set(search.solver.get_core() or ())
        core = [cell for cell, switch in switches.items() if switch in used]
        # Clues are pared afterwards by proving afresh. Regions cannot be taken out for that.
        return core if clue_places(puzzle) else pared(core, clash)


def pared(cells: list[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """`cells` less all that can go, tried by halves, then quarters, and at last singly."""
    span = len(cells) + 1
    while span > 1:
        span = (span + 1) // 2
        for dropped in [set(cells[n : n + span]) for n in range(0, len(cells), span)]:
            if suffice(rest := [cell for cell in cells if cell not in dropped]):
                cells = rest
    return cells


def true_offers(puzzle: Puzzle, solution: Solution) -> dict[tuple[Cell, Clue], None]:
    """As a set that keeps its order."""
    in_cells = puzzle.genre.true_clues(puzzle, solution)
    true = [*true_outside(puzzle, solution).items(), *in_cells]
    return {(cell, each): None for cell, clue in true for each in writings(clue, puzzle.reading)}


def _nearest_first(cells: Collection[Cell], to: Sequence[Cell]) -> list[Cell]:
    def distance(cell: Cell) -> int:
        return min((abs(cell[0] - row) + abs(cell[1] - col) for row, col in to[:20]), default=0)

    return sorted(sorted(cells), key=distance)
