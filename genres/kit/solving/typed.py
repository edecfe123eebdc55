"""Which puzzle a typed grid is, where its rim may be givens or the clues round a smaller grid."""

from collections.abc import Mapping

from genres.kit.declaring.parts.outside import FIELD, Side
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import Genre, Options, Puzzle
from genres.kit.givens.given import Flaw, InvalidPuzzleError
from genres.kit.notation import typed_readings
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget

_ALLOWANCE = 3_000_000


def read_typed(
    genre: Genre,
    grid: str | None,
    regions: str | None,
    options: Options,
    parts: Mapping[str, Field],
) -> Puzzle:
    """Where there is doubt, the reading that has one solution. Raises InvalidPuzzleError."""
    readings = likeliest, *others = typed_readings(genre, grid, regions, options, parts)
    if not others:
        return likeliest
    sound = [puzzle for puzzle in readings if _may_be_unique(puzzle)]
    if likeliest in sound and len(_sides(likeliest)) == len(Side) and not likeliest.clues:
        return likeliest  # Any other reading has all its givens along the rim.
    # An unlikely frame can have one solution by chance, when the puzzle that was meant has a slip.
    if len(sound) == 1 and (sound[0] is likeliest or not _sides(sound[0])):
        return sound[0]
    if not sound and not (likeliest.clues and _sides(likeliest)):
        return likeliest
    rival = next((puzzle for puzzle in sound if puzzle is not likeliest), others[0])
    blank = " ".join("." * max(puzzle.grid.cols for puzzle in readings))
    message = (
        f"`grid` may be {_described(likeliest)}, or {_described(rival)}; move the clues round it "
        f"to `{FIELD}` or, if it has none, add `{FIELD}: {{top: {blank}}}`"
    )
    raise InvalidPuzzleError([Flaw(message, field="grid")])


def _may_be_unique(puzzle: Puzzle) -> bool:
    try:
        return not puzzle.genre.refute(puzzle) and len(Budget(_ALLOWANCE).solutions(puzzle, 2)) == 1
    except GaveUpError:
        return True


def _sides(puzzle: Puzzle) -> list[Side]:
    """Those that have a clue."""
    clued = {*puzzle.parts.get(FIELD, ())}
    return [side for side in Side if not clued.isdisjoint(side.places(puzzle.grid))]


def _described(puzzle: Puzzle) -> str:
    clues = f"clues outside ({', '.join(sides)})" if (sides := _sides(puzzle)) else "only givens"
    return f"{puzzle.grid.rows}x{puzzle.grid.cols} with {clues}"
