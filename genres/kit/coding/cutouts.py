"""Cells cut out of the grid, which puzz.link lists after the clues."""

import re

from genres.kit.coding.codec import Codec, Unpacked
from genres.kit.coding.errors import variant
from genres.kit.coding.saved import SavedLines
from genres.kit.givens import Givens

CUT_OUT = "cells cut out of its grid"


class _WholeGrid(Codec):
    """One bit a cell, and none may be set."""

    def unpack(self, body: str, found: Unpacked) -> str:
        if re.match("0*[1-9a-v]", body):
            raise variant(CUT_OUT)
        return ""

    def pack(self, puzzle: Givens) -> str:
        return ""

    def restore(self, lines: SavedLines, found: Unpacked) -> None:
        """A saved file has them among its clues."""


WHOLE_GRID = _WholeGrid()
