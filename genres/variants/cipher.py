"""Letters stand for numbers."""

import re
from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from string import ascii_uppercase
from typing import Any

from genres.kit.declaring.variant import Variant
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.sat.constraints.counting import at_most_one
from genres.kit.sat.model import FALSE, TRUE, Model

_LEGIBLE = "CAEBDHFKGJNLQMPUSXTW"
"""For an example: out of order, and with none that looks like a digit or an arrow."""


class CodeLetter(int):
    """Stored wherever a number is: A is -1, and Z is -26."""

    def __repr__(self) -> str:
        return ascii_uppercase[-self - 1]


@dataclass
class _Code:
    """The variables for what each letter stands for. They grow as larger numbers are asked for."""

    model: Model
    equals: dict[int, list[int]] = field(default_factory=dict)
    at_least: dict[int, list[int]] = field(default_factory=dict)
    taken: dict[int, int] = field(default_factory=dict)
    """For each number, that one of the letters so far stands for it."""

    def choices(self, letter: int, most: int) -> dict[int, int]:
        """`most + 1` stands for any larger number, which a letter that counts nothing may need."""
        model = self.model
        equals = self.equals.setdefault(letter, [])
        at_least = self.at_least.setdefault(letter, [TRUE])
        for number in range(len(equals), most + 1):
            reaches, earlier = at_least[-1], self.taken.get(number, FALSE)
            just, above, self.taken[number] = model.vars(3)
            model.clauses += (-reaches, just, above), (-just, reaches), (-above, reaches)
            at_most_one(model, [just, above])
            at_most_one(model, [just, earlier, -self.taken[number]])
            equals.append(just)
            at_least.append(above)
        return dict(enumerate([*equals[: most + 1], at_least[most + 1]]))


class Cipher(Reading):
    then: Reading = LITERALLY
    """How a number is read, once it is deciphered."""

    lettered = True

    def sentences(self) -> list[str]:
        return [
            "Letters stand for numbers: the same letter for the same number, and different letters "
            "for different ones. A letter may equal a number that is given in digits.",
            *self.then.sentences(),
        ]

    def followed_by(self, other: Reading) -> Reading | None:
        return Cipher(other) if self.then == LITERALLY else None

    def number(self, word: str) -> int | None:
        if re.fullmatch("[A-Z]", word):
            return CodeLetter(-1 - ascii_uppercase.index(word))
        return self.then.number(word)

    def meanings(self, written: int, most: int) -> Sequence[int]:
        return (
            range(most + 1)
            if isinstance(written, CodeLetter)
            else self.then.meanings(written, most)
        )

    def writings(self, truth: int) -> Sequence[int]:
        return self.then.writings(truth)

    def disguised(self, truth: int, rng: Random) -> int:
        number = self.then.disguised(truth, rng)
        return self.number(_LEGIBLE[number : number + 1]) or number

    def choose(
        self, model: Model, made: dict[Hashable, Any], written: int, most: int
    ) -> dict[int, int]:
        if not isinstance(written, CodeLetter):
            return self.then.choose(model, made, written, most)
        code: _Code = made.setdefault(self, _Code(model))
        if self.then == LITERALLY:
            return code.choices(written, most)
        deciphered = code.choices(written, max(self.then.writings(most)))
        ways: dict[int, list[int]] = {}
        for number, literal in deciphered.items():
            for meaning in self.then.meanings(number, most):
                ways.setdefault(min(meaning, most + 1), []).append(literal)
        choices = self.one_of(model, sorted(ways))
        model.clauses += [(-choices[meaning], *ways[meaning]) for meaning in choices]
        return choices

    def fits(self, claims: Iterable[Claim]) -> bool:
        open_claims = []
        for said, truths in claims:
            if any(isinstance(number, CodeLetter) for number in said):
                open_claims.append((said, [t for t in truths if len(t) == len(said)]))
            elif not self.then.fits([(said, truths)]):
                return False
        return self._deciphers(open_claims, {})

    def _deciphers(self, claims: Sequence[Claim], code: Mapping[int, int]) -> bool:
        """Whether the code can be completed, trying first the letter with fewest numbers left."""
        left: dict[int, set[int]] = {}
        for said, truths in claims:
            known = tuple(code.get(n) if isinstance(n, CodeLetter) else n for n in said)
            if not (live := [truth for truth in truths if self.then.fits([(known, [truth])])]):
                return False
            for index, letter in enumerate(said):
                if isinstance(letter, CodeLetter) and letter not in code:
                    free = {n for t in live for n in self.writings(t[index])} - {*code.values()}
                    left[letter] = left.get(letter, free) & free
        if not left or not _enough_for_each(left.values()):
            return not left
        chosen = min(left, key=lambda letter: len(left[letter]))
        return any(self._deciphers(claims, {**code, chosen: number}) for number in left[chosen])


def _enough_for_each(choices: Collection[set[int]]) -> bool:
    return len(set().union(*choices)) >= len(choices)


CIPHER = Variant("cipher", reading=Cipher(), words="ciphered|encrypted|coded")
