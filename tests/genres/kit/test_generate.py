import os
import subprocess
import sys
from math import inf
from random import Random

import pytest
from pysat import solvers

from genres import all_genres, find_genre, own_genres
from genres.kit.declaring.variant import every_variant
from genres.kit.generate import setter
from genres.kit.generate.difficulty import Difficulty, effort, off_level
from genres.kit.generate.examples import example_of
from genres.kit.generate.general import ByRules
from genres.kit.generate.kinship import is_tuned, recipe_of
from genres.kit.generate.making import CannotGenerateError, generate
from genres.kit.generate.ranked import generate_ranked
from genres.kit.generate.recipe import blank_of
from genres.kit.generate.sizes import nearest_grid, takes
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields, read_fields
from genres.kit.solving.cautions import cautions
from genres.kit.solving.deduction import deduce
from genres.kit.solving.proof import prove
from tests.genres.kit.solved import generated

GENRES = [genre for genre in all_genres() if is_tuned(genre)]
every_recipe = pytest.mark.parametrize("genre", GENRES, ids=lambda genre: genre.name)
OWN = own_genres(
    {
        "counted-regions": {
            "solution": "shading",
            "rules": [
                "each shaded group is a rectangle",
                "a region's number counts the shaded cells in its region",
            ],
        },
        "outside-alone": {
            "solution": "shading",
            "rules": [
                "each region is all one colour",
                "a number above or left of the grid counts the shaded cells in its line",
            ],
        },
        "places-matter": {
            "base": "nurikabe",
            "drop": ["no 2x2 block is all shaded"],
            "rules": ["no 5 cells in a line are shaded"],
        },
        "holes-alone": {
            "solution": "a loop",
            "rules": ["there is one loop", "black cells are holes", "each cell is on the loop"],
        },
        "liars": {"base": "slitherlink", "rules": ["one number in each row and column is false"]},
        "two-layers": {
            "base": "slitherlink",
            "also": "stars",
            "rules": [
                "each row and column has the given number of stars",
                "no two stars touch",
                "stars are inside the loop",
            ],
        },
    }
)


def varied(name, *variants):
    return find_genre(name).varied(*map(every_variant().get, variants))


def test_the_promised_genres_have_recipes():
    promised = (
        "cave bag corral full-cave twilight-cave slitherlink-cave winddraughts four-winds "
        "checkered-fillomino nurikabe slitherlink masyu kuromasu sudoku lits star-battle"
    )
    assert set(promised.split()) <= {genre.name for genre in GENRES}


@every_recipe
@pytest.mark.parametrize("size", [(4, 4), (5, 6)])
def test_a_puzzle_is_valid_unique_and_within_reach(genre, size):
    recipe = recipe_of(genre)
    grid = Grid(*size) if takes(genre, Grid(*size)) else nearest_grid(genre, size[1])
    made = generate(genre, grid, Difficulty.EASY, 1)
    puzzle, depths = made.puzzle, recipe.depths[:1]
    assert read_fields(genre, puzzle_fields(puzzle)) == puzzle
    assert prove(puzzle).solutions == (made.solution,)
    path = deduce(puzzle, made.solution, depths, by_elimination=recipe.by_elimination, leads=())
    assert recipe.wary or not path.stuck or not deduce(puzzle, made.solution, recipe.depths).stuck
    assert not any(cautions(puzzle))
    if recipe.symmetric:
        turned = {(grid.rows - 1 - r, grid.cols - 1 - c) for r, c in puzzle.clues}
        assert turned == set(puzzle.clues)


@pytest.mark.parametrize(
    "genre", [genre for genre in all_genres() if not is_tuned(genre)], ids=lambda genre: genre.name
)
def test_every_other_genre_comes_of_its_rules(genre, monkeypatch):
    monkeypatch.setattr(setter, "_ENOUGH_WORK", (0, 0, 0))
    made = generate(genre, nearest_grid(genre, 5), Difficulty.EASY, 1)
    assert read_fields(genre, puzzle_fields(made.puzzle)) == made.puzzle
    assert prove(made.puzzle).solutions == (made.solution,)


