"""How the generator makes each of our genres that has a way of its own."""

from collections.abc import Sequence
from functools import partial
from random import Random

from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.generate import carving, fillings, outlines, placings, strands
from genres.kit.generate.crosswords import crossword
from genres.kit.generate.enclosures import dominoes
from genres.kit.generate.fillings import regions, two_colour_regions
from genres.kit.generate.general import ByRules
from genres.kit.generate.lines import rays
from genres.kit.generate.merging import Merging, colours, visits
from genres.kit.generate.networks import network
from genres.kit.generate.objects import diamonds, lamps, mines
from genres.kit.generate.outlines import Decoys, Winding, centre_loop, roomy_loop, shaded_loop
from genres.kit.generate.pieces import archipelago, clumps, crosses, scattered, wall
from genres.kit.generate.recipe import amid_equals, largeness
from genres.kit.generate.refills import refilled
from genres.kit.generate.ripples import ripples, untouching
from genres.kit.generate.rooms import Rooms, one_to_a_row, patches, rectangles, uneven
from genres.kit.generate.sketch import Recipe, Sketch
from genres.kit.givens.clues import Number
from genres.kit.givens.figures import Plant
from genres.kit.grid import Cell
from genres.kit.rules.counts import Sight
from genres.kit.rules.labels import in_line, labels
from genres.kit.rules.runs import ring_runs
from genres.kit.rules.snakes import has_one_way_out


