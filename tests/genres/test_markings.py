"""Variant Sudoku's constraints, on a Sudoku and on a genre with gaps, holes and repeats."""

from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.puzzle import InvalidPuzzleError
from genres.kit.generate.examples import example_of
from genres.kit.grid import block_round, cell_name
from genres.kit.language.catalogue import own_genres
from genres.kit.links import LinkError, read_link, write_links
from genres.kit.notation import (
    fingerprint,
    puzzle_fields,
    read_fields,
    read_puzzle,
    read_solution,
)
from genres.kit.solving.proof import solutions
from genres.kit.solving.typed import read_typed
from tests.genres.cases import SCALE
from tests.genres.cases.sudoku import BLANK, FILLED, MARKED, SUDOKU, UNTRUE, latin_squares
from tests.genres.mixtures import fillings
from tests.genres.test_exhaustive import listed, switched_solutions

each_rule = pytest.mark.parametrize("rule", MARKED, ids=lambda rule: rule.about.field)


def sudoku(**parts):
    return read_puzzle(SUDOKU, BLANK, parts=parts)


def typed(rng, field, grid):
    """Paths may step diagonally and come back on themselves."""
    cells = [rng.choice(grid.cells)]
    for _ in range(rng.randint(1, 4)):
        cells.append(rng.choice([cell for cell in block_round(cells[-1])[1:] if cell in grid]))
    path, number = " ".join(map(cell_name, cells)), str(rng.randint(0, 4))
    pair = " ".join(map(cell_name, rng.choice(grid.pairs)))
    return {
        "arrows": {rng.choice(["", " ".join(path.split()[:2])]): path},
        "white_dots": {rng.choice(["", number]): pair},
        "black_dots": {rng.choice(["", number]): pair},
        "xv": {rng.choice("xvv"): pair},
        "whispers": {rng.choice(["", number]): path},
        "little_killers": {number: rng.choice(["R1C1", "R1C2 R2C1"])},
        "sandwiches": {"left": [rng.choice("...0235") for _ in range(grid.rows)]},
        "quadruples": {" ".join(rng.choices("1234", k=rng.randint(1, 3))): "R1C1 R1C2 R2C1 R2C2"},
        "diagonal": rng.choice(["rising", "falling"]),
    }.get(field, path)


@each_rule
def test_sat_finds_just_the_solutions_that_search_does(rule):
    rules = [rule.name, "black cells are holes", "no number repeats in a region"]
    loose = own_genres({"loose": {"solution": "numbers from 1 to 3 with gaps", "rules": rules}})
    rng, field, solved = Random(rule.name), rule.about.field, 0
    holed = read_puzzle(loose["loose"], ". . .\n. # #", "A A B\nC C B")
    squares = [
        each for each in latin_squares(sudoku().grid) if not any(SUDOKU.check(sudoku(), each))
    ]
    for blank, boards in (sudoku(), squares), (holed, fillings(holed)):
        for _ in range(3 * SCALE):
            with suppress(InvalidPuzzleError):
                written = {field: typed(rng, field, blank.grid)}
                puzzle = read_fields(blank.genre, puzzle_fields(blank) | written)
                found = listed(
                    puzzle, (b for b in boards if not any(puzzle.genre.check(puzzle, b)))
                )
                assert listed(puzzle, solutions(puzzle)) == found, written
                assert listed(puzzle, switched_solutions(puzzle)) == found, written
                assert read_fields(puzzle.genre, puzzle_fields(puzzle)) == puzzle
                solved += bool(found)
    assert solved


