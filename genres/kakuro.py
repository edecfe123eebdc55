"""Kakuro: a crossword of sums."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import combinations

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.digits import Digits, one_text_each
from genres.kit.declaring.forms.key import CellsKey, Entry, Key, Style
from genres.kit.declaring.forms.pad import Pad, number_keys
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, Shortcut, rule
from genres.kit.declaring.parts.run_sums import BLOCK_CODES, BLOCKS, Run, runs
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Condition, Numeric
from genres.kit.generate.crosswords import crossword
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import Claim
from genres.kit.grid import Cell, Grid
from genres.kit.rules.limits import may_mean
from genres.kit.sat.constraints.choices import Choices
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.model import FALSE, TRUE
from genres.kit.shapes import Layers

DIGITS = "123456789"
_MOST = 45


def runs_of(puzzle: Givens) -> list[Run]:
    return [run for run in runs(puzzle.grid, BLOCKS.of(puzzle) or {}) if run.cells]


@cache
def _sets(length: int, total: int) -> list[frozenset[str]]:
    """Of so many different digits with this sum."""
    return [frozenset(s) for s in combinations(DIGITS, length) if sum(map(int, s)) == total]


def _filled(encoder: Encoder, texts: dict[Cell, Sequence[str]]) -> Choices:
    return one_text_each(encoder, texts, dict.fromkeys(BLOCKS.of(encoder.puzzle) or (), "."))


@shared
def digits(encoder: Encoder) -> Choices:
    return _filled(encoder, dict.fromkeys(encoder.grid.cells, DIGITS))


@shared
def places(encoder: Encoder) -> list[tuple[Run, dict[str, list[int]]]]:
    """For each run and each digit, the literals that put it there."""
    choices, found = digits(encoder), []
    for run in runs_of(encoder.puzzle):
        own: dict[str, list[int]] = {}
        for cell in run.cells:
            for digit, literal in choices[cell].items():
                own.setdefault(digit, []).append(literal)
        found.append((run, own))
    return found


class WhiteCellsKey(CellsKey):
    gives: str = "the digit in every white cell"

    style = Style.DIGITS

    def read(self, grid: Grid, solution: Solution, cells: Sequence[Cell], is_row: bool) -> Entry:
        return tuple(int(solution[cell]) for cell in cells if solution[cell] != ".") or (0,)

    def largest(self, grid: Grid) -> int:
        return len(DIGITS)


class WhiteDigits(Digits):
    """A digit in every white cell. A black one is `.`."""

    digits = False

    @property
    def keys(self) -> Sequence[Key]:
        return [WhiteCellsKey()]

    def choices(self, encoder: Encoder) -> Choices:
        return digits(encoder)

    def pad(self, puzzle: Givens) -> Pad:
        black = (cell for cell in BLOCKS.of(puzzle) or () if cell in puzzle.grid)
        return replace(number_keys(len(DIGITS)), fixed=dict.fromkeys(black, "."))

    def draw(self, puzzle: Givens, solution: Solution) -> Layers:
        return Layers(numbers={cell: text for cell, text in solution.items() if text != "."})


class RunsDiffer(Condition):
    def encode(self, encoder: Encoder) -> None:
        for _, own in places(encoder):
            for literals in own.values():
                if len(literals) > 1:
                    at_most_one(encoder.model, literals)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        written = ([solution[cell] for cell in run.cells] for run in runs_of(puzzle))
        return all(len(set(texts)) == len(texts) for texts in written)


class Sums(Numeric):
    """As solvers think of it: a run holds one of the sets of different digits that make its sum."""

    @property
    def presumes(self) -> list[Condition]:
        return [RunsDiffer()]

    def encode(self, encoder: Encoder) -> None:
        by_block: dict[Cell, list[tuple[Run, dict[str, list[int]]]]] = {}
        for run, own in places(encoder):
            by_block.setdefault(run.block, []).append((run, own))
        for block, both in encoder.model.each(by_block):
            for run, own in both:
                clue = block, run.is_across
                for (total,) in encoder.each_meaning(clue, [run.total], _MOST):
                    if total is not None:
                        _holds_one_set(encoder, own, _sets(len(run.cells), total))

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for run in runs_of(puzzle):
            yield (run.total,), [(sum(int(solution[cell]) for cell in run.cells),)]


def _holds_one_set(encoder: Encoder, own: dict[str, list[int]], sets: list[frozenset[str]]) -> None:
    model = encoder.model
    sets = [each for each in sets if each <= own.keys()]
    picks = [TRUE] if len(sets) == 1 else model.vars(len(sets))
    model.add(FALSE, *picks)
    for digit, literals in own.items():
        having = [pick for pick, each in zip(picks, sets, strict=True) if digit in each]
        if len(having) == len(sets):
            model.clauses.append(literals)
        elif not having:
            model.clauses += [(-literal,) for literal in literals]
        elif len(having) == 1:
            model.clauses += [(-having[0], *literals), *[(-lit, having[0]) for lit in literals]]
        else:
            used = model.var()
            model.clauses += [(-used, *literals), (-used, *having)]
            model.clauses += [(-literal, used) for literal in (*literals, *having)]


NO_REPEATS = rule(
    "no-repeats",
    "Write a digit from 1 to 9 in each white cell. No digit repeats in a run: "
    "an unbroken line of white cells in a row or column.",
    RunsDiffer(),
)
SUMS = rule(
    "sums",
    "A number above a diagonal is the sum of the run to its right. "
    "A number below one is the sum of the run beneath it.",
    Sums(),
)


def _eliminate(encoder: Encoder) -> None:
    """Only a digit that both its sums allow gets a variable."""
    left = dict.fromkeys(encoder.grid.cells, frozenset(DIGITS))
    for run in runs_of(encoder.puzzle):
        if run.total is not None:
            allowed = frozenset[str]().union(*_sets(len(run.cells), run.total))
            for cell in run.cells:
                left[cell] &= allowed
    encoder.made[digits] = _filled(encoder, {cell: sorted(own) for cell, own in left.items()})


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    for (row, col), is_across, total, cells in runs(puzzle.grid, BLOCKS.of(puzzle) or {}):
        way, size, typed = "across" if is_across else "down", len(cells), (row + 1, col + 1)
        least, most = sum(range(size + 1)), sum(range(10 - size, 10))
        if size > len(DIGITS):
            yield Flaw(f"the run {way} from here has {size} cells; it may have 9", typed)
        elif total is not None and not cells:
            yield Flaw(rf"the sum {total} has no white cells {way}; write down\across", typed)
        elif total is not None and not may_mean(puzzle, total, least, most):
            cure = f"its run has {size} cell{'s' * (size > 1)}, so use {least} to {most}"
            yield Flaw(f"{total} cannot be the sum {way}: {cure}", typed)


def refute(puzzle: Puzzle) -> str | None:
    totals = [
        [run.total for run in runs_of(puzzle) if run.is_across is way] for way in (True, False)
    ]
    across, down = (sum(filter(None, each)) for each in totals)
    if across != down and not any(None in each for each in totals):
        return f"its sums across come to {across}, and those down to {down}"
    return None


_EXAMPLE = r"""
#   3\  19\ #   16\ 4\
\3  .   .   8\3 .   .
\19 .   .   .   .   .
#   9\6 .   .   .   12\
\18 .   .   .   .   .
\7  .   .   \15 .   .
"""

KAKURO = Genre(
    name="kakuro",
    title="Kakuro",
    aliases=("cross-sums",),
    credit="Attributed to Jacob E. Funk, and first published by Dell as Cross Sums.",
    rules=(NO_REPEATS, SUMS),
    shortcuts=(Shortcut(_eliminate, (RunsDiffer(), Sums()), early=True),),
    examples=(Example(_EXAMPLE),),
    clue_kinds=(),
    parts=(BLOCKS,),
    validate=validate,
    refute=refute,
    form=WhiteDigits(),
    key=KeyKind.CELLS,
    puzzlink=PuzzLink(("kakuro",), BLOCK_CODES),
    recipe=Recipe(
        crossword,
        thinned=False,
        depths=(0, 2, 8),
        pace=1.5,
        sides=range(4, 11),
        usual_side=8,
        efforts=(38, 48),
    ),
)
