"""The wrong grids that a key should catch: those of a solver who overlooks or misreads a clue."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Number
from genres.kit.grid import Cell
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.loosening import add_switches, clue_places, keeping

_SEARCH = 2_500_000
_CONFLICTS = 300
_REACH = 2


def slips_by_clue(puzzle: Puzzle, solution: Solution, most: int) -> list[list[Solution]]:
    """For each clue, up to `most` wrong grids that keep all the others. The work is counted."""
    budget = Budget(_SEARCH)
    # Shuffled, so that a search cut short has still looked all over the grid.
    places = clue_places(puzzle)
    clues = Random(0).sample(places, len(places))
    found: dict[Cell, list[Solution]] = {cell: [] for cell in clues}
    _switch_off(puzzle, solution, most, budget, found)
    # An encoding may build a clue into its variables, where no switch reaches it.
    with suppress(GaveUpError):
        for cell, grids in found.items():
            if not grids:
                looser = keeping(puzzle, found.keys() - {cell})
                grids += [grid for grid in budget.solutions(looser, most) if grid != solution]
    return list(found.values())


def slips_by_number(puzzle: Puzzle, most: int) -> list[list[Solution]]:
    """For each number, up to `most` solutions with it read as one less, and again as one more."""
    budget = Budget(_SEARCH)
    numbers = {cell: number for cell, number in puzzle.numbers.items() if number is not None}
    # Only within the puzzle's own numbers, which its genre is sure to take.
    allowed = range(min(numbers.values(), default=0), max(numbers.values(), default=0) + 1)
    found: list[list[Solution]] = []
    with suppress(GaveUpError):
        for cell in Random(0).sample(list(numbers), len(numbers)):
            found.append([])
            for other in (numbers[cell] - 1, numbers[cell] + 1):
                misread = replace(puzzle, clues={**puzzle.clues, cell: Number(other)})
                if other in allowed and not puzzle.genre.validate(misread):
                    found[-1] += budget.solutions(misread, most)
    return found


def _switch_off(
    puzzle: Puzzle, solution: Solution, most: int, budget: Budget, found: dict[Cell, list[Solution]]
) -> None:
    """The quick way: one formula for all the clues, and a round of them at a time."""
    model = Model()
    visible = puzzle.genre.encode(model, puzzle)
    switches = add_switches(model)

    def spelling(grid: Solution) -> list[int]:
        return [literal for literals in visible.spell(grid).values() for literal in literals]

    right, spelt, rng = spelling(solution), visible.spell(solution), Random(0)
    model.add(*[-literal for literal in right])
    with budget.search(model) as search:
        for turn in range(most):
            for overlooked, grids in found.items():
                if overlooked not in switches or (turn and not grids) or budget.left < 0:
                    continue
                search.solver.set_phases(right)
                kept = [on for cell, on in switches.items() if cell != overlooked]
                if turn % 3:  # Left free, the solver strays far, and misses the small slips.
                    row, col = (place + rng.randint(-2, 2) for place in overlooked)
                    far = (c for c in spelt if max(abs(c[0] - row), abs(c[1] - col)) > _REACH)
                    kept += [literal for cell in far for literal in spelt[cell]]
                with suppress(GaveUpError):
                    if holds := search.find(kept, _CONFLICTS):
                        grids.append(visible.read(holds))
                        search.add([[-literal for literal in spelling(grids[-1])]])
