"""Several answers in one message, each after its puzzle's number or id and a colon."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from bot.core.content import MAX_PUZZLES
from bot.core.errors import RefusedError
from bot.core.playing import answering
from bot.core.playing.verdict import Verdict
from bot.core.record import lookup
from bot.core.record.contests import Contest, Puzzle
from bot.core.record.lookup import Visit
from bot.core.storage.database import Db

_LABEL = re.compile(r"(?<![^\s;])([\w./-]{1,130})[:：]")
_WRAPPING = " \t\r\n,;|`"

Names = Mapping[str, list[Puzzle]]


@dataclass(frozen=True)
class Several:
    answers: list[tuple[str, Verdict | str]]
    """Each label as it was typed, with its verdict or why it has none."""

    @property
    def verdicts(self) -> list[Verdict]:
        return [judged for _, judged in self.answers if isinstance(judged, Verdict)]


def names_in(db: Db, visit: Visit, contests: Iterable[Contest]) -> Names:
    """By id and path, and in a round by number, as on the screen and on paper."""
    names: dict[str, list[Puzzle]] = {}
    for contest in contests:
        # A tester of only some was handed only those.
        puzzles = lookup.puzzles_in(db, replace(visit, guild=contest.guild), contest)
        for number, puzzle in enumerate(puzzles, 1):
            for name in {puzzle.slug, puzzle.path, *[str(number)] * contest.is_round}:
                names.setdefault(name.casefold(), []).append(puzzle)
    return names


def split(typed: str, names: Names) -> list[tuple[str, str]]:
    """Labels and their answers. Empty unless the text begins with a label."""
    text = typed.strip(_WRAPPING)

    def is_label(found: re.Match[str]) -> bool:
        stands_first = text[: found.start()].rstrip(" \t")[-1:] in ("", "\n", ";")
        if found[1].casefold() in names:
            return stands_first or text[found.end() : found.end() + 1].isspace()
        # A mistyped one must not spoil the answer before it. A lone letter labels a key's line.
        return stands_first and not (len(found[1]) == 1 and found[1].isalpha())

    labels = list(filter(is_label, _LABEL.finditer(text)))[:MAX_PUZZLES]
    if not labels or labels[0].start() or not any(m[1].casefold() in names for m in labels):
        return []
    ends = [*(found.start() for found in labels[1:]), len(text)]
    return [
        (m[1], text[m.end() : end].strip(_WRAPPING)) for m, end in zip(labels, ends, strict=True)
    ]


def answer(db: Db, visit: Visit, parts: list[tuple[str, str]], names: Names) -> Several:
    """All are timed by the one message. A refusal of one leaves the others."""
    meant = [names.get(label.casefold(), []) for label, _ in parts]
    answers: list[tuple[str, Verdict | str]] = []
    for (label, typed), puzzles in zip(parts, meant, strict=True):
        try:
            if len(puzzles) != 1:
                paths = " or ".join(puzzle.path for puzzle in puzzles)
                why = f"Write {paths}." if paths else "You have no such puzzle running."
                raise RefusedError(f"Not judged. {why}")
            if meant.count(puzzles) > 1:
                raise RefusedError("Not judged, as that puzzle is named twice.")
            with db.savepoint():
                answers.append((label, answering.answer(db, visit, puzzles[0].id, typed)))
        except RefusedError as error:
            answers.append((label, str(error)))
    return Several(answers)
