import re
from dataclasses import replace
from itertools import combinations

import yaml

from genres import find_genre
from genres.kit.clues import Number
from genres.kit.deduction import deduce
from genres.kit.effort import Effort
from genres.kit.genre import KeyKind
from genres.kit.grid import Grid
from genres.kit.key_choice import choose_marks, weaknesses
from genres.kit.keys import Marks, read_key
from genres.kit.loosening import near_misses
from genres.kit.puzzle import Puzzle
from tests.genres.kit.solved import every_genre, example, generated, solved, typed

TOP_ROW_GIVEN = "1 2 3 4 / . . 1 . / . 1 . 3 / 4 . . ."


@every_genre
def test_chosen_lines_fit_the_grid_and_draw_no_warning(name):
    puzzle, solution = example(name)
    marks = choose_marks(puzzle, solution)
    assert marks.kind is puzzle.genre.key
    assert marks.lines
    assert all(line.is_on(puzzle.grid) for line in marks.lines)
    assert weaknesses(puzzle, solution, marks) == []


def test_the_order_of_the_clues_makes_no_difference():
    puzzle, solution = generated("kuromasu", 9)
    backwards = replace(puzzle, clues=dict(reversed(puzzle.clues.items())))
    assert choose_marks(backwards, solution) == choose_marks(puzzle, solution)


def test_a_first_key_marks_every_row():
    puzzle, solution = example("star-battle")
    assert choose_marks(puzzle, solution) == Marks(KeyKind.FIRST, tuple(range(puzzle.grid.rows)))


def test_the_kind_can_be_chosen():
    assert choose_marks(*example("cave"), KeyKind.SHADED).kind is KeyKind.SHADED


def test_a_single_cell_still_gets_a_line():
    assert len(choose_marks(*solved(typed("cave", "1"))).lines) == 1


def test_a_row_of_givens_is_not_chosen_and_is_warned_of():
    puzzle, solution = solved(typed("sudoku", TOP_ROW_GIVEN))
    assert 0 not in choose_marks(puzzle, solution).rows
    (warning,) = weaknesses(puzzle, solution, Marks(KeyKind.CELLS, (0,)))
    assert "row 1 can be guessed or read from the givens" in warning


def test_bunched_lines_are_warned_of_with_a_key_to_paste():
    puzzle, solution = generated("kuromasu", 9)
    (warning,) = weaknesses(puzzle, solution, Marks(KeyKind.SHADED, (0, 1)))
    assert "far from any marked line" in warning
    offer = yaml.safe_load(re.search(r"key: \{.*\}", warning)[0])["key"]
    rows, columns = (tuple(n - 1 for n in offer.get(way, ())) for way in ("rows", "columns"))
    assert Marks(KeyKind.SHADED, rows, columns) == choose_marks(puzzle, solution)


def test_decent_lines_draw_no_warning():
    puzzle, solution = generated("cave", 8)
    pairs = [rows for rows in combinations(range(1, 7), 2) if rows[1] - rows[0] in (3, 4)]
    warned = [weaknesses(puzzle, solution, Marks(KeyKind.UNSHADED, rows)) for rows in pairs]
    assert sum(map(bool, warned)) <= 1


def test_chosen_lines_catch_more_than_the_middle_rows():
    passed = {"chosen": 0, "middle": 0}
    for seed in range(3):
        puzzle, solution = generated("kuromasu", 9, seed=seed)
        chosen = choose_marks(puzzle, solution)
        late = deduce(puzzle, solution, [3]).settled[-20:]
        assert any(cell in late for line in chosen.lines for cell in line.cells(puzzle.grid))
        for name, marks in (("chosen", chosen), ("middle", Marks(chosen.kind, (3, 4, 5)))):
            key = read_key(puzzle, solution, marks)
            wrong = near_misses(puzzle, solution, Effort())
            passed[name] += sum(read_key(puzzle, grid, marks) == key for grid in wrong)
    assert passed["chosen"] < passed["middle"]


def test_the_key_of_the_largest_grid_can_be_typed():
    grid = Grid(64, 64)
    solution = {(row, col): "." if row % 2 and col % 2 else "#" for row, col in grid.cells}
    clues = {cell: Number(1) for cell, text in solution.items() if text == "."}
    puzzle = Puzzle(find_genre("nurikabe"), grid, clues)
    assert 32 <= len(read_key(puzzle, solution, choose_marks(puzzle, solution))) <= 70
