import re
from dataclasses import replace
from statistics import mean

import pytest
import yaml

from benchmarks.guesses import GUESSERS, batch, hit_rate
from benchmarks.keys import nearly_right
from bot.authoring.proving.generating import Order
from genres import find_genre
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.generate.difficulty import Difficulty
from genres.kit.givens.clues import Number
from genres.kit.grid import Grid
from genres.kit.keys import Marks, read_key
from genres.kit.keys.choice import choose_marks, weaknesses
from genres.kit.keys.survey import Study, Survey
from genres.kit.keys.wrong_grids import slips_by_clue, slips_by_number
from genres.kit.solving.loosening import clue_places, keeping
from tests.genres.kit.solved import every_genre, example, generated, kept, solved, typed

TOP_ROW_GIVEN = "1 2 3 4 / . . 1 . / . 1 . 3 / 4 . . ."


@every_genre
def test_chosen_lines_fit_the_grid_and_draw_no_warning(name):
    puzzle, solution = example(name)
    marks = choose_marks(puzzle, solution)
    assert marks.lines
    assert all(line.is_on(puzzle.grid) for line in marks.lines)
    assert weaknesses(puzzle, solution, marks) == []


def test_the_order_of_the_clues_makes_no_difference():
    puzzle, solution = kept("kuromasu", 9)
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
    puzzle, solution = kept("kuromasu", 9)
    (warning,) = weaknesses(puzzle, solution, Marks(KeyKind.SHADED, (0, 1)))
    assert "far from any marked line" in warning
    offer = yaml.safe_load(re.search(r"key: \{.*\}", warning)[0])["key"]
    kind = offer.get("kind", KeyKind.SHADED)
    rows, columns = (tuple(n - 1 for n in offer.get(way, ())) for way in ("rows", "columns"))
    assert Marks(kind, rows, columns) == choose_marks(puzzle, solution)


@pytest.mark.parametrize("rows", [(0, 2, 4, 6), (1, 3, 5, 7), (1, 3, 4, 6)])
def test_decent_lines_draw_no_warning(rows):
    assert weaknesses(*kept("cave", 8), Marks(KeyKind.UNSHADED, rows)) == []


@pytest.mark.parametrize("name", ["cave", "masyu"])
def test_two_lines_of_a_small_grid_are_warned_of_as_guessable(name):
    puzzle, solution = generated(name, 6)
    (warning,) = weaknesses(puzzle, solution, Marks(puzzle.genre.key, (1, 4)))
    assert "blind guesses" in warning


def test_lines_that_let_many_slips_through_are_warned_of():
    (warning,) = weaknesses(*kept("kuromasu", 9), Marks(KeyKind.SHADED, (0, 1)))
    assert re.search(r"\d+% of the nearly right grids", warning)


def test_a_guesser_who_has_seen_the_other_keys_misses():
    cases = batch(Order(find_genre("akari"), Grid(7, 7), Difficulty.EASY), 25)
    assert len(cases) == 25
    assert [hit_rate(guesser, cases) for guesser in GUESSERS] == [0, 0, 0]


def test_few_grids_that_overlook_a_clue_give_a_short_key():
    passed = []
    for name in ("cave", "masyu", "nurikabe", "slitherlink"):
        puzzle, solution = kept(name, 10)
        marks = choose_marks(puzzle, solution)
        key = read_key(puzzle, solution, marks)
        assert key.count(",") < 4
        looser = (keeping(puzzle, puzzle.clues.keys() - {cell}) for cell in puzzle.clues)
        passed += [read_key(puzzle, grid, marks) == key for grid in nearly_right(looser, solution)]
    assert len(passed) > 40
    assert mean(passed) < 0.15  # A generated puzzle has no spare clue, so more slips than most.


def test_lines_are_chosen_against_misread_numbers():
    puzzle, solution = kept("kuromasu", 9)
    slips = [grid for grids in slips_by_number(puzzle, 2) for grid in grids]
    marks = choose_marks(puzzle, solution)
    key = read_key(puzzle, solution, marks)
    assert len(slips) > 5
    assert solution not in slips
    assert mean(read_key(puzzle, grid, marks) == key for grid in slips) < 0.1


def test_slips_are_found_where_the_givens_are_built_into_the_encoding():
    puzzle, solution = generated("sudoku", 6)
    slips = [grid for grids in slips_by_clue(puzzle, solution, 3) for grid in grids]
    assert slips
    for grid in slips:
        assert sum(grid[cell] != str(given) for cell, given in puzzle.numbers.items()) == 1


@pytest.mark.parametrize(("name", "side"), [("hitori", 9), ("winddraughts", 8)])
def test_slips_of_a_cell_or_two_are_caught(name, side):
    passed = []
    for seed in range(2):
        puzzle, solution = generated(name, side, seed=seed)
        marks, places = choose_marks(puzzle, solution), set(clue_places(puzzle))
        looser = (keeping(puzzle, places - {place}) for place in sorted(places))
        key = read_key(puzzle, solution, marks)
        passed += [read_key(puzzle, grid, marks) == key for grid in nearly_right(looser, solution)]
    assert len(passed) > 10
    assert mean(passed) < 0.15


@pytest.mark.parametrize(("name", "side"), [("akari", 10), ("minesweeper", 10), ("tapa", 7)])
def test_a_key_is_four_lines_or_one_short_string_unless_that_would_be_unsafe(name, side):
    puzzles = [generated(name, side, seed=seed) for seed in range(4)]
    keys = [read_key(*solved, choose_marks(*solved)) for solved in puzzles]
    assert sum(key.count(",") > 3 for key in keys) <= 1
    assert all("," in key or len(key) <= side + 4 for key in keys)


def test_a_setter_who_asks_for_counts_gets_plenty_of_lines():
    assert len(choose_marks(*generated("akari", 10), "count").lines) >= 6


def test_a_tally_that_the_clues_state_is_weak():
    puzzle, solution = example("snake")
    survey = Survey(Study(puzzle, solution), KeyKind.TALLY)
    clued = [(row.index, -1) in clue_places(puzzle) for row in survey.rows]
    assert [not survey.bits[row] for row in survey.rows] == clued


@pytest.mark.parametrize(
    ("name", "row", "kind", "key"),
    [
        ("hitori", "# . . . # .", "longest", "3"),
        ("hitori", "# . . . # .", "tally", "2"),
        ("akari", ". * . . . *", "empty", "13"),
        ("akari", "* * * * * *", "longest", "0"),
        ("slitherlink", "# # . # . .", "longest", "2"),
        ("bag", "# # . # . .", "tally", "3"),
        ("araf", "1 1 2 2 2 1", "tally", "3"),
        ("masyu", "e ew w . e w", "longest", "2"),
    ],
)
def test_what_the_other_kinds_read(name, row, kind, key):
    puzzle = Puzzle(find_genre(name), Grid(1, 6))
    solution = dict(zip(puzzle.grid.cells, row.split(), strict=True))
    assert read_key(puzzle, solution, Marks(kind, (0,))) == key


def test_the_key_of_the_largest_grid_can_be_typed():
    grid = Grid(64, 64)
    solution = {(row, col): "." if row % 2 and col % 2 else "#" for row, col in grid.cells}
    clues = {cell: Number(1) for cell, text in solution.items() if text == "."}
    puzzle = Puzzle(find_genre("nurikabe"), grid, clues)
    assert 32 <= len(read_key(puzzle, solution, choose_marks(puzzle, solution))) <= 70
