"""A fleet of straight ships."""

from collections import Counter
from collections.abc import Iterator, Mapping

from genres.kit.declaring.encoder import SHADED, Encoder, State
from genres.kit.declaring.forms.ships import Piece, Ships, piece_at
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.fleet import FLEET
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Direction, Solution
from genres.kit.rules.crowding import NoCorners
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.model import FALSE

_BY_SHIPS = SolvedBy("ships", (Ships,))


class WholeFleet(Condition):
    """Counts ships by their first cells."""

    fault = "the ships would not match the fleet"
    uses = _BY_SHIPS, FLEET

    @property
    def presumes(self) -> list[Condition]:
        return [NoCorners(SHADED)]

    def encode(self, encoder: Encoder) -> None:
        model, grid, ship = encoder.model, encoder.grid, encoder.layer(SHADED)
        wanted = Counter(FLEET.of(encoder.puzzle) or ())
        longest = max(wanted, default=0)
        # Ships that begin in one 2x2 block would touch, so each block counts as one place.
        block = 2 if NoCorners(SHADED) in encoder.certain else 1
        starts: dict[int, dict[Cell, list[int]]] = {n + 1: {} for n in range(longest)}

        def begins(length: int, row: int, col: int, *facts: int) -> None:
            if length in wanted:
                literal = -model.any_of(*[-fact for fact in facts])
                starts[length].setdefault((row // block, col // block), []).append(literal)
            else:
                model.add(*[-fact for fact in facts])

        for (row, col), here in ship.items():
            begins(1, row, col, here, *[-ship[near] for near in grid.neighbours[row, col]])
            for down, right in Direction.RIGHT.step, Direction.DOWN.step:
                steps = range(-1, longest + 2)
                before, *line = (ship.get((row + n * down, col + n * right), FALSE) for n in steps)
                for length in range(2, longest + 1):
                    if line[length - 1] != FALSE:
                        begins(length, row, col, -before, *line[:length], -line[length])
                model.add(*[-literal for literal in line[: max(2, longest + 1)]])
        for length, count in wanted.items():
            exactly(model, [model.any_of(*own) for own in starts[length].values()], count)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        ships = puzzle.grid.groups(SHADED.cells(solution))
        return sorted(map(len, ships)) == sorted(FLEET.of(puzzle) or ())

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        fleet, room = FLEET.of(puzzle), max(puzzle.grid.rows, puzzle.grid.cols)
        if not fleet:
            cure = f"add `fleet`, with {FLEET.how}, or in Penpa+ draw the ships beside the grid"
            yield Flaw(f"there is no fleet; {cure}", field=FLEET.field)
        elif fleet[0] > room:
            yield Flaw(f"a ship of {fleet[0]} does not fit; use 1 to {room}", field=FLEET.field)

    def refute(self, puzzle: Givens) -> str | None:
        fleet, grid = FLEET.of(puzzle) or (), puzzle.grid
        # Each ship has to itself the corners of its cells.
        if sum(2 * (length + 1) for length in fleet) > (grid.rows + 1) * (grid.cols + 1):
            return "its ships cannot all fit without touching"
        return None

    def total(self, puzzle: Givens, state: State) -> int | None:
        return sum(FLEET.of(puzzle) or ()) if state == SHADED else None


class PiecesAsGiven(Condition):
    clue_fault = "would not be as drawn"
    uses = _BY_SHIPS, *Piece

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        return {
            c: "." if piece is Piece.WATER else "#" for c, piece in puzzle.clues_of(Piece).items()
        }

    def encode(self, encoder: Encoder) -> None:
        model, ship = encoder.model, encoder.layer(SHADED)
        for (row, col), piece in model.each(encoder.puzzle.clues_of(Piece)):
            near = {
                way: ship.get((row + way.step[0], col + way.step[1]), FALSE) for way in Direction
            }
            model.add(-ship[row, col] if piece is Piece.WATER else ship[row, col])
            if piece is Piece.MIDDLE:
                up, down, left, right = near.values()
                for one, other in (up, down), (left, right), (up, -left):
                    model.clauses += (one, -other), (-one, other)
            elif piece not in (Piece.WATER, Piece.UNKNOWN):
                for way, literal in near.items():
                    model.add(literal if way.opposite.value == str(piece) else -literal)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        ships = SHADED.cells(solution)
        return all(
            clue in ((Piece.UNKNOWN, piece_at(ships, cell)) if cell in ships else (Piece.WATER,))
            for cell, clue in puzzle.clues_of(Piece).items()
        )

    def offers(self, puzzle: Givens, solution: Solution) -> list[Offer]:
        ships = SHADED.cells(solution)
        return [
            (cell, piece_at(ships, cell) if cell in ships else Piece.WATER) for cell in solution
        ]


RULES.word("the ships are the whole fleet", WholeFleet())
RULES.word(
    "a given piece is as drawn",
    PiecesAsGiven(),
    "It is an end, a square middle or a round ship of one cell. "
    "Waves are water, and ? is any piece.",
)
