"""What the setter of a unique puzzle should know about it."""

from collections.abc import Iterator
from dataclasses import replace

from genres.kit.declaring.puzzle import Puzzle
from genres.kit.grid import cell_name
from genres.kit.solving.proof import Verdict, prove


def cautions(puzzle: Puzzle) -> Iterator[str]:
    """That it is unique only by a rule which not everybody takes for one."""
    for doubted in puzzle.genre.doubted:
        lenient = tuple(rule for rule in puzzle.genre.rules if doubted not in rule.conditions)
        proof = prove(replace(puzzle, genre=replace(puzzle.genre, rules=lenient)))
        if proof.verdict is Verdict.MULTIPLE:
            differs = cell_name(puzzle.genre.form.differences(*proof.solutions)[0])
            yield (
                f"This puzzle is unique only because {doubted.doubt}, and without it {differs} "
                "could be either colour. One more clue would be safer."
            )
