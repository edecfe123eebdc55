"""Boards too big to search: a solution made without the rules' clauses must survive them all."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain
from random import Random

from genres.kit.declaring.encoding import encode
from genres.kit.generate.kinship import is_tuned, recipe_of
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Grid
from genres.kit.notation import puzzle_fields
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError, Search
from genres.kit.solving.disguise import writings
from genres.kit.solving.proof import solutions
from tests.genres.cases import SCALE, each_case, switched


def wandered(cases, rng, grid):
    """Refills small patches at random, by the form alone, and keeps what the checker allows."""
    puzzle, model = cases.blank(rng, grid), Model()
    first = board = next(solutions(puzzle), None)
    assert first, "the blank puzzle has no solution: give the cases a `plant`"
    visible = encode(model, puzzle, puzzle.genre.form, (), ())
    spelt = visible.spell(board)
    with Search(model) as search:
        for row, col in rng.choices(grid.cells, k=500):
            side = rng.choice((1, 1, 2, 2, 3))
            loose = [(row + r, col + c) for r in range(side) for c in range(side)]
            free = {lit for cell in loose for lit in spelt.get(cell, ())}
            kept = [lit for cell in spelt if cell not in loose for lit in spelt[cell]]
            search.solver.set_phases([rng.choice((lit, -lit)) for lit in sorted(free)])
            if free and (holds := search.find([*kept, -rng.choice(sorted(free))])):
                changed = visible.read(holds)
                if not any(puzzle.genre.check(puzzle, changed)):
                    board, spelt = changed, visible.spell(changed)
    assert board != first, "no small change gives another solution: give the cases a `plant`"
    return puzzle, board


def sketched(cases, rng, grid):
    empty, sketcher = (
        Sketch(replace(cases.blank(rng, grid), clues={}), {}),
        recipe_of(cases.genre).sketcher,
    )
    sketch = next(filter(None, (sketcher(empty, grid.cells, rng) for _ in range(100))))
    return sketch.puzzle, sketch.solution


def planted(cases, rng, turn):
    grid = Grid(*cases.usual)
    if cases.plant:
        puzzle, solution = cases.plant(rng, grid)
        return replace(puzzle, genre=cases.genre), solution
    by_recipe = is_tuned(cases.genre) and (cases.start or turn % 2)
    return (sketched if by_recipe else wandered)(cases, rng, grid)


def clued(cases, rng, puzzle, solution, share):
    genre = cases.genre
    fitting = genre.true_clues(puzzle, solution)
    fitting = [(c, writings(clue, puzzle.reading)[-(sum(c) % 2)]) for c, clue in fitting]
    fewer = {cell: clue for cell, clue in puzzle.clues.items() if rng.random() < share}

    def trying(clues):
        tried = replace(puzzle, clues=clues)
        return puzzle if any(genre.check(tried, solution)) else tried

    puzzle = trying(fewer)
    for cell, clue in rng.sample(fitting, round(share * len(fitting))):
        puzzle = trying({**puzzle.clues, cell: clue})
    return cases.dress(rng, puzzle, solution) if cases.dress else puzzle


def survives(rng, puzzle, solution, *, shortcuts):
    model = Model()
    visible, on = (puzzle.genre.encode(model, puzzle), {}) if shortcuts else switched(model, puzzle)
    spelling = list(chain(*visible.spell(solution).values()))
    with Search(model) as search:
        # A search for other solutions adds the lazy rules' cuts, which must be sound too.
        for literal in rng.sample(spelling, min(len(spelling), 6)):
            with suppress(GaveUpError):
                search.find([*on.values(), -literal, *rng.sample(spelling, len(spelling) // 3)], 50)
        return search.find([*on.values(), *spelling]) is not None


@each_case
def test_a_planted_solution_is_still_there_after_a_search_for_others(cases):
    genre, rng = cases.genre, Random(cases.name)
    for turn in range(2 * SCALE):
        bare, solution = planted(cases, rng, turn)
        for share in (0.25, 1):
            puzzle = clued(cases, rng, bare, solution, share)
            assert not list(genre.check(puzzle, solution)), puzzle_fields(puzzle)
            assert not genre.refute(puzzle), puzzle_fields(puzzle)
            assert survives(rng, puzzle, solution, shortcuts=True), puzzle_fields(puzzle)
            if share < 1:
                assert survives(rng, puzzle, solution, shortcuts=False), puzzle_fields(puzzle)
