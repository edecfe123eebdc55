import os
import subprocess
import sys
from random import Random

import pytest
from pysat import solvers

from genres import all_genres, find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.variant import every_variant
from genres.kit.generate import (
    CannotGenerateError,
    Difficulty,
    can_generate,
    generate,
    standard_seconds,
)
from genres.kit.generate.difficulty import effort, off_level, out_of_reach
from genres.kit.generate.recipe import Sketch
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_example, read_fields
from genres.kit.solving.cautions import cautions
from tests.genres.kit.solved import generated, solved

GENRES = [genre for genre in all_genres() if can_generate(genre)]
every_recipe = pytest.mark.parametrize("genre", GENRES, ids=lambda genre: genre.name)


def test_the_promised_genres_have_recipes():
    promised = (
        "cave bag corral full-cave twilight-cave slitherlink-cave winddraughts four-winds "
        "checkered-fillomino nurikabe slitherlink masyu kuromasu sudoku"
    )
    assert set(promised.split()) <= {genre.name for genre in GENRES}


@every_recipe
@pytest.mark.parametrize("size", [(4, 4), (5, 6)])
def test_a_puzzle_is_valid_unique_and_within_reach(genre, size):
    grid = Grid(size[1], size[1]) if genre.recipe.square else Grid(*size)
    puzzle, solution = solved(generate(genre, grid, Difficulty.EASY, 1))
    assert read_fields(genre, puzzle_fields(puzzle)) == puzzle
    assert out_of_reach(puzzle, solution, Difficulty.EASY) == []
    assert not any(cautions(puzzle))
    if genre.recipe.symmetric:
        assert {(grid.rows - 1 - r, grid.cols - 1 - c) for r, c in puzzle.clues} == set(
            puzzle.clues
        )


@every_recipe
def test_every_sketch_keeps_the_rules(genre):
    example = read_example(genre, genre.examples[0])
    grid = Grid(6, 6)
    blank = Puzzle(genre, grid, options=example.options)
    if genre.default_regions:
        blank = Puzzle(genre, grid, regions=genre.default_regions(blank))
    rng, sketch = Random(0), Sketch(blank, {})
    for _ in range(20):
        sketch = genre.recipe.sketcher(sketch, [rng.choice(grid.cells)], rng) or sketch
        assert not sketch.solution or list(genre.check(sketch.puzzle, sketch.solution)) == []
    assert sketch.solution


@pytest.mark.parametrize("reading", find_genre("slitherlink-cave").options[0].choices)
def test_each_reading_of_the_rules_can_be_generated(reading):
    genre = find_genre("slitherlink-cave")
    puzzle, _ = solved(generate(genre, Grid(5, 5), Difficulty.EASY, 0, {"clues": reading}))
    assert puzzle.options == {"clues": reading}


@pytest.mark.parametrize(("name", "side"), [("cave", 7), ("kuromasu", 7), ("tents", 8)])
def test_a_level_is_that_of_the_walkthrough(name, side):
    easy, medium, hard = (effort(*generated(name, side, level)) for level in Difficulty)
    assert easy < medium < hard
    for level, measured in zip(Difficulty, (easy, medium, hard), strict=True):
        assert off_level(find_genre(name).recipe, level, measured) == 0


def test_a_cave_has_few_clues_and_no_blob_or_bare_patch():
    puzzle, solution = generated("cave", 8)
    assert len(puzzle.clues) <= len(solution) / 3
    for top, left in Grid(5, 5).cells:
        window = [(top + row, left + col) for row, col in Grid(4, 4).cells]
        assert {solution[cell] for cell in window} == {"#", "."}
        assert any(cell in puzzle.clues for cell in window)


def test_thinning_stops_at_the_usual_count_of_clues():
    puzzle = generate(find_genre("yin-yang"), Grid(8, 8), Difficulty.EASY, 0)
    assert len(puzzle.clues) == round(0.64 * 1.1 * puzzle.genre.recipe.clues)


def test_a_nurikabe_has_a_large_island():
    puzzle = generate(find_genre("nurikabe"), Grid(8, 8), Difficulty.EASY, 0)
    assert max(puzzle.numbers.values()) > 5


def test_a_variant_is_refused_by_name():
    genre = find_genre("cave").varied(every_variant()["product"])
    with pytest.raises(CannotGenerateError, match="leave out product"):
        generate(genre, Grid(6, 6), Difficulty.EASY, 0)


def test_open_solvers_are_bounded_and_none_waits_for_the_collector(monkeypatch):
    made, most = [], 0

    class Counted(solvers.Glucose4):
        def __init__(self):
            nonlocal most
            super().__init__()
            made[:] = [self, *(solver for solver in made if solver.glucose)]
            most = max(most, len(made))

    monkeypatch.setattr(solvers, "Glucose4", Counted)
    generate(find_genre("full-cave"), Grid(4, 4), Difficulty.MEDIUM, 1)
    assert 16 < most <= 130
    assert not any(solver.glucose for solver in made)


def test_seeds_differ():
    assert generated("kuromasu", 9, seed=1)[1] != generated("kuromasu", 9, seed=2)[1]


def test_a_seed_gives_the_same_puzzle_in_any_process():
    script = """
from genres import all_genres
from genres.kit.generate import Difficulty, generate
from genres.kit.grid import Grid
from genres.kit.keys.choice import choose_marks
from genres.kit.solving.proof import prove
for genre in all_genres():
    if genre.recipe and not genre.same_as:
        side = 4 if genre.recipe.square else 5
        puzzle = generate(genre, Grid(side, side), Difficulty.EASY, 7)
        print(puzzle.clues, choose_marks(puzzle, prove(puzzle).solutions[0]))
"""
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env={**os.environ, "PYTHONHASHSEED": hash_seed}
        )
        for hash_seed in "12"
    )
    assert first == second != b""


@pytest.mark.parametrize(
    ("name", "size", "options", "cure"),
    [
        ("cave", (3, 8), None, "use 4 to"),
        ("cave", (8, 64), None, "use 4 to"),
        ("sudoku", (7, 7), None, "9x9"),
        ("sudoku", (6, 9), None, "9x9"),
        ("lits", (8, 8), None, "cannot be generated"),
        ("cave", (6, 6), {"stars": 2}, "no option `stars`"),
        ("slitherlink-cave", (6, 6), {"clues": "both"}, "either"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_cure(name, size, options, cure):
    with pytest.raises(CannotGenerateError, match=cure):
        generate(find_genre(name), Grid(*size), Difficulty.EASY, 0, options)


def test_standards_rise_with_what_the_walkthrough_takes():
    easy, hard = (
        standard_seconds(generate(find_genre("heyawake"), Grid(8, 8), level, 1))
        for level in (Difficulty.EASY, Difficulty.HARD)
    )
    assert 0 < easy[0] < easy[1] < easy[2]
    assert easy[0] < hard[0]
