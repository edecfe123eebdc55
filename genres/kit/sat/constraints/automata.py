"""Anything that can be worked out cell by cell along a line, with a little memory."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import TypeVar

from genres.kit.sat.model import FALSE, TRUE, Model

S = TypeVar("S", bound=Hashable)


def accepted(
    model: Model,
    line: Sequence[Mapping[int, int]],
    start: S,
    step: Callable[[S, int], S | None],
    accepts: Callable[[S], bool],
) -> None:
    """Stepping from `start` through the line's values ends in a state that is accepted.

    Each place has its values with their literals, of which just one holds. None is a dead end.
    """
    states, moves = [start], list[dict[S, dict[int, S | None]]]()
    for values in line:
        moves.append({state: {v: step(state, v) for v in values} for state in states})
        afters = (after for own in moves[-1].values() for after in own.values())
        states = [after for after in dict.fromkeys(afters) if after is not None]

    # From the end backwards, so that states with the same future share one literal.
    later: Mapping[S | None, int] = {state: TRUE for state in states if accepts(state)}
    for index, values in reversed(list(enumerate(line))):
        futures = {
            s: tuple(later.get(own[v], FALSE) for v in values) for s, own in moves[index].items()
        }
        live = [f for f in dict.fromkeys(futures.values()) if any(after != FALSE for after in f)]
        nodes = {future: model.var() if len(live) > 1 else TRUE for future in live}
        _link(model, nodes, list(values.values()))
        later = {state: nodes[future] for state, future in futures.items() if future in nodes}
    model.add(later.get(start, FALSE))


def _link(model: Model, nodes: Mapping[tuple[int, ...], int], literals: Sequence[int]) -> None:
    """One place: each node, with the node that each of the literals leads it to."""
    sources: dict[int, dict[int, None]] = {}
    for future, node in nodes.items():
        ways = list(zip(literals, future, strict=True))
        model.clauses += [(-node, -n, after) for n, after in ways if after not in (TRUE, FALSE)]
        model.clauses += [(-node, -n) for n, after in ways if after == FALSE]
        # The rest is implied. It strikes out a value as soon as no way through is left with it.
        model.add(-node, *dict.fromkeys(future))
        for after in future:
            sources.setdefault(after, {})[node] = None
    model.clauses += [(-n, *before) for n, before in sources.items() if n not in (TRUE, FALSE)]
    for index, literal in enumerate(literals):
        model.add(-literal, *[node for future, node in nodes.items() if future[index] != FALSE])
