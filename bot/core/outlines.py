"""What is public of a key that its setter typed: its parts, and how long each is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

_SIGNS = {"digit": str.isdecimal, "letter": str.isalpha, "character": bool}


@dataclass(frozen=True)
class Outline:
    """Texts come as `answers` compares them: caseless, with commas between parts."""

    lengths: tuple[int, ...]
    """Without spaces. All are 0 if the setter's alternatives differ in any."""
    sign: str
    spaced: bool = False
    """It is one part with spaces, for which an entry may have commas."""

    @classmethod
    def of(cls, keys: Sequence[str]) -> Self | None:
        """What they all share, if anything."""
        split = [key.replace(" ", "").split(",") for key in keys]
        if len(set(map(len, split))) != 1:
            return None
        sizes = [set(map(len, parts)) for parts in zip(*split, strict=True)]
        fixed = all(len(each) == 1 for each in sizes)
        lengths = tuple(min(each) * fixed for each in sizes)
        text = "".join(map("".join, split))
        sign = next(name for name, holds in _SIGNS.items() if holds(text))
        spaced = len(lengths) == 1 and " " in "".join(keys)
        return None if lengths == (0,) else cls(lengths, sign, spaced)

    def fits(self, entry: str) -> bool:
        if self.spaced:
            entry = entry.replace(",", "")
        elif len(self.lengths) > 1 and "," not in entry:
            entry = entry.replace(" ", ",")
        parts = entry.replace(" ", "").split(",")
        return len(parts) == len(self.lengths) and all(
            length in (0, len(part)) and _SIGNS[self.sign](part)
            for part, length in zip(parts, self.lengths, strict=True)
        )

    def __str__(self) -> str:
        *first, last = self.lengths
        signs = f"{last} {self.sign}{'s' * (set(self.lengths) != {1})}"
        if not first:
            return f"The key is {signs}{', not counting spaces' * self.spaced}."
        if 0 in self.lengths:
            signs = f"{self.sign}s"
        elif set(first) != {last}:
            signs = f"{', '.join(map(str, first))} and {signs}"
        return f"The key is {len(self.lengths)} parts of {signs}, with a comma between parts."
