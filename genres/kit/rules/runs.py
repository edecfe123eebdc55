"""Clues that list runs: round a cell as in Tapa, or along a line as in a Nonogram."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from functools import cache, partial
from itertools import chain, permutations, product

from genres.kit.declaring.encoder import Encoder, State
from genres.kit.declaring.forms.key import run_lengths
from genres.kit.declaring.needs import Need
from genres.kit.declaring.parts.line_runs import (
    ANY_RUNS,
    FREE,
    LINE_RUNS,
    SOME_LINE_RUNS,
    WILD_LINE_RUNS,
    Lengths,
    LineRuns,
)
from genres.kit.declaring.parts.outside import FIELD, line_from, place_name
from genres.kit.declaring.rule import Numeric, Offer, Shortcut
from genres.kit.givens.clues import Runs
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.grid import Cell, Solution
from genres.kit.rules.cells import Connected, draining
from genres.kit.rules.places import RING
from genres.kit.rules.words import RULES
from genres.kit.sat.constraints.choices import one_pattern
from genres.kit.sat.constraints.runs import runs_in_any_order, runs_in_order
from genres.kit.sat.model import FALSE

Found = tuple[int, ...]
"""The lengths of runs in a solution."""


class RingRuns(Numeric):
    state: State
    clue_fault = "would not match its ring"
    uses = (Runs,)
    takes_holes = True

    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        for cell, clue in model.each(encoder.puzzle.clues_of(Runs)):
            ring = [layer.get(near, FALSE) for near in _ring(cell)]
            for lengths in encoder.each_meaning(cell, clue.lengths, _longest(clue)):
                one_pattern(model, ring, _patterns(lengths))

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        own = self.state.cells(solution)
        for cell, clue in puzzle.clues_of(Runs).items():
            yield clue.lengths, set(permutations(ring_runs(own, cell)))

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        own = self.state.cells(solution)
        return ((c, Runs(ring_runs(own, c))) for c in puzzle.grid.cells if c not in puzzle.holes)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for cell, clue in puzzle.clues_of(Runs).items():
            meant = partial(puzzle.reading.meanings, most=_longest(clue))
            meanings = [[n] if n is None else meant(n) for n in clue.lengths]
            if not any(map(_patterns, product(*meanings))):
                cure = "runs need a gap between them, and 0 stands alone"
                yield Flaw(f"{clue} does not fit in a ring of eight cells: {cure}", cell)

    def shortcuts(self) -> Iterable[Shortcut]:
        return draining(Connected(self.state))


@cache
def _patterns(clue: tuple[int | None, ...]) -> frozenset[str]:
    """Every way to lay the clue's runs round a ring, with gaps between them."""
    unknown = range(9) if len(clue) == 1 else range(1, 6)
    found = set()
    for lengths in product(*[unknown if n is None else [n] for n in clue]):
        spare = 8 - sum(lengths)
        if len(lengths) == 1 and 0 <= spare <= 8:
            found.add("#" * lengths[0] + "." * spare)
        elif min(lengths) > 0:
            splits = [g for g in product(range(1, spare), repeat=len(lengths)) if sum(g) == spare]
            for order, gaps in product(set(permutations(lengths)), splits):
                found.add("".join("#" * n + "." * gap for n, gap in zip(order, gaps, strict=True)))
    return frozenset(ring[turn:] + ring[:turn] for ring in found for turn in range(8))


def _longest(clue: Runs) -> int:
    """Each other run takes a cell, and each run needs a gap."""
    return 8 if len(clue.lengths) == 1 else 9 - 2 * len(clue.lengths)


def ring_runs(cells: Container[Cell], cell: Cell) -> tuple[int, ...]:
    ring = "".join([".#"[near in cells] for near in _ring(cell)])
    # Start at a gap, so that no run is cut in two.
    before, gap, after = ring.partition(".")
    return tuple(sorted(len(run) for run in (gap + after + before).split(".") if run)) or (0,)


def _ring(cell: Cell) -> list[Cell]:
    return [(cell[0] + down, cell[1] + right) for down, right in RING.steps]


