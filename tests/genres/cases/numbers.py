"""The genres whose cells hold numbers, but for Sudoku's kin, and Magnets."""

from dataclasses import replace
from functools import cache, partial
from itertools import permutations, product

from genres import find_genre
from genres.kit.declaring.forms.digits import texts_of
from genres.kit.declaring.parts.operations import OPERATIONS, SIGNS
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.coding.walls import enclosed, walls_between
from genres.kit.grid import Grid, cell_name
from tests.genres.cases import Broken, Cases, random_regions
from tests.genres.cases.sudoku import latin_squares
from tests.genres.dressing import with_outside

NAMES = "tomtom futoshiki kropki doppelblock japanese-sums str8ts hidato suguru sukoro magnets"
TOMTOM, FUTOSHIKI, KROPKI, DOPPELBLOCK, SUMS, STR8TS, HIDATO, SUGURU, SUKORO, MAGNETS = map(
    find_genre, NAMES.split()
)
SQUARES = (1, 1), (2, 2), (3, 3), (3, 3), (4, 4)
SMALL = (1, 1), (1, 3), (2, 1), (2, 2), (2, 2), (4, 1)
TWO, THREE, CYCLE = ". ./. .", ". . ./. . ./. . .", "1 2 3/2 3 1/3 1 2"


def filled(texts):
    return (dict(zip(texts, each, strict=True)) for each in product(*texts.values()))


def every_filling(puzzle):
    return filled(texts_of(puzzle))


def shuffled_square(genre, rng, grid, blanks=0):
    """A cyclic Latin square with its lines shuffled. Its highest numbers may be left out."""
    side = grid.cols
    rows, cols = (rng.sample(range(side), side) for _ in range(2))
    texts = [str(n + 1) for n in range(side - blanks)] + ["."] * blanks
    options = {option.name: side - blanks for option in genre.options}
    solution = {(row, col): texts[(rows[row] + cols[col]) % side] for row, col in grid.cells}
    return Puzzle(genre, grid, options=options), solution


def with_true_part(rng, puzzle, solution):
    (part,) = puzzle.genre.parts
    value, share = part.true_of(puzzle, solution, rng), rng.choice((0, 0.3, 0.6, 1))
    kept = part.keeping(value, [place for place in part.places(value) if rng.random() < share])
    return replace(puzzle, parts={part.field: kept} if kept else {})


def with_cages(rng, puzzle, solution):
    """Some lose their sign, and on a tiny grid some get any clue at all."""
    cages = dict(OPERATIONS.of(with_true_part(rng, puzzle, solution)) or {})
    for first, cage in cages.items():
        if cage.sign and puzzle.grid.cols < 5 and rng.random() < 0.1:
            cages[first] = cage._replace(total=rng.randrange(5), sign=rng.choice(SIGNS))
        elif rng.random() < 0.4:
            cages[first] = cage._replace(sign="")
    return replace(puzzle, parts={"cages": cages} if cages else {})


def with_sums(rng, puzzle, solution):
    lines = with_true_part(rng, puzzle, solution).parts.get("outside", {})
    vague = {at: tuple(rng.choice((n, n, None)) for n in sums) for at, sums in lines.items()}
    return replace(puzzle, parts={"outside": vague} if vague else {})


def dotted(puzzle, solution, rng):
    dots = KROPKI.parts[0].true_of(puzzle, solution, rng)
    return replace(puzzle, parts={"between": dots} if dots else {})


def dotted_square(rng, grid):
    puzzle, solution = shuffled_square(KROPKI, rng, grid)
    return dotted(puzzle, solution, rng), solution


def some_dots(rng, grid):
    """Now and then with one dot too few. A 2x2 has two solutions."""
    puzzle, _ = dotted_square(rng, grid)
    dots = {
        pair: dot for pair, dot in puzzle.parts.get("between", {}).items() if rng.random() < 0.97
    }
    return replace(puzzle, parts={"between": dots} if dots else {})


@cache
def two_blacks(grid):
    squares = (
        tuple("." if int(square[cell]) > grid.cols - 2 else square[cell] for cell in grid.cells)
        for square in latin_squares(grid)
    )
    return [dict(zip(grid.cells, texts, strict=True)) for texts in sorted(set(squares))]


def holed(genre, rng, grid, most):
    """With no more than so many white cells."""
    count = rng.choice((0, 1)) + max(0, len(grid.cells) - most)
    holes = frozenset(rng.sample(grid.cells, min(count, len(grid.cells) - 1)))
    return Puzzle(genre, grid, parts={"holes": holes} if holes else {})


def straights(rng, grid):
    """A cyclic square, black where it wraps round and here and there."""
    numbers = {(row, col): (row + col) % grid.cols + 1 for row, col in grid.cells}
    holes = frozenset(cell for cell in grid.cells if numbers[cell] == 1 or rng.random() < 0.15)
    solution = {cell: "." if cell in holes else str(n) for cell, n in numbers.items()}
    return Puzzle(STR8TS, grid, parts={"holes": holes}), solution


