"""Easy as ABC."""

from collections.abc import Iterator, Mapping

from genres.kit.declaring.encoder import EMPTY, Encoder, State
from genres.kit.declaring.forms.letters import ALPHABET, LETTERS, Letter, letters_of
from genres.kit.declaring.genre import Example, Genre, Option, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.parts.outside import FIELD, Outside, OutsideCodec, line_from, place_name
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition
from genres.kit.generate import placings
from genres.kit.givens.clues import Clue, Number, Symbol
from genres.kit.givens.coding.codec import Amount
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.givens.coding.renamed import IfAny, Renamed
from genres.kit.givens.coding.saved_cells import SavedAs, given_number
from genres.kit.givens.coding.stamps import Content
from genres.kit.givens.given import Givens
from genres.kit.grid import Cell
from genres.kit.sat.constraints.counting import exactly, exactly_one
from genres.kit.shapes import Text, middle

OUTSIDE_LETTERS = Outside(Letter)


def _is_cross(content: Content) -> bool:
    crosses = [Content(symbol=(f"ox_{colour}", 4)) for colour in "BEG"]
    return content in [*crosses, *map(Content, "xX×")]


class Cross(Symbol):
    EMPTY = (
        *("x", "x for a cell that stays empty", "×"),
        lambda cell, ink: [Text(middle(cell), "×", hue=ink, bold=False)],
        {"symbol": [4, "ox_B", 2]},
        _is_cross,
    )


def _text(clue: Clue) -> str:
    return EMPTY.text if clue is Cross.EMPTY else str(clue)


class EachLetterOnce(Condition):
    def encode(self, encoder: Encoder) -> None:
        for letter in letters_of(encoder.puzzle):
            layer = encoder.layer(State(letter))
            for line in encoder.puzzle.houses:
                exactly_one(encoder.model, [layer[cell] for cell in line])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        lines = ("".join(sorted(solution[cell] for cell in line)) for line in puzzle.houses)
        return all(line.lstrip(EMPTY.text) == letters_of(puzzle) for line in lines)


class FirstMet(Condition):
    def encode(self, encoder: Encoder) -> None:
        model, empty = encoder.model, encoder.layer(EMPTY)
        for place, clue in model.each(OUTSIDE_LETTERS.of(encoder.puzzle) or {}):
            wanted, line = encoder.layer(State(str(clue))), line_from(encoder.grid, place)
            sooner = [wanted[cell] for cell in line]
            model.clauses += [(empty[cell], *sooner[: n + 1]) for n, cell in enumerate(line)]
            model.add(*sooner)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return (OUTSIDE_LETTERS.of(puzzle) or {}).items() <= self.true_outside(
            puzzle, solution
        ).items()

    def true_outside(self, puzzle: Givens, solution: Solution) -> dict[Cell, Clue]:
        return {
            place: Letter(solution[cell])
            for place in OUTSIDE_LETTERS.outside_places(puzzle.grid)
            for cell in reversed(line_from(puzzle.grid, place))
            if solution[cell] != EMPTY.text
        }


class LettersAsGiven(Condition):
    def fixes(self, puzzle: Givens) -> Mapping[Cell, str]:
        return {cell: _text(clue) for cell, clue in puzzle.clues.items()}

    def encode(self, encoder: Encoder) -> None:
        for cell, clue in encoder.model.each(encoder.puzzle.clues):
            encoder.model.add(encoder.layer(State(_text(clue)))[cell])

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(solution[cell] == _text(clue) for cell, clue in puzzle.clues.items())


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


EACH_ONCE = rule(
    "each-once",
    "Write the first {letters} letters of the alphabet once each in every row and column. "
    "The other cells stay empty.",
    EachLetterOnce(),
)
FIRST = rule("first", "A letter outside is the first one met from that side.", FirstMet())
GIVENS = rule(
    "givens", "Given letters stay as they are, and a cross stays empty.", LettersAsGiven()
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    grid, most = puzzle.grid, min(puzzle.grid.cols, len(ALPHABET))
    if grid.rows != grid.cols:
        yield Flaw(f"the grid has {grid.rows} rows and {grid.cols} columns: it must be square")
        return
    if not 1 <= int(puzzle.options["letters"]) <= most:
        yield Flaw(f"this grid holds 1 to {most} letters: change `letters`", field="letters")
        return
    own = letters_of(puzzle)
    cure = f"use A to {own[-1]}, or raise `letters`"
    for cell, clue in puzzle.clues.items():
        if _text(clue) not in own + EMPTY.text:
            yield Flaw(f"{clue} is not one of the letters; {cure}", cell)
    for place, clue in (OUTSIDE_LETTERS.of(puzzle) or {}).items():
        if str(clue) not in own:
            where = place_name(grid, place)
            yield Flaw(f"{clue} at {where} is not one of the letters; {cure}", field=FIELD)


def true_letters(puzzle: Puzzle, solution: Solution) -> list[tuple[Cell, Clue]]:
    return [(cell, Letter(text)) for cell, text in solution.items() if text != EMPTY.text]


_NUMBERED: dict[Clue, Clue] = {Number(n): Letter(text) for n, text in enumerate(ALPHABET, 1)}
_OUTSIDE = OutsideCodec(OUTSIDE_LETTERS, _NUMBERED)
_CLUES = SavedAs(
    _OUTSIDE + IfAny(Renamed(NUMBERS, _NUMBERED, "a clue that is no letter")),
    lambda word: (number := given_number(word)) and _NUMBERED[number],
    _OUTSIDE,
)

EASY_AS_ABC = Genre(
    name="easy-as-abc",
    title="Easy as ABC",
    aliases=("abc-end-view",),
    form=LETTERS,
    key="letters",
    rules=(EACH_ONCE, FIRST, GIVENS),
    shortcuts=(Shortcut(_count_gaps, rests_on=(EachLetterOnce(), FirstMet())),),
    examples=(
        Example(
            ". . . .\n. . . .\nC . . .\n. . . .",
            options={"letters": 3},
            parts={"outside": {"top": ". . . C", "bottom": ". . C A", "left": ". . . A"}},
        ),
    ),
    clue_kinds=(Letter, Cross.EMPTY),
    parts=(OUTSIDE_LETTERS,),
    options=(Option("letters", default=None),),
    validate=validate,
    puzzlink=PuzzLink(("easyasabc",), Amount("letters") + _CLUES),
    penpa_tags=("easy as abc",),
    true_clues=true_letters,
    recipe=Recipe(
        placings.letters,
        refinements=12,
        depths=(2, 6, 14),
        sides=range(4, 10),
        square=True,
        usual_side=7,
        outside=70,
        pace=2.5,
        efforts=(270, 530),
    ),
)
