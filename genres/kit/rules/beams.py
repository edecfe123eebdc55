"""Beams: lines that leave a firefly by its dot."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise

from genres.kit.declaring.counted import Counting, Counts
from genres.kit.declaring.encoder import Encoder, shared
from genres.kit.declaring.forms.pad import Pad, cell_spot
from genres.kit.declaring.rule import Condition, Offer
from genres.kit.declaring.tracks import BACK, SIDE_OF, SIDES, Stride, followed, tracks_in
from genres.kit.givens.clues import Clue
from genres.kit.givens.given import Givens
from genres.kit.givens.lights import Firefly
from genres.kit.grid import Cell, Grid, Solution
from genres.kit.rules.networks import BY_LINES, lines_in, lines_of
from genres.kit.rules.words import CLUES, COUNTS, RULES, Clues
from genres.kit.sat.model import FALSE


def _dots(puzzle: Givens) -> dict[Cell, Stride]:
    return {c: Stride(c, SIDE_OF[fly.direction]) for c, fly in puzzle.clues_of(Firefly).items()}


def _turns(beam: Sequence[Stride]) -> int:
    return sum(a.side != b.side for a, b in pairwise(beam))


@shared
def _links(encoder: Encoder) -> Mapping[Stride, int]:
    exits = lines_of(encoder).exits.items()
    steps = ((c, side, n) for c, ways in exits for side, n in zip("nsew", ways, strict=True))
    return {Stride(cell, side): link for cell, side, link in steps if link != FALSE}


@lru_cache(maxsize=8)
def _onward(grid: Grid) -> Mapping[Stride, tuple[Cell, list[tuple[Stride, bool]]]]:
    """Where each step leads, and the steps that could follow it, each with whether it turns."""
    out = {c: [s for side in BACK if (s := Stride(c, side)).target in grid] for c in grid.cells}
    return {
        step: (cell, [(way, way.side != step.side) for way in out[cell] if way != step.back])
        for step, cell in ((step, step.target) for steps in out.values() for step in steps)
    }


@shared
def _headings(encoder: Encoder) -> Mapping[Stride, int]:
    """That a beam along this step, if there is one, runs this way and not back."""
    onward = {step: encoder.model.var() for step in _links(encoder) if step.side in "se"}
    return onward | {step.back: -literal for step, literal in onward.items()}


class Beams(Condition):
    """Each dot starts a line, and each line between clues has a dot at just one end."""

    fault = "two beams would meet head on, or a line would come from no dot"
    clue_fault = "would have no beam of its own at its dot"
    uses = BY_LINES, Firefly
    counts_clues = True

    def encode(self, encoder: Encoder) -> None:
        model, links, out = encoder.model, _links(encoder), _headings(encoder)
        dots, clues = _dots(encoder.puzzle), encoder.puzzle.clues
        for cell in encoder.grid.cells:
            steps = [step for side in BACK if (step := Stride(cell, side)) in links]
            if cell in clues:
                model.clauses += [(-links[s], -out[s]) for s in steps if s != dots.get(cell)]
                continue
            for a, b in combinations(steps, 2):
                unused = -links[a], -links[b]
                model.clauses += (*unused, out[a], out[b]), (*unused, -out[a], -out[b])
        for _, step in model.each(dots):
            model.clauses += (links.get(step, FALSE),), (out.get(step, FALSE),)

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        dots = set(_dots(puzzle).values())
        ends = {line[0]: line[-1].back for line in lines_in(puzzle, solution)}
        return dots <= ends.keys() and all((a in dots) != (b in dots) for a, b in ends.items())

    def new_clues(
        self, puzzle: Givens, solutions: Sequence[Solution], cell: Cell
    ) -> Iterator[Mapping[Cell, Clue]]:
        """A new firefly takes over the rest of a beam, and the turns in it."""
        flies, dots = puzzle.clues_of(Firefly), set(_dots(puzzle).values())
        for beam in (line for each in solutions for line in lines_in(puzzle, each)):
            if beam[0] in dots and cell in (cells := [step.cell for step in beam]):
                at, old = cells.index(cell), flies[cells[0]]
                left = old if old.value is None else replace(old, value=_turns(beam[:at]))
                yield {cells[0]: left, cell: Firefly(_turns(beam[at:]), SIDES[beam[at].side])}

    def on_board(self, puzzle: Givens, pad: Pad) -> Pad:
        lit = {
            cell_spot(cell): [n for n in pad.meets[cell_spot(cell)] if n] for cell in _dots(puzzle)
        }
        return replace(pad, meets={**pad.meets, **lit})


class BeamTurns(Counting):
    """Of the line that leaves by its dot, as far as a clue. With no such line, it is 0."""

    uses = BY_LINES, Firefly
    counts_clues = True
    meaning = "counts the turns of its beam"
    clue_fault = "would not match the turns of its beam"

    def equals(self, encoder: Encoder, place: Cell, number: int) -> None:
        first, links = (
            encoder.once(_dots, lambda: _dots(encoder.puzzle)).get(place),
            _links(encoder),
        )
        if first and first in links and number <= self.most(encoder.puzzle):
            encoder.model.add(
                self._ahead(encoder, first, number), FALSE if number else -links[first]
            )
        elif number:
            encoder.model.add(FALSE)

    def _ahead(self, encoder: Encoder, first: Stride, number: int) -> int:
        """A literal that holds only if a line takes this step, and then turns just so often."""
        model, links, clues = encoder.model, _links(encoder), encoder.puzzle.clues
        made: dict[tuple[Stride, int], int] = encoder.once(BeamTurns, dict)
        headings, todo = _headings(encoder) if Beams() in encoder.certain else {}, []

        onward = _onward(encoder.grid)

        def literal(step: Stride, turns: int) -> int:
            if found := made.get((step, turns)):
                return found
            if turns < 0 or (turns and onward[step][0] in clues):
                return FALSE
            made[step, turns] = found = model.var()
            todo.append((step, turns, found))
            return found

        wanted = literal(first, number)
        with model.always():
            for step, turns, own in todo:
                model.clauses += (-own, links[step]), (-own, headings.get(step, own))
                cell, ways = onward[step]
                if cell not in clues:
                    then = [(links[way], literal(way, turns - bends)) for way, bends in ways]
                    model.clauses += [(-own, -link, ahead) for link, ahead in then]
                    model.clauses.append([-own, *[ahead for _, ahead in then]])
        return wanted

    def counts(self, puzzle: Givens, solution: Solution, places: Collection[Cell]) -> Counts:
        tracks, dots = tracks_in(solution), _dots(puzzle)
        for cell in places:
            lit = cell in dots and dots[cell].side in tracks.get(cell, "")
            beam = followed(tracks, dots[cell], puzzle.clues) if lit else []
            yield cell, _turns(beam)

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        flies = puzzle.clues_of(Firefly)
        return ((c, replace(flies[c], value=n)) for c, n in self.counts(puzzle, solution, flies))


CLUES.word("(fireflies|firefly)", Clues(Firefly))
RULES.word(
    "one beam leaves each firefly by its dot, and ends at a side without a dot",
    Beams(),
    "It ends at the first firefly that it meets, which may be its own. Several may end at one.",
)
COUNTS.word("the turns of its beam", [BeamTurns()])
