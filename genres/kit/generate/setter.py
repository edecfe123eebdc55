"""Setting a puzzle: sketch a solution, redraw it until its clues lead to it, then thin them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from genres.kit.declaring.parts.part import Part
from genres.kit.declaring.puzzle import Genre, Puzzle, Solution
from genres.kit.generate.difficulty import Difficulty, effort, off_level, usual_effort
from genres.kit.generate.sketch import Recipe, Sketch
from genres.kit.grid import Cell, Grid
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.cautions import cautions
from genres.kit.solving.deduction import deduce
from genres.kit.solving.diagnosis import differing
from genres.kit.solving.disguise import disguised
from genres.kit.solving.loosening import clue_places
from genres.kit.solving.proof import collector_paused

# All work is bounded by counts, never by time, so that a seed always gives the same puzzle.
# A unit is about half a microsecond, and allowances are for up to 100 cells.
_MOST_WORK = 20_000_000
_ENOUGH_WORK = (750_000, 750_000, 1_500_000)
"""By level. Past it a sketch is polished only a little, and a puzzle of another level will do."""
_WORK_A_REDRAWING, _SOLVES_A_WALKTHROUGH = 2_000, 50
_LARGEST_EXPLAINED = 30_000
"""Past this work a solve, a walkthrough would spend its whole allowance on setting out."""
_FINISHED = 8
"""A small grid may have no hard puzzle. After this many of other levels, the closest is taken."""
_CLUES_BY_LEVEL = (1.1, 1.0, 0.9)
_CONFLICTS_BY_LEVEL = (50, 200, 1000)
_SEARCH, _SEARCH_A_UNIT = 3_000_000, 8
_PATIENCE = 60
"""Redrawings in a row that may fail to help before a sketch is given up."""
_BARE = 4
"""Thinning leaves no square of this side without a clue."""


class Finished(NamedTuple):
    puzzle: Puzzle
    solution: Solution
    effort: float | None = None
    """If it had to be measured."""


class Setter:
    def __init__(
        self,
        genre: Genre,
        recipe: Recipe,
        difficulty: Difficulty,
        rng: Random,
        most: int = _MOST_WORK,
    ) -> None:
        self.genre, self.recipe, self.rng, self.most = genre, recipe, rng, most
        self.difficulty, self.level = difficulty, difficulty.level
        self.first: Finished | None = None
        """Its first sketch, which may have other solutions."""
        self._disguise = rng.getrandbits(64)
        self._work = self._last_solve = self._polish_until = 0.0
        self._by_search = False
        self._leads: Sequence[int] = ()

    def best(self, blank: Puzzle) -> Finished | None:
        """The first puzzle whose walkthrough is of this level, or else the closest."""
        finished: list[tuple[float, int, Finished]] = []
        while self._work < self.most:
            with collector_paused():
                if not (sketch := self._sketch(Sketch(blank, {}))):
                    continue
                made, off = Finished(self._shown(sketch), sketch.solution), 0.0
                if self.recipe.efforts:
                    self._work += self._last_solve * _SOLVES_A_WALKTHROUGH
                    measured = self.effort_of(made)
                    made = made._replace(effort=measured)
                    off = off_level(self.recipe.efforts, self.difficulty, measured)
            finished.append((off, self._surplus(sketch), made))
            with_another = self._work * (1 + 1 / len(finished))
            if (
                not off
                or len(finished) == _FINISHED
                or with_another > _ENOUGH_WORK[self.level] * 1.5
            ):
                break
            self.most = 2 * _ENOUGH_WORK[self.level]
        return min(finished, key=lambda scored: scored[:2])[2] if finished else None

    def effort_of(self, made: Finished) -> float:
        usual = usual_effort(self.recipe.efforts, self.difficulty)
        if made.effort is not None:
            return made.effort
        too_large = self._last_solve > _LARGEST_EXPLAINED
        too_large &= not (self._by_search or self.recipe.efforts)
        return usual if too_large else effort(made.puzzle, made.solution, usual)

    def _sketch(self, empty: Sketch) -> Sketch | None:
        if not (sketch := self._solvable(empty)):
            return None
        enough = _ENOUGH_WORK[self.level]
        self._polish_until = max(enough, self._work + enough / 4)
        thinned = self._thinned(sketch) if self.recipe.thinned else sketch
        sketch = self._hardened(sketch) if thinned is sketch else thinned
        for part in (part for part, _ in sketch.puzzle.given_parts if part.sparse):
            sketch = self._thinned_part(sketch, part)
        shown = Sketch(self._shown(sketch), sketch.solution)
        return sketch if shown.is_true and not any(cautions(shown.puzzle)) else None

    def _solvable(self, empty: Sketch) -> Sketch | None:
        if not (sketch := self._redraw(empty, empty.puzzle.grid.cells)):
            return None
        if not self.first and (shown := Sketch(self._shown(sketch), sketch.solution)).is_true:
            self.first = Finished(shown.puzzle, shown.solution)
        if self.recipe.wary:
            self._choose_solver(sketch)
        return self._mended(sketch, _PATIENCE)

    def _choose_solver(self, sketch: Sketch) -> None:
        """Some rules show nothing until the grid is nearly full, and only a search sees them."""
        if self._work > self.most / 3:  # A harder puzzle is better than none.
            self.level = Difficulty.HARD.level
        self._by_search = False
        if 3 * (by_looking := len(self._stuck(sketch, self.level))) > len(sketch.solution):
            self._by_search = True
            late = self._work > self.most / 2
            self._by_search = late or 2 * len(self._stuck(sketch, self.level)) < by_looking

    def _mended(
        self, sketch: Sketch, patience: int, places: Container[Cell] | None = None
    ) -> Sketch | None:
        """Redraw where the solve sticks, for as long as that helps. Clues keep to `places`."""
        stuck, failures = self._stuck(sketch, self.level), 0
        while stuck and failures < patience and self._work < self.most:
            failures += 1
            tried = sketch
            # Solving is the costly part, so a large grid is redrawn in several places each time.
            for _ in range(self.rng.randint(1, max(1, len(sketch.solution) // 80))):
                tried = self._redraw(tried, stuck, places) or tried
            if tried is not sketch and len(left := self._stuck(tried, self.level)) <= len(stuck):
                if len(left) < len(stuck):
                    failures = 0
                sketch, stuck = tried, left
        return None if stuck else sketch

    def _thinned(self, sketch: Sketch) -> Sketch:
        """Take away clues that the solve can do without, until they are few and hard enough."""
        groups, needed = self._groups(sketch), list[tuple[int, list[Cell]]]()
        # At first most clues can go, so they are tried several at a time.
        batch = max(1, len(groups) // 8)
        while groups:
            batch = max(1, min(batch, self._surplus(sketch) // len(groups[0])))
            groups = self._dullest_first(sketch, groups)
            cells = [cell for group in groups[:batch] for cell in group]
            tried = self._without(sketch, cells)
            stuck = self._stuck(tried, self.level) if tried else []
            if tried and not stuck:
                sketch = tried
                if self._surplus(sketch) <= 0 and not self._too_easy_by(sketch):
                    break
            elif batch > 1:
                batch //= 2
                continue
            elif stuck:
                needed.append((len(stuck), cells))
            del groups[:batch]
        return self._refined(sketch, [cells for _, cells in sorted(needed)])

    def _thinned_part(self, sketch: Sketch, part: Part[Any]) -> Sketch:
        kept = sorted(part.places(whole := part.of(sketch.puzzle)))
        usual = len(kept) * self.recipe.outside / 100
        for place in self.rng.sample(kept, len(kept)):
            if len(kept) == 1 or (len(kept) <= usual and not self._too_easy_by(sketch)):
                break
            fewer = [other for other in kept if other != place]
            parts = {**sketch.puzzle.parts, part.field: part.keeping(whole, fewer)}
            tried = replace(sketch, puzzle=replace(sketch.puzzle, parts=parts))
            # Where a missing sign says something, none can go.
            if (not self.recipe.wary or tried.is_true) and not self._stuck(tried, self.level):
                sketch, kept = tried, fewer
        return sketch

    def _refined(self, sketch: Sketch, needed: Sequence[list[Cell]]) -> Sketch:
        """Take away clues that the solve does need, and change the solution until it does not."""
        for cells in needed if self.recipe.refined else ():
            if self._surplus(sketch) <= 0 or self._work > self._polish_until:
                break
            if fewer := self._without(sketch, cells):
                sketch = self._mended(fewer, _PATIENCE // 10, fewer.puzzle.clues) or sketch
        return sketch

    def _surplus(self, sketch: Sketch) -> int:
        """How many more clues it has than is usual."""
        usual = self.recipe.clues * _CLUES_BY_LEVEL[self.level] * len(sketch.solution) / 100
        return len(sketch.puzzle.clues) - round(usual)

    def _hardened(self, sketch: Sketch) -> Sketch:
        """Where no clue can go, redraw at random, and keep what is solvable and no easier."""
        short = self._too_easy_by(sketch)
        for _ in range(_PATIENCE):
            if not short or self._work > self._polish_until:
                break
            tried = self._redraw(sketch, [self.rng.choice(sketch.puzzle.grid.cells)])
            if tried and not self._stuck(tried, self.level):
                short, sketch = min(
                    (self._too_easy_by(tried), tried), (short, sketch), key=lambda pair: pair[0]
                )
        return sketch

    def _too_easy_by(self, sketch: Sketch) -> int:
        """A fifth of the grid should be out of reach of the level below. How many cells are not?"""
        wanted = len(sketch.solution) // 5
        return sum(max(0, wanted - len(self._stuck(sketch, level))) for level in range(self.level))

    def _groups(self, sketch: Sketch) -> list[list[Cell]]:
        orbits = (sorted(self._orbit(sketch.puzzle.grid, cell)) for cell in sketch.puzzle.clues)
        return list({orbit[0]: orbit for orbit in orbits}.values())

    def _dullest_first(self, sketch: Sketch, groups: list[list[Cell]]) -> list[list[Cell]]:
        """Crowded and common clues go first, which leaves a varied set, evenly spread."""
        clues, neighbours = sketch.puzzle.clues, sketch.puzzle.grid.neighbours
        counts = Counter(clues.values())

        def dullness(cell: Cell) -> float:
            crowd = sum(near in clues for near in neighbours[cell]) / len(neighbours[cell])
            own = self.recipe.dullness(sketch, cell)
            return own + crowd + counts[clues[cell]] / len(clues) + self.rng.random() / 2

        return sorted(groups, key=lambda cells: -fmean(map(dullness, cells)))

    def _redraw(
        self, sketch: Sketch, loose: Sequence[Cell], places: Container[Cell] | None = None
    ) -> Sketch | None:
        before = Budget.spent
        drawn = self.recipe.sketcher(sketch, loose, self.rng)
        searched = (Budget.spent - before) / _SEARCH_A_UNIT / _scale(sketch)
        self._work += searched + _WORK_A_REDRAWING * (1 if sketch.solution else 5)
        if drawn is None or drawn == sketch:
            return None
        grid, clues = drawn.puzzle.grid, drawn.puzzle.clues
        usable = {cell for cell in clues if places is None or cell in places}
        unpaired = [cell for cell in clues if not usable >= self._orbit(grid, cell)]
        return drawn.without(unpaired, self.genre.vaguest_clue)

    def _without(self, sketch: Sketch, cells: Sequence[Cell]) -> Sketch | None:
        """Where the place of a clue matters, it may have to stay, or leave a vague one behind."""
        clues = dict(sketch.puzzle.clues)
        for cell in clues.keys() & cells:
            vague = self.genre.blurred(old := clues.pop(cell))
            if vague and vague != old and str(vague) != "?":
                clues[cell] = vague
        tried = sketch.redrawn(clues, sketch.solution)
        if _leaves_bare(tried.puzzle, cells):
            return None
        is_sure = not (self.genre.vaguest_clue or self.recipe.wary)
        return tried if is_sure or tried.is_true else None

    def _shown(self, sketch: Sketch) -> Puzzle:
        """A sketch's numbers mean what they say, and a variant's may not."""
        literal = self.genre is sketch.puzzle.genre
        return sketch.puzzle if literal else disguised(sketch.puzzle, self.genre, self._disguise)

    def _stuck(self, sketch: Sketch, level: int) -> list[Cell]:
        """The cells that a quick solve leaves. A walkthrough for every change would be too slow."""
        puzzle, recipe = self._shown(sketch), self.recipe
        if self._by_search:
            budget, stuck = Budget(_SEARCH), puzzle.grid.cells
            with suppress(GaveUpError):
                conflicts = _CONFLICTS_BY_LEVEL[level]
                stuck = sorted({*differing(puzzle, sketch.solution, budget, conflicts)})
            work = (_SEARCH - budget.left) / _SEARCH_A_UNIT
        else:
            path = deduce(
                puzzle,
                sketch.solution,
                [recipe.depths[level]],
                by_elimination=recipe.by_elimination,
                leads=self._leads,
            )
            stuck, work = path.stuck, path.work
            if not stuck:
                self._leads = path.leads
        self._last_solve = work / _scale(sketch)
        self._work += self._last_solve
        return stuck

    def _orbit(self, grid: Grid, cell: Cell) -> set[Cell]:
        """The cells that have a clue together or not at all."""
        opposite = (grid.rows - 1 - cell[0], grid.cols - 1 - cell[1])
        return {cell, opposite} if self.recipe.symmetric else {cell}


def _scale(sketch: Sketch) -> float:
    """Time grows as the square of the area."""
    return max(1, len(sketch.puzzle.grid.cells) / 100) ** 2


def _leaves_bare(puzzle: Puzzle, emptied: Iterable[Cell]) -> bool:
    grid = puzzle.grid
    # Clues outside the grid, or in cages, speak of every part of it.
    return len(clue_places(puzzle)) == len(puzzle.clues) and any(
        puzzle.clues.keys().isdisjoint(
            (top + down, left + right) for down in range(_BARE) for right in range(_BARE)
        )
        for row, col in emptied
        for top in range(max(0, row - _BARE + 1), min(row, grid.rows - _BARE) + 1)
        for left in range(max(0, col - _BARE + 1), min(col, grid.cols - _BARE) + 1)
    )
