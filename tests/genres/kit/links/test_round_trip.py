"""Every genre's puzzles come back from their own links, whatever the clues."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest

from genres import all_genres, find_genre
from genres.kit.declaring.parts.walls import WALLS
from genres.kit.declaring.puzzle import InvalidPuzzleError, Puzzle, Regions
from genres.kit.givens.clues import Arrow, Count, Mark, Number, Runs
from genres.kit.givens.coding.walls import enclosed, sides
from genres.kit.grid import Direction, Grid
from genres.kit.keys import Marks
from genres.kit.links import write_links
from genres.kit.links.penpa.packing import unpack
from genres.kit.links.penpa.writer import write_penpa
from genres.kit.notation import puzzle_fields, read_example, read_fields
from tests.genres.cases import all_cases
from tests.genres.kit.links.helpers import read

ONE_FOR_EACH_CODE = """bag cave fillomino kuromasu lits masyu slitherlink slitherlink-cave
star-battle sudoku tapa twilight-cave winddraughts yajilin"""
TITLES = ["", "Killer Sudoku", 'A "lazy", 3 stars', "zQ %2C <b>\n", "洞窟 \ud800"]


def random_clue(kind, rng):
    way = rng.choice(list(Direction))
    if isinstance(kind, Mark):
        return kind
    return {
        Number: Number(rng.choice([None, rng.randrange(5), rng.randrange(5), rng.randrange(300)])),
        Arrow: Arrow(way),
        Count: Count(rng.randrange(32), way),
        Runs: Runs(tuple(rng.choice([None, 1, 1, 2]) for _ in range(rng.randint(1, 4)))),
    }[kind]


def random_puzzle(genre, rng):
    grid = Grid(rng.randint(1, 9), rng.randint(1, 9))
    if genre.default_regions:
        grid = Grid(*[rng.choice([4, 6, 8, 9])] * 2)
    share = rng.choice([0.03, 0.3, 1]) if genre.clue_kinds else 0
    cells = [cell for cell in grid.cells if rng.random() < share]
    puzzle = Puzzle(
        genre,
        grid,
        {cell: random_clue(rng.choice(genre.clue_kinds), rng) for cell in cells},
        options={option.name: rng.choice(option.choices or (1, 2, 3)) for option in genre.options},
    )
    if genre.default_regions and rng.random() < 0.7:
        return replace(puzzle, regions=genre.default_regions(puzzle))
    if WALLS in genre.parts and (walls := {w for w in grid.pairs if rng.random() < share / 2}):
        return replace(puzzle, parts={"walls": frozenset(walls)})
    if genre.regions is Regions.NEVER:
        return puzzle
    walls = {wall for places in sides(grid) for wall in places if rng.random() < 0.6}
    return replace(puzzle, regions=enclosed(grid, walls))


def survives(puzzle, marks, title=""):
    """The sites that it has a link for."""
    links = write_links(puzzle, marks, title)
    assert read(links["penpa"]) == puzzle
    if "puzzlink" in links:
        assert read(links["puzzlink"], puzzle.genre.name) == puzzle
    return set(links)


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_examples_survive(genre):
    puzzles = [read_example(genre, example) for example in genre.examples]
    sites = set().union(*(survives(puzzle, Marks(genre.key, (0,), (1,))) for puzzle in puzzles))
    assert sites == ({"penpa", "puzzlink"} if genre.puzzlink else {"penpa"})


@pytest.mark.parametrize(
    "cases", [cases for cases in all_cases() if not cases.genre.variants], ids=lambda c: c.name
)
def test_a_genres_own_random_puzzles_survive(cases):
    puzzles = []
    for puzzle in cases.random_puzzles(len(cases.sizes) - 1 or 1):
        with suppress(InvalidPuzzleError):
            puzzles.append(read_fields(cases.genre, puzzle_fields(puzzle)))
    assert puzzles
    for puzzle in puzzles:
        survives(puzzle, None)


@pytest.mark.parametrize("name", ONE_FOR_EACH_CODE.split())
def test_random_clues_survive(name):
    genre, rng, sites = find_genre(name), random.Random(name), set()
    for _ in range(40):
        puzzle = random_puzzle(genre, rng)
        rows = tuple(row for row in range(puzzle.grid.rows) if rng.random() < 0.2)
        columns = tuple(col for col in range(puzzle.grid.cols) if rng.random() < 0.2)
        sites |= survives(puzzle, Marks(genre.key, rows, columns), rng.choice(TITLES))
    assert sites == ({"penpa", "puzzlink"} if genre.puzzlink else {"penpa"})


@pytest.mark.parametrize(
    ("genre", "side", "tool"),
    [("sudoku", 9, "sudoku"), ("kakuro", 12, "sudoku"), ("skyscrapers", 10, "number")],
)
def test_penpa_opens_with_a_tool_that_replaces_single_digits(genre, side, tool):
    link = write_penpa(Puzzle(find_genre(genre), Grid(side, side)), None, "")
    assert unpack(link.partition("&p=")[2])[2].split("~")[1] == f'"{tool}"'
