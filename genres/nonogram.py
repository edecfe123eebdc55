"""Nonogram."""

from collections.abc import Iterator, Sequence

from genres.kit.declaring.encoder import SHADED, Encoder
from genres.kit.declaring.forms.key import Key, run_lengths
from genres.kit.declaring.forms.shading import SHADING, Shading
from genres.kit.declaring.genre import Example, Genre, KeyKind, PuzzLink, Recipe, rule
from genres.kit.declaring.parts.line_runs import LINE_RUNS, LINE_RUNS_CODEC
from genres.kit.declaring.parts.outside import FIELD, line_from, place_name
from genres.kit.declaring.puzzle import Flaw, Puzzle, Solution
from genres.kit.declaring.rule import Numeric
from genres.kit.generate import placings
from genres.kit.givens.given import Givens
from genres.kit.givens.reading import LITERALLY, Claim
from genres.kit.sat.constraints.runs import runs_in_order
from genres.kit.sat.model import FALSE


class Painting(Shading):
    @property
    def keys(self) -> Sequence[Key]:
        """Not the shaded runs, for they are the clues."""
        return [SHADING.key(KeyKind.UNSHADED)]


class RunsInOrder(Numeric):
    clue_fault = "would not match its line"

    def encode(self, encoder: Encoder) -> None:
        model, shaded = encoder.model, encoder.layer(SHADED)
        for place, lengths in model.each(LINE_RUNS.of(encoder.puzzle) or {}):
            runs = []
            for index, written in enumerate(lengths):
                most = max(encoder.grid.rows, encoder.grid.cols)
                meant = {} if written is None else encoder.meanings((place, index), written, most)
                # Only a number that stands alone can be 0.
                runs.append({n: meant[n] for n in meant if (len(lengths) > 1) <= n <= most})
                if written is not None:
                    model.add(FALSE, *runs[-1].values())
            runs_in_order(model, [shaded[cell] for cell in line_from(encoder.grid, place)], runs)

    def claims(self, puzzle: Givens, solution: Solution) -> Iterator[Claim]:
        for place, lengths in (LINE_RUNS.of(puzzle) or {}).items():
            runs = run_lengths([solution[c] == SHADED.text for c in line_from(puzzle.grid, place)])
            yield lengths, [() if runs == (0,) and lengths in [(), (None,)] else runs]


RUNS = rule(
    "runs",
    "Shade cells so that the numbers beside each row and column are the lengths of its shaded "
    "runs, in order. A line with no numbers, or 0, is empty.",
    RunsInOrder(),
)


def validate(puzzle: Puzzle) -> Iterator[Flaw]:
    if not (lines := LINE_RUNS.of(puzzle)):
        yield Flaw(f"Nonogram needs `{FIELD}`, with {LINE_RUNS.how}", field=FIELD)
    for place, lengths in lines.items() if lines and puzzle.reading is LITERALLY else ():
        room, needed = len(line_from(puzzle.grid, place)), sum((n or 1) + 1 for n in lengths) - 1
        if 0 in lengths or needed > room:
            fault = "include a 0" if 0 in lengths else f"need {needed} cells, and it has {room}"
            where = place_name(puzzle.grid, place)
            yield Flaw(f"the runs at {where} {fault}; correct them", field=FIELD)


def refute(puzzle: Puzzle) -> str | None:
    lines, grid = LINE_RUNS.of(puzzle) or {}, puzzle.grid
    if len(lines) < grid.rows + grid.cols or any(None in lengths for lengths in lines.values()):
        return None
    rows, columns = (sum(n or 0 for at in lines if at[i] < 0 for n in lines[at]) for i in (1, 0))
    return f"its rows shade {rows} cells, and its columns {columns}" if rows != columns else None


NONOGRAM = Genre(
    name="nonogram",
    title="Nonogram",
    aliases=("picross", "paint-by-numbers"),
    credit="Invented by Non Ishida and, independently, Tetsuya Nishio (1987).",
    form=Painting(),
    key=KeyKind.UNSHADED,
    rules=(RUNS,),
    examples=(Example(parts={"outside": {"top": "1 2,1 4 1,1 2,1", "left": "1,1 2,1 3 3 1,1"}}),),
    clue_kinds=(),
    parts=(LINE_RUNS,),
    validate=validate,
    refute=refute,
    puzzlink=PuzzLink(("nonogram",), LINE_RUNS_CODEC),
    recipe=Recipe(placings.blots, thinned=False, depths=(1, 2, 8), pace=0.4, efforts=(5, 8)),
)
