"""Lines that may close no circuit."""

from collections.abc import Iterator

from genres.kit.declaring.encoder import Encoder
from genres.kit.declaring.rule import Condition, Snag, Watch
from genres.kit.sat.constraints.graphs import Edges, Graph
from genres.kit.sat.model import Assignment


class NoCircuit(Condition):
    def edges(self, encoder: Encoder) -> Edges:
        raise NotImplementedError

    def encode(self, encoder: Encoder) -> None:
        encoder.model.lazy.append(Graph(self.edges(encoder)).no_circuit)

    def snags(self, encoder: Encoder) -> Iterator[Watch]:
        graph = Graph(self.edges(encoder))

        def watch(literal: int, true: Assignment) -> Snag | None:
            circuit = graph.circuit_through(literal, true) if literal in graph.edges else []
            return Snag(self, circuit, self.fault) if circuit else None

        yield watch
