"""What a player's marks on the board say, as facts."""

from collections.abc import Iterator, Mapping
from itertools import count, takewhile

from genres.kit.declaring.forms.pad import LineKind, Pad, Spot, cell_spot, side_spot
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing.playable import pad_of
from genres.kit.explaining.steps import Between, Fact, Walkthrough
from genres.kit.grid import Cell, Direction

_NOTE = "."
_ONWARD = Direction.RIGHT, Direction.DOWN
_Meaning = tuple[Spot, str, list[Fact]]


class RightMarks:
    """Every mark that can stand on the way to the solution."""

    def __init__(self, puzzle: Puzzle, solution: Solution) -> None:
        pad = pad_of(puzzle)
        assert pad, "only a puzzle with a board has marks"
        self._pad = pad
        self._upper = {cell_spot(c) for c, text in solution.items() if pad.layers_of(text)[1]}
        self._at: dict[Spot, dict[str, list[Fact]]] = {}
        first = {c: pad.layers_of(text)[0] for c, text in solution.items() if c not in puzzle.holes}
        drawn = puzzle.genre.form.sides(puzzle, solution)
        for spot, text, facts in (*_cells(pad, first), *_sides(puzzle, pad, first, drawn)):
            self._at.setdefault(spot, {})[text] = facts

    def is_wrong(self, spot: Spot, text: str) -> bool:
        """A dot or a cross says nothing where no other mark could go."""
        first, upper = self._pad.layers_of(text)
        if upper and spot not in self._upper:
            return True
        if upper == text:
            return False
        return first not in self._at[spot] if spot in self._at else first != _NOTE

    def facts(self, marks: Mapping[Spot, str]) -> list[Fact]:
        upper = self._pad.upper.text if self._pad.upper else ""
        firsts = ((at, text.removesuffix(upper)) for at, text in marks.items())
        return [fact for at, text in firsts for fact in self._at.get(at, {}).get(text, ())]

    def after(self, walkthrough: Walkthrough, steps: int) -> dict[Spot, str]:
        """Those that so many steps allow. The board has no mark for some of what they find."""
        cells = (Fact(*cell) for step in walkthrough.steps[:steps] for cell in step.cells.items())
        found = {*walkthrough.before(steps), *cells}
        return {
            spot: text
            for spot, meanings in self._at.items()
            for text, facts in meanings.items()
            if facts and found.issuperset(facts)
        }


def _cells(pad: Pad, solution: Solution) -> Iterator[_Meaning]:
    signs = {sign.text for sign in pad.signs}
    for cell, text in solution.items():
        if cell in pad.fixed:
            continue
        if pad.rooms and pad.stand_in and text != _NOTE:
            yield cell_spot(cell), pad.stand_in.text, [Fact(cell, _NOTE, False)]
        if text in signs or (pad.keys and text != _NOTE):
            yield cell_spot(cell), text, [Fact(cell, text)]
        elif pad.lines is LineKind.OUTLINE and pad.stand_in:
            yield cell_spot(cell), text, [Fact(cell, "#", text == "#")]
        elif pad.lines is LineKind.NONE:
            yield cell_spot(cell), _NOTE, [Fact(cell, _NOTE)]
        elif signs:  # Beside a loop, a dot says only that the cell has no sign.
            yield cell_spot(cell), _NOTE, [Fact(cell, sign, False) for sign in signs]


def _sides(
    puzzle: Puzzle, pad: Pad, solution: Solution, drawn: Mapping[Spot, str]
) -> Iterator[_Meaning]:
    if pad.lines is LineKind.NONE:
        return
    if pad.lines is LineKind.BRIDGES:
        yield from _bridges(puzzle, drawn)
        return
    kind = Between.LINE if pad.lines is LineKind.LOOP else Between.BORDER
    for cell in solution:
        for way in Direction:
            near, spot = _moved(cell, way), side_spot(cell, way)
            if near in solution and way not in _ONWARD:
                continue
            if near not in solution and pad.lines is not LineKind.OUTLINE:
                continue
            holds = solution[cell] != solution[near] if pad.sizes else spot in drawn
            if pad.lines is LineKind.RAYS:
                ends = Fact(near, way.value), Fact(cell, way.opposite.value)
                facts = [end for end in ends if solution[end.cell] == end.text]
            elif pad.lines is LineKind.OUTLINE and not puzzle.genre.form.loop:
                # Its steps tell which cells are in, and its board takes only the line between.
                facts = [Fact(c, "#", solution[c] == "#") for c in (cell, near) if c in solution]
            else:
                facts = [Fact(min(cell, near), kind, holds, max(cell, near))]
            # Where numbers are sizes, the board has no sign for "no border".
            yield spot, "1" if holds else _NOTE, facts if holds or not pad.sizes else []


def _bridges(puzzle: Puzzle, drawn: Mapping[Spot, str]) -> Iterator[_Meaning]:
    for island in puzzle.clues:
        for way in _ONWARD:
            ahead = (_moved(island, way, n) for n in count(1))
            water = [*takewhile(lambda c: c in puzzle.grid and c not in puzzle.clues, ahead)]
            if (other := _moved(island, way, len(water) + 1)) not in puzzle.clues:
                continue
            one, two = (Fact(island, k, True, other) for k in (Between.BRIDGE, Between.DOUBLE))
            for spot in (side_spot(cell, way) for cell in (island, *water)):
                yield (spot, "1", [one]) if spot in drawn else (spot, _NOTE, [one.denied])
                if drawn.get(spot) == "2":
                    yield spot, "2", [one, two]


def _moved(cell: Cell, way: Direction, steps: int = 1) -> Cell:
    return cell[0] + steps * way.step[0], cell[1] + steps * way.step[1]
