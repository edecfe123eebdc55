from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Number
from tests.genres.cases import (
    LOOP_SIZES,
    Broken,
    Cases,
    yajilin,
)

KOBURIN = find_genre("koburin")
APART, ONE_LOOP, CLUES_CLEAR, COUNT = KOBURIN.rules


def with_numbers(puzzle):
    return Puzzle(KOBURIN, puzzle.grid, dict.fromkeys(puzzle.clues, Number(None)))


def plant(rng, grid):
    puzzle, board = yajilin.plant(rng, grid)
    return with_numbers(puzzle), board


CASES = Cases(
    KOBURIN,
    broken=(
        Broken(APART, ". . ./. . .", "se sw #/ne nw #"),
        Broken(ONE_LOOP, ". . ./. . .", "se sw #/ne nw ."),
        Broken(CLUES_CLEAR, "? ./. .", "se sw/ne nw"),
        Broken(COUNT, ". . 0/. . .", "se sw ./ne nw #"),
    ),
    clues="? 0 1 2",
    boards=yajilin.boards,
    sizes=LOOP_SIZES,
    start=lambda rng, grid: with_numbers(yajilin.start(rng, grid)),
    rounds=40,
    usual=(8, 8),
    plant=plant,
)