@pytest.mark.parametrize(
    "parts",
    [
        {"arrows": "R1C3 R1C2 R1C1"},
        {"arrows": "R2C2 R2C1 R1C1"},
        {"white_dots": ["R1C1-R1C2", {"2": "R1C1-R2C1"}]},
        {"black_dots": ["R1C2-R2C2", {"3": "R1C1-R2C1"}]},
        {"xv": {"v": "R1C2-R1C3"}},
        {"renbans": "R1C1 R1C2 R2C1 R1C1"},
        {"whispers": {"3": "R2C2 R2C3 R3C3"}},
        {"palindromes": "R1C3 R2C2 R2C1"},
        {"between_lines": "R1C4 R1C3 R1C2"},
        {"region_sum_lines": "R1C1 R1C2 R1C3"},
        {"entropic_lines": "R1C1 R1C2 R2C2"},
        {"little_killers": [{"5": "R1C2 R2C1"}, {"1": "R1C1"}]},
        {"sandwiches": {"left": "5 0 . .", "bottom": "5 . . ."}},
        {"quadruples": {"44": "R2C2 R2C3 R3C2 R3C3"}},
        {"maximum": "R2C1 R2C2", "minimum": "R1C1"},
    ],
    ids=lambda parts: min(parts),
)
def test_true_markings_worked_out_by_hand(parts):
    assert not list(SUDOKU.check(sudoku(**parts), read_solution(FILLED.replace("/", "\n"))))


def test_a_pill_is_read_as_one_number():
    arrow = {"R1C2 R1C1": "R1C1 R2C1 R2C2 R3C3 R3C2"}
    board = read_solution(FILLED.replace("/", "\n"))
    assert not list(SUDOKU.check(sudoku(arrows=arrow), board))  # 12 = 3 + 4 + 4 + 1


@each_rule
def test_each_has_an_example_and_is_never_lost_on_the_way_through_penpa(rule):
    puzzle, solution = example_of(SUDOKU, (rule.about,))
    assert rule.text in puzzle.rules
    assert not list(SUDOKU.check(puzzle, solution))
    assert fingerprint(puzzle) != fingerprint(replace(puzzle, parts={}))
    links = write_links(puzzle, None)
    assert set(links) == {"penpa"}
    with pytest.raises(LinkError):
        read_link(links["penpa"], all_genres(), plain=True)


def test_a_line_is_the_same_from_either_end_and_many_constraints_have_a_short_title():
    assert sudoku(renbans="R1C2, R1C1") == sudoku(renbans=["R1C1-R1C2"])
    assert sudoku(**UNTRUE).title == "Variant Sudoku"


@pytest.mark.parametrize(
    ("parts", "words"),
    [
        ({"renbans": "R1C1 R1C3"}, "jumps from R1C1 to R1C3"),
        ({"renbans": {"3": "R1C1 R1C2"}}, "takes no “3”"),
        ({"white_dots": "R1C1-R2C2"}, "not between two neighbours"),
        ({"xv": "R1C1-R1C2"}, "neither X nor V"),
        ({"xv": {"x": "R1C1-R1C2", "v": "R1C2-R1C1"}}, "in two ways"),
        ({"arrows": {"R1C1 R1C2": "R2C2 R3C3"}}, "must start in its pill"),
        ({"little_killers": {"5": "R1C3 R2C2"}}, "whole diagonal"),
        ({"quadruples": {"1": "R1C1 R1C2"}}, "2x2 block"),
        ({"sandwiches": "5"}, "below `sandwiches`"),
        ({"diagonal": "both"}, "variants: diagonal"),
    ],
)
def test_a_slip_is_named(parts, words):
    with pytest.raises(InvalidPuzzleError, match=words):
        sudoku(**parts)


def test_futoshiki_and_tomtom_are_typed_as_they_are_printed():
    printed = ".<. .\n^   v\n. 3>.\n\n. . ."
    puzzle = read_typed(find_genre("futoshiki"), printed, None, {}, {})
    assert puzzle_fields(puzzle)["grid"] == ". . .\n. 3 .\n. . ."
    assert puzzle_fields(puzzle)["between"] == {"less": "R1C1-R1C2 R1C1-R2C1 R2C3-R1C3 R2C3-R2C2"}
    with pytest.raises(InvalidPuzzleError, match="straight below"):
        read_typed(find_genre("futoshiki"), ". .\n v\n. .", None, {}, {})
    tomtom = read_puzzle(find_genre("tomtom"), None, parts={"cages": "a a\nb b\na=2÷ b=1−"})
    assert [cage["clue"] for cage in puzzle_fields(tomtom)["cages"]] == ["2/", "1-"]
