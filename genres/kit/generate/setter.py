"""Setting a puzzle: sketch a solution, redraw it until its clues lead to it, then thin them."""

from collections import Counter
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from genres.kit.declaring.parts.outside import FIELD
from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Recipe, Sketch
from genres.kit.generate.difficulty import Difficulty, effort, off_level, out_of_reach
from genres.kit.grid import Cell, Grid
from genres.kit.solving.cautions import cautions
from genres.kit.solving.outside_clues import without_outside
from genres.kit.solving.proof import EncodingError, Verdict, prove

# All work is bounded by counts, never by time, so that a seed always gives the same puzzle.
_STARTS = 300
_FINISHED = 8
"""A small grid may have no hard puzzle. After this many of other levels, the closest is taken."""
_ENOUGH_WORK, _MOST_WORK = 80_000, 600_000
"""Cells solved, after which no new sketch is begun: with a puzzle in hand, and without."""
_SOLVES_A_WALKTHROUGH = 100
_CLUES_BY_LEVEL = (1.1, 1.0, 0.9)
_PATIENCE = 60
"""Redrawings in a row that may fail to help before a sketch is given up."""
_BARE = 4
"""Thinning leaves no square of this side without a clue."""


class CannotGenerateError(ValueError):
    """The message says what can be generated instead."""


def can_generate(genre: Genre) -> bool:
    return genre.recipe is not None


def generate(
    genre: Genre, grid: Grid, difficulty: Difficulty, seed: int, options: Options | None = None
) -> Puzzle:
    """A puzzle proved unique. The same arguments give the same puzzle."""
    if genre.plain:
        names = ", ".join(variant.name for variant in genre.variants)
        raise CannotGenerateError(f"Variants cannot be generated: leave out {names}.")
    if genre.recipe is None:
        raise CannotGenerateError(f"{genre.title} puzzles cannot be generated.")
    _check_size(genre.title, genre.recipe, grid)
    # Each genre and level draws differently, or one seed would give them all one solution.
    rng = Random(f"{genre.name} {difficulty} {seed}")
    setter = _Setter(genre.recipe, difficulty.level, rng)
    sketch = setter.best(Sketch(_blank(genre, grid, options or {}), {}))
    if sketch is None:
        raise CannotGenerateError(
            f"No {grid.rows}x{grid.cols} {genre.title} came of this seed. Try another, or a "
            "different size."
        )
    proof = prove(sketch.puzzle)
    if proof.verdict is not Verdict.UNIQUE or proof.solutions[0] != sketch.solution:
        raise EncodingError(f"{genre.name}: a puzzle solved by deduction fails its proof")
    return sketch.puzzle


def _check_size(title: str, recipe: Recipe, grid: Grid) -> None:
    sides = recipe.sides
    if grid.rows in sides and grid.cols in sides and (grid.rows == grid.cols or not recipe.square):
        return
    if recipe.square:
        allowed = f"one of {', '.join(f'{side}x{side}' for side in sides)}"
    else:
        allowed = f"{sides[0]} to {sides[-1]} rows and columns"
    raise CannotGenerateError(
        f"A {grid.rows}x{grid.cols} {title} cannot be generated: use {allowed}."
    )


def _blank(genre: Genre, grid: Grid, options: Options) -> Puzzle:
    defaults = {option.name: option.default for option in genre.options if option.default}
    for name, value in options.items():
        known = next((option for option in genre.options if option.name == name), None)
        if known is None:
            raise CannotGenerateError(f"{genre.title} has no option `{name}`: leave it out.")
        if known.choices and value not in known.choices:
            raise CannotGenerateError(f"For `{name}`, use one of {', '.join(known.choices)}.")
    blank = Puzzle(genre, grid, options={**defaults, **options})
    return replace(blank, regions=genre.default_regions(blank)) if genre.default_regions else blank


