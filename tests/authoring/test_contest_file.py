import json
import re
from contextlib import suppress

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.authoring.drafts import Invalid
from bot.authoring.problems import InputError, UnnamedGenreError
from bot.authoring.reading.contest_file import read_lone_puzzle
from bot.core.content import Standard
from bot.core.settings import Release, Visibility
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.keys import Marks
from genres.kit.links import write_links
from tests.authoring.files import CONTEST, INVALID, OTHER, UNIQUE, contest_of, problems, read


def test_scalars_are_read_as_they_are_written():
    contest = read(CONTEST + "leaderboard: Hidden\nrelease: daily\ntesters: <@12>, 11\n")
    (puzzle,) = contest.puzzles
    assert (contest.slug, contest.title, contest.penalty) == ("week-1", "Café week", 60_000)
    assert (contest.opens, contest.timezone) == (1_799_082_000_000, "Europe/Berlin")
    assert (contest.leaderboard, contest.release) == (Visibility.HIDDEN, Release.DAILY)
    assert contest.testers == (11, 12)
    assert (puzzle.billing.opus, puzzle.answers) == ("0123", ("6,5",))
    assert puzzle.billing.standards.times[Standard.GRANDMASTER] == 285_000
    assert puzzle.body.marks == Marks(KeyKind.SHADED, (1, 3))


def test_the_servers_zone_serves_a_file_that_names_none():
    bare = read(CONTEST.replace("timezone: Europe/Berlin\n", ""), zone="Europe/Berlin")
    assert (bare.opens, bare.timezone) == (read(CONTEST, zone="Asia/Tokyo").opens, None)


def tabbed(text, width):
    return re.sub(r"(?m)^ +", lambda m: m[0].replace(" " * width, "\t"), text)


AS_DATA = yaml.load(CONTEST, yaml.BaseLoader)
ENCODINGS = ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
SAVED = {
    **{encoding: CONTEST.encode(encoding) for encoding in ENCODINGS},
    "crlf": CONTEST.replace("\n", "\r\n"),
    "cr": CONTEST.replace("\n", "\r"),
    "end of file mark": CONTEST + "\x1a",
    "tabs of 2": tabbed(CONTEST, 2),
    "tabs of 4": tabbed(CONTEST, 4),
    "no-break spaces": CONTEST.replace(" ", "\u00a0"),
    "trailing blanks": CONTEST.replace("\n", " \t\n"),
    "code fence": f"```yaml\n{CONTEST}```\n",
    "document marks": f"---\n{CONTEST}---\n",
    "decomposed accent": CONTEST.replace("é", "e\u0301"),
    "letter case": CONTEST.replace("genre: winddraughts", "GENRE: WindDraughts"),
    "smart quotes": CONTEST.replace("1:00\n", "“1:00”\n"),
    "rows without brackets": CONTEST.replace("[2, 4]", "2, 4"),
    "rows as text": CONTEST.replace(" {rows: [2, 4]}", "\n      rows: 4 and 2"),
    "first row most indented": CONTEST.replace("  17 . . . 17 .", "    17 . . . 17 ."),
    "comments in the grid": CONTEST.replace("4 .\n", "4 .  # last row\n     # the key\n"),
    "folded block": CONTEST.replace("grid: |", "grid: >"),
    "no bar": CONTEST.replace("grid: |", "grid:"),
    "list of rows": re.sub(r"(?m)^      (?=\S)", "      - ", CONTEST.replace("grid: |", "grid:")),
    "json": json.dumps(AS_DATA),
    "json with tabs and a comment": "// ours\n" + json.dumps(AS_DATA, indent="\t"),
    "dumped": yaml.safe_dump(AS_DATA),
}


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_files_as_people_save_them_read_like_clean_ones(saved):
    assert read(saved).digest == read(CONTEST).digest


@pytest.mark.parametrize(
    ("old", "new"),
    [("Café", "Cafe"), ("[2, 4]", "[2, 5]"), (". 4 .", ". 3 ."), ("4:45", "4:44"), ("-11", "-12")],
)
def test_any_change_of_meaning_changes_the_digest(old, new):
    assert read(CONTEST.replace(old, new)).digest != read(CONTEST).digest


def test_text_in_other_scripts_survives():
    japanese = CONTEST.replace("Café week", "きょうの問題")
    assert read(japanese.encode("cp932")).title == "きょうの問題"
    assert read(json.dumps(AS_DATA | {"title": "🧩 \\ud83e"})).title == "🧩 \\ud83e"


@pytest.mark.parametrize(
    ("title", "encoding"),
    [
        ("José", "utf-8"),
        ("São João", "cp1252"),
        ("£5 ½", "cp1252"),
        ("へやわけ大会", "cp932"),
        ("山田太郎", "cp932"),
        ("ぬりかべ", "cp932"),
        ("スリザーリンクとカックロ", "cp932"),
        ("Città è là", "cp1252"),
        ("Судоку", "utf-8"),
        ("上下上", "utf-16-le"),
        ("─│┼" * 30, "utf-8"),
        ("Répétées", "cp1252"),
    ],
)
@pytest.mark.parametrize("lines", [0, 600])
def test_a_few_letters_outside_ascii_are_not_misread(title, encoding, lines):
    text = "# These were tested by all of the club.\n" * lines + CONTEST
    assert read(text.replace("Café week", title).encode(encoding)).title == title


