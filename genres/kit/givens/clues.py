"""What can be written in a cell. Each kind reads, writes and draws itself."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from string import ascii_uppercase
from typing import ClassVar, Protocol, Self, cast

from genres.kit.givens.coding.stamps import ARROW_STYLES, ARROW_SUFFIXES, Content, Drawn, Tone
from genres.kit.givens.reading import Reading
from genres.kit.grid import Cell, Direction
from genres.kit.shapes import Box, Disc, Hue, Look, Point, Shape, Text, arrow, fill, middle, turned
from genres.kit.value import Value

_DRAWN_NUMBER = re.compile("[0-9]{1,7}")
_WAYS_BY_NAME = dict(zip("nsweudlr", "^v<>" * 2, strict=True))


def _drawn_number(content: Content) -> int | None:
    text = content.text
    return int(text) if _DRAWN_NUMBER.fullmatch(text) else content.reading.number(text)


class Clue(Protocol):
    """`str(clue)` is its notation in a contest file."""

    @property
    def kind(self) -> "ClueKind": ...

    @property
    def sign(self) -> str:
        """In a terminal."""

    @property
    def face(self) -> "Clue":
        """The simpler clue that rules may take it for, or else itself."""

    @property
    def outlined(self) -> bool:
        """Setters often outline its cell, or join it to its like, and mean nothing by it."""

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        """`ink` is what shows against the cell."""

    def to_penpa(self, look: Look) -> Drawn: ...


class ClueKind(Protocol):
    """A subclass of `Written`, or one member of a `Symbol`."""

    @property
    def how(self) -> str:
        """Finishes the advice "write ..."."""

    @property
    def stands_for(self) -> Sequence["ClueKind"]:
        """The simpler kinds whose rules apply to it too."""

    def bearing(self, face: Clue) -> Sequence[Clue]:
        """Those of its kind that say what this one does."""

    def read(self, word: str, reading: Reading) -> Clue | None: ...

    def from_penpa(self, content: Content) -> Clue | None: ...

    def simplest(self) -> Sequence[Clue]:
        """Those to try where no true clue would settle an ambiguous puzzle."""


def is_of(clue: Clue, kind: ClueKind) -> bool:
    return (
        clue.kind is kind or clue.face.kind is kind or (kind is Number and isinstance(clue, Number))
    )


class Written(Value):
    """A clue with fields. Its class is its kind."""

    how: ClassVar[str]
    outlined: ClassVar[bool] = False
    stands_for: ClassVar[Sequence[ClueKind]] = ()

    @property
    def face(self) -> Clue:
        return cast("Clue", self)

    @classmethod
    def bearing(cls, face: Clue) -> Sequence[Clue]:
        return [face] if face.kind is cls else []

    @property
    def kind(self) -> ClueKind:
        return type(self)

    @property
    def sign(self) -> str:
        return str(self)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Clue | None:
        raise NotImplementedError

    @classmethod
    def from_penpa(cls, content: Content) -> Clue | None:
        return None

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return ()


class Lettered(Written):
    text: str

    letters: ClassVar[str] = ascii_uppercase

    def __str__(self) -> str:
        return self.text

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        return cls(word.upper()) if word.isascii() and word.upper() in set(cls.letters) else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        return [Text(middle(cell), self.text, hue=ink)]

    def to_penpa(self, look: Look) -> Drawn:
        return {"number": [self.text, 1, "1"]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        return cls.read(content.text, Reading()) if content == Content(content.text) else None


class Number(Written):
    value: int | None
    """None is `?`: a clue whose number is not given."""

    how = "a number"

    def __str__(self) -> str:
        return "?" if self.value is None else str(self.value)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        value = reading.number(word)
        return cls(value) if value is not None or word == "?" else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        if look.cornered:
            return [Text(middle(cell, -0.24, -0.23), str(self), 0.44, ink, room=0.36)]
        if not (look.circled or look.boxed):
            return [Text(middle(cell), str(self), hue=ink)]
        number = [] if self.value is None else [Text(middle(cell), str(self), 0.54, room=0.56)]
        if look.boxed:
            box = Box(middle(cell, -0.38, -0.38), middle(cell, 0.38, 0.38), Hue.PAPER)
            return [box, box._replace(hue=Hue.INK, outline=0.04), *number]
        return [Disc(middle(cell), 0.42, Hue.PAPER, ring=0.04), *number]

    def to_penpa(self, look: Look) -> Drawn:
        # Style 6 is circled. Style 5 has a white backing, without which shading would hide it.
        if look.circled:
            return {"number": [" " if self.value is None else str(self), 6, "1"]}
        return {"number": [str(self), 5 if look.shaded_numbers else 1, "1"]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        text = content.text
        if content != Content(text, content.clustered) or (content.clustered and len(text) > 1):
            return None
        if text in ("", "?"):
            return cls(None)
        return None if (value := _drawn_number(content)) is None else cls(value)

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return [cls(value) for value in (1, 2, 3)]


class Arrow(Written):
    direction: Direction

    how = "an arrow (^ v < >)"

    def __str__(self) -> str:
        return self.direction.value

    @property
    def sign(self) -> str:
        return self.direction.sign

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        return cls(Direction(word)) if re.fullmatch(r"[\^v<>]", word) else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        return [turned(middle(cell), arrow(0.66, 0.1, 0.28, 0.4), self.direction, ink)]

    def to_penpa(self, look: Look) -> Drawn:
        return {"symbol": [ARROW_STYLES[self.direction], "arrow_N_B", 2]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        alone = replace(content, clustered=False) == Content(arrows=content.arrows)
        return cls(*content.arrows) if alone and len(content.arrows) == 1 else None


class Count(Written):
    value: int
    direction: Direction

    how = "a number with an arrow (2>)"
    outlined = True

    def __str__(self) -> str:
        return f"{self.value}{self.direction.value}"

    @property
    def sign(self) -> str:
        return f"{self.value}{self.direction.sign}"

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        for number, way in (word[:-1], word[-1:]), (word[1:], word[:1]):
            way = _WAYS_BY_NAME.get(way, way)
            if way in tuple("^v<>") and (value := reading.number(number)) is not None:
                return cls(value, Direction(way))
        return None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        upright = self.direction in (Direction.UP, Direction.DOWN)
        number, pointer = ((-0.11, 0), (0.28, 0)) if upright else ((0, 0.12), (0, -0.28))
        return [
            Text(middle(cell, *number), str(self.value), 0.58, ink, 0.52 if upright else 0.72),
            turned(middle(cell, *pointer), arrow(0.66, 0.055, 0.24, 0.24), self.direction, ink),
        ]

    def to_penpa(self, look: Look) -> Drawn:
        return {"number": [f"{self.value}{ARROW_SUFFIXES[self.direction]}", 1, "2"]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        if content.circle or content.symbol or len(content.arrows) != 1:
            return None
        return None if (value := _drawn_number(content)) is None else cls(value, *content.arrows)

    @classmethod
    def simplest(cls) -> Sequence[Clue]:
        return [cls(value, way) for value in (0, 1) for way in Direction]


# For one to four lengths in a cell: their size, and where each stands.
_RUN_LAYOUTS: dict[int, tuple[float, list[Point]]] = {
    1: (0.66, [(0, 0)]),
    2: (0.52, [(-0.19, -0.17), (0.19, 0.17)]),
    3: (0.43, [(-0.24, -0.19), (0, 0.21), (0.24, -0.19)]),
    4: (0.38, [(0, -0.26), (-0.28, 0), (0.28, 0), (0, 0.26)]),
}


class Runs(Written):
    lengths: tuple[int | None, ...]
    """None is `?`."""

    how = "up to four lengths (1,3)"

    def __str__(self) -> str:
        return ",".join(str(Number(length)) for length in self.lengths)

    @classmethod
    def read(cls, word: str, reading: Reading) -> Self | None:
        numbers = [Number.read(part, reading) for part in word.split(",")]
        if not all(numbers) or not re.fullmatch(".(,.){0,3}", word):
            return None
        return cls(tuple(number.value for number in numbers if number))

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        size, places = _RUN_LAYOUTS[len(self.lengths)]
        texts = zip(places, str(self).split(","), strict=True)
        return [Text(middle(cell, *place), text, size, ink) for place, text in texts]

    def to_penpa(self, look: Look) -> Drawn:
        return {"number": [str(self).replace(",", ""), 1, "4"]}

    @classmethod
    def from_penpa(cls, content: Content) -> Self | None:
        bare = content == Content(content.text, content.clustered)
        word = ",".join(re.sub("[ ,]", "", content.text))
        return cls.read(word, content.reading) if bare else None


class Symbol(Enum):
    """Clues with no fields. A member is its word in a file, then the arguments of `__init__`."""

    def __new__(cls, word: str, *_: object) -> Self:
        member = object.__new__(cls)
        member._value_ = word
        return member

    def __init__(
        self,
        word: str,
        how: str,
        sign: str,
        shapes: Callable[[Cell, Hue], Sequence[Shape]],
        drawn: Drawn,
        is_drawn: Callable[[Content], bool],
        outlined: bool = False,
    ) -> None:
        self.how, self.sign, self.outlined = how, sign, outlined
        self._shapes, self._drawn, self._is_drawn = shapes, drawn, is_drawn

    def __str__(self) -> str:
        return str(self.value)

    @property
    def kind(self) -> Self:
        return self

    @property
    def face(self) -> Self:
        return self

    @property
    def stands_for(self) -> Sequence[ClueKind]:
        return ()

    def bearing(self, face: Clue) -> Sequence[Clue]:
        return [face] if face is self else []

    def read(self, word: str, reading: Reading) -> Self | None:
        return self if word == self.value else None

    def draw(self, cell: Cell, look: Look, ink: Hue) -> Sequence[Shape]:
        return self._shapes(cell, ink)

    def to_penpa(self, look: Look) -> Drawn:
        return self._drawn

    def from_penpa(self, content: Content) -> Self | None:
        return self if self._is_drawn(replace(content, clustered=False)) else None

    def simplest(self) -> Sequence[Clue]:
        return ()


def _is_blank_clue(content: Content) -> bool:
    other = content.circle or content.symbol or content == Content(shade=Tone.BLACK)
    return content.text in ("", "?") and len(content.arrows) < 2 and not other


class Mark(Symbol):
    SHADED = (
        *("#", "# for a shaded cell", "█"),
        lambda cell, _: [fill(cell, Hue.INK)],
        {"surface": 4},
        lambda content: content.shade and content == Content(shade=content.shade),
    )
    WHITE_PEARL = (
        *("w", "w for a white pearl", "○"),
        lambda cell, _: [Disc(middle(cell), 0.36, Hue.PAPER, ring=0.04)],
        {"symbol": [8, "circle_L", 1]},
        Content(circle=Tone.WHITE).__eq__,
    )
    BLACK_PEARL = (
        *("b", "b for a black pearl", "●"),
        lambda cell, _: [Disc(middle(cell), 0.36, Hue.INK)],
        {"symbol": [2, "circle_L", 1]},
        Content(circle=Tone.BLACK).__eq__,
    )
    UNKNOWN = (
        *("?", "? for a clue that says nothing", "?"),
        lambda cell, ink: [Text(middle(cell), "?", hue=ink)],
        {"number": ["?", 1, "2"]},
        _is_blank_clue,
        True,
    )
