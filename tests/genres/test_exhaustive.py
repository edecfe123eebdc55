"""SAT against exhaustive search. Only this can catch a clause too many: a false "unique".

For a longer run, set GRIDMASTER_EXHAUSTIVE to how many times more boards to try.
"""

from genres.kit.notation import puzzle_fields, text_rows
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from genres.kit.solving.proof import solutions
from tests.genres.cases import SCALE, each_case, switched


def listed(puzzle, boards):
    return sorted(text_rows(puzzle.grid, board) for board in boards)


def switched_solutions(puzzle):
    model = Model()
    visible, switches = switched(model, puzzle)
    with Search(model) as search:
        while (holds := search.find(list(switches.values()))) is not None:
            yield visible.read(holds)
            search.add([[-lit if lit in holds else lit for lit in visible.literals]])


@each_case
def test_sat_finds_just_the_solutions_that_search_does(cases):
    genre, counts = cases.genre, set()
    for turn, puzzle in enumerate(cases.random_puzzles(cases.rounds * SCALE)):
        expected = listed(puzzle, cases.search(puzzle))
        assert listed(puzzle, solutions(puzzle)) == expected, puzzle_fields(puzzle)
        if turn % 2:
            # Variants and explanations use these clauses, which no shortcut replaces.
            assert listed(puzzle, switched_solutions(puzzle)) == expected, puzzle_fields(puzzle)
        if expected:
            assert not genre.validate(puzzle), puzzle_fields(puzzle)
            assert not genre.refute(puzzle), puzzle_fields(puzzle)
        counts.add(min(len(expected), 2))
    assert counts == {0, 1, 2}, "the boards must include impossible, unique and ambiguous ones"
