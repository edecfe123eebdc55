"""puzz.link, Penpa+ and f-puzzles addresses. They are decoded, never fetched."""

from collections.abc import Sequence
from dataclasses import replace

from genres.kit.declaring.puzzle import Genre, Options, Puzzle
from genres.kit.declaring.variant import Variant
from genres.kit.givens.coding.errors import GenreNeededError, LinkError, WordingError
from genres.kit.keys import Marks
from genres.kit.links.address import PenpaData, PuzzLinkPath, SavedFile, locate
from genres.kit.links.assembly import with_variants
from genres.kit.links.penpa.document import read_document
from genres.kit.links.penpa.reader import read_penpa
from genres.kit.links.penpa.writer import write_penpa
from genres.kit.links.puzzlink import read_puzzlink, read_saved, unmarked, write_puzzlink
from genres.kit.links.sudokupad.packing import unpack
from genres.kit.links.sudokupad.reader import read_pad, words_of

__all__ = ["GenreNeededError", "LinkError", "WordingError", "link_text", "read_link", "write_links"]


def read_link(
    url: str,
    genres: Sequence[Genre],
    *,
    genre: Genre | None = None,
    options: Options | None = None,
    plain: bool = False,
    variants: Sequence[Variant] = (),
) -> Puzzle:
    """The puzzle in a pasted link. `genre`, `options` and `variants` supply what it leaves unsaid.

    `plain` is the setter's word that its title and rules text add no rule.
    The clues are of the genre's kinds, but have not been through its `validate`.
    """
    if pad := unpack(url):
        return read_pad(pad, genres, genre, options or {}, variants, plain=plain)
    match locate(url):
        case PenpaData(packed):
            return read_penpa(packed, genres, genre, options or {}, variants, plain=plain)
        case SavedFile(text):
            puzzle = read_saved(text, genres, genre, options or {})
        case PuzzLinkPath(path):
            # The author's mark for extra rules is explained, once the setter names them.
            path = unmarked(path) if variants else path
            puzzle = read_puzzlink(path, genres, genre, options or {})
    return replace(puzzle, genre=with_variants(puzzle.genre, variants))


def link_text(url: str) -> str:
    """The title and the rules text of a link that can be read. puzz.link has neither."""
    if pad := unpack(url):
        return "\n".join(words_of(pad)).strip()
    if not isinstance(found := locate(url), PenpaData):
        return ""
    document = read_document(found.packed)
    return f"{document.title}\n{document.rules}".strip()


def write_links(puzzle: Puzzle, marks: Marks | None, title: str = "") -> dict[str, str]:
    """Links for solving, under `penpa` and `puzzlink`, from each site that can hold the puzzle."""
    links = {"penpa": write_penpa(puzzle, marks, title), "puzzlink": write_puzzlink(puzzle)}
    return {site: link for site, link in links.items() if link}
