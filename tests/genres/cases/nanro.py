from genres import find_genre
from tests.genres.cases import Broken, Cases, shadings
from tests.genres.rooms import in_rooms

NANRO = find_genre("nanro")
COUNTS, CONNECTED, NO_BLOCK, EQUALS_APART, GIVENS = NANRO.rules


def numberings(puzzle):
    for shading in shadings(puzzle):
        board = dict(shading)
        for region in puzzle.region_cells:
            own = [cell for cell in region if shading[cell] == "#"]
            board |= dict.fromkeys(own, str(len(own)))
        yield board


CASES = Cases(
    NANRO,
    broken=(
        Broken(COUNTS, ". .", "1 .", "A B"),
        Broken(COUNTS, ". .", "2 .", "A A"),
        Broken(CONNECTED, ". . .", "2 . 2", "A A A"),
        Broken(NO_BLOCK, ". ./. .", "4 4/4 4", "A A/A A"),
        Broken(EQUALS_APART, ". .", "1 1", "A B"),
        Broken(GIVENS, "1 .", "2 2", "A A"),
        Broken(GIVENS, "? .", ". 1", "A A"),
    ),
    clues="0 1 2 3 4 ?",
    boards=numberings,
    start=in_rooms(NANRO),
)
