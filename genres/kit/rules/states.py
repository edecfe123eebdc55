"""Which cells a rule is about."""

from functools import partial

from genres.kit.declaring.encoder import EMPTY, SHADED, Encoder, State
from genres.kit.declaring.forms.digits import ANY_NUMBERS, FilledCells, digits
from genres.kit.declaring.forms.letters import Letters
from genres.kit.declaring.forms.loop import ShadedLoop
from genres.kit.grammar import MisfitError
from genres.kit.grid import Cell, Solution
from genres.kit.rules.words import CELLS, COLOURS, HowMany, Scene
from genres.kit.sat.constraints.shading import Layer
from genres.kit.sat.model import FALSE


class AnyOf(State):
    states: tuple[State, ...] = ()

    def define(self, encoder: Encoder) -> Layer:
        layers, any_of = [encoder.layer(state) for state in self.states], encoder.model.any_of
        return {cell: any_of(*[layer[cell] for layer in layers]) for cell in encoder.grid.cells}

    def members(self, solution: Solution) -> set[Cell]:
        return set[Cell]().union(*(state.cells(solution) for state in self.states))


class Numbered(State):
    """The cells that hold one of some numbers."""

    numbers: HowMany = HowMany()
    uses = (ANY_NUMBERS,)

    def _fits(self, text: str) -> bool:
        least, most = self.numbers.least, self.numbers.most
        number = int(text) if text.isdecimal() else 0
        within = number in range(least, 1 + (number if most is None else most), self.numbers.step)
        return bool(number) and within is not self.numbers.barred

    def define(self, encoder: Encoder) -> Layer:
        return {
            cell: encoder.model.any_of(FALSE, *[own[text] for text in own if self._fits(text)])
            for cell, own in digits(encoder).items()
        }

    def members(self, solution: Solution) -> set[Cell]:
        return {cell for cell, text in solution.items() if self._fits(text)}


def _named(name: str, scene: Scene) -> State:
    return scene.state(name)


for _name, _pattern in {
    "shaded": "shaded",
    "unshaded": "unshaded",
    "black": "black",
    "white": "white",
    "inside": "inside [the loop]",
    "outside": "outside the loop",
    "on the loop": "on the loop",
    "empty": "empty",
    "numbered": "numbered",
    "lettered": "lettered",
    "ship": "ship",
    "water": "water",
    "star": "stars",
    "tent": "tents",
    "lamp": "lamps",
    "mine": "mines",
    "triangle": "triangles",
}.items():
    COLOURS.add(_pattern, partial(_named, _name), in_scene=True)
COLOURS.add("off the loop", lambda scene: ~scene.state("on the loop"), in_scene=True)


def _numbered(name: str, scene: Scene, numbers: HowMany) -> State:
    if not scene.solved_by(FilledCells) or scene.solved_by(Letters) or numbers.option:
        raise MisfitError("no numbers are chosen for the cells here")
    return Numbered(name, numbers=numbers)


COLOURS.add("odd [numbers]", lambda s: _numbered("odd", s, HowMany(1, step=2)), in_scene=True)
COLOURS.add("even [numbers]", lambda s: _numbered("even", s, HowMany(2, step=2)), in_scene=True)


@COLOURS.phrase("cells (numbered|with the number) {how_many}")
def _of_value(scene: Scene, numbers: HowMany) -> State:
    span = " to ".join(str(n) for n in dict.fromkeys((numbers.least, numbers.most)) if n)
    return _numbered(f"numbered {span}", scene, numbers)


CELLS.add("{colour}", lambda state: state)
CELLS.add("not {colour}", State.__invert__)


@CELLS.phrase("{colour} or {colour}")
def _either(scene: Scene, *states: State) -> State:
    if scene.solved_by(ShadedLoop) and set(states) == {SHADED, scene.state("on the loop")}:
        return ~EMPTY
    return AnyOf(" or ".join(map(scene.form.colour, states)), states=states)


@CELLS.phrase("{colour} and {colour}")
def _both(scene: Scene, *states: State) -> State:
    name = " or ".join(scene.form.colour(~state) for state in states)
    return ~AnyOf(name, states=tuple(~state for state in states))
