"""The pieces that a form says its marks with."""

from collections.abc import Iterable

Verb = tuple[str, str, str]
"""For one cell, for several, and of necessity."""
IS, IS_NOT = ("is", "are", "must be"), ("is not", "are not", "cannot be")
HAS = ("has", "have", "must have")


def listed(words: Iterable[str], last: str = "and") -> str:
    *most, final = words
    return f"{', '.join(most)} {last} {final}" if most else final


def sides_said(noun: str, verb: str, spots: Iterable[str], *, holds: bool, must: bool) -> str:
    """Such as "no line can join R1C1–R1C2 or R2C1–R2C2"."""
    does = f"{'must' if holds else 'can'} {verb}" if must else f"{verb}s"
    return f"{'a' if holds else 'no'} {noun} {does} {listed(spots, 'and' if holds else 'or')}"
