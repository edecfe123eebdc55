"""Every genre and variant can be entered on the board, and only its solution is correct."""

import json
from itertools import islice

import pytest

from bot.authoring.proving.freezing import board_of
from bot.authoring.proving.solving import examples_of
from bot.core import drawings, grids
from bot.core.answers import MalformedError
from genres import every_genre
from genres.kit.drawing.playable import entered, pad_of
from genres.kit.solving.proof import prove
from tests.genres.cases import each_case


def read(board, marks):
    try:
        return drawings.read_grid(grids.layout_of(board), marks)
    except MalformedError:
        return None


@pytest.mark.parametrize("name", every_genre())
def test_an_example_is_solved_by_its_solution_and_by_nothing_near_it(name):
    for puzzle in examples_of(every_genre()[name]):
        (solution,) = prove(puzzle).solutions
        board, right = board_of(puzzle, solution)
        assert board, "its form has no pad, or the pad refuses the solution"
        layout, marks = grids.layout_of(board), entered(puzzle, solution)
        notes = dict.fromkeys((layout.cells | layout.sides) - layout.fixed.keys(), ".")
        assert read(board, marks) == read(board, notes | marks) == right
        assert read(board, {}) is None
        for spot in notes:
            texts = layout.texts if spot in layout.cells else () if layout.sizes else ("1", "2")
            if layout.lines == "loop" and spot in layout.cells:
                continue  # The line settles these.
            for text in {*texts} - {marks.get(spot, ".")}:
                assert read(board, marks | {spot: text}) != right
            if marks.get(spot, ".") != "." and not layout.sizes:
                assert read(board, marks | {spot: "."}) != right


@each_case
def test_any_solution_can_be_entered_and_no_two_read_alike(cases):
    seen = 0
    for puzzle in cases.random_puzzles(12):
        solutions = list(islice(filter(lambda s: holds(puzzle, s), cases.boards(puzzle)), 12))
        frozen = [board_of(puzzle, solution) for solution in solutions]
        assert all(board for board, _ in frozen)
        assert len({board for board, _ in frozen}) <= 1, "the description tells of the solution"
        assert len({right for _, right in frozen}) == len(solutions)
        for solution in solutions:
            pad = pad_of(puzzle)
            assert pad.fixed.items() <= solution.items() or pad.lines == "bridges"
        seen += len(solutions)
        if frozen:
            json.loads(grids.unpack(frozen[0][0]), parse_constant=pytest.fail)
    assert seen


def holds(puzzle, solution):
    return not any(puzzle.genre.check(puzzle, solution))
