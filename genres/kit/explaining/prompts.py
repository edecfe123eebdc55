"""A hint in its three stages, from a walkthrough or from a player's own marks."""

from collections.abc import Mapping
from dataclasses import replace
from enum import IntEnum

from genres.kit.declaring.forms.pad import Spot
from genres.kit.declaring.puzzle import Puzzle, Solution
from genres.kit.explaining.entering import RightMarks
from genres.kit.explaining.step_shapes import (
    draw_step,
    outcome_of,
    reasons_of,
    step_picture,
    window_of,
)
from genres.kit.explaining.steps import Step, Walkthrough
from genres.kit.explaining.walk import explain
from genres.kit.shapes import Box, Hue, Shape, fill

_MORE = 4


class Stage(IntEnum):
    WHERE = 0
    WHY = 1
    CELLS = 2


def words_at(step: Step, stage: Stage) -> str:
    return (step.where, f"{step.where} {step.why}", step.text)[stage]


def picture_at(puzzle: Puzzle, walkthrough: Walkthrough, index: int, stage: Stage) -> list[Shape]:
    """The whole board."""
    return step_picture(puzzle, _as_far_as(walkthrough, index, stage), index)


def png_at(puzzle: Puzzle, walkthrough: Walkthrough, index: int, stage: Stage) -> bytes:
    """Of a large board, the part round the step, which is the same at every stage."""
    window = window_of(puzzle, walkthrough.steps[index])
    return draw_step(puzzle, _as_far_as(walkthrough, index, stage), index, window)


def _as_far_as(walkthrough: Walkthrough, index: int, stage: Stage) -> Walkthrough:
    """Before the last stage it has nothing that the step finds."""
    if stage is Stage.CELLS:
        return walkthrough
    bare = replace(walkthrough.steps[index], facts=(), cells={}, trial=(), breaks=())
    return replace(walkthrough, steps=(*walkthrough.steps[:index], bare))


def overlay_at(puzzle: Puzzle, step: Step, stage: Stage) -> list[Shape]:
    """To lay over a player's own marks."""
    area = (fill(cell, Hue.PEN_TINT) for cell in step.area)
    return [*area, *reasons_of(step), *(outcome_of(puzzle, step) if stage is Stage.CELLS else ())]


def ring(spot: Spot) -> Shape:
    """Round a wrong mark."""
    y, x = spot[0] / 2, spot[1] / 2
    reach = 0.62 if spot[0] % 2 and spot[1] % 2 else 0.32  # Past a cell, which may be dark.
    return Box((x - reach, y - reach), (x + reach, y + reach), Hue.ALARM, outline=0.12)


def wrong_marks(puzzle: Puzzle, solution: Solution, marks: Mapping[Spot, str]) -> list[Spot]:
    right = RightMarks(puzzle, solution)
    return [spot for spot, text in marks.items() if right.is_wrong(spot, text)]


def onward(puzzle: Puzzle, solution: Solution, marks: Mapping[Spot, str]) -> Walkthrough:
    """From right marks, oldest first, as far as the first step that adds one to the board.

    It has no step if nothing is left to add.
    """
    right, most = RightMarks(puzzle, solution), 1
    known = right.facts(marks)
    while True:
        found = explain(puzzle, solution, known, most)
        old = marks.items() | right.after(found, 0).items()
        for steps in range(1, len(found.steps) + 1):
            if right.after(found, steps).items() - old:
                return replace(found, steps=found.steps[:steps])
        if len(found.steps) < most:
            return replace(found, steps=())
        most *= _MORE
