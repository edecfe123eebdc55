"""A setter's link to an unproved puzzle. It may carry a solution, which players never get."""

import re
from urllib.parse import unquote

from genres.kit.givens.coding.errors import LinkError
from genres.kit.keys import Marks
from genres.kit.links.penpa import answers, stripping
from genres.kit.links.penpa.packing import inflate
from genres.kit.links.solutions import Carried
from genres.kit.links.sudokupad import carried as sudokupad
from genres.kit.links.sudokupad.packing import unpack


def solution_in(url: str) -> Carried | None:
    """Raises LinkError, with the reason, if there is one that gives no key."""
    if pad := unpack(url):
        return sudokupad.solution_of(pad)
    return answers.solution_of(fields) if (fields := _penpa_fields(url)) else None


def players_link(url: str, marks: Marks | None = None, *, pencil_marks: bool = False) -> str:
    """Another site's stays as it is. Raises LinkError if no solution can be ruled out."""
    if pad := unpack(url):
        return sudokupad.for_players(pad, marks, pencil_marks=pencil_marks)
    if fields := _penpa_fields(url):
        return stripping.for_players(fields["p"], marks)
    if "pzprv3" in url:
        raise LinkError("The link is a saved file, marks and all. Use puzz.link's Export URL.")
    return url


def _penpa_fields(url: str) -> dict[str, str]:
    """Empty unless it says that it is Penpa+, or its data is."""
    page, *rest = re.split("[?#&]", unquote(url))
    fields = {name: value for name, _, value in (field.partition("=") for field in rest)}
    packed = fields.get("p", "")
    # Penpa+ also opens a puzz.link address, which holds no more than its clues.
    if not packed or (packed.startswith("http") and not fields.keys() & {"a", "r"}):
        return {}
    says = "penpa" in page.lower() or fields.get("m") in ("solve", "edit")
    return fields if says or "\n" in (inflate(packed) or "") else {}
