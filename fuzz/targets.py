"""Each target feeds bytes to a parser. A refusal is fine; any other exception is a find."""

from contextlib import suppress

from bot.authoring.problems import InputError
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload
from bot.core.answers import AnswerKey, MalformedError, Shape, Style, read_entry
from genres import all_genres
from genres.kit.declaring.puzzle import Genre, InvalidPuzzleError, Puzzle
from genres.kit.links import LinkError, read_link, write_links
from genres.kit.links.penpa.packing import pack
from genres.kit.links.penpa.writer import SITE
from genres.kit.notation import puzzle_fields, read_puzzle

SHAPES = (
    Shape(Style.RUNS, (10, 12)),
    Shape(Style.RUNS, (64,)),
    Shape(Style.STEPS, (7, 7, 7)),
    Shape(Style.CELLS, (4, 4), largest=16),
    Shape(Style.CELLS, (64,), largest=4096),
    Shape(Style.SPARSE, (4, 4), largest=16),
    Shape(Style.DIGITS, (9, 9)),
    Shape(Style.WIDTHS, (12, 64)),
    Shape(Style.POSITIONS, (12,) * 3),
    Shape(Style.FREE),
)


def contest(data: bytes) -> None:
    """A contest file, or a zip of one."""
    for to_play in (True, False):
        try:
            read_contest(Upload("contest.yaml", data), "UTC", to_play=to_play)
        except InputError as refusal:
            _check_refusal(*refusal.problems)


def grid(data: bytes) -> None:
    """A byte for the genre, then the grid, `|`, and the regions."""
    genre = all_genres()[sum(data[:1]) % len(all_genres())]
    clues, _, regions = _text(data[1:]).partition("|")
    options = {option.name: option.default or 1 for option in genre.options}
    try:
        puzzle = read_puzzle(genre, clues, regions, options)
    except InvalidPuzzleError:
        return
    _check_text(puzzle)


def address(data: bytes) -> None:
    """Whatever is pasted as a link. Mutation gets far with puzz.link's, which are plain text."""
    _read_link(_text(data), None)


def penpa(data: bytes) -> None:
    """A byte for the genre, if any, then a drawing's text, which is deflated into a link."""
    choices = (None, *all_genres())
    _read_link(SITE + pack([_text(data[1:])]), choices[sum(data[:1]) % len(choices)])


def answer(data: bytes) -> None:
    """A byte for the key's shape, then what a player typed."""
    shape, typed = SHAPES[sum(data[:1]) % len(SHAPES)], _text(data[1:])
    try:
        entry = read_entry(shape, typed)
    except MalformedError:
        return
    entry.encode()  # it is stored
    key = AnswerKey(shape, (typed if shape.style is Style.FREE else entry,))
    assert key.matches(entry), "an answer must match itself"
    if shape.style is not Style.FREE:
        assert read_entry(shape, entry) == entry


def _text(data: bytes) -> str:
    return data.decode(errors="ignore")


def _read_link(url: str, genre: Genre | None) -> None:
    try:
        puzzle = read_link(url, all_genres(), genre=genre)
    except LinkError as refusal:
        _check_refusal(refusal)
        return
    for link in write_links(puzzle, None).values():
        assert read_link(link, all_genres(), genre=puzzle.genre) == puzzle
    with suppress(InvalidPuzzleError):
        _check_text(puzzle)


def _check_refusal(*reasons: object) -> None:
    assert reasons
    for reason in map(str, reasons):
        assert reason.isprintable()
        assert len(reason) < 1000, "a refusal must not repeat its input"


def _check_text(puzzle: Puzzle) -> None:
    fields = puzzle_fields(puzzle)
    clues, regions = (str(fields.get(name, "")) for name in ("grid", "regions"))
    parts = {part.field: fields[part.field] for part, _ in puzzle.given_parts}
    assert read_puzzle(puzzle.genre, clues, regions, puzzle.options, parts) == puzzle


TARGETS = {target.__name__: target for target in (contest, grid, address, penpa, answer)}