class OfLines(Numeric):
    state: State
    lines: LineRuns
    clue_fault = "would not match its line"
    takes_holes = True

    @property
    def needs(self) -> list[Need]:
        return [self.lines, *super().needs]

    def given(self, puzzle: Givens) -> dict[Cell, Lengths]:
        return {at: own for at, own in (self.lines.of(puzzle) or {}).items() if own != FREE}

    def compared(self, puzzle: Givens, solution: Solution) -> Iterator[tuple[Lengths, Found]]:
        """Each clue, with the runs of its line."""
        own = self.state.cells(solution)
        for place, lengths in self.given(puzzle).items():
            runs = run_lengths([cell in own for cell in line_from(puzzle.grid, place)])
            yield lengths, tuple(filter(None, runs))

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        if not self.lines.of(puzzle):
            yield Flaw(f"{puzzle.title} needs `{FIELD}`, with {self.lines.how}", field=FIELD)
        for place, lengths in self.given(puzzle).items() if puzzle.reading is LITERALLY else ():
            room = len(line_from(puzzle.grid, place))
            needed = sum((n or 1) + 1 for n in lengths if n != ANY_RUNS) - 1
            if 0 in lengths or needed > room:
                fault = "include a 0" if 0 in lengths else f"need {needed} cells, and it has {room}"
                where = place_name(puzzle.grid, place)
                yield Flaw(f"the runs at {where} {fault}; correct them", field=FIELD)

    def refute(self, puzzle: Givens) -> str | None:
        lines, grid = self.given(puzzle), puzzle.grid
        if len(lines) < grid.rows + grid.cols or {None, ANY_RUNS} & {*chain(*lines.values())}:
            return None
        rows, cols = (sum(n or 0 for at in lines if at[i] < 0 for n in lines[at]) for i in (1, 0))
        return f"its rows shade {rows} cells, and its columns {cols}" if rows != cols else None

    def shortcuts(self) -> Iterable[Shortcut]:
        return draining(Connected(self.state))


class RunsInOrder(OfLines):
    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        most = max(encoder.grid.rows, encoder.grid.cols)
        for place, lengths in model.each(self.given(encoder.puzzle)):
            runs, loose = list[dict[int, int]](), set()
            for index, written in enumerate(lengths):
                if written == ANY_RUNS:
                    loose.add(len(runs))
                    continue
                meant = {} if written is None else encoder.meanings((place, index), written, most)
                # Only a number that stands alone can be 0.
                runs.append({n: meant[n] for n in meant if (len(lengths) > 1) <= n <= most})
                if written is not None:
                    model.add(FALSE, *runs[-1].values())
            line = [layer[cell] for cell in line_from(encoder.grid, place)]
            runs_in_order(model, line, runs, loose)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for lengths, runs in self.compared(puzzle, solution):
            if ANY_RUNS in lengths:
                numbers = tuple(n for n in lengths if n not in (None, ANY_RUNS))
                yield numbers, _matches(lengths, runs, puzzle.reading)
            else:
                yield lengths, [runs or (() if lengths in [(), (None,)] else (0,))]


def _matches(lengths: Lengths, runs: Found, reading: Reading) -> set[Found]:
    """For each way to lay a clue with `*` along the runs, those that its numbers fall on."""
    ways: set[tuple[Found, Found]] = {((), runs)}
    for n in lengths:
        if n == ANY_RUNS:
            ways = {(met, left[skip:]) for met, left in ways for skip in range(len(left) + 1)}
        else:
            ways = {
                (met + left[: n is not None], left[1:])
                for met, left in ways
                if left and (n is None or reading.may_mean(n, left[0], left[0]))
            }
    return {met for met, left in ways if not left}


class RunsInAnyOrder(OfLines):
    def takes(self, reading: Reading) -> bool:
        return False

    def encode(self, encoder: Encoder) -> None:
        model, layer = encoder.model, encoder.layer(self.state)
        for place, lengths in model.each(self.given(encoder.puzzle)):
            line = [layer[cell] for cell in line_from(encoder.grid, place)]
            runs_in_any_order(model, line, lengths)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        return all(
            len(lengths) == len(runs)
            and Counter(n for n in lengths if n is not None) <= Counter(runs)
            for lengths, runs in self.compared(puzzle, solution)
        )


RULES.add(
    "a clue gives the runs of {cells} round it[, in any order]",
    RingRuns,
    "Those are the lengths of the unbroken runs in its ring of eight cells. "
    "Each ? is a run of any length, and a ? on its own may also be 0.",
)
_OUTSIDE = "(the outside numbers|the numbers outside) give the runs of {cells} in their line"
RULES.add(
    f"{_OUTSIDE}[, in order]",
    partial(RunsInOrder, lines=LINE_RUNS),
    "A line with no numbers, or 0, has none.",
)
RULES.add(
    f"{_OUTSIDE}, in order, with wildcards",
    partial(RunsInOrder, lines=WILD_LINE_RUNS),
    "Each ? is one run of any length. Each * is any count of runs, or none.",
)
RULES.add(
    f"{_OUTSIDE}, in any order",
    partial(RunsInAnyOrder, lines=SOME_LINE_RUNS),
    "A line with no numbers may have any runs.",
)