def orders(puzzle):
    white = [cell for cell in puzzle.grid.cells if cell not in puzzle.holes]
    for order in permutations(map(str, range(1, len(white) + 1))):
        yield dict.fromkeys(puzzle.grid.cells, ".") | dict(zip(white, order, strict=True))


def winding(rng, grid):
    """To and fro, and then turned back on itself at random."""
    path = [cell for n, row in enumerate(grid.all_rows) for cell in row[:: -1 if n % 2 else 1]]
    for _ in range(200):
        row, col = path[-1]
        at = rng.choice(
            [n for n, (r, c) in enumerate(path) if max(abs(r - row), abs(c - col)) == 1]
        )
        path = (path[: at + 1] + path[:at:-1])[::-1]
    return Puzzle(HIDATO, grid), {cell: str(path.index(cell) + 1) for cell in grid.cells}


def suguru_regions(rng, grid):
    regions = random_regions(rng, grid, -(-len(grid.cells) // 4))
    return Puzzle(SUGURU, grid, regions=enclosed(grid, walls_between(grid, regions)))


def suguru_fillings(puzzle):
    rooms = puzzle.region_cells
    for each in product(*(permutations(map(str, range(1, len(room) + 1))) for room in rooms)):
        yield dict(
            sorted(
                p
                for room, own in zip(rooms, each, strict=True)
                for p in zip(room, own, strict=True)
            )
        )


def blocks_of_four(rng, grid):
    texts = rng.sample("1234", 4)
    regions = {(row, col): row // 2 * (grid.cols // 2) + col // 2 for row, col in grid.cells}
    solution = {(row, col): texts[row % 2 * 2 + col % 2] for row, col in grid.cells}
    return Puzzle(SUGURU, grid, regions=regions), solution


def counted(grid, cells):
    near = grid.neighbours
    counts = {cell: len(cells.intersection(near[cell])) for cell in cells}
    return {cell: str(counts[cell] or 1) if cell in cells else "." for cell in grid.cells}


def comb(rng, grid):
    """A spine with a tooth on every other cell."""
    row = rng.randrange(1, grid.rows - 1)
    teeth = {(row + rng.choice((-1, 1)), col) for col in range(1, grid.cols - 1, 2)}
    return Puzzle(SUKORO, grid), counted(grid, {*grid.row(row), *teeth})


def dominoes(rng, grid):
    """Level ones, with some pairs of them turned upright. An odd cell of a row is cut out."""
    first = {(row, col): (row, col - col % 2) for row, col in grid.cells}
    for a, b, c, d in grid.squares:
        if first[a] == first[b] and first[c] == first[d] and rng.random() < 0.4:
            first |= {a: a, c: a, b: b, d: b}
    holes = frozenset(grid.column(grid.cols - 1) if grid.cols % 2 else ())
    regions = enclosed(grid, walls_between(grid, first))
    return Puzzle(MAGNETS, grid, regions=regions, parts={"holes": holes} if holes else {})


def poles(puzzle):
    return filled({cell: "." if cell in puzzle.holes else ".+-" for cell in puzzle.grid.cells})


def checkered(rng, grid):
    puzzle = dominoes(rng, grid)
    empty = {cell for room in puzzle.region_cells if rng.random() < 0.3 for cell in room}
    return puzzle, {cell: "." if cell in empty else "+-"[sum(cell) % 2] for cell in grid.cells}


def broken(genre, *boards):
    """Each is the number of a rule, a grid, a board that breaks it, and then any other fields."""
    return tuple(
        Broken(genre.rules[number], grid, board, **(more[0] if more else {}))
        for number, grid, board, *more in boards
    )


def parts(**fields):
    return {"parts": fields}


def cage(clue, cells):
    return parts(cages=[{"clue": clue, "cells": cells}])


def latin(genre, *boards, **fields):
    usual = {
        "clues": "1 2 3 5",
        "boards": lambda puzzle: latin_squares(puzzle.grid),
        "sizes": SQUARES,
        "start": lambda rng, grid: Puzzle(genre, grid),
        "plant": partial(shuffled_square, genre),
    }
    return Cases(genre, broken(genre, *boards), rounds=25, usual=(6, 6), **usual | fields)


ALL_DOTS = parts(between={"white": "R1C1-R1C2 R1C1-R2C1", "black": "R1C2-R2C2 R2C1-R2C2"})
EVERY_SIDE = [f"{cell_name(a)}-{cell_name(b)}" for a, b in Grid(3, 3).pairs]
LEVEL = {"regions": "A A/B B"}

CASES = (
    latin(
        TOMTOM,
        (0, TWO, "1 2/1 2"),
        *((1, THREE, CYCLE, cage(c, "R1C1 R1C2 R1C3")) for c in ("5+", "3x", "1-", "1/", "2")),
        (2, "2 ./. .", "1 2/2 1"),
        dress=with_cages,
    ),
    latin(
        FUTOSHIKI,
        (0, TWO, "1 2/1 2"),
        (1, TWO, "1 2/2 1", parts(between={"less": "R1C2-R1C1"})),
        (2, "2 ./. .", "1 2/2 1"),
        dress=with_true_part,
    ),
    latin(
        KROPKI,
        (0, ". . ./. . ./. . .", "1 1 1/1 1 1/1 1 1"),
        (1, THREE, CYCLE, parts(between={"white": EVERY_SIDE})),
        (2, THREE, CYCLE, parts(between={"black": EVERY_SIDE})),
        (3, TWO, "1 2/2 1"),
        (4, "2 ./. .", "1 2/2 1", ALL_DOTS),
        start=some_dots,
        clues="",
        sizes=((2, 2), (3, 3), (4, 4)),
        plant=dotted_square,
    ),
    latin(
        DOPPELBLOCK,
        (0, THREE, "1 . ./1 . ./. . 1"),
        (1, THREE, "1 . ./. 1 ./. . 1", parts(outside={"top": "1 . ."})),
        (2, ". 1 ./. . ./. . .", "1 . ./. 1 ./. . 1"),
        boards=lambda puzzle: two_blacks(puzzle.grid),
        sizes=((3, 3), (4, 4)),
        dress=with_outside,
        plant=partial(shuffled_square, DOPPELBLOCK, blanks=2),
    ),
    Cases(
        SUMS,
        broken(
            SUMS,
            (0, TWO, "1 1/. .", {"options": {"numbers": 2}}),
            (
                1,
                TWO,
                "1 2/. .",
                {"options": {"numbers": 2}} | parts(outside={"top": ". ?", "left": "2 ."}),
            ),
            (2, "2 ./. .", "1 2/. .", {"options": {"numbers": 2}}),
        ),
        clues="1 2 3",
        boards=every_filling,
        sizes=SMALL,
        start=lambda rng, grid: Puzzle(SUMS, grid, options={"numbers": rng.randint(1, 3)}),
        dress=with_sums,
        rounds=30,
        usual=(6, 6),
        plant=partial(shuffled_square, SUMS, blanks=2),
    ),
    Cases(
        STR8TS,
        broken(
            STR8TS,
            (0, ". # .", "1 . 1"),
            (1, ". . #", "1 3 ."),
            (3, ". . #2", "1 2 ."),
            (3, "#2 . #2", ". 1 ."),
            (4, "2 .", "1 2"),
        ),
        boards=every_filling,
        sizes=((1, 1), (2, 2), (3, 3), (1, 4), (2, 4), (3, 2)),
        start=partial(holed, STR8TS, most=4),
        rounds=30,
        usual=(9, 9),
        plant=straights,
    ),
    Cases(
        HIDATO,
        broken(HIDATO, (0, TWO, "1 2/2 1"), (1, ". . .", "1 3 2"), (3, "2 .", "1 2")),
        boards=orders,
        sizes=((1, 1), (1, 4), (2, 2), (2, 3), (3, 3), (4, 2)),
        start=partial(holed, HIDATO, most=5),
        rounds=30,
        usual=(6, 6),
        plant=winding,
    ),
    Cases(
        SUGURU,
        broken(
            SUGURU,
            (0, ". . .", "1 2 1", {"regions": "A A A"}),
            (1, TWO, "1 2/2 1", LEVEL),
            (2, "2 .", "1 2", {"regions": "A A"}),
        ),
        clues="1 2 3",
        boards=suguru_fillings,
        sizes=((1, 1), (1, 3), (2, 2), (1, 5), (2, 3), (6, 1)),
        start=suguru_regions,
        rounds=30,
        usual=(8, 8),
        plant=blocks_of_four,
    ),
    Cases(
        SUKORO,
        broken(
            SUKORO,
            (0, ". .", "1 2"),
            (1, ". .", "1 1"),
            (2, ". .", ". ."),
            (2, ". . . . . . .", "1 2 1 . 1 2 1"),
            (3, "2 . . .", "1 2 1 ."),
            (3, ". . . ?", "1 2 1 ."),
        ),
        clues="1 2 3 ?",
        boards=lambda puzzle: (
            counted(puzzle.grid, {cell for cell, text in board.items() if text == "#"})
            for board in filled(dict.fromkeys(puzzle.grid.cells, ".#"))
        ),
        sizes=((1, 1), (1, 4), (2, 2), (2, 3), (3, 3), (1, 7)),
        rounds=24,
        usual=(7, 7),
        plant=comb,
    ),
    Cases(
        MAGNETS,
        broken(
            MAGNETS,
            (0, TWO, "+ ./. .", LEVEL),
            (1, TWO, "+ -/+ -", LEVEL),
            (2, TWO, "+ -/. .", LEVEL | parts(outside={"top": "0 ."})),
            (3, TWO, "+ -/. .", LEVEL | parts(outside={"right": "0 ."})),
            (4, "n ./. .", "+ -/. .", LEVEL),
        ),
        boards=poles,
        sizes=((1, 2), (2, 2), (1, 4), (2, 3), (2, 2), (3, 2)),
        start=dominoes,
        dress=with_outside,
        rounds=30,
        usual=(8, 8),
        plant=checkered,
    ),
)
