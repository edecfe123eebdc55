"""Sums of different digits, as solvers think of them: a place holds one of a few sets."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations
from operator import add

from genres.kit.declaring.counted import Counts
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.digits import Digits, WhiteDigits, up_to
from genres.kit.declaring.forms.facts import Fact
from genres.kit.declaring.forms.impasse import Impasse
from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.parts.cages import CAGES
from genres.kit.declaring.parts.run_sums import BLOCKS, Run, runs
from genres.kit.declaring.rule import Condition, Numeric, Shortcut
from genres.kit.givens.given import Flaw, Givens
from genres.kit.givens.reading import LITERALLY, Claim
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Scoped
from genres.kit.rules.digits import Bars, NoRepeats, by_number, by_text, narrowed
from genres.kit.rules.places import Marked, Stretches
from genres.kit.rules.words import RULES, Meaning, Scene
from genres.kit.sat.constraints.automata import accepted
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import FALSE, TRUE, Model

_LISTED = 3
"""Ways to make a sum that a sentence has room for."""


class CageSum(Scoped):
    @property
    def presumes(self) -> list[Condition]:
        return [NoRepeats(Marked(CAGES))]

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        cells, model = self.scope(encoder.puzzle, place), encoder.model
        places = by_text(encoder, cells)
        held = [model.any_of(*places.get(text, [FALSE])) for text in up_to(encoder.grid.cols)]
        _selection(len(held), len(cells), number).stamp(model, held)

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        return ((p, sum(int(solution[c]) for c in self.scope(puzzle, p))) for p in places)

    def explain(self, impasse: Impasse) -> str:
        """The few sets of digits that a cage can hold, which solvers know by heart."""
        puzzle, clash = impasse.puzzle, impasse.clash
        if len(impasse.clues) != 1 or self not in impasse.suspects:
            return ""
        ((name, place),) = impasse.clues.items()
        cells, total = self.scope(puzzle, place), self.given(puzzle).get(place)
        if clash[1:] and {Fact(cell, clash[0].text, False) for cell in cells}.issuperset(clash):
            return f"{name} would have no place for {clash[0].text}"
        every = combinations(range(1, puzzle.grid.cols + 1), len(cells))
        ways = ["+".join(map(str, own)) for own in every if sum(own) == total]
        few = puzzle.reading is LITERALLY and 0 < len(ways) <= _LISTED
        return f"{name} could not make {listed(ways, 'or') if few else 'its sum'}"

    def most(self, puzzle: Givens) -> int:
        sizes = (len(cage.cells) for cage in (CAGES.of(puzzle) or {}).values())
        return puzzle.grid.cols * max(sizes, default=0)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for place, total in self.given(puzzle).items():
            cells = self.scope(puzzle, place)
            sums = possible_sums(puzzle.grid.cols, len(cells))
            if sums and not puzzle.reading.may_mean(total, sums[0], sums[-1]):
                cure = f"use {sums[0]} to {sums[-1]}, or correct its cells"
                yield Marked(CAGES).flaw(cells, f"cannot add up to {total}: {cure}")


def possible_sums(largest: int, count: int) -> range:
    """Of so many different numbers from 1 up."""
    least = count * (count + 1) // 2
    return (
        range(least, least + count * (largest - count) + 1) if 0 <= count <= largest else range(0)
    )


@lru_cache(maxsize=512)
def _selection(largest: int, count: int, total: int) -> Template:
    """For a literal for each number from 1: `count` of them hold, and add up to `total`."""

    def build(model: Model, held: Sequence[int]) -> None:
        takers: list[list[int]] = [[] for _ in held]
        leavers: list[list[int]] = [[] for _ in held]
        sources: dict[int, list[int]] = {}

        @cache
        def rest(top: int, count: int, total: int) -> int:
            """That just this is left to make up from the numbers up to `top`."""
            if total not in possible_sums(top, count):
                return FALSE
            if not top:
                return TRUE
            here, has = model.var(), held[top - 1]
            taken, left = rest(top - 1, count - 1, total - top), rest(top - 1, count, total)
            model.clauses += (-here, -has, taken), (-here, has, left), (-here, taken, left)
            for after, ways in (taken, takers), (left, leavers):
                if after != FALSE:
                    ways[top - 1].append(here)
                    sources.setdefault(after, []).append(here)
            return here

        model.add(rest(largest, count, total))
        # Implied, and they strike out a number as soon as no selection is left with it.
        model.clauses += [(-after, *before) for after, before in sources.items() if after != TRUE]
        for has, taking, leaving in zip(held, takers, leavers, strict=True):
            model.clauses += (-has, *taking), (has, *leaving)

    return Template(largest, build)


_DIGITS = "123456789"


def runs_of(puzzle: Givens) -> list[Run]:
    return [run for run in runs(puzzle.grid, BLOCKS.of(puzzle) or {}) if run.cells]


@cache
def _sets(length: int, total: int, gaps: bool) -> list[frozenset[str]]:
    """Of so many different digits with this sum, or with gaps, of no more."""
    sizes = range(length + 1) if gaps else [length]
    every = (own for size in sizes for own in combinations(_DIGITS, size))
    return [frozenset(own) for own in every if sum(map(int, own)) == total]


class RunSums(Numeric):
    """The sums in Kakuro's black cells."""

    gaps: bool = False
    uses = SolvedBy("digits between black cells", (WhiteDigits,)), BLOCKS
    takes_holes = True

    def most(self, run: Run) -> int:
        return 9 * len(run.cells)

    def encode(self, encoder: Encoder) -> None:
        by_block: dict[Cell, list[Run]] = {}
        for run in runs_of(encoder.puzzle):
            by_block.setdefault(run.block, []).append(run)
        for block, both in encoder.model.each(by_block):
            for run in both:
                clue = block, run.is_across
                for (total,) in encoder.each_meaning(clue, [run.total], self.most(run)):
                    if total is not None:
                        self.adds_up(encoder, run.cells, total)

    def adds_up(self, encoder: Encoder, cells: Sequence[Cell], total: int) -> None:
        accepted(encoder.model, [by_number(encoder, cell) for cell in cells], 0, add, total.__eq__)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for run in runs_of(puzzle):
            texts = (solution[cell] for cell in run.cells)
            yield (run.total,), [(sum(int(text) for text in texts if text != "."),)]

    def span(self, size: int) -> tuple[int, int]:
        return size * (not self.gaps), 9 * size

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        for (row, col), is_across, total, cells in runs(puzzle.grid, BLOCKS.of(puzzle) or {}):
            way, size, typed = "across" if is_across else "down", len(cells), (row + 1, col + 1)
            least, most = self.span(size)
            if total is not None and not cells:
                yield Flaw(rf"the sum {total} has no white cells {way}; write down\across", typed)
            elif total is not None and not puzzle.reading.may_mean(total, least, most):
                cure = f"its run has {size} cell{'s' * (size > 1)}, so use {least} to {most}"
                yield Flaw(f"{total} cannot be the sum {way}: {cure}", typed)

    def refute(self, puzzle: Givens) -> str | None:
        every = runs_of(puzzle)
        totals = [[run.total for run in every if run.is_across is way] for way in (True, False)]
        across, down = (sum(filter(None, each)) for each in totals)
        if across != down and not any(None in each for each in totals):
            return f"its sums across come to {across}, and those down to {down}"
        return None


