"""Every genre's puzzles come back from their own links, whatever the clues."""

import random
from dataclasses import replace

import pytest

from genres import all_genres
from genres.kit.clues import Arrow, Count, Mark, Number, Runs
from genres.kit.genre import Regions
from genres.kit.grid import Direction, Grid
from genres.kit.keys import Marks
from genres.kit.links import write_links
from genres.kit.links.walls import enclosed, sides
from genres.kit.puzzle import Puzzle
from tests.genres.kit.links.helpers import read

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
    if genre.wall_rule:
        return replace(puzzle, walls=frozenset(w for w in grid.pairs if rng.random() < share / 2))
    if genre.regions is Regions.NEVER:
        return puzzle
    walls = {wall for places in sides(grid) for wall in places if rng.random() < 0.6}
    return replace(puzzle, regions=enclosed(grid, walls))


@pytest.mark.parametrize("genre", all_genres(), ids=lambda genre: genre.name)
def test_random_puzzles_survive(genre):
    rng, sites = random.Random(genre.name), set()
    for _ in range(40):
        puzzle = random_puzzle(genre, rng)
        rows = tuple(row for row in range(puzzle.grid.rows) if rng.random() < 0.2)
        columns = tuple(col for col in range(puzzle.grid.cols) if rng.random() < 0.2)
        links = write_links(puzzle, Marks(genre.key, rows, columns), rng.choice(TITLES))
        sites |= links.keys()
        assert read(links["penpa"]) == puzzle
        if "puzzlink" in links:
            assert read(links["puzzlink"], genre.name) == puzzle
    assert sites == ({"penpa", "puzzlink"} if genre.puzzlink else {"penpa"})
