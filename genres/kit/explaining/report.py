"""A walkthrough as lines of text, and as JSON."""

from collections.abc import Iterable

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.explaining.steps import Fact, Step, Walkthrough
from genres.kit.explaining.summary import summarise
from genres.kit.grid import Cell, cell_name


def as_lines(puzzle: Puzzle, walkthrough: Walkthrough) -> list[str]:
    steps = [f"{number}. {step.text}" for number, step in enumerate(walkthrough.steps, 1)]
    return [*steps, *summarise(puzzle, walkthrough).sentences(puzzle, walkthrough)]


def as_fields(puzzle: Puzzle, walkthrough: Walkthrough) -> list[dict[str, object]]:
    """Each step here follows from the cells and edges of those before it, and its own clues.

    So a step that decides neither, but only rules a choice out, is told with the next that does,
    and every step that builds on it cites its clues again.
    """
    fields, waiting, decided = [], list[Step](), set[Cell]()
    behind: dict[Fact, set[Cell]] = {}
    for step in walkthrough.steps:
        waiting.append(step)
        clues = {*step.clues}.union(*(behind.get(premise, ()) for premise in step.premises))
        decided.update(step.cells)
        behind |= {f: clues for f in step.facts if not f.other and f.cell not in decided}
        if step.cells or any(fact.other for fact in step.facts):
            fields.append(_fields(waiting, clues))
            waiting = []
    return fields


def _fields(steps: Iterable[Step], clues: Iterable[Cell]) -> dict[str, object]:
    *notes, step = steps
    fields: dict[str, object] = {
        "cells": {cell_name(cell): text for cell, text in step.cells.items()},
        "clues": [cell_name(place) for place in sorted(clues)],
        "text": " ".join(each.text for each in (*notes, step)),
        "rules": list(dict.fromkeys(name for each in (*notes, step) for name in each.rules)),
        "method": step.method,
    }
    if edges := [fact for fact in step.facts if fact.other]:
        fields["edges"] = [
            {"between": [*map(cell_name, edge.cells)], "kind": edge.text, "drawn": edge.holds}
            for edge in edges
        ]
    return fields
