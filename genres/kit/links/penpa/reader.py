"""From a drawing to a puzzle: the genre's kinds of clue decide what each mark means."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from genres.kit.declaring.counted import Counting
from genres.kit.declaring.forms.key import KeyKind
from genres.kit.declaring.forms.letters import Letter
from genres.kit.declaring.puzzle import Genre, Options, Puzzle, Regions
from genres.kit.declaring.variant import Variant, every_variant
from genres.kit.givens.clues import Clue
from genres.kit.givens.coding.errors import GenreNeededError, LinkError, quoted, variant
from genres.kit.givens.coding.stamps import Content, Tone
from genres.kit.givens.coding.walls import sides
from genres.kit.givens.outlines import Compass
from genres.kit.grid import Cell, Grid, Wall, cell_name
from genres.kit.links.assembly import assemble, usual_regions, with_variants
from genres.kit.links.penpa.contents import Picture, stamps_of, without
from genres.kit.links.penpa.diagonals import without_diagonals
from genres.kit.links.penpa.document import Document, read_document
from genres.kit.links.penpa.wording import (
    IRREGULAR,
    check_plain,
    check_tagged_parts,
    choose_genre,
    stated_options,
    tagged_variants,
)
from genres.kit.shapes import GridLines


def read_penpa(
    packed: str,
    genres: Sequence[Genre],
    asked: Genre | None,
    options: Options,
    variants: Sequence[Variant] = (),
    *,
    plain: bool = False,
) -> Puzzle:
    document = read_document(packed)
    try:
        genre = choose_genre(document, genres, asked)
    except GenreNeededError:
        # Nobody is asked to name the genre of a drawing that every genre would refuse.
        if not any(_has_parts(document, other) for other in genres):
            Picture(without_diagonals(document) or document, small_numbers=True, sides=True)
        raise
    variants = [*variants, *tagged_variants(document)]
    if genre.form.digits and (bare := without_diagonals(document)):
        document = bare
        variants += [each for each in every_variant().values() if each.diagonals]
    parts, rest = _parts(document, varied := with_variants(genre, variants))
    picture = Picture(
        rest, small_numbers=_has_room_numbers(genre), sides=Compass in genre.clue_kinds
    )
    grid = document.board.grid
    clues = _clues(picture, varied) | _empty_boxes(picture, genre, grid)
    options = {**stated_options(document, genre), **_margin_count(picture, genre), **options}
    puzzle = assemble(genre, grid, clues, _walls(picture, genre, grid, clues), options, parts)
    puzzle = replace(puzzle, genre=varied)
    check_tagged_parts(document, puzzle)
    if genre.regions is Regions.OPTIONAL:
        if grid == Grid(1, 1):  # It has no room for a wall.
            puzzle = replace(puzzle, regions={(0, 0): 0})
        _check_regions(puzzle, irregular=IRREGULAR in document.tags)
    # Last, so that the setter is not asked about a puzzle that would be refused anyway.
    if not plain:
        check_plain(document, puzzle, genres)
    return puzzle


def _has_room_numbers(genre: Genre) -> bool:
    return any(isinstance(each, Counting) and each.in_rooms for each in genre.conditions)


def _clues(picture: Picture, genre: Genre) -> dict[Cell, Clue]:
    backing, clues = _backing(picture.cells.values(), genre), {}
    for cell, content in sorted(picture.cells.items()):
        if (clue := _clue(content, genre, backing)) is None:
            raise variant(
                f"{_describe(content)} at {cell_name(cell)} that {genre.title} does not have"
            )
        clues[cell] = clue
    return clues


def _backing(contents: Collection[Content], genre: Genre) -> tuple[Tone | None, Tone | None]:
    """The circle and shade behind every number are a manner of printing. Behind some, a clue."""
    backings = {(content.circle, content.shade) for content in contents}
    if len(backings) == 1 and not genre.form.digits and any(content.text for content in contents):
        circle, shade = backings.pop()
        dark = shade or circle is Tone.BLACK
        # Where the solver shades cells, a dark one may be a given.
        if not (dark and KeyKind.SHADED in genre.form.kinds):
            return circle, shade
    return Tone.WHITE if genre.look.circled else None, None


def _empty_boxes(picture: Picture, genre: Genre, grid: Grid) -> dict[Cell, Clue]:
    """Where an outline alone is a clue: cells with one that their neighbours do not account for."""
    blank = _clue(Content(), genre, (None, None))
    if not blank or not blank.outlined:
        return {}
    drawn, near = picture.walls.keys() | picture.erased, grid.neighbours
    empty = set(grid.cells) - picture.cells.keys()
    boxed = {c for c in empty if all((min(c, n), max(c, n)) in drawn for n in near[c])}
    walled = (pair for wall in picture.walls for pair in (wall, wall[::-1]))
    return {c: blank for c, other in walled if c in boxed and other in empty and other not in boxed}


def _clue(content: Content, genre: Genre, backing: tuple[Tone | None, Tone | None]) -> Clue | None:
    content = replace(content, reading=genre.read_as)
    backed = (content.circle, content.shade) == backing
    bare = replace(content, circle=None, shade=None) if backed else content
    readings = (kind.from_penpa(each) for each in (content, bare) for kind in genre.clue_kinds)
    return next(filter(None, readings), None)


def _parts(document: Document, genre: Genre) -> tuple[dict[str, object], Document]:
    """What the genre's parts read, and the drawing that they leave."""
    if not genre.parts:
        return {}, document
    stamps, blank = stamps_of(document), Puzzle(genre, document.board.grid)
    left = list(stamps.values())
    parts = {part.field: part.from_penpa(left, blank) for part in genre.parts}
    kept = set(map(id, left))
    return parts, without(document, {key for key in stamps if id(stamps[key]) not in kept})


