from genres import find_genre
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.clues import Mark
from tests.genres.cases import LOOP_SIZES, Broken, Cases, loops, random_loop

YAJILIN = find_genre("yajilin")
APART, ONE_LOOP, CLUES_CLEAR, COUNT = YAJILIN.rules


def boards(puzzle):
    for board in loops(puzzle):
        yield board | {c: "#" for c in board.keys() - puzzle.clues.keys() if board[c] == "."}


def start(rng, grid):
    cells = rng.choices(grid.cells, k=rng.randrange(4))
    return Puzzle(YAJILIN, grid, dict.fromkeys(cells, Mark.UNKNOWN))


def plant(rng, grid):
    """Off a random loop, cells are shaded where they may be, and else are clues."""
    board = random_loop(rng, grid)
    for cell in rng.sample(grid.cells, len(grid.cells)):
        if board[cell] == "." and "#" not in map(board.get, grid.neighbours[cell]):
            board[cell] = "#"
    return Puzzle(YAJILIN, grid, {c: Mark.UNKNOWN for c in grid.cells if board[c] == "."}), board


CASES = Cases(
    YAJILIN,
    broken=(
        Broken(APART, ". . ./. . .", "se sw #/ne nw #"),
        Broken(ONE_LOOP, ". . ./. . .", "se sw #/ne nw ."),
        Broken(ONE_LOOP, ". . . ./. . . .", "se sw se sw/ne nw ne nw"),
        Broken(CLUES_CLEAR, "? ./. .", "se sw/ne nw"),
        Broken(CLUES_CLEAR, ". . ?/. . ?", "se sw #/ne nw ."),
        Broken(COUNT, ". . 0v/. . .", "se sw ./ne nw #"),
    ),
    clues="? 0^ 0> 1v 1< 1> 2v 2< 3>",
    boards=boards,
    sizes=LOOP_SIZES,
    start=start,
    plant=plant,
    rounds=100,
)
