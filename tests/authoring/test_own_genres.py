"""A setter's own genres, in a contest file."""

import json
from pathlib import Path

import pytest
import yaml

from bot.authoring.proving.freezing import thawed
from bot.authoring.proving.solving import Solved
from bot.authoring.reading.contest_file import read_lone_puzzle
from bot.authoring.reading.export import as_yaml, fields_of_draft
from bot.authoring.workshop import Workshop
from bot.core.answers import judge
from genres import part_fields
from genres.kit.keys import Marks
from genres.kit.notation import puzzle_fields, read_solution
from tests.authoring.files import problems, read, upload

COOKBOOK = (Path(__file__).parents[2] / "docs/cookbook.yaml").read_text(encoding="utf-8")
FILE = """\
id: week
genres:
  Lonely Cave:
    base: cave
    rules:
      - no two shaded cells share an edge
  lonelier:
    base: lonely-cave
    change:
      no two shaded cells share an edge: no two shaded cells touch
puzzles:
  - genre: lonelier
    grid: 2 . .
"""


def test_a_genre_may_start_from_one_above_it():
    (draft,) = read(FILE).puzzles
    assert draft.body.puzzle.title == "Lonelier"
    assert draft.body.puzzle.rules[-1] == "No two shaded cells touch."


@pytest.mark.parametrize(
    ("right", "wrong", "line", "words"),
    [
        (
            "cells share an edge\n",
            "cells share an egde\n",
            6,
            "“no two shaded cells share an edge”",
        ),
        (": no two shaded cells touch", ": no two stars touch", 10, "no cell is “star” here"),
        ("base: cave", "bass: cave", 4, "did you mean `base`"),
        ("genre: lonelier", "genre: lonlier", 12, "lonelier"),
        ("  lonelier:", "  Lonely Cave:", 7, "is given twice"),
    ],
)
def test_a_fault_is_told_with_its_line(right, wrong, line, words):
    first = problems(FILE.replace(right, wrong))[0]
    assert first.startswith(f"week.yaml, line {line}")
    assert words in first


def test_a_lone_puzzle_may_follow_its_genres_or_hold_its_own():
    above = (
        "genres:\n  mine: {base: cave, rules: [no two shaded cells touch]}\ngenre: mine\ngrid: 2 ."
    )
    (draft,) = read(above, to_play=False).puzzles
    (again,) = read(as_yaml(fields_of_draft(draft)), to_play=False).puzzles
    assert again.body.fingerprint == draft.body.fingerprint


async def test_a_stored_puzzle_needs_neither_its_file_nor_its_base():
    async with Workshop(workers=1) as workshop:
        (proved,) = (await workshop.prove_contest(upload(FILE), zone="UTC")).puzzles
    sheet = proved.sheet
    assert "base" not in json.loads(sheet.source)["definition"]
    assert tuple(thawed(sheet.source).puzzle.rules) == sheet.rules
    assert all([sheet.board, sheet.example, proved.pictures.example, set(sheet.links) == {"penpa"}])
    corrected = read_lone_puzzle({**puzzle_fields(thawed(sheet.source).puzzle), "grid": "2 . ."})
    assert corrected.body.fingerprint == sheet.fingerprint


def test_the_cookbook_is_read_as_a_file_has_it():
    names = yaml.safe_load(COOKBOOK)["genres"]
    assert len(names) == 18
    assert read(f"{COOKBOOK}\ngenre: tapa-lits\ngrid: 1 .", to_play=False).puzzles


@pytest.mark.parametrize(
    "field", ["id", "title", "note", "points", "opens", "key", "answer", "url"]
)
def test_no_part_takes_the_name_of_a_puzzles_own_field(field):
    assert field not in part_fields()


def test_numbers_along_the_rim_stay_in_a_grid_whose_cells_take_clues():
    fields = (
        "genre: battleships-observers\nfleet: 3 2\ngrid: |\n  . 5 . .\n  . 5 5 6\n"
        + "  . . . .\n" * 2
    )
    (draft,) = read(f"{COOKBOOK}\n{fields}", to_play=False).puzzles
    assert draft.body.puzzle.numbers == {(0, 1): 5, (1, 1): 5, (1, 2): 5, (1, 3): 6}


def with_example(grid):
    own = f"genres:\n  mine:\n    base: cave\n    example: {{grid: {grid}}}\n"
    return f"id: a\n{own}puzzles: [{{genre: mine, grid: '. 4 . / . ? 3'}}]"


def test_an_example_that_cannot_be_read_is_named():
    [problem] = problems(with_example("2 zz / 2 ."))
    assert "line 5" in problem
    assert "in its `example`, “zz”" in problem


async def test_an_example_with_no_solution_gives_way_to_one_of_ours():
    async with Workshop(workers=1) as workshop:
        proved = await workshop.prove_contest(upload(with_example("2 2 / 2 3")), zone="UTC")
    assert proved.puzzles[0].pictures.example


@pytest.mark.parametrize(
    ("base", "kind", "solution", "key", "moved", "first_alone"),
    [
        ("cave", "shaded", "# #* . / . . * / . . .", "22,03,00", "21,03,00", "2,0,0"),
        ("cave", "tally", "# #* . / . . * / . . .", "22,03,00", "22,00,00", "200"),
        (
            "skyscrapers",
            "cells",
            "1 2* 3 / 2 3 1 / 3* 1 2",
            "1232,2310,3121",
            "1233,2310,3121",
            "123,231,312",
        ),
        (
            "easy-as-abc",
            "letters",
            "A B* . / * A B / B . A",
            "ABX2,XAB1,BXA0",
            "ABX1,XAB1,BXA0",
            "ABX,XAB,BXA",
        ),
    ],
)
def test_a_key_reads_both_layers(base, kind, solution, key, moved, first_alone):
    genre = f"genre: starry\ndefinition: {{base: {base}, also: stars, rules: [no two stars touch]}}"
    fields = "\ngrid: . . . / . . . / . . ." + "\nletters: 2" * (kind == "letters")
    puzzle = read(genre + fields, to_play=False).puzzles[0].body.puzzle
    solved = Solved(puzzle, read_solution(solution.replace("/", "\n")), Marks(kind, (0, 1, 2)))
    assert solved.key.canonical == key
    verdicts = [judge(solved.key, typed)[0] for typed in (key, moved, first_alone)]
    assert verdicts == ["correct", "wrong", "malformed"]
