"""Codecs made from others: for symbols that the site numbers, and for pieces it may leave out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from genres.kit.givens.clues import Clue
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.codes import CellCodec, Code, Stretch
from genres.kit.givens.coding.errors import variant
from genres.kit.givens.given import Givens
from genres.kit.grid import cell_name


class Renamed(Codec):
    """Cells that the site spells as it does other clues."""

    codec: CellCodec
    ours: Mapping[Clue, Clue]
    """For each of the site's clues."""
    others: str
    """What any other would be, for the refusal."""

    def unpack(self, body: str, found: Unpacked) -> str:
        clues, rest = self.codec.read(body, found.grid)
        for cell, clue in clues.items():
            if clue not in self.ours:
                raise variant(f"{self.others} at {cell_name(cell)}")
            found.clues[cell] = self.ours[clue]
        return rest

    def pack(self, puzzle: Givens) -> str | None:
        theirs = {ours: theirs for theirs, ours in self.ours.items()}
        if not theirs.keys() >= set(puzzle.clues.values()):
            return None
        return self.codec.write({c: theirs[clue] for c, clue in puzzle.clues.items()}, puzzle.grid)


class IfAny(Codec):
    """The cells' clues, which end an address only if there are some."""

    codec: Codec

    def unpack(self, body: str, found: Unpacked) -> str:
        # Punctuation alone is the rest of a sentence.
        return self.codec.unpack(body, found) if any(map(str.isalnum, body)) else body

    def pack(self, puzzle: Givens) -> str | None:
        return self.codec.pack(puzzle) if puzzle.clues else ""


def recast(codes: Iterable[Code], ours: Callable[[Clue], Clue], prefix: str = "") -> list[Code]:
    """The same spellings, after `prefix`, for other clues."""

    def one(code: Code) -> Code:
        def meaning(value: int) -> Stretch:
            return tuple(clue and ours(clue) for clue in code.meaning(value))

        return replace(code, meaning=meaning, prefix=prefix + code.prefix)

    return [*map(one, codes)]
