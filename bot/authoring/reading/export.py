"""A single puzzle as the fields of a contest file."""

import json
from collections.abc import Mapping
from math import inf

import yaml

from bot.authoring.drafts import Clues, PuzzleDraft
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.clue_fields import BLOCKS, read_link, read_options, read_variants
from bot.authoring.reading.document import node_of
from bot.authoring.reading.section import Place, Section
from genres.kit.declaring.parts.part import Field
from genres.kit.notation import puzzle_fields

PuzzleFields = Mapping[str, Field]


def fields_of_link(url: str, given: Mapping[str, str | None]) -> PuzzleFields:
    """`given` has the genre, its options and variants, if the link has not. Raises InputError."""
    section = Section(node_of(given), place := Place(), "a link")
    genre = section.take("genre", parse_genre)
    options = read_options(section, genre)
    variants = read_variants(section)
    place.refuse_if_any()
    puzzle = read_link(section, url, genre, options, variants)
    place.refuse_if_any()
    assert puzzle, "a puzzle is missing only where a problem was noted"
    return puzzle_fields(puzzle)


def fields_of_draft(draft: PuzzleDraft) -> PuzzleFields:
    assert isinstance(draft.body, Clues)
    return puzzle_fields(draft.body.puzzle)


def as_yaml(fields: PuzzleFields) -> str:
    """With the cells of each block in line."""
    lines = []
    for name, value in fields.items():
        if name not in BLOCKS and "\n" not in str(value):
            plain = json.loads(json.dumps({name: value}))  # YAML would tag a tuple.
            flow = False if isinstance(value, str | int) else None
            text = yaml.safe_dump(plain, default_flow_style=flow, sort_keys=False, width=inf)
            lines.append(text.rstrip())
            continue
        rows = [row.split() for row in str(value).splitlines()]
        width = max(len(cell) for row in rows for cell in row)
        lines.append(f"{name}: |")
        lines += ["  " + " ".join(cell.ljust(width) for cell in row).rstrip() for row in rows]
    return "\n".join(lines)
