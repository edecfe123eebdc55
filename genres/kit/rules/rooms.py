"""Numbers that belong to rooms. Each is a clue in any one cell of its region."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.declaring.rule import Condition
from genres.kit.givens.clues import Clue
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution, cell_name
from genres.kit.rules.counts import Tally, true_numbers
from genres.kit.rules.limits import may_mean
from genres.kit.sat.constraints.counting import exactly


class InRoom(Tally):
    """The cells of the state in its region."""

    def scope(self, puzzle: Givens, place: Cell) -> Sequence[Cell]:
        return puzzle.room_of[place]


class EachRoomHas(Condition):
    """Every region has just so many cells of the state."""

    state: State
    count: int

    def encode(self, encoder: Encoder) -> None:
        layer = encoder.layer(self.state)
        for _, room in encoder.model.each(encoder.puzzle.rooms):
            exactly(encoder.model, [layer[cell] for cell in room], self.count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        cells = self.state.cells(solution)
        return all(len(cells.intersection(room)) == self.count for room in puzzle.region_cells)


def in_first_cells(puzzle: Puzzle) -> Puzzle:
    """A genre's `tidy`: each number goes to the first cell of its region."""
    rooms = puzzle.room_of
    return replace(puzzle, clues=dict(sorted((rooms[c][0], n) for c, n in puzzle.clues.items())))


def true_room_numbers(puzzle: Puzzle, solution: Solution) -> Iterator[tuple[Cell, Clue]]:
    """A genre's `true_clues`."""
    rooms = puzzle.rooms
    return ((cell, clue) for cell, clue in true_numbers(puzzle, solution) if cell in rooms)


def room_number_flaws(puzzle: Puzzle, least: int = 0) -> Iterator[Flaw]:
    """A genre's `validate`: one number to a region, and no larger than it."""
    rooms, numbered = puzzle.room_of, dict[Cell, Cell]()
    for cell, number in puzzle.numbers.items():
        room = rooms[cell]
        if (other := numbered.setdefault(room[0], cell)) != cell:
            cure = "remove one, or correct `regions`"
            yield Flaw(f"this region has a number at {cell_name(other)} too: {cure}", cell)
        elif number is not None and not may_mean(puzzle, number, least, len(room)):
            cure = f"use {least} to {len(room)}, or correct `regions`"
            yield Flaw(f"{number} cannot count cells of this region: {cure}", cell)
