"""Which cells a solver's marks decide. In some forms, that is more than any one mark says."""

from collections.abc import Collection

from genres.kit.explaining.facts import Facts
from genres.kit.explaining.steps import Between, Fact
from genres.kit.forms.areas import Areas
from genres.kit.forms.digits import stated_numbers
from genres.kit.forms.outline import EdgeLoop
from genres.kit.grid import Cell
from genres.kit.puzzle import Puzzle


def decided(puzzle: Puzzle, facts: Facts, true: Collection[int]) -> set[Cell]:
    form, grid = puzzle.genre.form, puzzle.grid
    marks = [facts.of[literal] for literal in facts.wanted if literal in true]
    if isinstance(form, EdgeLoop):
        # Each side that is known, line or not, carries inside and outside one cell further.
        beyond = {cell for mark in marks for cell in mark.cells if cell not in grid}
        return _reached(beyond, marks) - beyond
    spelt = {cell for cell, own in facts.spelling.items() if all(lit in true for lit in own)}
    if not any(fact.text == Between.BORDER for fact in facts.of.values()):
        return spelt
    joined = [mark for mark in marks if not mark.holds]
    whole = set(grid.cells) - _reached(set(grid.cells) - spelt, joined)
    if isinstance(form, Areas):
        return whole | _reached(stated_numbers(puzzle), joined)
    # Regions are numbered in reading order, which is known only as far as they are whole.
    first_open = min(set(grid.cells) - whole, default=(grid.rows, 0))
    return _reached([cell for cell in whole if cell < first_open], joined)


def _reached(start: Collection[Cell], sides: Collection[Fact]) -> set[Cell]:
    across: dict[Cell, list[Cell]] = {}
    for side in sides:
        for cell in side.cells:
            across.setdefault(cell, []).extend(side.cells)
    reached, todo = set(start), list(start)
    for cell in todo:
        new = set(across.get(cell, ())) - reached
        reached |= new
        todo += new
    return reached
