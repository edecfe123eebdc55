"""Letters in a grid with gaps, as in Easy as ABC."""

from collections.abc import Iterator, Mapping

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.digits import digits
from genres.kit.declaring.forms.letters import Letter, Letters, letters_of
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.outside import FIELD, Outside, line_from, place_name
from genres.kit.declaring.rule import Condition, Offer, Shortcut
from genres.kit.givens.clues import Clue
from genres.kit.givens.figures import Cross
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.digits import EachOnce
from genres.kit.rules.places import COLUMNS, ROWS
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.counting import exactly
from genres.kit.sat.model import FALSE

OUTSIDE_LETTERS = Outside(Letter)
_BY_LETTERS = SolvedBy("letters", (Letters,))


def _is_own(clue: Clue) -> bool:
    return clue.kind in (Letter, Cross.EMPTY)


def _text(clue: Clue) -> str:
    return EMPTY.text if clue is Cross.EMPTY else str(clue)


def _first_met(puzzle: Givens, solution: Solution, place: Cell) -> str:
    return "".join(map(solution.__getitem__, line_from(puzzle.grid, place))).lstrip(".")[:1]


class FirstMet(Condition):
    uses = _BY_LETTERS, OUTSIDE_LETTERS

    def encode(self, encoder: Encoder) -> None:
        model, empty = encoder.model, encoder.layer(EMPTY)
        for place, clue in model.each(OUTSIDE_LETTERS.of(encoder.puzzle) or {}):
            wanted, line = encoder.layer(State(str(clue))), line_from(encoder.grid, place)
            sooner = [wanted[cell] for cell in line]
            model.clauses += [(empty[cell], *sooner[: n + 1]) for n, cell in enumerate(line)]
            model.add(*sooner)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        given = (OUTSIDE_LETTERS.of(puzzle) or {}).items()
        return all(_first_met(puzzle, solution, place) == str(clue) for place, clue in given)

    def true_outside(self, puzzle: Givens, solution: Solution) -> dict[Cell, Clue]:
        places = OUTSIDE_LETTERS.outside_places(puzzle.grid)
        return {at: Letter(text) for at in places if (text := _first_met(puzzle, solution, at))}

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for place, clue in (OUTSIDE_LETTERS.of(puzzle) or {}).items():
            if cure := _strange(puzzle, clue):
                yield Flaw(f"{clue} at {place_name(puzzle.grid, place)} {cure}", field=FIELD)

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_count_gaps, (EachOnce(ROWS), EachOnce(COLUMNS), self))


class LettersAsGiven(Condition):
    uses = _BY_LETTERS, Letter, Cross.EMPTY

    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        return {cell: _text(clue) for cell, clue in puzzle.clues.items() if _is_own(clue)}

    def encode(self, encoder: Encoder) -> None:
        for cell, text in encoder.model.each(self.fixes(encoder.puzzle)):
            encoder.model.add(digits(encoder)[cell].get(text, FALSE))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.fixes(puzzle).items() <= solution.items()

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cell, clue in puzzle.clues_of(Letter).items():
            if cure := _strange(puzzle, clue):
                yield Flaw(f"{clue} {cure}", cell)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        return ((cell, Letter(text)) for cell, text in solution.items() if text != EMPTY.text)


def _count_gaps(encoder: Encoder) -> None:
    """Each line has so many empty cells, and so a clue's letter is no further in than that."""
    model, empty = encoder.model, encoder.layer(EMPTY)
    gaps = encoder.grid.cols - len(letters_of(encoder.puzzle))
    for line in encoder.grid.all_rows:
        exactly(model, [empty[cell] for cell in line], gaps)
    for line in encoder.grid.all_columns:
        exactly(model, [empty[cell] for cell in line], len(line) - encoder.grid.cols + gaps)
    for place, clue in model.each(OUTSIDE_LETTERS.of(encoder.puzzle) or {}):
        wanted, line = encoder.layer(State(str(clue))), line_from(encoder.grid, place)
        model.clauses += [(-wanted[cell],) for cell in line[max(gaps, 0) + 1 :]]
        for n, cell in enumerate(line[: gaps + 1]):
            model.clauses += [(-wanted[cell], empty[before]) for before in line[:n]]


def _strange(puzzle: Givens, clue: Clue) -> str:
    """The cure for a letter that the puzzle does not have."""
    own = letters_of(puzzle)
    cure = f"is not one of the letters; use A to {own[-1]}, or raise `letters`"
    return "" if _text(clue) in own + EMPTY.text else cure


RULES.word("a letter outside is the first one met from that side", FirstMet())
RULES.word("given letters stay as they are, and a cross stays empty", LettersAsGiven())
