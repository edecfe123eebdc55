"""Reading a player's own marks, and telling the wrong ones."""

from collections.abc import Sequence

from genres.kit.declaring.forms.facts import Fact, Facts
from genres.kit.declaring.puzzle import Puzzle


class WrongMarksError(ValueError):
    def __init__(self, marks: Sequence[Fact]) -> None:
        super().__init__(marks)
        self.marks = marks
        """In the order that they were given."""


def literals_of(puzzle: Puzzle, facts: Facts, marks: Sequence[Fact]) -> list[int]:
    """Raises WrongMarksError. A right mark that no literal stands for is passed over."""
    truths = set(facts.truths)
    if wrong := [mark for mark in marks if not _is_right(facts, truths, mark)]:
        raise WrongMarksError(wrong)
    found = (_literal(facts, mark) for mark in [*marks, *puzzle.genre.form.implied(puzzle, marks)])
    return [literal for literal in found if literal and literal in truths]


def _is_right(facts: Facts, truths: set[int], mark: Fact) -> bool:
    if literal := _literal(facts, mark):
        return literal in truths
    if mark.other:
        return not mark.holds
    return (facts.solution.get(mark.cell) == mark.text) is mark.holds


def _literal(facts: Facts, mark: Fact) -> int | None:
    if mark in facts.literal or mark.other or mark.cell in facts.choosing:
        return facts.literal.get(mark)
    # A cell with one variable is either empty or not.
    own = [facts.of[lit] for lit in facts.spelling.get(mark.cell, ()) if lit in facts.of]
    sole = next((fact for fact in own if not fact.other), None)
    return facts.literal[sole._replace(holds=not mark.holds)] if sole and mark.text == "." else None
