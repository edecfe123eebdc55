from io import BytesIO

import pytest
from PIL import Image, ImageChops

from genres import find_genre
from genres.kit.drawing.close_up import Window, draw_close_up
from genres.kit.drawing.figure import picture
from genres.kit.drawing.pictures import draw_numbered
from genres.kit.drawing.plate import cell_size
from genres.kit.grid import Grid
from genres.kit.notation import read_puzzle


@pytest.mark.parametrize(
    ("side", "cells", "rows", "cols"),
    [
        (20, [(3, 3)], (0, 20), (0, 20)),
        (30, [(15, 29)], (10, 21), (19, 30)),
        (30, [(4, -1), (4, 29)], (0, 11), (0, 30)),
        (64, [(20, 5), (40, 6)], (19, 42), (0, 11)),
    ],
)
def test_a_window_has_its_cells_and_stays_on_the_grid(side, cells, rows, cols):
    assert Window.round(Grid(side, side), cells) == (range(*rows), range(*cols))


def test_a_close_up_is_that_part_of_the_whole_picture():
    rows = (" ".join(str((row * 7 + col) % 9 + 2) for col in range(22)) for row in range(22))
    puzzle = read_puzzle(find_genre("cave"), "\n".join(rows))
    cell, shapes = cell_size(puzzle.grid), picture(puzzle)

    def part(png, margin, row, col):
        left, top = (round(margin * cell) + n * cell for n in (col, row))
        return Image.open(BytesIO(png)).convert("RGB").crop((left, top, left + 500, top + 500))

    near = draw_close_up(puzzle, shapes, Window(range(9, 20), range(4, 15)), cell)
    whole = draw_numbered(puzzle, shapes)
    assert not ImageChops.difference(part(near, 1.1, 0, 0), part(whole, 0.85, 9, 4)).getbbox()
