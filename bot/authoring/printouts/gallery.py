"""The page that shows every genre, written from the genres themselves so that it stays true."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from bot.authoring.reading.export import as_yaml
from genres import all_genres, every_genre
from genres.kit.declaring.needs import Option
from genres.kit.declaring.puzzle import Genre, Puzzle, Regions
from genres.kit.declaring.variant import every_variant
from genres.kit.drawing import draw_example
from genres.kit.generate.examples import Lesson, Solved
from genres.kit.givens.clues import Number
from genres.kit.grid import Solution
from genres.kit.keys import Marks, marks_like
from genres.kit.notation import puzzle_fields, read_example
from genres.kit.solving.proof import prove

_FOLDER = "gallery"
_INTRODUCTION = """\
# Genres

`gridmaster gallery` writes this page and its pictures from the definitions in `genres/`.
Edit those, not this.

"Connected" always means through edges, not corners. In a [contest file](contest-file.md), a grid is
rows of cells with spaces between them, and `.` is an empty cell. [Answer keys](answer-keys.md) says
how each kind of key is read."""
_REGIONS = {
    Regions.OPTIONAL: "optional, with one label a cell",
    Regions.REQUIRED: "required, with one label a cell",
}


def write_gallery(page: Path) -> None:
    """Writes the page, and its pictures in a folder beside it."""
    (page.parent / _FOLDER).mkdir(parents=True, exist_ok=True)
    for genre in all_genres():
        for path, puzzle in _examples(genre).items():
            (solution,) = prove(puzzle).solutions
            picture = draw_example(puzzle, solution, _two_rows(puzzle, solution))
            (page.parent / path).write_bytes(picture)
    for path, (puzzle, solution) in _varied_examples().items():
        picture = draw_example(puzzle, solution, _two_rows(puzzle, solution))
        (page.parent / path).write_bytes(picture)
    page.write_text(gallery_text(), encoding="utf-8", newline="\n")


def _two_rows(puzzle: Puzzle, solution: Solution) -> Marks:
    return marks_like(Marks(puzzle.genre.key, rows=(0,)), puzzle, solution)


def gallery_text() -> str:
    sections = (block for genre in all_genres() for block in _section(genre))
    return "\n\n".join([_INTRODUCTION, _index(), *sections, *_variants()]) + "\n"


def _examples(genre: Genre) -> dict[str, Puzzle]:
    """By the path of their picture."""
    return {
        f"{_FOLDER}/{genre.name}{f'-{n}' if n > 1 else ''}.png": read_example(genre, example)
        for n, example in enumerate(genre.examples, 1)
    }


def _varied_examples() -> dict[str, Solved]:
    """Each variant on Cave, or else on Sudoku, and each part that makes a variant."""
    hosts = [every_genre()[name] for name in ("cave", "sudoku")]
    lessons = {
        name: Lesson(next(host for host in hosts if name in host.takes).varied(variant))
        for name, variant in sorted(every_variant().items())
    }
    lessons |= {p.field: Lesson(host, (p,)) for host in hosts for p in host.parts if p.title}
    found = {f"{_FOLDER}/variant-{name}.png": lesson.example() for name, lesson in lessons.items()}
    return {path: solved for path, solved in found.items() if solved}


def _variants() -> Iterator[str]:
    yield "## Variants"
    yield "Each is shown on one genre. They [combine](contest-file.md#variants)."
    for path, (puzzle, _) in _varied_examples().items():
        usual = (puzzle.genre.plain or puzzle.genre).rule_sentences(puzzle.options)
        yield f"### {puzzle.title}"
        yield "\n".join(f"- {rule}" for rule in puzzle.rules if rule not in usual)
        yield f'<img src="{path}" width="520" alt="{puzzle.title}: an example and its solution">'
        yield f"```yaml\n{as_yaml(puzzle_fields(puzzle))}\n```"


def _index() -> str:
    rows = (
        f"| [{genre.title}](#{genre.title.lower().replace(' ', '-')}) "
        f"| {', '.join(f'`{name}`' for name in (genre.name, *genre.aliases))} | `{genre.key}` |"
        for genre in all_genres()
    )
    return "\n".join(["| Genre | `genre:` | Default key |", "|---|---|---|", *rows])


def _section(genre: Genre) -> Iterator[str]:
    yield f"## {genre.title}"
    original = next((g for g in all_genres() if g.name == genre.same_as), None)
    sameness = (
        f"The same puzzle as {original.title}, worded and drawn its own way." if original else ""
    )
    if opening := f"{sameness} {genre.credit}".strip():
        yield opening
    yield "\n".join(["| Field | Takes |", "|---|---|", *(f"| {row} |" for row in _fields(genre))])
    examples = _examples(genre)
    for path, puzzle in examples.items():
        if len(examples) > 1:
            yield "### " + ", ".join(f"`{name}: {value}`" for name, value in puzzle.options.items())
        yield "\n".join(f"- {rule}" for rule in puzzle.rules)
        yield f'<img src="{path}" width="520" alt="{genre.title}: an example and its solution">'
        yield f"```yaml\n{as_yaml(puzzle_fields(puzzle))}\n```"


def _fields(genre: Genre) -> Iterator[str]:
    if genre.clue_kinds:
        clues = [kind.how for kind in genre.clue_kinds]
        if _takes_unknown_numbers(genre):
            clues.append("`?` for a number that is not given")
        yield "`grid` | " + "; ".join(clues)
    if genre.regions in _REGIONS:
        yield f"`regions` | {_REGIONS[genre.regions]}"
    for part in genre.parts:
        yield f"`{part.field}` | {part.how}"
    for option in genre.options:
        yield f"`{option.name}` | {_values(option)}"
    if genre.takes:
        yield "[`variants`](#variants) | " + ", ".join(f"`{name}`" for name in genre.takes)
    others = (f"`{kind}`" for kind in genre.form.kinds if kind != genre.key)
    yield "`key.kind` | " + ", ".join([f"`{genre.key}` (default)", *others])


def _takes_unknown_numbers(genre: Genre) -> bool:
    example = read_example(genre, genre.examples[0])
    blanked = replace(example, clues=dict.fromkeys(example.numbers, Number(None)))
    return bool(example.numbers) and not genre.validate(blanked)


def _values(option: Option) -> str:
    if option.choices:
        return ", ".join(f"`{c}`" + " (default)" * (c == option.default) for c in option.choices)
    return "a count" + ("" if option.default is None else f" (default {option.default})")