@every_recipe
def test_every_sketch_keeps_the_rules(genre):
    grid = nearest_grid(genre, 6)
    rng, sketch = Random(0), Sketch(blank_of(genre, grid), {})
    for _ in range(20):
        loose = [rng.choice(grid.cells)] if sketch.solution else grid.cells
        sketch = recipe_of(genre).sketcher(sketch, loose, rng) or sketch
        assert not sketch.solution or list(genre.check(sketch.puzzle, sketch.solution)) == []
    assert sketch.solution


@pytest.mark.parametrize(
    "genre",
    [
        *OWN.values(),
        varied("cave", "product", "no-shaded-2x2"),
        varied("tapa", "cipher"),
        varied("akari", "off-by-one"),
        varied("sudoku", "anti-knight"),
    ],
    ids=lambda genre: genre.name,
)
def test_rules_alone_give_a_puzzle_and_a_worked_example(genre):
    made = generate(genre, Grid(6, 6), Difficulty.EASY, 0)
    for puzzle, solution in (made.puzzle, made.solution), example_of(genre):
        assert puzzle.genre is genre
        assert prove(puzzle).solutions == (solution,)
        assert read_fields(genre.plain or genre, puzzle_fields(puzzle)) == puzzle


def test_each_cipher_has_a_code_of_its_own():
    codes = set()
    for seed in range(3):
        made = generate(varied("minesweeper", "cipher"), Grid(6, 6), Difficulty.EASY, seed)
        true = dict(
            made.puzzle.genre.true_clues(blank_of(made.puzzle.genre, Grid(6, 6)), made.solution)
        )
        codes |= {str(n) for cell, n in made.puzzle.clues.items() if str(true[cell]) == "2"}
    assert len(codes - {"2"}) > 1


def test_rules_that_allow_no_puzzle_are_refused(monkeypatch):
    monkeypatch.setattr(setter, "_WORK_A_REDRAWING", 1_000_000)
    fields = {"solution": "shading", "rules": ["no 2x2 block is all shaded"]}
    with pytest.raises(CannotGenerateError, match="Some rules need a setter"):
        generate(own_genres({"vague": fields})["vague"], Grid(5, 5), Difficulty.EASY, 0)


def test_a_puzzle_is_explained_once(monkeypatch):
    explained = []
    monkeypatch.setattr(setter, "effort", lambda puzzle, *_: explained.append(puzzle) or 1)
    for name in "cave", "hashi":
        made = generate(find_genre(name), Grid(6, 6), Difficulty.EASY, 0)
        assert made.standards
        assert explained.count(made.puzzle) == 1


@pytest.mark.parametrize(("name", "side"), [("yin-yang", 5), ("norinori", 6), ("sudoku", 4)])
def test_a_grid_with_few_solutions_is_refused_for_ranked_play(name, side):
    with pytest.raises(CannotGenerateError, match="could be guessed; choose a larger size"):
        generate_ranked(find_genre(name), Grid(side, side), Difficulty.EASY, 0)


def test_a_small_grid_with_many_solutions_is_ranked():
    _, marks = generate_ranked(find_genre("cave"), Grid(6, 6), Difficulty.EASY, 0)
    assert marks.lines


@pytest.mark.parametrize("reading", find_genre("slitherlink-cave").options[0].choices)
def test_each_reading_of_the_rules_can_be_generated(reading):
    genre = find_genre("slitherlink-cave")
    puzzle = generate(genre, Grid(5, 5), Difficulty.EASY, 0, {"clues": reading}).puzzle
    assert puzzle.options == {"clues": reading}


