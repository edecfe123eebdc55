"""puzz.link and Penpa+ addresses. They are decoded, never fetched."""

from collections.abc import Sequence

from genres.kit.genre import Genre
from genres.kit.keys import Marks
from genres.kit.links.address import PenpaData, PuzzLinkPath, locate
from genres.kit.links.errors import GenreNeededError, LinkError
from genres.kit.links.penpa.reader import read_penpa
from genres.kit.links.penpa.writer import write_penpa
from genres.kit.links.puzzlink import read_puzzlink, write_puzzlink
from genres.kit.puzzle import Options, Puzzle

__all__ = ["GenreNeededError", "LinkError", "read_link", "write_links"]


def read_link(
    url: str,
    genres: Sequence[Genre],
    *,
    genre: Genre | None = None,
    options: Options | None = None,
) -> Puzzle:
    """The puzzle in a pasted link. `genre` and `options` supply what the link leaves unsaid.

    The clues are of the genre's kinds, but have not been through its `validate`.
    """
    match locate(url):
        case PenpaData(packed):
            return read_penpa(packed, genres, genre, options or {})
        case PuzzLinkPath(path):
            return read_puzzlink(path, genres, genre, options or {})


def write_links(puzzle: Puzzle, marks: Marks | None, title: str = "") -> dict[str, str]:
    """Links for solving, under `penpa` and `puzzlink`, from each site that can hold the puzzle."""
    links = {"penpa": write_penpa(puzzle, marks, title), "puzzlink": write_puzzlink(puzzle)}
    return {site: link for site, link in links.items() if link}
