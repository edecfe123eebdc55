"""Finishing a draft: its clues stay, each `?` is filled, and new clues keep their symmetry.

A solution is given every clue that is true of it, and is redrawn where others still fit, until none
does. The search is seeded and its work is counted, so one draft always gets one answer.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from random import Random

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.finishing.draft import Draft, Pieces, with_pieces
from genres.kit.finishing.frames import Frame, Framer, joined, minds_places
from genres.kit.finishing.paring import thinned
from genres.kit.finishing.repertoire import Repertoire
from genres.kit.generate.kinship import is_tuned, recipe_of
from genres.kit.generate.recipe import blank_of
from genres.kit.generate.refills import filled
from genres.kit.generate.sizes import takes
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Cell
from genres.kit.notation import settled
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.diagnosis import differing

_ALLOWANCE = 20_000_000
_A_STEP, _A_CHECK = 200, 40
"""For each cell: work that no solver counts."""
_A_PROOF, _CONFLICTS = 3_000_000, 2_000
_PATIENCE = 60
"""Redrawings in a row that may fail to help before it begins again."""
_NUDGES = 4
"""How many more of the smallest redrawings may fail than pay for themselves."""
_BARREN = 8
"""After so many solutions with no room for a clue, the draft is taken to have none."""


@dataclass(frozen=True)
class Finish:
    puzzle: Puzzle | None
    """Unique, if a way was found."""
    doubt: Sequence[Cell] = ()
    """Otherwise, the cells that the best try left open."""
    had_room: bool = True
    """For any clue that we could add."""


@dataclass(frozen=True)
class _Try:
    frame: Frame = ()
    solution: Solution = field(default_factory=dict)
    pieces: Pieces = field(default_factory=dict)
    doubt: Sequence[Cell] = ()


def finish(draft: Draft) -> Finish:
    return _Search(draft).run()


class _Search:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.puzzle, self.rng = draft, draft.puzzle, Random(0)
        is_laid_out = draft.layout and draft.layout.keys() <= draft.given.keys()
        movable = minds_places(self.puzzle) and not is_laid_out
        self.framer = Framer(draft, self.rng) if movable else None
        self.repertoire = Repertoire(draft, self.rng)
        self.began = Budget.spent
        self.starts = self.solved = self.nudges = 0

    @property
    def has_room(self) -> bool:
        return (
            bool(self.framer or self.draft.layout or self.repertoire.met) or self.solved < _BARREN
        )

    def run(self) -> Finish:
        best, now, idle = None, None, 0
        while self._goes_on(best):
            self.began -= _A_STEP * len(self.puzzle.grid.cells)
            if (idle := idle + 1) > _PATIENCE:
                now = None
            # One clue at a time is a long way from a bad frame to a good one.
            if not now or (self.framer and self._is_far(now) and self.rng.random() < 0.3):
                drawn = self._fresh()
            else:
                drawn = self._redrawn(now, idle)
            if not (
                new := drawn and self._judged(drawn, len(now.doubt if now else drawn.solution))
            ):
                continue
            if not new.doubt:
                few = thinned(self.draft, joined(new.frame), new.pieces, new.solution, self.rng)
                return Finish(settled(with_pieces(self.puzzle, few)))
            if not now or len(new.doubt) < len(now.doubt):
                idle = 0
            now, best = new, min(best or new, new, key=lambda each: len(each.doubt))
        return Finish(None, best.doubt if best else (), self.has_room)

    def _goes_on(self, best: _Try | None) -> bool:
        """A large grid gets longer, and a hopeless one half as long."""
        allowance = _ALLOWANCE * max(1, len(self.puzzle.grid.cells) / 100) ** 0.5
        is_hopeless = not best or self._is_far(best)
        return self.has_room and Budget.spent - self.began < allowance / (1 + is_hopeless)

    def _is_far(self, tried: _Try) -> bool:
        """Lines between pairs leave every cell in doubt until the last few are drawn."""
        in_pairs = self.framer and self.framer.in_pairs
        return not in_pairs and 2 * len(tried.doubt) > len(tried.solution)

    def _fresh(self) -> _Try | None:
        """The generator's solutions look better than the solver's, and have room for more clues."""
        self.starts += 1
        sketch = self._sketched() if self.starts <= (3 if self.framer else 1) else None
        frame: Frame = ()
        if self.framer and sketch and self.starts > 1 and not self.draft.layout:
            frame = self.framer.taken_from(sketch.puzzle.clues)
        elif self.framer:
            frame = self.framer.sprinkled((self.starts - 1) / 8)
        return self._drawn(_Try(frame, sketch.solution if sketch else {}))

    def _sketched(self) -> Sketch | None:
        genre, grid = self.puzzle.genre.literal, self.puzzle.grid
        is_plain = is_tuned(genre) and not (self.puzzle.regions or self.puzzle.parts)
        if not (is_plain and takes(genre, grid)):
            return None
        blank = Sketch(blank_of(genre, grid, self.puzzle.options), {})
        return recipe_of(genre).sketcher(blank, grid.cells, self.rng)

    def _redrawn(self, old: _Try, idle: int) -> _Try | None:
        """Round a cell in doubt, and more widely the longer that has not helped."""
        rng, at = self.rng, self.rng.choice(old.doubt)
        reach = rng.randint(1, 2 + idle // 4)

        def near(centres: Sequence[Cell]) -> set[Cell]:
            span = range(-reach, reach + 1)
            cells = {(r + down, c + right) for r, c in centres for down in span for right in span}
            return cells.intersection(old.solution)

        if self.framer and rng.random() < 0.7:
            cells = sorted(
                near([at]).intersection(old.doubt if rng.random() < 0.6 else old.solution)
            )
            return self._drawn(replace(old, frame=self.framer.changed(old.frame, cells)))
        # A Kakuro's digit can change alone, and a Sudoku's never.
        if self.puzzle.form.digits and self.nudges > -_NUDGES and rng.random() < 0.7:
            new = self._drawn(old, {at, rng.choice([at, *self.puzzle.grid.neighbours[at]])})
            self.nudges += 2 if new else -1
            return new
        if rng.random() < 0.6 and (wanted := self.repertoire.near(at)):
            return self._drawn(old, near([c for slot in wanted for c in slot.cells]), wanted)
        return self._drawn(old, near(self.draft.images(at) if rng.random() < 0.5 else [at]))

    def _drawn(
        self, like: _Try, free: Collection[Cell] = (), wanted: Pieces | None = None
    ) -> _Try | None:
        """A solution in its frame, with every clue that it has room for."""
        pieces, old = {**joined(like.frame)}, {**like.pieces, **(wanted or {})}
        framed = with_pieces(self.puzzle, pieces)
        asked = with_pieces(framed, wanted) if wanted else framed
        if asked.genre.validate(asked) or asked.genre.refute(asked):
            return None
        if not (solution := filled(asked, self.rng, like.solution, free)):
            return None
        offers = self.draft.offers(framed, solution, old, self.rng)
        self.solved += 1
        self.repertoire.note(offers, like.pieces)
        offers = {s: p for s, p in offers.items() if all(map(offers.get, self.draft.orbit(s)))}
        if self._is_true({**pieces, **offers}, solution):
            return _Try(like.frame, solution, {**pieces, **offers})
        # Where one clue bears on another, each is tried in turn.
        leaders = sorted({self.draft.orbit(slot)[0] for slot in offers})
        leaders.sort(key=lambda slot: (offers[slot] != old.get(slot), self.rng.random()))
        for leader in leaders:
            more = pieces | {slot: offers[slot] for slot in self.draft.orbit(leader)}
            pieces = more if self._is_true(more, solution) else pieces
        return _Try(like.frame, solution, pieces)

    def _judged(self, new: _Try, most: int) -> _Try | None:
        """With its cells in doubt, unless they are more than `most`."""
        puzzle, given = with_pieces(self.puzzle, new.pieces), self.draft.given
        doubt = {s.cells[0] for s in self.draft.layout if s not in new.pieces and s not in given}
        try:
            for cell in differing(puzzle, new.solution, Budget(_A_PROOF), _CONFLICTS):
                doubt.add(cell)
                if len(doubt) > most:
                    break
        except GaveUpError:
            doubt = set(new.solution)
        return None if len(doubt) > most else replace(new, doubt=sorted(doubt))

    def _is_true(self, pieces: Pieces, solution: Solution) -> bool:
        self.began -= _A_CHECK * len(solution)
        return Sketch(with_pieces(self.puzzle, pieces), solution).is_true
