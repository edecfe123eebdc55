"""How a wrong entry differs from the key. For organisers, and for players after the close."""

from collections.abc import Sequence

from bot.core.answers import AnswerKey, Style
from bot.core.content import NearMiss
from bot.core.grids import is_grid


def wrong_lines(key: AnswerKey, entry: str) -> list[int]:
    """The marked lines, from 0, that differ from the nearest accepted key."""
    if is_grid(entry):
        return []
    if key.shape.style is not Style.POSITIONS:
        return _differing(*_nearest(key, entry))
    # Only with one digit a line is it certain which digit belongs to which.
    keys = [list(right) for right in key.accepted if len(right) == len(key.shape.lengths)]
    return min((_differing(list(entry), right) for right in keys), key=len, default=[])


def diagnose(key: AnswerKey, near_misses: Sequence[NearMiss], entry: str) -> list[str]:
    if is_grid(entry):
        return ["A whole grid from the board, which is not the solution."]
    typed, right = _nearest(key, entry)
    if len(typed) != len(right):
        return [f"Its count of parts is {len(typed)}, and the key's is {len(right)}."]
    if sorted(typed) == sorted(right) and typed != right:
        return ["The right lines, swapped."]
    found = []
    for line in _differing(typed, right):
        slips = [miss.slip for miss in near_misses if (miss.line, miss.text) == (line, typed[line])]
        if typed[line] == right[line][::-1]:
            slips.append("is reversed")
        elif key.shape.style is Style.POSITIONS and sorted(entry) == sorted(right[line]):
            slips.append("has the right positions, swapped")
        if not slips and _one_apart(typed[line], right[line]):
            slips.append("is one digit off")
        part = f"Part {line + 1}" if len(right) > 1 else "It"
        found.append(f"{part} {', or '.join(slips) or 'matches no usual slip'}.")
    return found


def _nearest(key: AnswerKey, entry: str) -> tuple[list[str], list[str]]:
    """The entry and the accepted key most like it, in parts."""
    typed = _parts(entry)

    def likeness(right: list[str]) -> tuple[int, int]:
        pairs = list(zip(typed, right, strict=False))
        return sum(a == b for a, b in pairs), sum(len(a) == len(b) for a, b in pairs)

    return typed, max(map(_parts, key.accepted), key=likeness)


def _parts(text: str) -> list[str]:
    return text.upper().replace(" ", "").split(",")


def _differing(typed: list[str], right: list[str]) -> list[int]:
    return (
        [n for n, part in enumerate(typed) if part != right[n]] if len(typed) == len(right) else []
    )


def _one_apart(one: str, other: str) -> bool:
    """By one character changed, added or left out."""
    if len(one) == len(other):
        return sum(map(str.__ne__, one, other)) == 1
    short, long = sorted((one, other), key=len)
    first = next((n for n, char in enumerate(short) if char != long[n]), len(short))
    return long[first + 1 :] == short[first:]
