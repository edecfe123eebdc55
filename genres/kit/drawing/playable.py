"""A puzzle for the board in a browser, as JSON, and its solution as a player would enter it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from genres.kit.declaring.forms.pad import (
    Pad,
    Sign,
    Spot,
    cell_spot,
)
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing.figure import layers_of, picture
from genres.kit.grid import Cell
from genres.kit.shapes import Hue, Shape


def pad_of(puzzle: Puzzle) -> Pad | None:
    if not (pad := puzzle.genre.form.pad(puzzle)):
        return None
    for condition in puzzle.conditions:
        pad = condition.on_board(
            puzzle, replace(pad, fixed={**condition.fixes(puzzle), **pad.fixed})
        )
    return replace(pad, fixed={c: text for c, text in pad.fixed.items() if c not in puzzle.holes})


def describe(puzzle: Puzzle) -> dict[str, object] | None:
    """All that a page needs to paint the puzzle and to take input. None if its form has no pad."""
    if not (pad := pad_of(puzzle)):
        return None
    layers = layers_of(puzzle, None)

    def numbers(cells: Iterable[Cell]) -> list[int]:
        return sorted(_number(puzzle, cell_spot(cell)) for cell in cells)

    covered = {cell for cell in puzzle.clues if pad.fixed.get(cell) != "."}
    return {
        **vars(pad),
        "rows": puzzle.grid.rows,
        "cols": puzzle.grid.cols,
        "margins": layers.margins,
        "shapes": as_json(_printed(puzzle, pad)),
        "pale": bool(covered or layers.walls),  # Clues and walls must show through the shading.
        "signs": [_sign(sign) for sign in pad.signs],
        "empty": pad.empty and _sign(pad.empty),
        "stand_in": pad.stand_in and _sign(pad.stand_in),
        "upper": pad.upper and _sign(pad.upper),
        "aids": sorted(pad.aids),
        "holes": numbers(puzzle.holes),
        "walls": sorted(_number(puzzle, spot) for spot in pad.walls),
        "meets": {_number(puzzle, spot): [*counts] for spot, counts in pad.meets.items()},
        "rooms": [*map(numbers, pad.rooms)],
        "seeds": numbers(pad.seeds),
        "fixed": {_number(puzzle, cell_spot(cell)): text for cell, text in pad.fixed.items()},
    }


def entered(puzzle: Puzzle, solution: Solution) -> dict[int, str]:
    """The marks that make this solution, by their spots' numbers."""
    pad = pad_of(puzzle)
    assert pad, "only a puzzle that can be described can be entered"
    signs, marks = {sign.text for sign in pad.signs}, puzzle.genre.form.sides(puzzle, solution)
    for cell in solution.keys() - puzzle.holes:
        text, upper = pad.layers_of(solution[cell])
        written = cell not in pad.fixed and (text in signs or bool(pad.keys and text != "."))
        if mark := text * written + upper:
            marks[cell_spot(cell)] = mark
    return {_number(puzzle, spot): text for spot, text in marks.items()}


def _printed(puzzle: Puzzle, pad: Pad) -> list[Shape]:
    """A clue moves to its cell's corner where the player must write beside it."""
    aside = {c: clue for c, clue in puzzle.clues.items() if pad.keys and c not in pad.fixed}
    rest = {cell: clue for cell, clue in puzzle.clues.items() if cell not in aside}
    look = replace(puzzle.look, cornered=True)
    small = (shape for cell, clue in aside.items() for shape in clue.draw(cell, look, Hue.INK))
    return [*picture(replace(puzzle, clues=rest)), *small]


def _number(puzzle: Puzzle, spot: Spot) -> int:
    return spot[0] * (2 * puzzle.grid.cols + 1) + spot[1]


def _sign(sign: Sign) -> dict[str, object]:
    joined = [as_json(shapes) for shapes in sign.joined]
    return {**vars(sign), "shapes": as_json(sign.shapes), "joined": joined}


def as_json(shapes: Sequence[Shape]) -> list[dict[str, object]]:
    return [
        {"shape": type(shape).__name__.lower()}
        | {name: _rounded(value) for name, value in shape._asdict().items()}
        for shape in shapes
    ]


def _rounded(value: object) -> object:
    if isinstance(value, tuple):
        return [*map(_rounded, value)]
    return round(min(value, 999), 3) if isinstance(value, float) else value  # JSON has no infinity.
