"""The workers' side of hints: a stored puzzle's walkthrough, and pages and prompts from it."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from bot.authoring.problems import InputError
from bot.authoring.proving.freezing import thawed
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.drawing.playable import as_json
from genres.kit.explaining import prompts
from genres.kit.explaining.prompts import Stage
from genres.kit.explaining.step_shapes import LEGEND, outcome_of
from genres.kit.explaining.steps import Walkthrough
from genres.kit.explaining.summary import summarise
from genres.kit.explaining.walk import explain
from genres.kit.grid import Cell, cell_name

WHERE, WHY, CELLS = map(int, Stage)
Shapes = list[dict[str, object]]


@dataclass(frozen=True)
class Leaf:
    """One step of a walkthrough, at one stage."""

    index: int
    count: int
    text: str
    png: bytes = b""
    shapes: Sequence[dict[str, object]] = ()
    legend: str = LEGEND


@dataclass(frozen=True)
class Prompt:
    """One press of Hint on the board."""

    heading: str
    text: str
    shapes: Shapes
    whole: bool = False
    """The shapes are a picture of their own, and not laid over the player's."""


def work_out(source: str) -> tuple[bytes, list[str]]:
    """The walkthrough, packed, and what it tells a setter."""
    puzzle, solution = _thawed(source)
    found = explain(puzzle, solution)
    # A JSON object cannot have a cell as a key.
    steps = [vars(step) | {"cells": [*step.cells.items()]} for step in found.steps]
    packed = zlib.compress(json.dumps(vars(found) | {"steps": steps}).encode())
    return packed, summarise(puzzle, found).sentences(puzzle, found)


def unpack(packed: bytes) -> Walkthrough:
    stored: dict[str, Any] = json.loads(zlib.decompress(packed))
    for step in stored["steps"]:
        step["cells"] = {tuple(cell): text for cell, text in step["cells"]}
    return TypeAdapter(Walkthrough).validate_python(stored)


def leaf(source: str, packed: bytes, at: int | str, stage: int, *, png: bool) -> Leaf:
    """`at` is a step's index, or what a player typed: a step's number or a cell's name."""
    puzzle, found = _thawed(source)[0], unpack(packed)
    if not found.steps:
        raise InputError("Its clues say everything, so this puzzle has no steps.")
    index = max(0, min(at if isinstance(at, int) else _sought(found, at), len(found.steps) - 1))
    words = index, len(found.steps), prompts.words_at(found.steps[index], Stage(stage))
    if png:
        return Leaf(*words, png=prompts.png_at(puzzle, found, index, Stage(stage)))
    return Leaf(*words, shapes=as_json(prompts.picture_at(puzzle, found, index, Stage(stage))))


def from_marks(source: str, numbered: Sequence[tuple[int, str]]) -> list[Prompt]:
    """What to say at each press, to a player with these marks, oldest first."""
    puzzle, solution = _thawed(source)
    marks = {divmod(spot, 2 * puzzle.grid.cols + 1): text for spot, text in numbered}
    if wrong := prompts.wrong_marks(puzzle, solution, marks):
        others = f" It is one of {len(wrong)}." * (len(wrong) > 1)
        text = f"The mark in the red box is wrong.{others}"
        return [Prompt("A slip", text, as_json([prompts.ring(wrong[0])]))]
    found, said = prompts.onward(puzzle, solution, marks), []
    for index, step in enumerate(found.steps):
        for stage, heading in zip(Stage, ("Where", "Why", "So"), strict=True):
            # A trial's marks, and notes that the board cannot hold, need a picture of their own.
            if whole := bool(index or (step.trial[1:] and stage is Stage.CELLS)):
                shapes = prompts.picture_at(puzzle, found, index, stage)
            else:
                shapes = prompts.overlay_at(puzzle, step, stage)
            said.append(Prompt(heading, prompts.words_at(step, stage), as_json(shapes), whole))
    if said and said[-1].whole:
        marked = as_json(outcome_of(puzzle, found.steps[-1]))
        said.append(Prompt("Mark it", "Copy the blue marks onto your grid.", marked))
    return said or [Prompt("All right", "Nothing is left to work out. Finish it, and Submit.", [])]


def _sought(found: Walkthrough, typed: str) -> int:
    wanted = "".join(typed.split()).upper()
    if wanted.isdecimal():
        return int(wanted) - 1

    def names(cells: Sequence[Cell]) -> bool:
        return wanted in map(cell_name, cells)

    deciding = (index for index, step in enumerate(found.steps) if names([*step.cells]))
    if (index := next(deciding, None)) is None:
        raise InputError("Give a step's number, or a cell that is not given, such as R3C4.")
    return index


def _thawed(source: str) -> tuple[Puzzle, Solution]:
    if not (found := thawed(source)):
        raise InputError("This puzzle's genre has no hints.")
    return found.puzzle, found.solution
