"""Picking one of a list: a cell's text, or a pattern for several cells."""

from collections.abc import Mapping, Sequence
from functools import cache, reduce
from operator import and_

from genres.kit.grid import Cell, Solution
from genres.kit.sat.constraints.template import Template
from genres.kit.sat.model import Assignment, Model, Visible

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

    def texts() -> dict[int, tuple[Cell, str]]:
        return {lit: (cell, text) for cell, own in choices.items() for text, lit in own.items()}

    return Visible([lit for own in choices.values() for lit in own.values()], read, spell, texts)


def one_pattern(model: Model, literals: Sequence[int], patterns: frozenset[str]) -> None:
    """The literals spell one of the patterns, which have `#` where a literal holds, else `.`."""
    _only(len(literals), patterns).stamp(model, literals)


@cache
def _only(size: int, patterns: frozenset[str]) -> Template:
    def build(model: Model, literals: Sequence[int]) -> None:
        signed = [*literals, *[-literal for literal in literals]]
        model.clauses += [[signed[n] for n in clause] for clause in _exclusions(size, patterns)]

    return Template(size, build)


def _exclusions(size: int, patterns: frozenset[str]) -> list[list[int]]:
    """Short clauses that rule out all other patterns. `n` is a place, and `size + n` negates it."""
    # A set of patterns is an integer here, with one bit for each pattern that there could be.
    everything = (1 << (1 << size)) - 1
    allowed = sum(1 << sum(1 << n for n in range(size) if p[n] == "#") for p in patterns)
    # The division gives stripes, 2**n bits set and 2**n clear: the patterns with `.` at place n.
    unshaded = [everything // ((1 << (1 << n)) + 1) for n in range(size)]
    falsifies = unshaded + [everything ^ some for some in unshaded]

    def excluded(clause: list[int]) -> int:
        return reduce(and_, [falsifies[n] for n in clause], everything)

    clauses, left = [], everything ^ allowed
    while left:
        wrong = left.bit_length() - 1
        clause = [n + size * (wrong >> n & 1) for n in range(size)]
        for spare in clause[:]:
            shorter = [n for n in clause if n != spare]
            if shorter and not excluded(shorter) & allowed:
                clause = shorter
        clauses.append(clause)
        left &= ~excluded(clause)
    return clauses
