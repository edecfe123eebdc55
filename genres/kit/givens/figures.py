"""Clues that are more than a number or a mark: black cells, numbered circles, towers and signs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from genres.kit.givens.clues import Clue, Count, Mark, Number, Symbol, Written
from genres.kit.givens.coding.stamps import Content, Drawn, Tone
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell
from genres.kit.shapes import Box, Disc, Hue, Look, Shape, Text, fill, middle


class Block(Number):
    how = "a number for a numbered black cell, # for a plain one"
    outlined = True
    stands_for = (Number,)

    @classmethod
    def bearing(cls, face: Clue) -> Sequence[Clue]:
        return [cls(face.value)] if isinstance(face, Number) else []

    def __str__(self) -> str:
        return "#" if self.value is None else str(self.value)

    @property
    def sign(self) -> str:
        return "█" if self.value is None else f"█{self}█"

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        return cls(None) if word in ("#", "x") else super().read(word, reading)

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        number = [] if self.value is None else [Text(middle(cell), str(self), hue=Hue.PAPER)]
        return [fill(cell, Hue.INK), *number]

    def to_penpa(self, look: Look) -> Drawn:
        return {"surface": 4} | ({} if self.value is None else {"number": [str(self), 4, "1"]})

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        # A white number is often typed with a black disc behind it.
        dark = content.shade and content.circle is not Tone.WHITE
        if not dark or content.arrows or content.symbol:
            return None
        return super().from_penpa(Content(content.text, content.clustered, reading=content.reading))

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return [cls(value) for value in (None, 0, 1, 2)]


class Circle(Number):
    """A white or a black circle, perhaps with a number."""

    black: bool = False

    how = "w or b for a white or black circle, then any number (w4)"
    stands_for = Number, Mark.WHITE_PEARL, Mark.BLACK_PEARL

    def __str__(self) -> str:
        return "wb"[self.black] + self._number

    @property
    def sign(self) -> str:
        return "○●"[self.black] + self._number

    @property
    def face(self) -> Clue:
        return Mark.BLACK_PEARL if self.black else Mark.WHITE_PEARL

    @property
    def _number(self) -> str:
        return "" if self.value is None else str(self.value)

    @classmethod
    def bearing(cls, face: Clue) -> Sequence[Clue]:
        if isinstance(face, Number):
            return [cls(face.value, black) for black in (False, True)]
        return [cls(None, face is Mark.BLACK_PEARL)] * (face in cls.stands_for)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        for letter, rest in (word[:1], word[1:]), (word[-1:], word[:-1]):
            if letter in ("w", "b") and (number := Number.read(rest or "?", reading)):
                return cls(number.value, letter == "b")
        return None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        hue, ink = (Hue.INK, Hue.PAPER) if self.black else (Hue.PAPER, Hue.INK)
        number = [Text(middle(cell), self._number, 0.5, ink, 0.52)] if self._number else []
        return [Disc(middle(cell), 0.37, hue, ring=0.04), *number]

    def to_penpa(self, look: Look) -> Drawn:
        number = {"number": [self._number, 4 if self.black else 1, "1"]} if self._number else {}
        return {"symbol": [2 if self.black else 8, "circle_L", 1], **number}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        number = Number.from_penpa(replace(content, circle=None))
        black = content.circle is Tone.BLACK
        return cls(number.value, black) if number and content.circle else None

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return ()


TONE_LETTERS = {Tone.GREY: "g", Tone.WHITE: "w", Tone.BLACK: "b"}
"""In puzz.link's order."""
_HUES = {Tone.GREY: Hue.LIGHT_SHADE, Tone.WHITE: Hue.PAPER, Tone.BLACK: Hue.INK}


class Tower(Written):
    tone: Tone
    count: Count | None = None

    how = "w, b or g for a white, black or grey cell, then any number and arrow (w2>)"
    outlined = True
    stands_for = (Count,)

    @property
    def face(self) -> Clue:
        return self.count or self

    @classmethod
    def bearing(cls, face: Clue) -> Sequence[Clue]:
        tones = Tone.WHITE, Tone.BLACK
        return [cls(tone, face) for tone in tones] if isinstance(face, Count) else []

    def __str__(self) -> str:
        return f"{TONE_LETTERS[self.tone]}{self.count or ''}"

    @property
    def sign(self) -> str:
        square = {Tone.GREY: "▒", Tone.WHITE: "□", Tone.BLACK: "■"}[self.tone]
        return square + (self.count.sign if self.count else "")

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        for letter, rest in (word[:1], word[1:]), (word[-1:], word[:-1]):
            count = Count.read(rest, reading)
            for tone in Tone:
                if letter == TONE_LETTERS[tone] and (count or not rest):
                    return cls(tone, count)
        return None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        ink = Hue.PAPER if self.tone is Tone.BLACK else Hue.INK
        box = fill(cell, _HUES[self.tone]), fill(cell, Hue.INK)._replace(outline=0.06)
        return [*box, *(self.count.draw(cell, look, ink) if self.count else ())]

    def to_penpa(self, look: Look) -> Drawn:
        drawn: Drawn = {"symbol": [1, "square_LL", 1]}
        if self.tone is not Tone.WHITE:
            drawn = {"surface": 4 if self.tone is Tone.BLACK else 3}
        if self.count:
            number = self.count.to_penpa(look)["number"]
            assert isinstance(number, list)
            drawn["number"] = [number[0], 4 if self.tone is Tone.BLACK else 1, number[2]]
        return drawn

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        tone = content.shade or Tone.WHITE
        # A white number is often typed with a black disc behind it.
        backed = content.circle is content.shade is Tone.BLACK
        if (content.circle and not backed) or content.symbol not in (None, ("square_LL", 1)):
            return None
        if content.text in ("", "?"):
            return cls(tone)
        count = Count.from_penpa(replace(content, circle=None, symbol=None))
        return cls(tone, count) if count else None


def _tree(cell: Cell, ink: Hue) -> Sequence[Shape]:
    crown = (0, -0.2), (-0.15, -0.02), (0.15, -0.02)
    trunk = Box(middle(cell, -0.05, 0), middle(cell, 0.05, 0.38), ink)
    return [trunk, *(Disc(middle(cell, *at), 0.19, ink) for at in crown)]


class Plant(Symbol):
    TREE = (
        *("t", "t for a tree", "♣"),
        _tree,
        {"symbol": [1, "tents", 1]},
        Content(symbol=("tents", 1)).__eq__,
    )


def _is_cross(content: Content) -> bool:
    crosses = [Content(symbol=(f"ox_{colour}", 4)) for colour in "BEG"]
    return content in [*crosses, *map(Content, "xX×")]


class Cross(Symbol):
    EMPTY = (
        *("x", "x for a cell that stays empty", "×"),
        lambda cell, ink: [Text(middle(cell), "×", hue=ink, bold=False)],
        {"symbol": [4, "ox_B", 2]},
        _is_cross,
    )
