"""The warning for a puzzle that leans on the shared centre."""

from random import Random

from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Arrow, Number
from genres.kit.grid import Direction, Grid
from genres.kit.notation import puzzle_fields, read_puzzle
from genres.kit.solving.cautions import cautions
from tests.genres.cases import SCALE, shadings

WINDDRAUGHTS = find_genre("winddraughts")
SHARED_CENTRE = WINDDRAUGHTS.rules[3]


def test_a_puzzle_that_needs_the_shared_centre_is_flagged():
    (caution,) = cautions(read_puzzle(WINDDRAUGHTS, ". < . > ."))
    assert "R1C3" in caution


def test_a_puzzle_that_does_not_is_left_alone():
    assert not list(cautions(read_puzzle(WINDDRAUGHTS, "> . <")))


def test_the_warning_agrees_with_exhaustive_search():
    rng, outcomes = Random(1), set()
    for _ in range(300 * SCALE):
        grid, ways = rng.choice([(Grid(1, 5), "<>"), (Grid(6, 1), "^v"), (Grid(2, 4), "<>^v")])
        pool = [Arrow(Direction(way)) for way in ways * 3] + [Number(2), Number(None)]
        clues = {cell: rng.choice(pool) for cell in rng.sample(grid.cells, rng.randint(2, 3))}
        puzzle = Puzzle(WINDDRAUGHTS, grid, clues)
        broken = [set(WINDDRAUGHTS.check(puzzle, board)) for board in shadings(puzzle)]
        if broken.count(set()) == 1:
            warned = any(cautions(puzzle))
            assert warned == ({SHARED_CENTRE} in broken), puzzle_fields(puzzle)
            outcomes.add(warned)
    assert outcomes == {False, True}
