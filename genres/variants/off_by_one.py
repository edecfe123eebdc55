"""Every number lies by one. German setters call it Knapp daneben."""

from collections.abc import Sequence

from genres.kit.declaring.variant import Variant
from genres.kit.givens.reading import Reading


class OffByOne(Reading):
    text = "But every number in a clue is off by one: the truth is one more or one less."

    def meanings(self, written: int, most: int) -> Sequence[int]:
        return [written - 1, written + 1] if written else [1]

    def writings(self, truth: int) -> Sequence[int]:
        return self.meanings(truth, truth)


OFF_BY_ONE = Variant(
    "off-by-one", reading=OffByOne(), words="knapp daneben|one (more|less|higher|lower)"
)
