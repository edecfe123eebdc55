"""Finishing a draft: its clues stay, each `?` is filled, and new clues keep the symmetry.

The search is seeded and its work is counted, so one draft always gets one answer.
"""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from random import Random

from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.givens.clues import Clue
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.grid import Cell
from genres.kit.notation import settled
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.diagnosis import Change, pared, true_offers
from genres.kit.solving.outside_clues import every_clue, with_clues
from genres.kit.solving.proof import Verdict, prove

_SAMPLE = 8
"""Solutions among which a clue is chosen."""
_COUNTED = 40
"""Solutions by which two tries are compared."""
_TRIES = 60
_ALLOWANCE = 60_000_000
_FINISHES = 3
"""Found by adding clues, of which the one with fewest is kept."""


def finish(puzzle: Puzzle) -> Change | None:
    """Clues that make an ambiguous puzzle unique, in new places only if its `?` will not do."""
    draft = _Draft(puzzle)
    for strategy in (draft.fill, draft.add, draft.grow):
        draft.budget, found = Budget(_ALLOWANCE), list[Change]()
        with suppress(GaveUpError):
            for change in strategy():
                found.append(change)
        for change in sorted(found, key=len):
            if _is_unique(puzzle, change):
                return change
    return None


def blanks(puzzle: Puzzle) -> list[Cell]:
    return [place for place, clue in every_clue(puzzle).items() if _is_blank(clue)]


def _is_blank(clue: Clue) -> bool:
    return "?" in str(clue)


def _is_unique(puzzle: Puzzle, change: Change) -> bool:
    with suppress(InvalidPuzzleError):
        return prove(settled(with_clues(puzzle, change))).verdict is Verdict.UNIQUE
    return False


def _symmetries(puzzle: Puzzle) -> list[Callable[[int, int], Cell]]:
    """The turns and reflections that its clues' places have. An empty grid gets a half turn."""
    down, right = puzzle.grid.rows - 1, puzzle.grid.cols - 1
    moves: list[Callable[[int, int], Cell]] = [
        lambda row, col: (row, col),
        lambda row, col: (down - row, right - col),
        lambda row, col: (down - row, col),
        lambda row, col: (row, right - col),
        lambda row, col: (col, row),
        lambda row, col: (right - col, down - row),
        lambda row, col: (col, down - row),
        lambda row, col: (right - col, row),
    ]
    places = set(every_clue(puzzle))
    possible = moves[: 2 if not places else 8 if down == right else 4]
    return [move for move in possible if {move(*place) for place in places} == places]


class _Draft:
    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.rng, self.budget = puzzle, Random(0), Budget()
        self.moves, self.given = _symmetries(puzzle), every_clue(puzzle)
        self.layout: Change = {place: self.given[place] for place in blanks(puzzle)}
        self.best: Change = {}
        """The filling of the layout that leaves fewest solutions."""

    def fill(self) -> Iterator[Change]:
        """Within the layout: try a few of its clues afresh, and keep what is no worse."""
        least = _COUNTED
        for _ in range(_TRIES * bool(self.layout)):
            again = self.rng.sample([*self.layout], min(len(self.layout), self.rng.randint(2, 4)))
            kept = {} if least == _COUNTED else self.best
            change = self._filled({**self.layout, **kept, **{c: self.layout[c] for c in again}})
            if change and 0 < (left := len(self._solutions(change, least + 1))) <= least + 1:
                if left <= least or not self.best:
                    self.best, least = change, min(left, least)
                if left == 1:
                    yield change
                    return

    def add(self) -> Iterator[Change]:
        """Clues that are true of one solution, and rule out most of the others."""
        found = 0
        for _ in range(_TRIES):
            change = dict(self.best or self.layout)
            while len(known := self._sample(change)) > 1 and (more := self._telling(change, known)):
                change |= more
            if len(known) == 1 and (whole := self._filled(change)):
                yield whole
                yield self._pared(whole)
                if (found := found + 1) == _FINISHES:
                    return

    def grow(self) -> Iterator[Change]:
        """Where a solution has no room for another clue: new ones, which make a new solution."""
        genre, change = self.puzzle.genre, self.best
        clues = [clue for kind in genre.clue_kinds for clue in kind.simplest()]
        clues += [genre.vaguest_clue] * len(clues) if genre.vaguest_clue else []
        doubtful = self._doubtful(change) or []
        for _ in range(_TRIES * _SAMPLE * bool(clues and doubtful)):
            places = self._orbit(self.rng.choice(doubtful))
            if not places.isdisjoint(self.given):
                continue
            more = {place: self.rng.choice(clues) for place in sorted(places)}
            tried = self._filled({**self.layout, **change, **more})
            left = self._doubtful(tried) if tried else None
            if tried and left is not None and len(left) < len(doubtful):
                change, doubtful = tried, left
                if not left:
                    yield change
                    return

    def _doubtful(self, change: Change) -> list[Cell] | None:
        """Cells that differ within a sample of its solutions. None if it has none."""
        known, differences = self._sample(change), self.puzzle.genre.form.differences
        return sorted({c for each in known for c in differences(known[0], each)}) if known else None

    def _filled(self, change: Change) -> Change | None:
        """With a clue for each `?` in turn: the one that fewest solutions bear out."""
        change = dict(change)
        places = [place for place, clue in change.items() if _is_blank(clue)]
        for place in self.rng.sample(places, len(places)):
            now = with_clues(self.puzzle, change)
            offers = (o for each in self._sample(change) for o in true_offers(now, each))
            if not (seen := Counter(c for at, c in offers if at == place and not _is_blank(c))):
                return None
            change[place] = min(seen, key=lambda clue: seen[clue] + self.rng.random())
        return change

    def _telling(self, change: Change, known: Sequence[Solution]) -> Change | None:
        now, taken = with_clues(self.puzzle, change), {*self.given, *change}
        offers = [true_offers(now, solution) for solution in known]
        choices = []
        for own in offers:
            clues = {at: clue for at, clue in own if at not in taken and not _is_blank(clue)}
            for orbit in {self._orbit(place) for place in clues}:
                if orbit.issubset(clues):
                    more = {place: clues[place] for place in sorted(orbit)}
                    spared = sum(all(o in other for o in more.items()) for other in offers)
                    choices += [(spared + self.rng.random(), more)] * (spared < len(known))
        # Clues that are each true of a solution may yet clash.
        best_first = (more for _, more in sorted(choices, key=lambda choice: choice[0]))
        return next((more for more in best_first if self._solutions({**change, **more}, 1)), None)

    def _pared(self, change: Change) -> Change:
        def keeping(leaders: Collection[Cell]) -> Change:
            kept = {*self.layout}.union(*map(self._orbit, leaders))
            return {place: clue for place, clue in change.items() if place in kept}

        added = sorted({min(self._orbit(place)) for place in change if place not in self.layout})
        return keeping(pared(added, lambda rest: len(self._solutions(keeping(rest), 2)) == 1))

    def _orbit(self, place: Cell) -> frozenset[Cell]:
        return frozenset(move(*place) for move in self.moves)

    def _sample(self, change: Change) -> list[Solution]:
        return self._solutions(change, _SAMPLE, self.rng)

    def _solutions(self, change: Change, most: int, rng: Random | None = None) -> list[Solution]:
        now = with_clues(self.puzzle, change)
        return [] if now.genre.validate(now) else self.budget.solutions(now, most, rng)
