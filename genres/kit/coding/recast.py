"""Tables of codes made from others."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from genres.kit.clues import Clue
from genres.kit.coding.codes import Code, Stretch


def recast(codes: Iterable[Code], ours: Callable[[Clue], Clue], prefix: str = "") -> list[Code]:
    """The same spellings, after `prefix`, for other clues."""

    def one(code: Code) -> Code:
        def meaning(value: int) -> Stretch:
            return tuple(clue and ours(clue) for clue in code.meaning(value))

        return replace(code, meaning=meaning, prefix=prefix + code.prefix)

    return [*map(one, codes)]
