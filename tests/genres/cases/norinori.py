from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from tests.genres.cases import TINY, Broken, Cases, grown_regions
from tests.genres.rooms import in_rooms

NORINORI = find_genre("norinori")
TWO_EACH, DOMINOES = NORINORI.rules


def plant(rng, grid):
    """Dominoes that share no edge, and a region round each."""
    dominoes, near = [], set()
    for pair in rng.sample(grid.pairs, len(grid.pairs)):
        if near.isdisjoint(pair):
            dominoes.append(pair)
            near.update(*(grid.neighbours[cell] for cell in pair))
    shading = dict.fromkeys(grid.cells, ".") | {cell: "#" for pair in dominoes for cell in pair}
    return Puzzle(NORINORI, grid, regions=grown_regions(rng, grid, dominoes)), shading


CASES = Cases(
    NORINORI,
    broken=(
        Broken(TWO_EACH, None, "# # . . .", "A A B B B"),
        Broken(TWO_EACH, None, "# # . # #", "A A A A A"),
        Broken(DOMINOES, None, "# . #", "A A A"),
        Broken(DOMINOES, None, "# # # #", "A A B B"),
    ),
    sizes=(*TINY, (2, 5)),
    start=in_rooms(NORINORI, size=3),
    plant=plant,
)
