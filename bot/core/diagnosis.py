"""How a wrong entry differs from the key. For organisers, and for players after the close."""

from collections.abc import Sequence

from bot.core.answers import AnswerKey, Style
from bot.core.content import NearMiss


def wrong_lines(key: AnswerKey, entry: str) -> list[int]:
    """The marked lines, from 0, that differ from the nearest accepted key."""
    typed, right = _nearest(key, entry)
    if len(typed) != len(right):
        return []
    return [n for n, (mine, true) in enumerate(zip(typed, right, strict=True)) if mine != true]


def diagnose(key: AnswerKey, near_misses: Sequence[NearMiss], entry: str) -> list[str]:
    typed, right = _nearest(key, entry)
    if len(typed) != len(right):
        return [f"It has {len(typed)} parts and the key has {len(right)}."]
    if sorted(typed) == sorted(right) and typed != right:
        return ["The right lines, swapped."]
    found = []
    for line in wrong_lines(key, entry):
        slips = [miss.slip for miss in near_misses if (miss.line, miss.text) == (line, typed[line])]
        if typed[line] == right[line][::-1]:
            slips.append("is reversed")
        if not slips and _one_apart(typed[line], right[line]):
            slips.append("is one digit off")
        found.append(f"Part {line + 1} {', or '.join(slips) or 'matches no usual slip'}.")
    return found


def _nearest(key: AnswerKey, entry: str) -> tuple[list[str], list[str]]:
    typed = _lines(key, entry)
    keys = [_lines(key, accepted.upper()) for accepted in key.accepted]
    return typed, max(keys, key=lambda right: sum(map(str.__eq__, typed, right)))


def _lines(key: AnswerKey, text: str) -> list[str]:
    if key.shape.style is Style.POSITIONS and len(text) == len(key.shape.lengths):
        return list(text)
    return text.replace(" ", "").split(",")


def _one_apart(one: str, other: str) -> bool:
    """By one character changed, added or left out."""
    if len(one) == len(other):
        return sum(map(str.__ne__, one, other)) == 1
    short, long = sorted((one, other), key=len)
    return any(long[:n] + long[n + 1 :] == short for n in range(len(long)))
