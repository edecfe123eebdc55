"""Numbers that do not mean what they say: off by one, in cipher, multiplied, or false."""

import re
from collections.abc import Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from random import Random
from string import ascii_uppercase
from typing import Any

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.rule import Condition, Numeric, Offer
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Claim, Reading
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.counts import Sight
from genres.kit.rules.numbers import Wrapping
from genres.kit.rules.places import WHOLE
from genres.kit.rules.words import RULES, Houses, HowMany, Rewrite
from genres.kit.sat.constraints.counting import at_most_one, count_in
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

    def followed_by(self, other: Reading) -> Reading | None:
        return Cipher(other) if self.then == LITERALLY and not other.lettered else None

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
                # A count below 0 is one that no number can mean.
                open_claims.append(
                    (said, [t for t in truths if len(t) == len(said) and min(t) >= 0])
                )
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


class OffByOne(Reading):
    def followed_by(self, other: Reading) -> Reading | None:
        return other.followed_by(self) if other.lettered else None

    def meanings(self, written: int, most: int) -> Sequence[int]:
        return [written - 1, written + 1] if written else [1]

    def writings(self, truth: int) -> Sequence[int]:
        return self.meanings(truth, truth)


class Multiplied(Rewrite):
    def change(self, conditions: Sequence[Condition]) -> Mapping[Condition, Condition | None]:
        changed = {each: new for each in conditions if (new := _multiplied(each)) != each}
        if not changed:
            raise MisfitError("no number here counts the cells that it sees, itself included")
        return changed


def _multiplied(condition: Condition) -> Condition:
    if isinstance(condition, Sight) and condition.itself:
        return replace(condition, multiplied=True)
    if not isinstance(condition, Wrapping):
        return condition
    own = {each.name: getattr(condition, each.name) for each in fields(condition)}
    own |= {name: _multiplied(inner) for name, inner in own.items() if isinstance(inner, Counting)}
    return replace(condition, **own)


class Lying(Numeric):
    """So many numbers of each place are false, by any amount, and the rest are true."""

    counting: tuple[Counting, ...]
    """Just one of them applies to each number."""
    houses: tuple[Houses, ...]
    amount: HowMany

    def __post_init__(self) -> None:
        vars(self)["takes_holes"] = all(each.takes_holes for each in self.counting)

    counts_clues = True

    @property
    def presumes(self) -> list[Condition]:
        return [other for each in self.counting for other in each.presumes]

    def takes(self, reading: Reading) -> bool:
        return False

    def _places(self, puzzle: Givens) -> Iterator[list[Cell]]:
        given = self.counting[0].given(puzzle)
        for houses in self.houses:
            every = [given] if houses == WHOLE else houses.of(puzzle)
            yield from ([cell for cell in cells if cell in given] for cells in every)

    def encode(self, encoder: Encoder) -> None:
        model, puzzle, false = encoder.model, encoder.puzzle, dict[Cell, int]()
        values = sorted({value for each in self.counting for value in each.values(puzzle)})
        for place, number in self.counting[0].given(puzzle).items():
            truths = Reading.one_of(model, values)
            false[place] = -truths.get(number, FALSE)
            for each in self.counting:
                each.equals_one_of(encoder, place, truths)
        for places in self._places(puzzle):
            count_in(model, [false[p] for p in places], self.amount.up_to(puzzle, len(places)))

    def holds(self, puzzle: Givens, solution: Solution) -> bool:
        given = self.counting[0].given(puzzle)
        counts = (pair for each in self.counting for pair in each.counts(puzzle, solution, given))
        false = {place for place, count in counts if count != given[place]}
        return all(self.amount.allows(puzzle, len(false & {*own})) for own in self._places(puzzle))

    def offers(self, puzzle: Givens, solution: Solution) -> Iterator[Offer]:
        """A true number in a cell that has none changes no count of false ones."""
        offers = (offer for each in self.counting for offer in each.offers(puzzle, solution))
        given = self.counting[0].given(puzzle)
        return (offer for offer in offers if offer[0] not in given)


class Liars(Rewrite):
    amount: HowMany
    houses: tuple[Houses, ...]

    def change(self, conditions: Sequence[Condition]) -> Mapping[Condition, Condition | None]:
        numeric = [each for each in conditions if isinstance(each, Numeric)]
        counting = [each for each in numeric if isinstance(each, Counting)]
        if not counting or counting != numeric or counting[0].covering(conditions) != counting:
            raise MisfitError("numbers can be false only where just one rule says what each counts")
        if not all(each.is_plain and not each.presumes for each in counting):
            raise MisfitError("the numbers here have no one true value to differ from")
        if counting[0].part and self.houses != (WHOLE,):
            raise MisfitError("a number outside the cells is in no row or region")
        lying = Lying(tuple(counting), self.houses, self.amount)
        return {**dict.fromkeys(counting), counting[0]: lying}


RULES.word(
    "[but] (every|each) number is off by one",
    Rewrite(reading=OffByOne()),
    "The truth is one more or one less.",
)
RULES.word(
    "letters stand for numbers",
    Rewrite(reading=Cipher()),
    "The same letter is the same number, and different letters are different ones. "
    "A letter may equal a number that is given in digits.",
)
RULES.word(
    "[but] the cells seen across are multiplied by the cells seen down",
    Multiplied(),
    "They are not added up, and each count includes the number's own cell.",
)
_REST = "A false number may be off by any amount. The others are true."
RULES.add("[but] {how_many} numbers in each {places} are false", Liars, _REST)
RULES.add("[but] {how_many} numbers are false", lambda amount: Liars(amount, (WHOLE,)), _REST)
