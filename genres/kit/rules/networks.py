"""Lines that run from clue to clue."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.forms.form import Form
from genres.kit.declaring.forms.network import OPEN_LINES, PATHS, OpenLines, Paths
from genres.kit.declaring.needs import SolvedBy
from genres.kit.declaring.rule import Condition, Shortcut, Snag, Watch
from genres.kit.declaring.tracks import Stride, followed, joined, tracks_in
from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.given import Flaw, Givens
from genres.kit.grid import Cell, Solution
from genres.kit.rules.circuits import NoCircuit
from genres.kit.rules.words import COLOURS, RULES, SOLUTIONS
from genres.kit.sat.constraints.graphs import Edges, Graph
from genres.kit.sat.constraints.loops import Loop
from genres.kit.sat.constraints.paths import beside_taut_lines, label_bits
from genres.kit.sat.model import Assignment

BY_LINES = SolvedBy("lines between clues", (OpenLines,))
_MOST_LABELS = 300_000
"""Ends times cells. Beyond it, the clauses for taut lines would fill the memory."""


def lines_of(encoder: Encoder) -> Loop:
    return cast("OpenLines", cast("Form", encoder.puzzle.form).first).track(encoder)


def lines_in(puzzle: Givens, solution: Solution) -> Iterator[list[Stride]]:
    """Each line from a clue to a clue, once from either end."""
    tracks = tracks_in(solution)
    firsts = (Stride(cell, side) for cell in puzzle.clues for side in tracks.get(cell, ""))
    return (followed(tracks, first, puzzle.clues) for first in firsts)


class NoStrays(NoCircuit):
    fault = "a line would close a loop, and reach no clue"
    uses = (BY_LINES,)
    counts_clues = True

    def edges(self, encoder: Encoder) -> Edges:
        clues = encoder.puzzle.clues.keys()
        return {n: ends for n, ends in lines_of(encoder).edges.items() if clues.isdisjoint(ends)}

    def encode(self, encoder: Encoder) -> None:
        super().encode(encoder)
        # The smallest loop would be the commonest guess.
        exits, clues = lines_of(encoder).exits, encoder.puzzle.clues.keys()
        for a, _, _, d in filter(clues.isdisjoint, encoder.grid.squares):
            encoder.model.add(-exits[a].s, -exits[a].e, -exits[d].n, -exits[d].w)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        passed = {step.cell for line in lines_in(puzzle, solution) for step in line}
        return passed >= tracks_in(solution).keys()


class OneNetwork(Condition):
    fault = "some clues would be cut off from the rest"
    uses = (BY_LINES,)
    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        graph, clues = Graph(lines_of(encoder).edges), encoder.puzzle.clues
        encoder.model.lazy.append(lambda holds: graph.all_joined(clues, holds))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        clues, tracks = puzzle.clues.keys(), tracks_in(solution)
        return not clues or joined(tracks, min(clues), puzzle.grid) >= clues

    def snags(self, encoder: Encoder) -> Iterator[Watch]:
        graph, clues = Graph(lines_of(encoder).edges), encoder.puzzle.clues.keys()

        def watch(literal: int, true: Assignment) -> Snag | None:
            ends = graph.edges.get(-literal, ())
            possible = {line for line in graph.edges if -line not in true} if ends else ()
            for area in sorted((graph.reached(end, possible) for end in ends), key=len):
                if 0 < len(clues & area) < len(clues):
                    return Snag(self, [-line for line in graph.ways_out(area)], self.fault)
            return None

        yield watch


class LikeEnds(Condition):
    """No line joins two different numbers. They are only labels, so no variant reads them."""

    uses = SolvedBy("lines between pairs of clues", (Paths,)), Number
    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        model, given = encoder.model, _labels(encoder.puzzle)
        codes = {number: code for code, number in enumerate(sorted({*given.values()}))}
        width = max(0, len(codes) - 1).bit_length()
        labels = label_bits(model, encoder.grid, lines_of(encoder), width)
        for cell, number in model.each(given):
            bits = enumerate(labels[cell])
            model.clauses += [(bit if codes[number] >> n & 1 else -bit,) for n, bit in bits]

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        given = _labels(puzzle)
        ends = ((line[0].cell, line[-1].target) for line in lines_in(puzzle, solution))
        return all(given[a] == given[b] for a, b in ends if a in given and b in given)

    def flaws(self, puzzle: Givens) -> Iterator[Flaw]:
        counts = Counter(puzzle.numbers.values())
        for cell, number in puzzle.numbers.items():
            if number is None:
                yield Flaw("each end of a line needs its number; write it in place of ?", cell)
            elif (count := counts[number]) != 2:
                found = "only once" if count == 1 else f"{count} times"
                yield Flaw(f"{number} is there {found}, and needs to be there twice", cell)

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        """A line is cut in two, and its far half takes a new number."""
        new = Number(1 + max(_labels(puzzle).values(), default=0))
        for line in (line for each in solutions for line in lines_in(puzzle, each)):
            for step in (step for step in line[1:-1] if step.cell == cell):
                yield {cell: puzzle.clues[line[0].cell], step.target: new, line[-1].target: new}

    def snags(self, encoder: Encoder) -> Iterator[Watch]:
        graph, given = Graph(lines_of(encoder).edges), _labels(encoder.puzzle)

        def watch(literal: int, true: Assignment) -> Snag | None:
            cells = graph.reached(graph.edges[literal][0], true) if literal in graph.edges else ()
            ends = {given[cell]: cell for cell in cells if cell in given}
            if len(ends) < 2:
                return None
            line = [n for n, (cell, _) in graph.edges.items() if n in true and cell in cells]
            return Snag(self, line, "a line would join {0} to {1}", sorted(ends.values())[:2])

        yield watch

    def shortcuts(self) -> Iterator[Shortcut]:
        yield Shortcut(_pulled_taut, (self, NoStrays()))


def _labels(puzzle: Givens) -> dict[Cell, int]:
    return {cell: number for cell, number in puzzle.numbers.items() if number is not None}


def _pulled_taut(encoder: Encoder) -> None:
    ends = _labels(encoder.puzzle)
    paired = len(ends) == len(encoder.puzzle.clues) and {*Counter(ends.values()).values()} == {2}
    if paired and encoder.model.whole and len(ends) * len(encoder.grid.cells) <= _MOST_LABELS:
        beside_taut_lines(encoder.model, encoder.grid, lines_of(encoder), ends)


_DRAW = "Draw lines through the centres of cells, moving up, down, left and right."
SOLUTIONS.word(
    "lines between clues", OPEN_LINES, f"{_DRAW} They end, branch and meet only at the clues."
)
SOLUTIONS.word(
    "lines between pairs of numbers",
    PATHS,
    f"{_DRAW} Each number is the end of one line, and no two lines share a cell.",
)
COLOURS.add("on a line", lambda scene: scene.state("on a line"), in_scene=True)
RULES.word("(every line reaches a clue|there are no other lines)", NoStrays())
RULES.word("the lines join all the clues into one network", OneNetwork())
RULES.word("each line joins two equal numbers", LikeEnds())
