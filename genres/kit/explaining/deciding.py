"""Which cells a solver's marks decide. In some forms, that is more than any one mark says."""

from collections.abc import Collection, Iterable

from genres.kit.explaining.facts import Facts
from genres.kit.explaining.steps import Fact
from genres.kit.forms.areas import Areas
from genres.kit.forms.digits import stated_numbers
from genres.kit.forms.outline import EdgeLoop
from genres.kit.forms.partition import Partition
from genres.kit.forms.tallies import Tallies
from genres.kit.grid import Cell
from genres.kit.puzzle import Puzzle


def decided(puzzle: Puzzle, facts: Facts, true: set[int]) -> dict[Cell, Cell | None]:
    """Each with the given number that its own is copied from, if it is."""
    form, grid = puzzle.genre.form, puzzle.grid
    spelt = {cell for cell, own in facts.spelling.items() if true.issuperset(own)}
    if not isinstance(form, EdgeLoop | Areas | Partition | Tallies):
        return dict.fromkeys(spelt)
    marks = [facts.of[literal] for literal in facts.wanted if literal in true]
    if isinstance(form, EdgeLoop):
        # Each side that is known, line or not, carries inside and outside one cell further.
        beyond = {cell for mark in marks for cell in mark.cells if cell not in grid}
        return dict.fromkeys(_reached(beyond, marks).keys() - beyond)
    if isinstance(form, Tallies):
        return _tallied(puzzle, facts, spelt)
    joined, unspelt = [mark for mark in marks if not mark.holds], set(grid.cells) - spelt
    unfinished = _reached(unspelt, joined)
    whole = [cell for cell in grid.cells if cell not in unfinished]
    if isinstance(form, Areas):
        return {**_reached(stated_numbers(puzzle), joined), **dict.fromkeys(whole)}
    # Regions are numbered in reading order, which is known only as far as they are whole.
    first_open = min(unfinished, default=(grid.rows, 0))
    return dict.fromkeys(_reached([cell for cell in whole if cell < first_open], joined))


def _tallied(puzzle: Puzzle, facts: Facts, spelt: set[Cell]) -> dict[Cell, Cell | None]:
    stated, found = stated_numbers(puzzle), dict[Cell, Cell | None]()
    for region in puzzle.region_cells:
        given = next((cell for cell in region if cell in stated), None)
        for cell in spelt.intersection(region):
            if facts.solution[cell] == "." or spelt.issuperset(region):
                found[cell] = None
            elif given:
                found[cell] = given
    return found


def _reached(start: Collection[Cell], sides: Iterable[Fact]) -> dict[Cell, Cell]:
    """Each cell across those sides, with the nearest that it is reached from."""
    across: dict[Cell, list[Cell]] = {}
    for side in sides:
        for cell in side.cells:
            across.setdefault(cell, []).extend(side.cells)
    source, todo = {cell: cell for cell in start}, list(start)
    for cell in todo:
        for near in across.get(cell, ()):
            if near not in source:
                source[near] = source[cell]
                todo.append(near)
    return source
