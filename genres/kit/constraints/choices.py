"""Picking one of a list: a cell's text, or a pattern for several cells."""

from collections.abc import Mapping, Sequence

from genres.kit.grid import Cell
from genres.kit.model import FALSE, Assignment, Model, Visible
from genres.kit.puzzle import Solution

Choices = Mapping[Cell, Mapping[str, int]]
"""For each cell, the texts it could have, each with its literal."""


def chosen(choices: Choices) -> Visible:
    """The solution, given that just one literal of each cell holds."""

    def read(holds: Assignment) -> Solution:
        return {
            cell: text
            for cell, texts in choices.items()
            for text, literal in texts.items()
            if literal in holds
        }

    def spell(solution: Solution) -> dict[Cell, list[int]]:
        return {cell: [texts[solution[cell]]] for cell, texts in choices.items()}

    return Visible([lit for texts in choices.values() for lit in texts.values()], read, spell)


def one_pattern(model: Model, literals: Sequence[int], patterns: Sequence[Sequence[bool]]) -> None:
    """The literals' values are one of the patterns."""
    picks = model.vars(len(patterns))
    model.add(FALSE, *picks)
    for place, literal in enumerate(literals):
        on = [pick for pick, pattern in zip(picks, patterns, strict=True) if pattern[place]]
        off = [pick for pick, pattern in zip(picks, patterns, strict=True) if not pattern[place]]
        model.clauses += [(-pick, literal) for pick in on]
        model.clauses += [(-pick, -literal) for pick in off]
        model.clauses += (-literal, *on), (literal, *off)
