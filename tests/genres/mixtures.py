"""Random definitions, from every phrase and with rules dropped, and tiny puzzles for them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from genres import find_genre
from genres.kit.declaring.encoding import encode
from genres.kit.declaring.forms.areas import Areas
from genres.kit.declaring.forms.digits import Digits
from genres.kit.declaring.forms.loop import CentreLoop
from genres.kit.declaring.forms.rays import Rays
from genres.kit.declaring.forms.shading import Shading
from genres.kit.declaring.parts.holes import HOLES
from genres.kit.declaring.puzzle import Puzzle, Regions
from genres.kit.givens.clues import Mark
from genres.kit.givens.given import InvalidPuzzleError
from genres.kit.grammar import SLOT, MisfitError, Vocabulary, spellings
from genres.kit.grid import Grid, cell_name
from genres.kit.language.errors import DefinitionError
from genres.kit.language.fields import read_definition
from genres.kit.language.phrases import load_library, read
from genres.kit.language.rulebook import form_of
from genres.kit.notation import read_clue
from genres.kit.rules.words import RULES, SOLUTIONS, Scene
from genres.kit.sat.model import Model
from genres.kit.sat.search import Search
from tests.genres.cases import all_cases, random_regions, shadings

MOST_FILLINGS = 1500
BASES = [cases for cases in all_cases() if not cases.genre.variants]
WORDS = "s ^> v< 0 1 1 2 2 3 4 5 ? w b w2 b3 1> 0v 2< 1,1 1,2 ^ v < > # t x a ~ o g w1^ b0< s m"
WORDS += " + - | i l"


class Writer:
    """Writes phrases that suit a scene, preferring those that it has used least."""

    def __init__(self, rng):
        load_library()
        self.rng, self.used, self.tried = rng, Counter(), Counter()

    def _fill(self, slot, scene):
        if slot == "{n}":
            return str(self.rng.choice((1, 1, 2, 2, 2, 3, 3, 4)))
        return self.write(Vocabulary.every[slot], scene, tries=12) or "?"

    def write(self, vocabulary, scene, tries=60):
        def staleness(phrase):
            return (self.used[phrase] + self.tried[phrase] / 40 + 1) * self.rng.random()

        for phrase in sorted(vocabulary.phrases, key=staleness)[:tries]:
            spelt = self.rng.choice([*spellings(phrase.pattern)])
            text = SLOT.sub(lambda slot: self._fill(slot[0], scene), spelt)
            self.tried[phrase] += 1
            with suppress(MisfitError):
                read(vocabulary, text, scene)
                return text
        return None

    def note(self, genre):
        scene = Scene(genre.form, set(genre.conditions))
        for text in (text for rule in genre.rules for text in rule.name.split("; ")):
            with suppress(MisfitError):
                self.used.update(read(RULES, text, scene)[1].phrases)

    def definition(self, base):
        rng, fields = self.rng, {"base": base.name}
        phrases = [text for rule in base.rules if not rule.when for text in rule.name.split("; ")]
        share = rng.choice((0, 0, 0.3, 0.6, 1))
        fields["drop"] = [text for text in phrases if rng.random() < share]
        fields["also"] = rng.choice(["stars", "tents", "mines", *[""] * 20])
        holes = ["black cells are holes"] * (rng.random() < 0.15)
        solution = base.origin.solution
        if isinstance(base.form, Digits) and rng.random() < 0.3:
            fields["solution"] = solution = self.write(SOLUTIONS, None)
        scene = Scene(form_of(solution, fields["also"], holes)[0])
        added = (self.write(RULES, scene) for _ in range(rng.choice((0, 1, 1, 1, 2))))
        return {**fields, "rules": [*holes, *filter(None, added)]}


def mixed_genres(rng):
    """Without end: each with the cases of its base, and its fields."""
    writer = Writer(rng)
    while True:
        cases = rng.choice(BASES)
        with suppress(DefinitionError):
            fields = writer.definition(cases.genre)
            genre = read_definition(
                "mixed", fields, lambda name: find_genre(name).origin, own=True
            ).genre()
            yield cases, genre, fields, writer


def fillings(puzzle):
    """All that its form allows, by no rule. None if they are too many."""
    form, cells = puzzle.genre.form, len(puzzle.grid.cells)
    if type(form) is Shading and not puzzle.holes:
        return [*shadings(puzzle)] if 2**cells <= MOST_FILLINGS else None
    model, found = Model(), []
    visible = encode(model, puzzle, form, (), ())
    with Search(model) as search:
        while (holds := search.find()) is not None and len(found) <= MOST_FILLINGS:
            found.append(visible.read(holds))
            search.add([[-lit if lit in holds else lit for lit in visible.literals]])
    if isinstance(form.first, Areas | Rays):  # These have no one text without their own rules.
        found = [*{tuple(each.items()): each for each in found if len(each) == cells}.values()]
    return found if holds is None else None


def _pairs(rng, grid):
    pairs = rng.sample(grid.pairs, min(len(grid.pairs), rng.randint(1, 2)))
    return [f"{cell_name(a)}-{cell_name(b)}" for a, b in pairs]


def _written(rng, part, grid):
    """Some field for a part that its base lacks."""
    match part.field:
        case "walls":
            return " ".join(_pairs(rng, grid))
        case "between":
            return {rng.choice(part.names): pair for pair in _pairs(rng, grid)}
        case "shapes":
            return " ".join(rng.choices(["#", "##", "##", "L3", "I3", "O4"], k=rng.randint(1, 3)))
        case "corners":
            rows = (rng.choices("....012", k=grid.cols + 1) for _ in range(grid.rows + 1))
            return "\n".join(map(" ".join, rows))
        case "grid":
            return "\n".join(
                " ".join(rng.choices("......o>v", k=grid.cols)) for _ in range(grid.rows)
            )
        case "grey":
            return " ".join(map(cell_name, rng.sample(grid.cells, len(grid.cells) // 2)))
        case "holes":
            return cell_name(rng.choice(grid.cells))
        case "cages":
            return [{"sum": rng.randint(2, 5), "cells": pair} for pair in _pairs(rng, grid)[:1]]
        case "outside":
            return {"top": " ".join(rng.choices("..0123", k=grid.cols))}
    return _pairs(rng, grid)[:1]


def bare_puzzle(rng, cases, genre, grid):
    """As a file could have it, with what it can keep of a random puzzle of its base."""
    start = cases.random_puzzle(rng, grid) if rng.random() < 0.6 else cases.blank(rng, grid)
    grid, own = start.grid, {part.field: part for part in genre.parts}
    clues = {cell: clue for cell, clue in start.clues.items() if clue.kind in genre.clue_kinds}
    pool = [clue for word in WORDS.split() if (clue := read_clue(genre, word))]
    for cell in rng.sample(grid.cells, min(len(grid.cells), rng.choice((0, 0, 1, 2)))):
        if pool and not start.holes:
            clues[cell] = rng.choice(pool)
    regions = start.regions or random_regions(rng, grid, rng.randint(1, min(3, len(grid.cells))))
    options = {o.name: start.options.get(o.name) or o.default or 1 for o in genre.options}
    parts = {part.field: value for part, value in start.given_parts if own.get(part.field) == part}
    regions = None if genre.regions is Regions.NEVER else regions
    puzzle = Puzzle(genre, grid, dict(sorted(clues.items())), regions, options, parts)
    for part in genre.parts:
        if part.field not in parts and (part not in cases.genre.parts) and rng.random() < 0.8:
            with suppress(InvalidPuzzleError):
                if value := part.read(_written(rng, part, grid), puzzle):
                    puzzle = replace(puzzle, parts={**puzzle.parts, part.field: value})
    if genre.form.holes and HOLES in genre.parts:
        cut = {*puzzle.cells_of(Mark.SHADED), *puzzle.holes}
        clues = {cell: clue for cell, clue in puzzle.clues.items() if cell not in cut}
        holes = {"holes": frozenset(cut)} if cut else {}
        puzzle = replace(puzzle, clues=clues, parts={**puzzle.parts, **holes})
    return puzzle


def tiny_puzzle(rng, cases, genre):
    """With its fillings, or None if even the smallest has too many."""
    sizes = sorted(rng.sample(cases.sizes, min(3, len(cases.sizes))), key=lambda s: -s[0] * s[1])
    for size in sizes:
        cells = size[0] * size[1]
        if cells > (12 if isinstance(genre.form, CentreLoop) else 10 if genre.form.two_way else 6):
            continue
        puzzle = bare_puzzle(rng, cases, genre, Grid(*size))
        if (every := fillings(puzzle)) is not None:
            return puzzle, every
    return None
