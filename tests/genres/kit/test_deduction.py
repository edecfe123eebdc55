from itertools import islice

import pytest

from genres import find_genre
from genres.kit.solving.deduction import deduce
from genres.kit.solving.loosening import keeping
from genres.kit.solving.proof import solutions
from tests.genres.kit.solved import every_genre, example, generated, solved, typed


@every_genre
def test_a_cell_is_never_settled_while_solutions_disagree_on_it(name):
    puzzle, solution = example(name)
    looser = keeping(puzzle, list(puzzle.clues)[2:])
    path = deduce(looser, solution, [2, 100])
    assert sorted(path.settled + path.stuck) == puzzle.grid.cells
    for other in islice(solutions(looser), 20):
        differing = {cell for cell in solution if other[cell] != solution[cell]}
        if find_genre(name).form.by_borders:
            # A cell's walls can be settled before its region's size is.
            assert not differing or path.stuck
        else:
            assert differing <= set(path.stuck)


def test_givens_come_first_and_their_consequences_after():
    puzzle, solution = solved(typed("cave", ". 1 . . ."))
    path = deduce(puzzle, solution, [1])
    assert path.settled[0] == (0, 1)
    assert set(path.settled[1:3]) == {(0, 0), (0, 2)}
    assert (0, 1) in path.given


def test_connectivity_needs_a_look_ahead():
    puzzle, solution = solved(typed("cave", "? . . . . . ?"))
    assert (0, 3) in deduce(puzzle, solution, [0]).stuck
    assert deduce(puzzle, solution, [1]).stuck == []


@pytest.mark.parametrize("looks", [0, 5])
def test_the_solve_stops_when_its_looks_run_out(looks):
    puzzle, solution = solved(typed("cave", "? " + ". " * 20 + "?"))
    assert len(deduce(puzzle, solution, [1], looks=looks).stuck) == 20 - looks


def test_a_cave_with_no_sure_cell_is_found_by_elimination():
    puzzle, solution = generated("full-cave", 6)
    cave = [cell for cell in puzzle.grid.cells if solution[cell] == "."]
    assert deduce(puzzle, solution, [5]).stuck == cave
    assert deduce(puzzle, solution, [5], by_elimination=True).stuck == []
