"""Battleships."""

from collections import Counter
from collections.abc import Iterator, Mapping

from genres.kit.declaring.encoder import SHADED, Encoder
from genres.kit.declaring.forms.ships import SHIPS, Piece, piece_at
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, rule
from genres.kit.declaring.parts.fleet import FLEET, WithFleet
from genres.kit.declaring.parts.outside import TOTALS, OutsideCodec
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate import placings
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.renamed import Renamed
from genres.kit.givens.coding.saved_cells import SavedAs, saved_number
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell, Direction
from genres.kit.rules.counts import Tally
from genres.kit.rules.totals import possible_totals, unequal_totals
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.constraints.shading import squares
from genres.kit.sat.model import FALSE


class NoCorners(Condition):
    """No two ship cells meet at a corner, so ships are also straight."""

    fault = "a ship would bend or touch another"

    def encode(self, encoder: Encoder) -> None:
        for a, b, c, d in squares(encoder.grid, encoder.layer(SHADED)):
            encoder.model.clauses += (-a, -d), (-b, -c)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        ships = SHADED.cells(solution)
        return ships.isdisjoint((row + 1, col + side) for row, col in ships for side in (-1, 1))


class WholeFleet(Condition):
    """Counts ships by their first cells."""

    fault = "the ships would not match the fleet"

    @property
    def presumes(self) -> list[Condition]:
        return [NoCorners()]

    def encode(self, encoder: Encoder) -> None:
        model, grid, ship = encoder.model, encoder.grid, encoder.layer(SHADED)
        wanted = Counter(FLEET.of(encoder.puzzle) or ())
        longest = max(wanted, default=0)
        # Ships that begin in one 2x2 block would touch, so each block counts as one place.
        block = 2 if NoCorners() in encoder.certain else 1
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


class PiecesAsGiven(Condition):
    clue_fault = "would not be as drawn"

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        return {c: "." if piece is Piece.WATER else "#" for c, piece in puzzle.clues.items()}

    def encode(self, encoder: Encoder) -> None:
        model, ship = encoder.model, encoder.layer(SHADED)
        for (row, col), piece in model.each(encoder.puzzle.clues):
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
            for cell, clue in puzzle.clues.items()
        )


PLACE = rule("fleet", "Place the whole fleet in the grid.", WholeFleet())
APART = rule("apart", "Ships lie across or down, and never touch, even at a corner.", NoCorners())
COUNTS = rule(
    "counts",
    "A number outside counts the ship cells in its row or column.",
    Tally(SHADED, part=TOTALS),
)
GIVENS = rule(
    "givens",
    "Waves are water. A given piece is as drawn: an end, a square middle or a round ship of one "
    "cell. A ? is any piece.",
    PiecesAsGiven(),
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    fleet, room = FLEET.of(puzzle), max(puzzle.grid.rows, puzzle.grid.cols)
    if not fleet:
        cure = f"add `fleet`, with {FLEET.how}, or in Penpa+ draw the ships beside the grid"
        yield Flaw(f"there is no fleet; {cure}", field=FLEET.field)
    elif fleet[0] > room:
        yield Flaw(f"a ship of {fleet[0]} does not fit; use 1 to {room}", field=FLEET.field)
    yield from possible_totals(puzzle)


def refute(puzzle: Puzzle) -> str | None:
    fleet, grid = FLEET.of(puzzle) or (), puzzle.grid
    # Each ship has to itself the corners of its cells.
    if sum(2 * (length + 1) for length in fleet) > (grid.rows + 1) * (grid.cols + 1):
        return "its ships cannot all fit without touching"
    return unequal_totals(puzzle, sum(fleet))


def true_pieces(puzzle: Puzzle, solution: Solution) -> list[tuple[Cell, Clue]]:
    ships = SHADED.cells(solution)
    return [(cell, piece_at(ships, cell) if cell in ships else Piece.WATER) for cell in solution]


_NUMBERED: dict[Clue, Clue] = dict(zip(map(Number, [*range(7), None]), Piece, strict=True))
_PIECES = Renamed(NUMBERS, _NUMBERED, "a piece of a ship that is not straight")
_OUTSIDE = OutsideCodec(TOTALS)
_CLUES = SavedAs(_OUTSIDE + _PIECES, lambda word: _NUMBERED[saved_number(word)], _OUTSIDE)

BATTLESHIPS = Genre(
    name="battleships",
    title="Battleships",
    aliases=("battleship", "bimaru"),
    credit="Invented by Jaime Poniachik and his fellow editors of Humor & Juegos (1982).",
    form=SHIPS,
    key=KeyKind.FIRST,
    rules=(PLACE, APART, COUNTS, GIVENS),
    examples=(
        Example(
            "~ . . . . .\n. . . . . #\n. . . v . .\n. . . . . .\n. . . . . .\n. o . . . .",
            parts={
                "outside": {"top": "2 1 0 3 1 3", "left": "1 3 2 1 0 3"},
                "fleet": "3 2 2 1 1 1",
            },
        ),
    ),
    clue_kinds=tuple(Piece),
    parts=(TOTALS, FLEET),
    validate=validate,
    refute=refute,
    puzzlink=PuzzLink(
        ("battleship",),
        WithFleet(_CLUES),
        harmless_flags="cde",
        variant_flags=dict.fromkeys("pt", "ships that are not straight"),
    ),
    penpa_tags=("battleships", "battleship"),
    true_clues=true_pieces,
    recipe=Recipe(
        placings.fleet,
        refinements=0,
        depths=(3, 8, 20),
        sides=range(4, 16),
        pace=0.6,
        efforts=(29, 90),
    ),
)
