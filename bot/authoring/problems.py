"""What is wrong with a setter's input: where, and the cure."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches

from bot.authoring import limits

UNNAMED = "puzzle"
"""The id of a lone puzzle that was given none."""


@dataclass(frozen=True)
class Problem:
    message: str
    file: str = ""
    line: int | None = None
    puzzle: str = ""
    cell: str = ""
    doubt: str = ""
    """Set if the setter's word that the puzzle is plain would settle it: what to ask them."""
    why_no_genre: str = ""
    """Set if naming the genre would settle it."""

    def __str__(self) -> str:
        place = [
            self.file,
            self.line and f"line {self.line}",
            self.puzzle and self.puzzle != UNNAMED and f"puzzle {self.puzzle}",
            self.cell,
        ]
        text = ": ".join(filter(None, (", ".join(str(p) for p in place if p), self.message)))
        # One line, and nothing that a terminal would obey.
        return "".join(c if c.isprintable() else " " for c in text)


@dataclass(frozen=True)
class Evidence:
    """Why a puzzle was refused, as a picture and as text. It shows the grid, so it is secret."""

    name: str
    """The puzzle's id."""
    png: bytes
    text: str


class InputError(Exception):
    def __init__(self, problems: Sequence[Problem] | str, evidence: Sequence[Evidence] = ()):
        found = [Problem(problems)] if isinstance(problems, str) else list(problems)
        super().__init__(found, evidence)
        if (more := len(found) - limits.PROBLEMS_SHOWN) > 1:
            found = [*found[: limits.PROBLEMS_SHOWN], Problem(f"and {more} more")]
        self.problems: Sequence[Problem] = found
        self.evidence = evidence

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))

    @staticmethod
    def joined(errors: "Sequence[InputError]") -> "InputError":
        kind = UnsoundError if all(isinstance(e, UnsoundError) for e in errors) else InputError
        problems = [problem for error in errors for problem in error.problems]
        return kind(problems, [shown for error in errors for shown in error.evidence])


class UnnamedGenreError(InputError):
    """All that is missing is the genre of a link that names none."""


class DoubtError(InputError):
    """All that is wrong is that a link's words may declare a variant."""


class UnsoundError(InputError):
    """The input was read, but a puzzle is not proved unique or its setter's answer is wrong."""


def quoted(text: str) -> str:
    """Someone's text for a message, cut short."""
    return f"“{text[:40]}{'…' * (len(text) > 40)}”"


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them if they are few."""
    words = {word.casefold(): word for word in known}
    typed = typed[:100].casefold()
    near = get_close_matches(typed, words, n=1, cutoff=0.6)
    if near := near or [word for word in words if len(typed) > 2 and typed in word]:
        return f"did you mean `{words[near[0]]}`?"
    return f"choose from {', '.join(words.values())}" if 0 < len(words) <= 40 else "check it"
