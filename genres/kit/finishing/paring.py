"""Taking back the added clues that a puzzle can do without."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random

from genres.kit.declaring.puzzle import Solution
from genres.kit.finishing.draft import Draft, Pieces, Slot, with_pieces
from genres.kit.generate.sketch import Sketch
from genres.kit.grid import Cell
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import CONFLICTS, Budget
from genres.kit.solving.diagnosis import differing, pared
from genres.kit.solving.loosening import add_switches

_EASILY = 300
"""A clue stays if it would take more conflicts to do without it, to keep the puzzle humane."""
_QUICKLY, _SURELY = 4_000_000, 1_000_000
_MENDINGS = (3, 3, 2, 1, 1, 1, 1, 1)
"""Each time it is not unique after all, one in so many of the doubtful cells' clues comes back."""


def thinned(draft: Draft, frame: Pieces, whole: Pieces, solution: Solution, rng: Random) -> Pieces:
    """Of pieces that make a draft unique, fewer that do. Its `frame` and layout stay."""

    def keeping(leaders: Sequence[Slot]) -> Pieces:
        slots = (slot for leader in leaders for slot in draft.orbit(leader))
        return {**frame, **{slot: whole[slot] for slot in slots}}

    def doubt(leaders: Sequence[Slot], budget: Budget) -> Iterator[Cell]:
        """Raises GaveUpError, as well for clues that need those which are gone."""
        budget.check()
        sketch = Sketch(with_pieces(draft.puzzle, keeping(leaders)), solution)
        if not sketch.is_true:
            raise GaveUpError
        return differing(sketch.puzzle, solution, budget, CONFLICTS)

    def enough(leaders: Sequence[Slot]) -> bool:
        with suppress(GaveUpError):
            return not any(doubt(leaders, budget))
        return False

    if draft.layout:
        return whole
    frame = {slot: whole[slot] if str(own.clue) == "?" else own for slot, own in frame.items()}
    # The first to go are of a sort that the setter has not used.
    used = {slot.field for slot in draft.given}
    leaders = sorted({draft.orbit(slot)[0] for slot in whole if whole[slot] != frame.get(slot)})
    leaders.sort(key=lambda slot: (slot.field in used, rng.random()))
    few = _roughly_pared(draft, whole, solution, leaders)
    roughly = len(few)
    for step in _MENDINGS:
        spare = [leader for leader in leaders if leader not in few]
        with suppress(GaveUpError):
            if not (cells := {*doubt(few, Budget(_SURELY * (1 + len(solution) // 100)))}):
                break
            near = {s for s in whole if cells.intersection(s.cells)}
            spare = [leader for leader in spare if near.intersection(draft.orbit(leader))] or spare
        few += spare[::step]
    else:
        few = leaders
    budget = Budget(_SURELY if len(few) == roughly else _QUICKLY)
    return keeping(pared(few, enough))


def _roughly_pared(
    draft: Draft, whole: Pieces, solution: Solution, leaders: Sequence[Slot]
) -> list[Slot]:
    """One formula serves every question, but its switches are rough, so it may be wrong."""
    model = Model()
    puzzle = with_pieces(draft.puzzle, whole)
    spelt = puzzle.genre.encode(model, puzzle).spell(solution)
    same = [literal for literals in spelt.values() for literal in literals]
    switches = add_switches(model)
    own = {piece.place for piece in draft.given.values()}
    places = {leader: {whole[slot].place for slot in draft.orbit(leader)} for leader in leaders}
    # A clue with no switch of its own cannot be tried without.
    loose = [s for s in leaders if places[s] <= switches.keys() and own.isdisjoint(places[s])]
    fixed = set(leaders).difference(loose)
    free = set().union(*map(places.__getitem__, loose)).difference(*map(places.__getitem__, fixed))
    model.clauses += [(switch,) for place, switch in switches.items() if place not in free]
    model.clauses.append([-literal for literal in same])
    needed = {switches[place] for place in free}
    budget = Budget(_QUICKLY + 25 * len(model.clauses))

    def enough(kept: Sequence[Slot]) -> bool:
        nonlocal needed
        on = [switches[place] for leader in reversed(kept) for place in sorted(places[leader])]
        if needed.issubset(on):
            return True
        with suppress(GaveUpError):
            budget.check()
            # Another solution is most likely to be much the same.
            search.solver.set_phases(same)
            if search.find(on, _EASILY) is None:
                needed = set(search.solver.get_core() or ())
                return True
        return False

    with budget.search(model) as search:
        kept = fixed.union(pared(loose, enough))
    return [leader for leader in leaders if leader in kept]