@pytest.mark.parametrize(("name", "side"), [("kuromasu", 9), ("tents", 8)])
def test_a_level_is_that_of_the_walkthrough(name, side):
    easy, medium, hard = (effort(*generated(name, side, level)) for level in Difficulty)
    assert easy < medium < hard
    for level, measured in zip(Difficulty, (easy, medium, hard), strict=True):
        assert off_level(recipe_of(find_genre(name)).efforts, level, measured) == 0


def test_a_cave_has_few_clues_and_no_blob_or_bare_patch():
    puzzle, solution = generated("cave", 8)
    assert len(puzzle.clues) <= len(solution) / 3
    for top, left in Grid(5, 5).cells:
        window = [(top + row, left + col) for row, col in Grid(4, 4).cells]
        assert {solution[cell] for cell in window} == {"#", "."}
        assert any(cell in puzzle.clues for cell in window)


def test_thinning_stops_at_the_usual_count_of_clues():
    puzzle, _ = generated("yin-yang", 8)
    assert len(puzzle.clues) == round(0.64 * 1.1 * recipe_of(puzzle.genre).clues)


def test_a_nurikabe_has_a_large_island():
    puzzle, _ = generated("nurikabe", 8)
    assert max(puzzle.numbers.values()) > 5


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
from genres.kit.generate import setter
from genres.kit.generate.difficulty import Difficulty
from genres.kit.generate.general import ByRules
from genres.kit.generate.kinship import is_tuned
from genres.kit.generate.making import generate
from genres.kit.generate.sizes import nearest_grid
from genres.kit.keys.choice import choose_marks
from genres.kit.solving.proof import prove
setter._ENOUGH_WORK, setter.effort = (0, 0, 0), lambda *_: 0
for genre in all_genres():
    if is_tuned(genre) and not genre.same_as:
        puzzle = generate(genre, nearest_grid(genre, 5), Difficulty.EASY, 7).puzzle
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
        ("binairo", (9, 9), None, "such as 4x4, 6x6, 8x8"),
        ("detour", (9, 9), None, "such as 4x4, 5x6, 6x6"),
        ("dominosa", (8, 8), None, "such as 4x5, 5x6"),
        ("futoshiki", (6, 7), None, "such as 4x4, 5x5"),
        ("cave", (6, 6), {"stars": 2}, "no option `stars`"),
        ("slitherlink-cave", (6, 6), {"clues": "both"}, "either"),
    ],
)
def test_what_cannot_be_made_is_refused_with_the_cure(name, size, options, cure):
    with pytest.raises(CannotGenerateError, match=cure):
        generate(find_genre(name), Grid(*size), Difficulty.EASY, 0, options)


def test_a_size_that_nobody_chose_suits_a_setters_own_rules():
    fields = {"base": "masyu", "rules": ["the loop passes through every cell"]}
    genre = own_genres({"full-masyu": fields})["full-masyu"]
    assert [nearest_grid(genre, side) for side in (8, 9)] == [Grid(8, 8), Grid(9, 10)]


def test_a_kindred_genre_is_not_sketched_on_a_grid_that_it_cannot_have():
    genre = own_genres({"bricks": {"solution": "regions", "rules": ["each region is a domino"]}})
    dominosa, grid = find_genre("dominosa"), Grid(6, 6)
    sketcher = ByRules((dominosa, recipe_of(dominosa)))
    blank = Sketch(blank_of(genre["bricks"], grid), {})
    assert any(sketcher(blank, grid.cells, Random(seed)) for seed in range(5))


def test_what_a_short_walkthrough_leaves_counts_as_usual():
    puzzle, solution = generated("kuromasu", 9)
    assert effort(puzzle, solution, usual=80, work=0) == 80
    assert effort(puzzle, solution, usual=80, work=inf) == effort(puzzle, solution, work=inf)


def test_standards_rise_with_what_the_walkthrough_takes():
    easy, hard = (
        generate(find_genre("kuromasu"), Grid(9, 9), level, 0).standards
        for level in (Difficulty.EASY, Difficulty.HARD)
    )
    assert 0 < easy[0] < easy[1] < easy[2]
    assert easy[0] < hard[0]
