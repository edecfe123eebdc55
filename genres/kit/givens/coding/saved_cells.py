"""Saved files whose cells are spelled in a way of their genre's own."""

import re
from collections.abc import Callable

from genres.kit.givens.clues import Clue, Number
from genres.kit.givens.coding.codec import Codec, Unpacked
from genres.kit.givens.coding.errors import LinkError
from genres.kit.givens.coding.saved import SavedLines, unfinished
from genres.kit.givens.given import Givens
from genres.kit.grid import cell_name


class SavedAs(Codec):
    """The body of an address, and how a saved file gives the same."""

    body: Codec
    clue: Callable[[str], Clue | None]
    """For a cell's word. Raises LookupError or ValueError if the site has no such word."""
    frame: Codec | None = None
    """The clues that stand round the cells, in the same table."""

    def unpack(self, body: str, found: Unpacked) -> str:
        return self.body.unpack(body, found)

    def pack(self, puzzle: Givens) -> str | None:
        return self.body.pack(puzzle)

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        if self.frame:
            self.frame.restore(lines, found)
        for cell, word in lines.cells(found.grid).items():
            try:
                if word != "." and (clue := self.clue(word)):
                    found.clues[cell] = clue
            except LinkError:
                raise
            except (LookupError, ValueError):
                raise unfinished(f"the clue at {cell_name(cell)} cannot be read") from None


def saved_number(word: str) -> Number:
    """A solver may have ticked it off with a `c`. Raises ValueError."""
    if not (found := re.fullmatch("c?(?:([0-9]{1,6})|-2?)", word)):
        raise ValueError(word)
    return Number(int(found[1]) if found[1] else None)


def given_number(word: str) -> Number | None:
    """Where a solver's numbers share the table, a given one follows a `q`."""
    if re.fullmatch(r"[-+.0-9]*(?:\[[0-9,]*\])?", word):
        return None
    return saved_number(word.removeprefix("q"))
