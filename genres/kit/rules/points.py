"""Numbers that stand where grid lines meet."""

from collections.abc import Sequence

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.parts.points import POINTS
from genres.kit.grammar import MisfitError
from genres.kit.rules.numbers import NUMBER
from genres.kit.rules.places import OfPart
from genres.kit.rules.words import SCOPES

SCOPES.word("that meet (at|on) its [grid] point", OfPart(POINTS))


def _on_points(counts: Sequence[Counting]) -> Sequence[Counting]:
    if any(each.part != POINTS for each in counts):
        raise MisfitError("a number on a grid point counts what meets “at its point”")
    return counts


NUMBER.word("a number on a grid point", _on_points)