def _repeats(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Numbers that never repeat, but for those on shaded cells, which copy one in their lines."""
    grid, solution = sketch.puzzle.grid, scattered(sketch, loose, rng).solution
    side, numbers = max(grid.rows, grid.cols), labels(sketch.puzzle)
    if numbers:
        stale = {rng.choice(loose), *(c for c in solution if solution[c] != sketch.solution[c])}
    else:
        down, across, names = (rng.sample(range(side), side) for _ in range(3))
        numbers = {(r, c): names[(down[r] + across[c]) % side] + 1 for r, c in grid.cells}
        stale = SHADED.cells(solution)
    for cell in sorted(stale):
        seen = {numbers[other] for other in in_line(grid, cell) if solution[other] == "."}
        if not (choices := seen if solution[cell] == "#" else {*range(1, side + 1)} - seen):
            return None
        numbers[cell] = rng.choice(sorted(choices))
    return sketch.redrawn({cell: Number(n) for cell, n in numbers.items()}, solution)


def _capes(sketch: Sketch, loose: Sequence[Cell], rng: Random) -> Sketch | None:
    """Any paths, with a number on every cape."""
    if not (solution := refilled(sketch, loose, rng, slice(2))):
        return None
    sights = Sight(UNSHADED).counts(sketch.puzzle, solution, sketch.puzzle.grid.cells)
    capes = {
        cell: Number(n) for cell, n in sights if has_one_way_out(sketch.puzzle, solution, cell)
    }
    return sketch.redrawn(capes, solution)


def _one_long_run(sketch: Sketch, cell: Cell) -> bool:
    return max(ring_runs(SHADED.cells(sketch.solution), cell)) > 6


_SMALL, _SMALLER = range(4, 13), range(4, 11)

RECIPES = {
    "akari": Recipe(
        lamps, dullness=largeness, refined=False, depths=(2, 5, 12), pace=0.2, efforts=(8, 26)
    ),
    "aqre": Recipe(
        Rooms(patches, recuts=0.7),
        clues=16,
        depths=(4, 8, 14),
        pace=0.7,
        efforts=(45, 90),
    ),
    "araf": Recipe(
        carving.BOUNDED_AREAS,
        thinned=False,
        depths=(4, 8, 16),
        pace=1.5,
        sides=range(4, 8),
        usual_side=6,
        efforts=(125, 185),
    ),
    "balance-loop": Recipe(
        centre_loop, clues=26, refined=False, depths=(3, 7, 14), pace=0.7, efforts=(60, 150)
    ),
    "battleships": Recipe(
        placings.fleet,
        refined=False,
        depths=(3, 8, 20),
        sides=range(4, 16),
        pace=0.6,
        efforts=(29, 90),
    ),
    "castle-wall": Recipe(
        roomy_loop, refined=False, depths=(5, 9, 18), pace=0.5, efforts=(120, 170)
    ),
    "cave": Recipe(Winding(), clues=18, pace=0.8, efforts=(55, 110)),
    "checkered-fillomino": Recipe(
        two_colour_regions,
        symmetric=True,
        dullness=amid_equals,
        pace=1.0,
        efforts=(90, 150),
    ),
    "compass": Recipe(carving.CLUED_AREAS, thinned=False, wary=True, usual_side=8, sides=_SMALL),
    "country-road": Recipe(
        Merging(outlines.long_loop, visits, 1, (2, 3, 4, 4, 5, 6), whole=".", nudges=0.4),
        clues=8,
        pace=0.7,
        efforts=(290, 420),
    ),
    "creek": Recipe(ByRules(), thinned=False, outside=36, depths=(3, 7, 14), sides=_SMALL),
    "dominosa": Recipe(
        carving.DOMINOES, thinned=False, depths=(0, 4, 10), sides=_SMALL, usual_side=9
    ),
    "double-back": Recipe(
        Merging(partial(refilled, rules=slice(-1)), visits, 2, (2, 2, 3, 4), nudges=0.7),
        thinned=False,
        depths=(4, 8, 16),
        sides=_SMALLER,
        usual_side=8,
    ),
    "double-choco": Recipe(
        carving.TWINS, clues=12, refined=False, wary=True, sides=_SMALL, usual_side=8
    ),
    "easy-as-abc": Recipe(
        placings.letters,
        depths=(2, 6, 14),
        sides=range(4, 10),
        square=True,
        usual_side=7,
        outside=70,
        pace=2.5,
        efforts=(270, 530),
    ),
    "fillomino": Recipe(regions, clues=34, dullness=amid_equals, pace=0.9, efforts=(150, 260)),
    "firefly": Recipe(
        strands.beams, wary=True, usual_side=8, refined=False, depths=(4, 8, 16), sides=_SMALLER
    ),
    "four-winds": Recipe(rays, thinned=False, depths=(0, 7, 20), pace=0.6, efforts=(8, 14)),
    "full-cave": Recipe(
        Decoys(),
        thinned=False,
        depths=(5, 8, 14),
        by_elimination=True,
        pace=1.5,
        efforts=(150, 210),
    ),
    "hashi": Recipe(network, thinned=False, depths=(1, 3, 8), pace=0.25),
    "heyawake": Recipe(Rooms(rectangles, recuts=0), clues=10, pace=0.5, efforts=(20, 45)),
    "hitori": Recipe(_repeats, thinned=False, depths=(5, 8, 14), pace=0.5, efforts=(23, 55)),
    "kakuro": Recipe(
        crossword,
        thinned=False,
        depths=(2, 5, 10),
        pace=1.5,
        sides=range(4, 11),
        usual_side=8,
    ),
    "kuromasu": Recipe(
        partial(scattered, chance=0.4), symmetric=True, clues=20, pace=0.7, efforts=(13, 45)
    ),
    "kurotto": Recipe(
        clumps,
        symmetric=True,
        clues=25,
        dullness=largeness,
        pace=0.8,
        efforts=(75, 140),
    ),
    "lits": Recipe(
        ByRules(layout=uneven(7.5)),
        thinned=False,
        depths=(14, 18, 25),
        sides=range(5, 11),
        usual_side=8,
    ),
    "magnets": Recipe(ByRules(), outside=70, sides=range(4, 13, 2), usual_side=8, wary=True),
    "masyu": Recipe(outlines.centre_loop, clues=23, pace=0.3, efforts=(30, 85)),
    "minesweeper": Recipe(mines, clues=34, depths=(2, 5, 10), pace=0.5, efforts=(21, 75)),
    "moon-or-sun": Recipe(
        Merging(outlines.long_loop, visits, 1, (3, 4, 5, 6, 7)),
        clues=50,
        refined=False,
        sides=_SMALL,
    ),
    "nanro": Recipe(Rooms(patches), clues=26, efforts=(35, 75)),
    "nonogram": Recipe(placings.blots, thinned=False, depths=(1, 2, 8), pace=0.4, efforts=(5, 8)),
    "norinori": Recipe(Rooms(dominoes, recuts=1), thinned=False, pace=0.3, efforts=(19, 60)),
    "numberlink": Recipe(strands.pairs, thinned=False, wary=True, sides=_SMALLER, usual_side=8),
    "nurikabe": Recipe(archipelago, thinned=False, depths=(4, 7, 14), pace=0.5, efforts=(120, 170)),
    "nurimaze": Recipe(
        Merging(partial(refilled, rules=slice(1, 4)), colours, 1, (1, 1, 2, 2, 2)),
        clues=11,
        refined=False,
        depths=(4, 8, 16),
        wary=True,
        sides=_SMALL,
    ),
    "nurimisaki": Recipe(_capes, refined=False, pace=0.6, efforts=(35, 80)),
    "regional-yajilin": Recipe(
        Rooms(uneven(3.5), fill=outlines.studded_loop, recuts=0.3),
        clues=12,
        refined=False,
        depths=(8, 14, 24),
        wary=True,
        sides=range(4, 10),
        usual_side=8,
    ),
    "ripple-effect": Recipe(
        Rooms(ripples, recuts=0),
        clues=17,
        refined=False,
        depths=(0, 4, 10),
        pace=1.2,
        efforts=(23, 29),
    ),
    "shakashaka": Recipe(diamonds, refined=False, depths=(2, 5, 12), pace=0.4, efforts=(35, 60)),
    "shikaku": Recipe(
        carving.NUMBERED_RECTANGLES, thinned=False, depths=(0, 2, 10), pace=0.4, efforts=(6, 18)
    ),
    "shimaguni": Recipe(
        Rooms(patches, recuts=0.7),
        clues=12,
        refined=False,
        depths=(4, 8, 14),
        sides=_SMALLER,
        usual_side=8,
    ),
    "skyscrapers": Recipe(
        placings.heights,
        depths=(4, 9, 20),
        sides=range(4, 10),
        square=True,
        usual_side=6,
        pace=3.0,
        efforts=(110, 240),
    ),
    "slitherlink": Recipe(
        Winding(inside="#"),
        symmetric=True,
        clues=41,
        depths=(3, 6, 14),
        pace=0.6,
        efforts=(200, 290),
    ),
    "slitherlink-cave": Recipe(Winding(inside="#"), symmetric=True, pace=1.2, efforts=(110, 300)),
    "snake": Recipe(
        placings.snake, thinned=False, depths=(5, 10, 20), sides=range(4, 13), efforts=(65, 220)
    ),
    "spiral-galaxies": Recipe(carving.GALAXIES, thinned=False, depths=(0, 5, 12), pace=0.6),
    "star-battle": Recipe(
        ByRules(layout=one_to_a_row),
        thinned=False,
        depths=(12, 18, 25),
        square=True,
        sides=range(5, 11),
        usual_side=9,
    ),
    "sudoku": Recipe(
        fillings.digits,
        symmetric=True,
        clues=32,
        refined=False,
        depths=(0, 4, 10),
        sides=(4, 6, 8, 9, 12, 16),
        square=True,
        pace=1.2,
        efforts=(41, 47),
    ),
    "suguru": Recipe(
        Rooms(untouching, recuts=0),
        clues=25,
        refined=False,
        depths=(0, 4, 10),
        sides=_SMALL,
        usual_side=9,
    ),
    "symmetry-area": Recipe(
        carving.SYMMETRIC_AREAS,
        clues=30,
        dullness=amid_equals,
        refined=False,
        sides=_SMALL,
        usual_side=8,
    ),
    "tapa": Recipe(
        wall, clues=15, dullness=_one_long_run, depths=(1, 4, 10), pace=0.4, efforts=(14, 45)
    ),
    "tatamibari": Recipe(
        carving.MATS, thinned=False, wary=True, depths=(4, 8, 16), sides=_SMALL, usual_side=8
    ),
    "tents": Recipe(
        placings.camp(Plant.TREE), thinned=False, depths=(1, 6, 16), pace=0.4, efforts=(13, 29)
    ),
    "twilight-cave": Recipe(
        Winding(largest=10),
        symmetric=True,
        depths=(4, 8, 16),
        pace=1.4,
        efforts=(150, 210),
    ),
    "winddraughts": Recipe(crosses, pace=1.5, efforts=(30, 70)),
    "yajilin": Recipe(shaded_loop, thinned=False, depths=(5, 9, 18), pace=0.5, efforts=(130, 170)),
    "yin-yang": Recipe(ByRules(), clues=30, pace=0.5, efforts=(24, 32)),
}

USUAL_CLUES = {
    "binairo": 29,
    "canal-view": 24,
    "choco-banana": 20,
    "chocona": 20,
    "detour": 12,
    "fill-a-pix": 33,
    "five-cells": 26,
    "geradeweg": 16,
    "hidato": 34,
    "maxi-loop": 10,
    "pentominous": 20,
    "pentopia": 10,
    "sashigane": 16,
    "shingoki": 23,
    "statue-park": 24,
    "str8ts": 20,
    "sukoro": 28,
    "tapa-like-loop": 12,
    "tasquare": 16,
    "yajisan-kazusan": 23,
}
"""A recipe's `clues`, for genres that are made from their rules alone."""
