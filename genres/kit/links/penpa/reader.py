"""From a drawing to a puzzle: the genre's kinds of clue decide what each mark means."""

import re
from collections.abc import Mapping, Sequence

from genres.kit.clues import Arrow, Clue, Count, Mark, Number, Runs
from genres.kit.genre import Form, Genre, Regions
from genres.kit.grid import Cell, Grid, cell_name
from genres.kit.links.assembly import assemble, usual_regions
from genres.kit.links.errors import LinkError, variant
from genres.kit.links.penpa.document import read_document
from genres.kit.links.penpa.picture import Content, Picture, Tone
from genres.kit.links.penpa.wording import IRREGULAR, check_plain, choose_genre, stated_options
from genres.kit.links.walls import Wall, sides
from genres.kit.puzzle import Options, Puzzle

_PEARLS = {Tone.WHITE: Mark.WHITE_PEARL, Tone.BLACK: Mark.BLACK_PEARL}
_NUMBER = re.compile("[0-9]{1,7}")


def read_penpa(
    packed: str,
    genres: Sequence[Genre],
    asked: Genre | None,
    options: Options,
    *,
    plain: bool = False,
) -> Puzzle:
    document = read_document(packed)
    picture = Picture(document)
    genre = choose_genre(document, genres, asked)
    if document.diagonals and genre.form is Form.DIGITS:
        raise variant("a rule for the diagonals")
    grid, clues = document.board.grid, _clues(picture, genre)
    options = {**stated_options(document, genre), **_margin_count(picture, genre), **options}
    puzzle = assemble(genre, grid, clues, _walls(picture, genre, grid, clues), options)
    if genre.regions is Regions.OPTIONAL:
        _check_regions(puzzle, irregular=IRREGULAR in document.tags)
    # Last, so that the setter is not asked about a puzzle that would be refused anyway.
    if not plain:
        check_plain(document, puzzle, genres)
    return puzzle


def _clues(picture: Picture, genre: Genre) -> dict[Cell, Clue]:
    # Circles round every number are a manner of printing. Round only some, they mean something.
    circled = genre.look.circled or (
        genre.form is not Form.DIGITS
        and all(content.circle for content in picture.cells.values())
        and any(content.text for content in picture.cells.values())
    )
    clues = {}
    for cell, content in sorted(picture.cells.items()):
        if (clue := _clue(content, genre, circled=circled)) is None:
            raise variant(
                f"{_describe(content)} at {cell_name(cell)} that {genre.title} does not have"
            )
        clues[cell] = clue
    return clues


def _clue(content: Content, genre: Genre, *, circled: bool) -> Clue | None:
    kinds, text = genre.clue_kinds, content.text
    if len(content.arrows) > 1:
        return None
    if Count in kinds:
        return _count(content)
    if content.shade:
        return (
            Mark.SHADED
            if content == Content(shade=content.shade) and Mark.SHADED in kinds
            else None
        )
    if content.arrows:
        return Arrow(*content.arrows) if Arrow in kinds and not (text or content.circle) else None
    if content.circle and _PEARLS[content.circle] in kinds:
        return None if text else _PEARLS[content.circle]
    if content.circle and not (circled and content.circle is Tone.WHITE):
        return None
    if Runs in kinds:
        return _runs(text)
    return _number(content) if Number in kinds else None


def _number(content: Content) -> Number | None:
    if content.text in ("", "?"):
        return Number(None)
    several = content.clustered and len(content.text) > 1
    return Number(int(content.text)) if _NUMBER.fullmatch(content.text) and not several else None


def _runs(text: str) -> Runs | None:
    lengths = re.sub("[ ,]", "", text)
    if not re.fullmatch("[0-9?]{1,4}", lengths):
        return None
    return Runs(tuple(None if length == "?" else int(length) for length in lengths))


def _count(content: Content) -> Clue | None:
    if content.circle or content == Content(shade=Tone.BLACK):
        return None
    if content.text in ("", "?"):
        return Mark.UNKNOWN
    if content.arrows and _NUMBER.fullmatch(content.text):
        return Count(int(content.text), *content.arrows)
    return None


def _describe(content: Content) -> str:
    if content.text and not re.fullmatch("[0-9?]+", content.text):
        return "letters or signs"
    seen = {
        "a circle": content.circle,
        "shading": content.shade,
        "an arrow": content.arrows,
        "a number": content.text,
    }
    return " with ".join(name for name, there in seen.items() if there)


def _margin_count(picture: Picture, genre: Genre) -> Options:
    """A number beside a star is the genre's count. Any other number out there is a variant's."""
    name = next((option.name for option in genre.options if not option.choices), None)
    counts = set()
    for (down, across), text in picture.margin_texts.items():
        near = {(down + d, across + a) for d in range(-2, 3) for a in range(-2, 3)}
        count = re.fullmatch(r"[x×=]? ?([0-9]{1,2}) ?[x×]? ?([★☆⭐*]|stars?)?", text.lower())
        if name and count and (count[2] or near & picture.margin_stars):
            counts.add(int(count[1]))
        elif re.fullmatch(r"[-+0-9?,. ]+(_[0-7])?", text) and re.search("[0-9?]", text):
            raise variant("numbers outside the grid")
    if len(counts) > 1:
        raise variant("numbers outside the grid")
    return {name: counts.pop()} if name and counts else {}


def _walls(picture: Picture, genre: Genre, grid: Grid, clues: Mapping[Cell, Clue]) -> set[Wall]:
    def matters(wall: Wall) -> bool:
        # A count's cell is often outlined, or joined to its like.
        return Count not in genre.clue_kinds or not any(cell in clues for cell in wall)

    walls = set(filter(matters, picture.walls))
    has_walls = genre.wall_rule or genre.regions is not Regions.NEVER
    if has_walls and len({picture.walls[wall] for wall in walls}) > 1:
        raise variant("walls of several kinds")
    erased = set(filter(matters, picture.erased)) - walls
    everywhere = len(picture.erased | walls) == sum(map(len, sides(grid)))
    if erased and not everywhere and genre.form is not Form.EDGE_LOOP:
        raise variant(f"cells merged at {cell_name(min(erased)[0])}")
    return walls


def _check_regions(puzzle: Puzzle, *, irregular: bool) -> None:
    genre, grid = puzzle.genre, puzzle.grid
    if puzzle.regions is None:
        raise LinkError(
            f"A {grid.rows}x{grid.cols} {genre.title} has no usual boxes. "
            f"Draw its regions, and tag it '{IRREGULAR}'."
        )
    if puzzle.regions != usual_regions(puzzle) and not irregular:
        raise LinkError(
            f"The walls are not the usual boxes of {genre.title}, so this is a jigsaw or another "
            f"variant. If they only replace the boxes, tag it '{IRREGULAR}' and share it again."
        )
