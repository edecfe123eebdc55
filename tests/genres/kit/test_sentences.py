"""What a walkthrough's sentences claim, read back from their words and checked on the marks."""

import re
from collections import Counter
from functools import cache
from random import Random
from unittest.mock import patch

import pytest

from genres import find_genre
from genres.kit.declaring.counted import Counting
from genres.kit.explaining.walk import explain
from genres.kit.explaining.words import Narrator
from genres.kit.notation import read_example
from genres.kit.shapes import edge_of
from genres.kit.solving.proof import prove

GENRES = """cave kuromasu kurotto nurikabe heyawake aqre yin-yang winddraughts star-battle akari
    minesweeper masyu slitherlink yajilin sudoku ripple-effect fillomino"""
FILLED = {"shaded cells", "black cells", "stars", "lamps", "mines"}
CELL = r"R(\d+)C(\d+)"


@cache
def told(name):
    """Its example, its steps, and each fault with the marks that it was said of."""
    genre, faults, telling = find_genre(name), [], Narrator._fault

    def noted(narrator, move, marks):
        fault = telling(narrator, move, marks)
        faults.append((fault.words, {*narrator.faults.board, *marks}))
        return fault

    puzzle = read_example(genre, genre.examples[0])
    (solution,) = prove(puzzle).solutions
    with patch.object(Narrator, "_fault", noted):
        return puzzle, solution, explain(puzzle, solution).steps, faults


def at(row, col):
    return int(row) - 1, int(col) - 1


def sure_and_possible(puzzle, marks, called):
    known = {m.cell: m.holds for m in marks if m.text in "#*"}
    if puzzle.genre.form.pad(puzzle).fixed:
        known = {c: t != "." for c, t in puzzle.genre.form.pad(puzzle).fixed.items()} | known
    sure = {cell for cell, filled in known.items() if filled is (called in FILLED)}
    return sure, sure | set(puzzle.grid.cells) - known.keys()


def points(puzzle, marks):
    """At each point, the lines that are drawn and those that are not crossed out."""
    by_edges = puzzle.genre.name == "slitherlink"
    ends = edge_of if by_edges else tuple
    rows, cols = puzzle.grid.rows + by_edges, puzzle.grid.cols + by_edges
    lines = {frozenset(ends(mark.cells)): mark.holds for mark in marks if mark.other}
    for row, down in (0, 1), (rows - 1, -1):
        for col, right in (0, 1), (cols - 1, -1):
            arms = [frozenset([(row, col), end]) for end in ((row + down, col), (row, col + right))]
            for arm in filter(lines.__contains__, arms):
                lines = dict.fromkeys(arms, lines[arm]) | lines
    drawn = Counter(point for line in lines if lines[line] for point in line)
    crossed = Counter(point for line in lines if not lines[line] for point in line)
    for (row, col), count in drawn.items():
        near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
        yield count, sum(0 <= r < rows and 0 <= c < cols for r, c in near) - crossed[row, col]


def miscounts(puzzle, marks, row, col, way):
    place, rng = at(row, col), Random(0)
    if puzzle.genre.name == "slitherlink":
        sides = [m.holds for m in marks if m.other and place in m.cells]
        counts = [sum(sides), 4 - sides.count(False)]
    elif puzzle.genre.name == "fillomino":
        drawn = {m.cells: m.holds for m in marks if m.other}
        counts = [_region(puzzle, place, lambda p, w=w: not drawn.get(p, w)) for w in (True, False)]
    else:
        sure, possible = sure_and_possible(puzzle, marks, "stars")
        text, counts = "*" if puzzle.genre.name in ("akari", "minesweeper") else "#", []
        for share in 0, 0.3, 0.7, 1:
            own = sure | {cell for cell in sorted(possible) if rng.random() < share}
            board = {cell: text if cell in own else "." for cell in puzzle.grid.cells}
            for each in (c for c in puzzle.conditions if isinstance(c, Counting)):
                counts += dict(each.counts(puzzle, board, [place])).values()
    clue = puzzle.clues[place].face.value
    return counts and all(n > clue if way == "many" else n < clue for n in counts)