class DistinctSums(RunSums):
    @property
    def presumes(self) -> list[Condition]:
        return [NoRepeats(Stretches())]

    def most(self, run: Run) -> int:
        return 45

    def adds_up(self, encoder: Encoder, cells: Sequence[Cell], total: int) -> None:
        sets = _sets(len(cells), total, self.gaps)
        _holds_one_set(encoder, by_text(encoder, cells), sets, gaps=self.gaps)

    def span(self, size: int) -> tuple[int, int]:
        size = min(size, 9)
        return sum(range(size + 1)) * (not self.gaps), sum(range(10 - size, 10))

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(narrowed, makes=Digits, takes_holes=True)

    def bars(self, puzzle: Givens, given: Mapping[Cell, str]) -> Bars:
        for run in runs_of(puzzle):
            if run.total is not None:
                yield run.cells, _unused(len(run.cells), run.total, self.gaps)


@cache
def _unused(length: int, total: int, gaps: bool) -> frozenset[str]:
    return frozenset(_DIGITS).difference(*_sets(length, total, gaps))


def _holds_one_set(
    encoder: Encoder, own: Mapping[str, list[int]], sets: list[frozenset[str]], *, gaps: bool
) -> None:
    model = encoder.model
    sets = [*filter(set(own).issuperset, sets)]
    picks = [TRUE] if len(sets) == 1 else model.vars(len(sets))
    model.add(FALSE, *picks)
    holders: dict[str, list[int]] = {}
    for pick, each in zip(picks, sets, strict=True):
        for digit in each:
            holders.setdefault(digit, []).append(pick)
    if gaps:
        at_most_one(model, picks)  # With gaps, there could be room for two.
    for digit, literals in own.items():
        having = holders.get(digit, ())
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


@RULES.phrase(
    "a number in a black cell is the sum of its run",
    note="One above a diagonal is for the run to its right, and one below for the run beneath it.",
)
def _run_sums(scene: Scene) -> Meaning:
    gaps = isinstance(form := scene.form.first, Digits) and form.gaps
    return DistinctSums(gaps) if scene.has(NoRepeats(Stretches())) else RunSums(gaps)
