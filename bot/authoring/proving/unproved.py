"""`genre: other`: a key on the setter's word, typed or carried by their link."""

import json
from dataclasses import replace
from typing import Any

from bot.authoring.drafts import Pictured, PuzzleDraft
from bot.authoring.problems import InputError, quoted
from bot.authoring.proving.solving import Solved
from bot.core.answers import AnswerKey, Judgement, judge, typed_key
from bot.core.content import Pictures, ProvedPuzzle, Sheet

UNPROVED = "Not proved: with `genre: other`, nothing checks the picture or the answer."
CARRIED = "The key comes from the solution in the link. Check that I read it right, and whole."


def carried_by(body: Pictured) -> Solved | None:
    link = body.link
    return (
        Solved(link.puzzle, link.solution, link.marks)
        if link and link.puzzle and link.marks
        else None
    )


def key_of(draft: PuzzleDraft, body: Pictured) -> AnswerKey:
    """Raises InputError if the setter's `answer` is not the link's."""
    if not (solved := carried_by(body)):
        return typed_key(draft.answers, secret_shape=body.secret_shape)
    key = solved.key
    if key.shape.largest:  # No rule bounds its numbers, so only their width is public.
        key = replace(
            key, shape=replace(key.shape, largest=10 ** max(map(len, solved.solution.values())) - 1)
        )
    for typed in draft.answers:
        if judge(key, typed)[0] is not Judgement.CORRECT:
            message = f"`answer` is {quoted(typed)}, but the link's solution gives {key.canonical}"
            raise InputError([draft.problem(f"{message}; correct it, or remove `key`", "answer")])
    return key


def warnings_of(draft: PuzzleDraft, body: Pictured) -> tuple[str, ...]:
    carried = (CARRIED,) if carried_by(body) else ()
    return *draft.warnings, *carried, *(body.link.warnings if body.link else ())


def freeze_pictured(draft: PuzzleDraft, body: Pictured) -> ProvedPuzzle:
    from genres.kit.drawing import as_text, draw

    sheet = Sheet(
        genre="other",
        genre_title=body.name or "Puzzle",
        **vars(draft.billing),
        rules=body.rules,
        instruction=(body.link and body.link.instruction) or body.instruction,
        proved=False,
        fingerprint=body.fingerprint,
        links={"web": body.link.url} if body.link else {},
        key=key_of(draft, body),
        as_set=json.dumps(_as_set(body)),
    )
    pictures = _pictures(draft, body)
    if solved := carried_by(body):
        puzzle, solution, marks = solved.puzzle, solved.solution, solved.marks
        sheet = replace(
            sheet,
            gives=puzzle.genre.form.key(marks.kind).gives,
            solution_text=as_text(puzzle, solution=solution, marks=marks),
        )
        drawn = pictures.solution or draw(puzzle, solution=solution, marks=marks)
        pictures = replace(pictures, solution=drawn)
    return ProvedPuzzle(
        draft.slug, sheet, pictures, draft.opens, (UNPROVED, *warnings_of(draft, body))
    )


def _pictures(draft: PuzzleDraft, body: Pictured) -> Pictures:
    from bot.authoring.images import clean_image

    cleaned, problems = {}, []
    for field in "image", "solution", "example":
        try:
            if data := getattr(body, field):
                cleaned[field] = clean_image(data)
        except ValueError as error:
            problems.append(draft.problem(f"`{field}`: {error}", field))
    if problems:
        raise InputError(problems)
    return Pictures(cleaned.get("image", b""), cleaned.get("solution"), cleaned.get("example"))


def _as_set(body: Pictured) -> dict[str, Any]:
    fields: dict[str, Any] = {"url": body.url or None}
    fields |= {"shape": "secret"} if body.secret_shape else {}
    fields |= {"pencil_marks": True} if body.pencil_marks else {}
    if solved := carried_by(body):
        ways = {"rows": solved.marks.rows, "columns": solved.marks.columns}
        lines = {way: [n + 1 for n in marked] for way, marked in ways.items() if marked}
        fields |= {"key": {"kind": solved.marks.kind, **lines}, "answer": None, "instruction": None}
    return fields