@dataclass
class _Setter:
    recipe: Recipe
    level: int
    rng: Random
    work: int = 0
    """The cells of every solve so far."""

    def best(self, empty: Sketch) -> Sketch | None:
        """The first sketch whose walkthrough is of this level, or else the closest."""
        finished: list[tuple[float, Sketch]] = []
        for _ in range(_STARTS):
            if self.work > (_ENOUGH_WORK if finished else _MOST_WORK):
                break
            sketch = self._solvable(empty)
            if sketch is None:
                continue
            if self.recipe.thinned:
                sketch = self._refined(self._thinned(sketch))
            else:
                sketch = self._hardened(sketch)
            if any(part.sparse for part in empty.puzzle.genre.parts):
                sketch = self._thinned_outside(sketch)
            if any(cautions(sketch.puzzle)):
                continue
            finished.append((self._off_level(sketch), sketch))
            if finished[-1][0] == 0 or len(finished) == _FINISHED:
                break
        ranked = sorted(finished, key=lambda scored: (scored[0], self._surplus(scored[1])))
        return ranked[0][1] if ranked else None

    def _off_level(self, sketch: Sketch) -> float:
        self.work += len(sketch.solution) * _SOLVES_A_WALKTHROUGH
        measured = effort(sketch.puzzle, sketch.solution)
        return off_level(self.recipe, list(Difficulty)[self.level], measured)

    def _solvable(self, empty: Sketch) -> Sketch | None:
        sketch = self._redraw(empty, empty.puzzle.grid.cells)
        return sketch and self._mended(sketch, _PATIENCE)

    def _mended(
        self, sketch: Sketch, patience: int, places: Container[Cell] | None = None
    ) -> Sketch | None:
        """Redraw where the solve sticks, for as long as that helps. Clues keep to `places`."""
        stuck, failures = self._stuck(sketch, self.level), 0
        while stuck and failures < patience:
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
        groups = self._groups(sketch)
        # At first most clues can go, so they are tried several at a time.
        batch = max(1, len(groups) // 8)
        while groups:
            batch = max(1, min(batch, self._surplus(sketch) // len(groups[0])))
            groups = self._dullest_first(sketch, groups)
            cells = [cell for group in groups[:batch] for cell in group]
            tried = sketch.without(cells)
            if not _leaves_bare(tried.puzzle, cells) and not self._stuck(tried, self.level):
                sketch = tried
                if self._surplus(sketch) <= 0 and not self._too_easy_by(sketch):
                    break
            elif batch > 1:
                batch //= 2
                continue
            del groups[:batch]
        return sketch

    def _thinned_outside(self, sketch: Sketch) -> Sketch:
        places = sorted(sketch.puzzle.parts[FIELD])
        usual = len(places) * self.recipe.outside / 100
        for place in self.rng.sample(places, len(places)):
            if len(sketch.puzzle.parts[FIELD]) <= usual and not self._too_easy_by(sketch):
                break
            tried = replace(sketch, puzzle=without_outside(sketch.puzzle, [place]))
            if not self._stuck(tried, self.level):
                sketch = tried
        return sketch

    def _refined(self, sketch: Sketch) -> Sketch:
        """Take away clues that the solve does need, and change the solution until it does not."""
        for _ in range(self.recipe.refinements * max(100, len(sketch.solution)) // 100):
            if self._surplus(sketch) <= 0 or self.work > _MOST_WORK:
                break
            groups = self._dullest_first(sketch, self._groups(sketch))
            offers = [sketch.without(cells) for cells in self.rng.choices(groups[:12], k=3)]
            fewer = min(offers, key=lambda offer: len(self._stuck(offer, self.level)))
            tried = self._mended(fewer, _PATIENCE // 6, fewer.puzzle.clues)
            if tried and not _leaves_bare(
                tried.puzzle, sketch.puzzle.clues.keys() - tried.puzzle.clues
            ):
                sketch = tried
        return sketch

    def _surplus(self, sketch: Sketch) -> int:
        """How many more clues it has than is usual."""
        usual = self.recipe.clues * _CLUES_BY_LEVEL[self.level] * len(sketch.solution) / 100
        return len(sketch.puzzle.clues) - round(usual)

    def _hardened(self, sketch: Sketch) -> Sketch:
        """Where no clue can go, redraw at random, and keep what is solvable and no easier."""
        short = self._too_easy_by(sketch)
        for _ in range(_PATIENCE):
            if not short or self.work > _MOST_WORK:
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
        drawn = self.recipe.sketcher(sketch, loose, self.rng)
        if drawn is None or drawn == sketch:
            return None
        grid, clues = drawn.puzzle.grid, drawn.puzzle.clues
        usable = {cell for cell in clues if places is None or cell in places}
        return drawn.without([cell for cell in clues if not usable >= self._orbit(grid, cell)])

    def _stuck(self, sketch: Sketch, level: int) -> list[Cell]:
        self.work += len(sketch.solution)
        return out_of_reach(sketch.puzzle, sketch.solution, list(Difficulty)[level])

    def _orbit(self, grid: Grid, cell: Cell) -> set[Cell]:
        """The cells that have a clue together or not at all."""
        opposite = (grid.rows - 1 - cell[0], grid.cols - 1 - cell[1])
        return {cell, opposite} if self.recipe.symmetric else {cell}


def _leaves_bare(puzzle: Puzzle, emptied: Iterable[Cell]) -> bool:
    grid = puzzle.grid
    # Clues outside the grid speak of every part of it.
    return FIELD not in puzzle.parts and any(
        puzzle.clues.keys().isdisjoint(
            (top + down, left + right) for down in range(_BARE) for right in range(_BARE)
        )
        for row, col in emptied
        for top in range(max(0, row - _BARE + 1), min(row, grid.rows - _BARE) + 1)
        for left in range(max(0, col - _BARE + 1), min(col, grid.cols - _BARE) + 1)
    )
