"""Signs between two numbers."""

from genres.kit.rules.digits import RISING, Related, numbers_only
from genres.kit.rules.places import Signed
from genres.kit.rules.words import RULES, Meaning, Scene


@RULES.phrase("a sign between two cells points at the smaller number")
def _less(scene: Scene) -> Meaning:
    numbers_only(scene)
    return Related(Signed(("less",)), RISING)
