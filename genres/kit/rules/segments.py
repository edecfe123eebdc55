"""The steps of any loop, through cells or along the grid lines: where, how many, how straight."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import groupby
from typing import cast

from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.loop import CentreLoop, track
from genres.kit.declaring.forms.outline import Outline
from genres.kit.declaring.forms.pad import Spot
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.on_lines import GIVEN_LINES
from genres.kit.declaring.rule import Condition
from genres.kit.givens.given import Givens
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.places import Patterned, Walled
from genres.kit.rules.solutions import BY_LOOP
from genres.kit.rules.words import RULES, Houses, HowMany, Scene
from genres.kit.sat.constraints.counting import count_in
from genres.kit.sat.constraints.segments import never_so_long
from genres.kit.sat.model import FALSE

SEGMENT = "A segment is a straight piece from turn to turn, measured in steps."


def _form(puzzle: Givens) -> Form:
    return cast("Form", puzzle.form).first


def _side(a: Cell, b: Cell) -> Spot:
    return a[0] + b[0] + 1, a[1] + b[1] + 1


def _lanes(puzzle: Givens) -> Iterator[list[Spot]]:
    """The sides that a straight line would cross, or run along, from one end to the other."""
    high, wide = 2 * puzzle.grid.rows + 1, 2 * puzzle.grid.cols + 1
    start = 0 if isinstance(_form(puzzle), Outline) else 1
    for row in range(start, high, 2):
        yield [(row, col) for col in range(start + 1, wide - 1, 2)]
    for col in range(start, wide, 2):
        yield [(row, col) for row in range(start + 1, high - 1, 2)]


@shared
def _steps(encoder: Encoder) -> Mapping[Spot, int]:
    if not isinstance(form := _form(encoder.puzzle), Outline):
        loop = track(encoder)
        return {_side(a, b): loop.between(a, b) for a, b in encoder.grid.pairs}
    inside, found = encoder.layer(form.inside), dict[Spot, int]()
    for row, col in (side for lane in _lanes(encoder.puzzle) for side in lane):
        cells = ((row - 1) // 2, (col - 1) // 2), (row // 2, col // 2)
        found[row, col] = encoder.model.differ(*(inside.get(cell, FALSE) for cell in cells))
    return found


class _OfSteps(Condition):
    uses = (SolvedBy("a loop", (CentreLoop, Outline)),)
    takes_holes = True


class LoopLength(_OfSteps):
    amount: HowMany
    fault = "the loop would have the wrong length"

    def encode(self, encoder: Encoder) -> None:
        steps = list(_steps(encoder).values())
        # A loop on a grid has an even length, which a solver would take ages to find out.
        lengths = {n for n in self.amount.up_to(encoder.puzzle, len(steps)) if n % 2 == 0}
        count_in(encoder.model, steps, lengths)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return self.amount.allows(puzzle, len(_form(puzzle).sides(puzzle, solution)))


class SegmentLengths(_OfSteps):
    """Each segment has such a length, or none has."""

    amount: HowMany
    wanted: bool = True
    fault = "a segment would have a length that is not allowed"

    def encode(self, encoder: Encoder) -> None:
        steps = _steps(encoder)
        for sides in _lanes(encoder.puzzle):
            lane, listed = [steps[s] for s in sides], self.amount.up_to(encoder.puzzle, len(sides))
            for length in range(1, len(lane) + 1):
                if (length in listed) is not self.wanted:
                    encoder.model.clauses += never_so_long(lane, length)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        drawn = _form(puzzle).sides(puzzle, solution)
        runs = (run for lane in _lanes(puzzle) for run in groupby(lane, drawn.__contains__))
        lengths = {len([*sides]) for taken, sides in runs if taken}
        return all(self.amount.allows(puzzle, length) is self.wanted for length in lengths)


class StepsAt(_OfSteps):
    """The loop crosses the side between each such pair, or runs along it. Or it never does."""

    pairs: Houses
    wanted: bool = True

    def __post_init__(self) -> None:
        does = "miss a step that it must take" if self.wanted else "take a step that it may not"
        vars(self)["fault"] = f"the loop would {does}"

    def encode(self, encoder: Encoder) -> None:
        steps, near = _steps(encoder), encoder.grid.neighbours
        for a, b in self.pairs.each(encoder):
            step = steps[_side(a, b)] if b in near[a] else FALSE
            encoder.model.add(step if self.wanted else -step)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        drawn, near = _form(puzzle).sides(puzzle, solution), puzzle.grid.neighbours
        pairs = self.pairs.of(puzzle)
        return all((b in near[a] and _side(a, b) in drawn) is self.wanted for a, b in pairs)


class Lined(Patterned):
    noun, uses = "pair", (BY_LOOP, GIVEN_LINES)

    def listed(self, puzzle: Givens) -> list[tuple[Cell, Cell]]:
        return sorted(GIVEN_LINES.of(puzzle) or ())


_WALLED = Walled()


def _steps_at(form: type[Form], wanted: bool, scene: Scene, pairs: Houses = _WALLED) -> Condition:
    if not scene.solved_by(form):
        where = "along the grid lines" if form is Outline else "through the cells"
        raise MisfitError(f"no loop runs {where} here")
    return StepsAt(pairs, wanted)


_WALL = "(wall|thick line)"
for _pattern, _drawn_as, _wanted in (
    (f"the loop crosses every {_WALL}", CentreLoop, True),
    (f"the loop crosses no {_WALL} [inside a region]", CentreLoop, False),
    ("the loop joins each pair of cells {paired}", CentreLoop, True),
    ("the loop joins no pair of cells {paired}", CentreLoop, False),
    (f"the loop (runs along|follows) every {_WALL}", Outline, True),
    (f"the loop (runs along|follows) no {_WALL}", Outline, False),
    ("the loop runs between each pair of cells {paired}", Outline, True),
    ("the loop runs between no pair of cells {paired}", Outline, False),
):
    RULES.add(_pattern, partial(_steps_at, _drawn_as, _wanted), in_scene=True)
RULES.word("the loop (runs along|follows) every given line", StepsAt(Lined()))

_LONG = "{how_many} steps long"
RULES.add(f"the loop is {_LONG}", LoopLength)
RULES.add(f"each segment [of the loop] is {_LONG}", SegmentLengths, SEGMENT)
RULES.add(f"no segment [of the loop] is {_LONG}", partial(SegmentLengths, wanted=False), SEGMENT)