def test_a_row_may_start_with_a_hash():
    text = "genre: winddraughts\ngrid:\n    . . 2\n  # . .\n"
    assert read(text, to_play=False).puzzles[0].body.puzzle.grid.rows == 2


def test_text_cut_by_a_comment_brings_a_warning():
    (puzzle,) = read(CONTEST.replace("0123", "No. #12")).puzzles
    assert "`opus` on line 10 stops before “#12”" in puzzle.warnings[0]
    assert not read(CONTEST.replace("0123", "12  # a comment")).puzzles[0].warnings


def test_aliases_and_merges():
    text = contest_of(f"&first\nid: a\nauthor: Ada\n{UNIQUE}", "<<: *first\nid: b")
    assert [(p.slug, p.billing.author) for p in read(text).puzzles] == [("a", "Ada"), ("b", "Ada")]


def test_all_errors_come_at_once_each_with_its_place():
    text = (
        CONTEST.replace("title:", "titel:")
        .replace("penalty: 1:00", "penalty: 1:00\npenalty: 2:00")
        .replace(". . 17 . . .", ". . 17 x . .")
        .replace("master: 8:00", "master: 8")
    ) + "  - genre: cvae\n"
    expected = [
        "line 2: “titel” is not a field of a contest; did you mean `title`?",
        "line 7: “penalty” is given twice (first on line 6)",
        "line 14, puzzle monday, R2C4: “x” is not a Winddraughts clue",
        "line 21, puzzle monday: `master`: 8 could be minutes or seconds",
        "line 22, puzzle 2: `genre`: “cvae” is not a genre I know; did you mean `cave`?",
    ]
    for found, start in zip(problems(text), expected, strict=True):
        assert found.startswith(f"week.yaml, {start}")


@pytest.mark.parametrize(
    ("old", "new", "line", "why"),
    [
        ("id: week-1\n", "", 1, "has no `id`"),
        ("2027-01-11", "2027-01-04", 5, "`closes` is not after `opens`"),
        ("opus: 0123", "opens: 2027-01-11 18:00", 10, "outside the contest"),
        ("opus: 0123", "opens: 2027-01-04 17:59", 10, "outside the contest"),
        ("16:00", "7:00", 20, "`expert` (7:00) is quicker than `master` (8:00)"),
        ("[2, 4]", "[0, 4]", 18, "there is no row 0; count from 1 to 6"),
        ("rows: [2, 4]", "columns: 7", 18, "there is no column 7"),
        ("[2, 4]", "[2, 2]", 18, "the same one twice"),
        ("[2, 4]", "2-4", 18, "list each one by its number"),
        ("[2, 4]", "[2], kind: loop", 18, "use shaded or unshaded"),
        ("{rows: [2, 4]}", "2, 4", 18, "should be fields such as `rows: …`"),
        ("rows:", "cols:", 18, "did you mean `columns`?"),
        ("opus: 0123", "stars: 2", 10, "Winddraughts has no `stars`"),
        ("opus: 0123", "rules: Mine", 10, "only for `genre: other`"),
        ("opus: 0123", "url: x", 10, "keep one or the other"),
        ("0123", "x" * 101, 10, "cut it to 100"),
        ("opus: 0123", f"note: {'x' * 1001}", 10, "cut it to 1,000"),
        ("0123", "[draft]", 10, "put it in double quotes"),
        ("Café week", "Week: one", 2, "holds a colon"),
        ("Café week", '"Week', 2, "close the quotation mark"),
        ("Café week", "*Week*", 2, "double quotes"),
        ("Café week", "!!python/name:os.getcwd", 2, "is a tag"),
        ("Café week", "a\x07", 2, "control character"),
        ("grid: |", "grid: . # .\n    note: |", 11, "takes # for a comment"),
        ("grid: |\n      17", "grid: 17", 11, "YAML joins the rows"),
        ("penalty: 1:00", "---", 7, "second document"),
    ],
)
def test_one_mistake_gives_one_problem(old, new, line, why):
    (problem,) = problems(CONTEST.replace(old, new))
    assert problem.startswith(f"week.yaml, line {line}")
    assert why in problem


def test_ids_are_unique_whatever_their_case():
    (problem,) = problems(contest_of(f"id: A\n{UNIQUE}", f"id: a\n{UNIQUE}"))
    assert "line 6, puzzle a: the puzzle on line 3 has this id too" in problem


def test_a_puzzle_cannot_have_a_date_in_an_undated_contest():
    (problem,) = problems(contest_of(UNIQUE + "opens: 2027-01-04 18:00"))
    assert "release: daily" in problem


def test_dashes_that_may_be_a_list_or_empty_cells_are_not_guessed():
    assert "write `grid: |`" in problems(contest_of("genre: cave\ngrid:\n  - 2 -\n  - 3 -"))[0]


def test_a_slip_for_other_is_one_problem():
    (problem,) = problems(contest_of(OTHER.replace("other", "othre")))
    assert "did you mean `other`?" in problem


