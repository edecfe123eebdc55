"""Phrases about the solution's numbers, which each form of numbers keeps in its own way."""

from genres.kit.declaring.forms.areas import Areas
from genres.kit.declaring.forms.digits import Digits, WhiteDigits
from genres.kit.declaring.forms.letters import Letters
from genres.kit.declaring.forms.tallies import Tallies
from genres.kit.givens.clues import Number
from genres.kit.grammar import MisfitError
from genres.kit.rules.areas import GivenSize
from genres.kit.rules.cells import CluesAre
from genres.kit.rules.digits import DIFFERENT, OwnNumber, Related, Relation, numbers_only
from genres.kit.rules.groups import DrawnRegions
from genres.kit.rules.neighbours import Neighbours
from genres.kit.rules.places import EDGE_TO_EDGE, ByBorders
from genres.kit.rules.tallies import NUMBERED, EqualsStayInRegion, GivenCount
from genres.kit.rules.words import RULES, Houses, Meaning, Scene


@RULES.phrase("a given number says what its cell holds")
def _as_given(scene: Scene) -> Meaning:
    if scene.solved_by(Tallies):
        return [CluesAre(NUMBERED, Number), GivenCount()]
    if scene.solved_by(Areas):
        return GivenSize()
    if not scene.solved_by(Digits) or scene.solved_by(Letters, WhiteDigits):
        raise MisfitError("no number can be given in a cell here")
    return OwnNumber()


@RULES.phrase("(numbers|letters) {paired} {relation}")
def _related(scene: Scene, pairs: Houses, relation: Relation) -> Meaning:
    if scene.solved_by(Tallies) and (pairs, relation) == (ByBorders(across=True), DIFFERENT):
        return EqualsStayInRegion()
    if scene.solved_by(Areas) and pairs == EDGE_TO_EDGE and relation.allows("5", "5"):
        return Neighbours(DrawnRegions(), relation)
    if relation != DIFFERENT:
        numbers_only(scene)
    return Related(pairs, relation)
