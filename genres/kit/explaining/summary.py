"""What a walkthrough tells a setter."""

from dataclasses import dataclass

from genres.kit.declaring.forms.wording import listed
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.explaining.naming import Names
from genres.kit.explaining.steps import Method, Step, Walkthrough
from genres.kit.grid import Cell

_HOW = {
    Method.DIRECT: "follows at once",
    Method.LOOK_AHEAD: "looks {} marks ahead",
    Method.TRIAL: "takes a trial of {} marks",
    Method.CASES: "takes a trial of several cases",
}


@dataclass(frozen=True)
class Summary:
    break_in: int | None
    """An index into the steps, as the next is too. Both are None if there is no step."""
    hardest: int | None
    unneeded: tuple[Cell, ...]
    """The places of clues that no step reads. The puzzle is still unique with all of them `?`."""

    def sentences(self, puzzle: Puzzle, walkthrough: Walkthrough) -> list[str]:
        said, names = [], Names(puzzle)
        for lead, index in ("Break-in", self.break_in), ("Hardest", self.hardest):
            if index is not None:
                step = walkthrough.steps[index]
                how = _HOW[step.method].format(step.depth)
                said.append(f"{lead}: step {index + 1}, which {how}. {step.where}")
        if self.unneeded:
            said.append(f"Never needed: {listed(map(names.clue_at, self.unneeded))}.")
        return said


def summarise(puzzle: Puzzle, walkthrough: Walkthrough) -> Summary:
    steps = walkthrough.steps
    places = {*puzzle.clues, *(p for part, value in puzzle.given_parts for p in part.places(value))}
    blank = {cell for cell, number in puzzle.numbers.items() if number is None}
    unneeded = places - blank - {place for step in steps for place in step.clues}
    hardest = max(range(len(steps)), key=lambda index: hardness(steps[index]), default=None)
    return Summary(0 if steps else None, hardest, tuple(sorted(unneeded)))


def hardness(step: Step) -> tuple[int, int, int]:
    return list(Method).index(step.method), step.depth, len(step.clues)
