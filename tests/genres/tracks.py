"""What the cases of loop and line genres share."""

from itertools import combinations, pairwise

from genres.kit.declaring.checks import loop_cells
from genres.kit.declaring.tracks import Stride, followed
from genres.kit.grid import Grid

FULL_SIZES = ((1, 2), (2, 2), (2, 3), (3, 3), (4, 3), (4, 4), (3, 4), (4, 4))
LINE_SIZES = ((1, 2), (1, 4), (2, 2), (3, 2), (3, 3), (2, 4), (3, 3), (3, 4))
RING = "se ew sw/ne ew nw"
TWO_SQUARES = "se sw se sw/ne nw ne nw"
LEFT_SQUARE = "se sw ./ne nw ."


def drawn(grid, lines):
    """The board with these lines, each a list of cells."""
    steps = {pair for line in lines for a, b in pairwise(line) for pair in ((a, b), (b, a))}
    return {
        cell: "".join(s for s in "nsew" if (cell, Stride(cell, s).target) in steps) or "."
        for cell in grid.cells
    }


def full_loop(rng, grid):
    """Round a random tree of 2x2 blocks, on a grid whose sides are even."""

    def square(row, col):
        ring = (row, col), (row, col + 1), (row + 1, col + 1), (row + 1, col), (row, col)
        return set(map(frozenset, pairwise(ring)))

    blocks = Grid(grid.rows // 2, grid.cols // 2)
    tree, steps = [(0, 0)], square(0, 0)
    while len(tree) < len(blocks.cells):
        old = rng.choice(tree)
        if (new := rng.choice(blocks.neighbours[old])) not in tree:
            tree.append(new)
            steps ^= square(2 * new[0], 2 * new[1]) ^ square(old[0] + new[0], old[1] + new[1])
    return drawn(grid, steps)


def steps_round(board):
    loop = loop_cells(board)
    start = min(loop)
    return followed(loop, Stride(start, loop[start][0]), [start])


def cut_up(rng, board, count, least=1):
    """The loop's cells, in so many stretches."""
    cells = [step.cell for step in steps_round(board)]
    cuts = sorted(rng.sample(range(least, len(cells) - least + 1, least), count - 1))
    return [cells[a:b] for a, b in pairwise([0, *cuts, len(cells)])]


def networks(puzzle, at_clues=range(5)):
    """Every way to draw lines that neither end nor fork, but at the clues."""
    boards = [{}]
    for cell in puzzle.grid.cells:
        (row, col), counts = cell, at_clues if cell in puzzle.clues else (0, 2)
        sides = [side for side in "nsew" if Stride(cell, side).target in puzzle.grid]
        texts = ["".join(some) or "." for count in counts for some in combinations(sides, count)]
        boards = [
            {**board, cell: text}
            for board in boards
            for text in texts
            if ("n" in text) == ("s" in board.get((row - 1, col), ""))
            and ("w" in text) == ("e" in board.get((row, col - 1), ""))
        ]
    return boards
