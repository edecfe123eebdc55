"""Taking back the added clues that a puzzle can do without."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random

from genres.kit.declaring.puzzle import Solution
from genres.kit.finishing.draft import Draft, Pieces, Slot, with_pieces
from genres.kit.sat.model import Model
from genres.kit.sat.search import GaveUpError
from genres.kit.solving.budget import Budget
from genres.kit.solving.diagnosis import pared
from genres.kit.solving.loosening import add_switches

_CONFLICTS = 300
"""A clue stays if it would take more to do without it, so a person can still solve the puzzle."""
_QUICKLY, _SURELY = 4_000_000, 1_500_000


def thinned(draft: Draft, frame: Pieces, whole: Pieces, solution: Solution, rng: Random) -> Pieces:
    """Of pieces that make a draft unique, fewer that do. Its `frame` and layout stay."""

    def keeping(leaders: Sequence[Slot]) -> Pieces:
        slots = (slot for leader in leaders for slot in draft.orbit(leader))
        return {**frame, **{slot: whole[slot] for slot in slots}}

    def surely(leaders: Sequence[Slot]) -> bool:
        with suppress(GaveUpError):
            puzzle = with_pieces(draft.puzzle, keeping(leaders))
            return not puzzle.genre.validate(puzzle) and budget.solutions(puzzle, 2) == [solution]
        return False

    if draft.layout:
        return whole
    # The first to go are of a sort that the setter has not used, and the last are in their places.
    used = {slot.field for slot in draft.given}
    leaders = sorted({draft.orbit(slot)[0] for slot in whole if whole[slot] != frame.get(slot)})
    leaders.sort(key=lambda slot: (slot.field in used, slot in draft.given, rng.random()))
    few = _roughly_pared(draft, whole, solution, leaders)
    budget = Budget(_QUICKLY)
    if not surely(few):
        return keeping(pared(leaders, surely))
    budget = Budget(_SURELY)
    return keeping(pared(few, surely))


def _roughly_pared(
    draft: Draft, whole: Pieces, solution: Solution, leaders: Sequence[Slot]
) -> list[Slot]:
    """One formula serves every question, but its switches are rough, so it may be wrong."""
    model, budget = Model(), Budget(_QUICKLY)
    puzzle = with_pieces(draft.puzzle, whole)
    spelt = puzzle.genre.encode(model, puzzle).spell(solution)
    same = [literal for literals in spelt.values() for literal in literals]
    switches = add_switches(model)
    own = {piece.place for slot, piece in draft.given.items() if slot not in whole}
    places = {leader: {whole[slot].place for slot in draft.orbit(leader)} for leader in leaders}
    # A clue with no switch of its own cannot be tried without.
    loose = [s for s in leaders if places[s] <= switches.keys() and own.isdisjoint(places[s])]
    fixed = set(leaders).difference(loose)
    free = set().union(*map(places.__getitem__, loose)).difference(*map(places.__getitem__, fixed))
    model.clauses += [(switch,) for place, switch in switches.items() if place not in free]
    model.clauses.append([-literal for literal in same])
    needed = {switches[place] for place in free}

    def enough(kept: Sequence[Slot]) -> bool:
        nonlocal needed
        on = [switches[place] for leader in reversed(kept) for place in sorted(places[leader])]
        if needed.issubset(on):
            return True
        with suppress(GaveUpError):
            budget.check()
            # Another solution is most likely to be much the same.
            search.solver.set_phases(same)
            if search.find(on, _CONFLICTS) is None:
                needed = set(search.solver.get_core() or ())
                return True
        return False

    with budget.search(model) as search:
        kept = fixed.union(pared(loose, enough))
    return [leader for leader in leaders if leader in kept]
