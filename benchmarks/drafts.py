"""How often a draft is finished, and how quickly.

    python -m benchmarks.drafts CORPUS... [--cells N] [--genre NAME]

From each file, the unique puzzle nearest to that size loses some of its clues, or has its numbers
turned to `?`. Each result is proved, and held to the draft's clues, symmetry and layout.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

from benchmarks.corpus import cases_in, puzzle_of
from genres import every_genre
from genres.kit.declaring.forms.network import Paths
from genres.kit.declaring.parts.line_runs import LINE_RUNS
from genres.kit.declaring.parts.part import Field
from genres.kit.declaring.puzzle import InvalidPuzzleError, Puzzle
from genres.kit.finishing.draft import Draft, pieces_of
from genres.kit.finishing.search import finish
from genres.kit.grid import Cell
from genres.kit.language.catalogue import own_genres
from genres.kit.notation import puzzle_fields, read_fields
from genres.kit.sat.search import GaveUpError
from genres.kit.scan import load
from genres.kit.solving.budget import Budget
from genres.kit.solving.proof import Verdict, collector_paused, prove

_KEPT = {"A third gone": 2 / 3, "Two thirds gone": 1 / 3, "Nine tenths gone": 0.1}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+", help="folders of GENRE.jsonl files")
    parser.add_argument("--cells", type=int, default=64)
    parser.add_argument("--genre", action="append", help="default: all")
    args = parser.parse_args()

    cookbook = load(Path(__file__).parents[1] / "docs/cookbook.yaml")
    genres = every_genre() | own_genres(cookbook["genres"])
    times, failed = defaultdict[str, list[float]](list), defaultdict[str, list[str]](list)
    for path in sorted(path for folder in args.corpus for path in folder.glob("*.jsonl")):
        if path.stem not in (args.genre or genres):
            continue
        puzzles = (
            puzzle_of(case, genres) for case in cases_in(path) if case["verdict"] == "unique"
        )
        whole = min(puzzles, key=lambda puzzle: abs(len(puzzle.grid.cells) - args.cells))
        for how, draft in drafts_of(whole):
            began = process_time()
            with collector_paused():
                done = finish(Draft(draft)).puzzle
            times[how].append(process_time() - began)
            print(f"{path.stem}, {how}: {bool(done)}, {times[how][-1]:.2f} s", file=sys.stderr)
            failed[how] += [path.stem] * (not done)
            assert not done or is_true_to(done, Draft(draft)), (path.stem, how)
    print("| Draft | Finished | Median s | Within 1 s | Longest s | Not finished |")
    print("|---|--:|--:|--:|--:|---|")
    for how, own in times.items():
        done_of, quick = f"{len(own) - len(failed[how])}/{len(own)}", sum(t < 1 for t in own)
        spread = f"{median(own):.2f} | {quick} | {max(own):.1f}"
        print(f"| {how} | {done_of} | {spread} | {', '.join(failed[how])} |")


def drafts_of(whole: Puzzle) -> Iterator[tuple[str, Puzzle]]:
    """Those that are valid, and not unique."""
    groups, makers = groups_of(whole), dict[str, Callable[[], Puzzle]]()
    for how, share in _KEPT.items():
        some = Random(0).sample(groups, round(share * len(groups)))
        makers[how] = partial(keeping, whole, {place for group in some for place in group})
    makers["Numbers turned to `?`"] = partial(blanked, whole)
    for how, make in makers.items():
        with suppress(InvalidPuzzleError):
            if (draft := make()) != whole and not is_unique(draft):
                yield how, draft


def is_unique(puzzle: Puzzle) -> bool:
    """As far as a short search can tell: a sparse draft's proof may never end."""
    with suppress(GaveUpError):
        return len(Budget(1_000_000).solutions(puzzle, 2)) == 1
    return False


def groups_of(whole: Puzzle) -> list[list[Cell]]:
    """The places that go together: a line's two ends, or those of a half turn that it has."""
    groups = defaultdict[object, list[Cell]](list)
    turned = {(r, c): (whole.grid.rows - 1 - r, whole.grid.cols - 1 - c) for r, c in whole.clues}
    twins = turned if {*turned.values()} == turned.keys() else {}
    for place in dict.fromkeys(piece.place for piece in pieces_of(whole).values()):
        is_end = isinstance(whole.form, Paths)
        groups[whole.clues[place] if is_end else min(place, twins.get(place, place))].append(place)
    return [*groups.values()]


def keeping(whole: Puzzle, places: set[Cell]) -> Puzzle:
    """Less any `?`, which would be taken for a layout."""
    clues = {c: clue for c, clue in whole.clues.items() if c in places and "?" not in str(clue)}
    parts = dict(whole.parts)
    for part, value in whole.given_parts:
        if any(part.pieces(value, whole.grid)) and part != LINE_RUNS:  # A nonogram needs them all.
            parts[part.field] = part.keeping(value, places)
    return read_fields(whole.genre, puzzle_fields(replace(whole, clues=clues, parts=parts)))


def blanked(whole: Puzzle) -> Puzzle:
    def blank(field: Field) -> Field:
        if isinstance(field, Mapping):
            return {side: blank(own) for side, own in field.items()}
        return re.sub(r"\d+[<>^v]?", "?", str(field))

    fields = puzzle_fields(whole)
    numbered = fields.keys() & {"grid", "corners", "outside"}
    return read_fields(whole.genre, fields | {name: blank(fields[name]) for name in numbered})


def is_true_to(done: Puzzle, draft: Draft) -> bool:
    after = pieces_of(done)
    new = after.keys() - draft.given.keys()
    return (
        prove(done).verdict is Verdict.UNIQUE
        and all(after[slot] == own or slot in draft.layout for slot, own in draft.given.items())
        and not (draft.layout and new)
        and all(new.issuperset(draft.orbit(slot)) for slot in new)
    )


if __name__ == "__main__":
    main()