def test_other_needs_its_own_fields():
    found = problems(contest_of("genre: other\ngrid: . ."))
    assert sorted(re.findall(r"(?:needs|has no) `(\w+)`", "".join(found))) == [
        *("answer", "grid", "image", "rules")
    ]
    assert "did not come with the contest" in problems(contest_of(OTHER))[0]


def test_cave_takes_the_words_of_bag():
    (puzzle,) = read(contest_of(UNIQUE + "key: {rows: 1, kind: inside}")).puzzles
    assert puzzle.body.marks.kind is KeyKind.UNSHADED


def test_looking_needs_no_id_and_keeps_invalid_clues_for_the_caller():
    assert read(UNIQUE, to_play=False).puzzles[0].slug == "1"
    first, _ = read(contest_of(INVALID, UNIQUE, header=""), to_play=False).puzzles
    assert isinstance(first.body, Invalid)
    assert "list it under `puzzles:`" in problems(UNIQUE)[0]


@pytest.mark.parametrize("site", ["penpa", "puzzlink"])
def test_a_link_stands_for_its_grid_and_is_not_kept(site):
    typed = read(contest_of(UNIQUE))
    link = write_links(typed.puzzles[0].body.puzzle, None)[site]
    linked = read(contest_of(f"url: {link}"))
    assert linked.digest == typed.digest
    assert link[-12:] not in repr(linked)


def test_a_bad_link_is_not_repeated():
    (problem,) = problems(contest_of("url: https://puzz.link/p?cave/3/3/!!secret"))
    assert "line 3" in problem
    assert "secret" not in problem


def test_a_form_asks_for_the_genre_only_when_nothing_else_is_wrong(monkeypatch):
    from genres.kit import links

    def names_none(*_, **__):
        raise links.GenreNeededError("no genre")

    monkeypatch.setattr(links, "read_link", names_none)
    with pytest.raises(UnnamedGenreError):
        read_lone_puzzle({"url": "a link", "title": None})
    with pytest.raises(InputError) as refusal:
        read_lone_puzzle({"url": "a link", "points": "many"})
    assert not isinstance(refusal.value, UnnamedGenreError)


def test_problems_are_one_plain_line_each():
    (problem,) = problems(CONTEST + '"a\\e[2J\\nb": 1\n')
    assert problem.isprintable()


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.integers(0, len(CONTEST)),
    st.integers(0, 12),
    st.text(" \t\n:-#|>[]{},&*!?'\"\\0129.x²\u2028\ufeff", max_size=6),
)
def test_a_damaged_file_is_read_or_refused_and_never_crashes(start, cut, typed):
    with suppress(InputError):
        assert read(CONTEST[:start] + typed + CONTEST[start + cut :]).puzzles


def test_standards_can_be_three_times_in_order():
    named = "{grandmaster: 4:45, master: 8:00, expert: 16:00}"
    assert read(CONTEST.replace(named, "4:45 8:00, 16:00")).digest == read(CONTEST).digest
    assert "line 20" in problems(CONTEST.replace(named, "4:45 8 16:00"))[0]


def test_prose_that_looks_like_a_field_is_left_alone():
    [puzzle] = read(contest_of(UNIQUE + "note: |\n  grid:\n  see # below")).puzzles
    assert puzzle.billing.note == "grid:\nsee # below"


def test_a_puzzles_opening_is_checked_against_a_week_on_the_wall_clock():
    def week(opens, last):
        top = f"id: w\ntimezone: Europe/Berlin\nopens: {opens}\n"
        return f"{top}puzzles:\n- genre: cave\n  grid: '1'\n  opens: {last}\n"

    assert read(week("2027-10-25 18:00", "2027-11-01 17:30")).puzzles
    with pytest.raises(InputError, match="outside the contest"):
        read(week("2027-03-22 18:00", "2027-03-29 18:30"))


def test_a_packed_row_that_starts_like_a_comment_is_kept():
    contest = read("id: w\npuzzles:\n- genre: winddraughts\n  grid: |\n    ...\n    #vv\n    ...\n")
    assert contest.puzzles[0].body.puzzle.grid.rows == 3


def test_a_file_adds_what_a_link_lacks_and_overrides_nothing():
    link = "url: https://puzz.link/p?"
    (draft,) = read(contest_of(f"{link}mines/3/1/1h\ntotal: 2")).puzzles
    assert draft.body.puzzle.parts == {"total": (2,)}
    (problem,) = problems(contest_of(f"{link}battleship/6/6/rzv//c\nfleet: 1"))
    assert "stands in place of `fleet`" in problem
    (problem,) = problems(contest_of(f"{link}cave/2/1/2g\ntotal: 2"))
    assert "remove `total`" in problem


@pytest.mark.parametrize(
    "names", ["Off by one and cipher", "[off by one, Cipher]", "cipher offbyone"]
)
def test_a_variant_is_named_with_or_without_its_hyphens(names):
    (draft,) = read(contest_of(f"{UNIQUE}variants: {names}")).puzzles
    assert draft.body.puzzle.title == "Cave (cipher, off-by-one)"