def _region(puzzle, place, joined):
    found = [place]
    for cell in found:
        near = puzzle.grid.neighbours[cell]
        found += [n for n in near if n not in found and joined((min(n, cell), max(n, cell)))]
    return len(found)


def house(puzzle, name):
    kind, *_, last = name.split()
    if kind == "the":
        return puzzle.room_of[at(*re.match(CELL, last).groups())]
    return getattr(puzzle.grid, kind)(int(last) - 1)


def quota(puzzle, marks, name, way, called):
    sure, possible = (
        len(s & {*house(puzzle, name)}) for s in sure_and_possible(puzzle, marks, called)
    )
    return sure > puzzle.options["stars"] if way == "many" else possible < puzzle.options["stars"]


def no_place(puzzle, marks, name, digit):
    placed = {m.cell for m in marks if m.holds and m.text == digit}
    return placed.isdisjoint(house(puzzle, name))


def split(puzzle, marks, called):
    sure, possible = sure_and_possible(puzzle, marks, called)
    return sum(bool(sure.intersection(group)) for group in puzzle.grid.groups(possible)) > 1


def walled_in(puzzle, marks, called):
    sure, possible = sure_and_possible(puzzle, marks, called)
    groups = (group for group in puzzle.grid.groups(possible) if sure.intersection(group))
    return any(not any(map(puzzle.grid.on_edge, group)) for group in groups)


def block(puzzle, marks, called):
    return any(map(sure_and_possible(puzzle, marks, called)[0].issuperset, puzzle.grid.squares))


def near(puzzle, marks, called, how):
    sure = sure_and_possible(puzzle, marks, called)[0]
    steps = [(0, 1), (1, 0), *[(1, 1), (1, -1)] * (how == "touch")]
    return any((row + down, col + right) in sure for row, col in sure for down, right in steps)


def checkerboard(puzzle, marks, row, col):
    (row, col), own = at(row, col), sure_and_possible(puzzle, marks, "stars")
    a, b, c, d = ([(row + r, col + c) in side for side in own] for r in (0, 1) for c in (0, 1))
    return a == d != b == c and a[0] == a[1] and b[0] == b[1]


HOUSE = r"(row \d+|column \d+|the region at \w+)"
CLAIMS = {
    rf"the \S+ at {CELL} would count too (many|few)$": miscounts,
    "the loop would dead-end": lambda puzzle, marks: (1, 1) in points(puzzle, marks),
    "the loop would branch": lambda puzzle, marks: any(n > 2 for n, _ in points(puzzle, marks)),
    rf"{HOUSE} would have too (many|few) (stars)": quota,
    rf"{HOUSE} would have no place for (\d)": no_place,
    r"the (\w+ cells) would be split": split,
    r"some (\w+ cells) would be walled in": walled_in,
    r"(\w+ cells) would fill a 2x2 block": block,
    r"two (.+) would (touch|share an edge)": near,
    rf"the checkerboard at {CELL}": checkerboard,
}


@pytest.mark.parametrize("pattern", CLAIMS)
def test_a_fault_is_true_of_the_marks(pattern):
    checked = 0
    for name in GENRES.split():
        puzzle, *_, faults = told(name)
        for words, marks in faults:
            if found := re.match(pattern, words):
                assert CLAIMS[pattern](puzzle, marks, *found.groups()), (name, words)
                checked += 1
    assert checked


@pytest.mark.parametrize("name", ["cave", "yin-yang", "winddraughts", "star-battle", "sudoku"])
def test_what_must_be_is_so_in_the_solution(name):
    _, solution, steps, _ = told(name)
    texts = {
        "shaded": "#",
        "black": "#",
        "unshaded": ".",
        "white": ".",
        "a star": "*",
        "no star": ".",
    }
    said = re.findall(
        rf"{CELL} must (?:be|have) (\w+ star|\w+)[,.:]", " ".join(step.text for step in steps)
    )
    assert said
    assert all(solution[at(row, col)] == texts.get(what, what) for row, col, what in said)