def _has_parts(document: Document, genre: Genre) -> bool:
    try:
        return any(_parts(document, genre)[0].values())
    except LinkError:
        return False


def _describe(content: Content) -> str:
    if content.symbol:
        return f"a {quoted(content.symbol[0])} symbol"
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
    """The genre's count is a number by a star, or letters from A. Other numbers mean a variant."""
    name = next((option.name for option in genre.options if not option.choices), None)
    counts, lettered = set(), Letter in genre.clue_kinds
    for (down, across), text in picture.margin_texts.items():
        near = {(down + d, across + a) for d in range(-2, 3) for a in range(-2, 3)}
        count = re.fullmatch(r"[x×=]? ?([0-9]{1,2}) ?[x×]? ?([★☆⭐*]|stars?)?", text.lower())
        if name and count and (count[2] or near & picture.margin_stars):
            counts.add(int(count[1]))
        elif name and lettered and (last := re.fullmatch(r"\(?a ?[-–~] ?([a-z])\)?", text.lower())):
            counts.add(ord(last[1]) - ord("a") + 1)
        elif re.fullmatch(r"[-+0-9?,. ]+(_[0-7])?", text) and re.search("[0-9?]", text):
            raise variant("numbers outside the grid")
    if len(counts) > 1:
        raise variant("numbers outside the grid")
    return {name: counts.pop()} if name and counts else {}


def _walls(picture: Picture, genre: Genre, grid: Grid, clues: Mapping[Cell, Clue]) -> set[Wall]:
    def matters(wall: Wall) -> bool:
        return not any(cell in clues and clues[cell].outlined for cell in wall)

    walls = set(filter(matters, picture.walls))
    has_walls = genre.regions is not Regions.NEVER or any(part.is_walls for part in genre.parts)
    if has_walls and len({picture.walls[wall] for wall in walls}) > 1:
        raise variant("walls of several kinds")
    erased = set(filter(matters, picture.erased)) - walls
    everywhere = len(picture.erased | walls) == sum(map(len, sides(grid)))
    if erased and not everywhere and genre.look.ruling in (GridLines.SOLID, GridLines.DASHED):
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
