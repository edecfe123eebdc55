"""Cave, and Bag or Corral, which is the same puzzle drawn as a loop."""

from dataclasses import replace

from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.declaring.forms.outline import SHADING_AS_LOOP
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import (
    Example,
    Genre,
    GridLines,
    KeyKind,
    Look,
    PuzzLink,
    Recipe,
    rule,
)
from genres.kit.generate.outlines import Winding
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.rules.cells import CluesAre, Connected, ReachesEdge, Some
from genres.kit.rules.counts import Sight, true_numbers
from genres.kit.rules.limits import possible_sights

ONE_CAVE = rule(
    "one-cave",
    "Shade some cells so that the unshaded cells form one connected area, the cave.",
    Some(UNSHADED),
    Connected(UNSHADED),
)
WALLS = rule(
    "walls", "Every group of shaded cells touches the edge of the grid.", ReachesEdge(SHADED)
)
CLUES_INSIDE = rule("clues-inside", "Clues are never shaded.", CluesAre(UNSHADED))
SIGHT = rule(
    "sight",
    "A number counts the unshaded cells it sees in unbroken lines up, down, left and right, "
    "itself included.",
    Sight(UNSHADED),
)

CAVE = Genre(
    name="cave",
    title="Cave",
    credit="Invented by Gesaku (Nikoli, 1996).",
    rules=(ONE_CAVE, WALLS, CLUES_INSIDE, SIGHT),
    shortcuts=(BY_UNSHADED,),
    examples=(Example(". 4 . . .\n. 5 7 4 5\n. . . . .\n. . . 3 .\n. 3 . . ."),),
    clue_kinds=(Number,),
    validate=possible_sights,
    form=SHADING,
    key=KeyKind.UNSHADED,
    look=Look(GridLines.DASHED),
    puzzlink=PuzzLink(("cave", "bag", "corral", "correl"), NUMBERS),
    true_clues=true_numbers,
    recipe=Recipe(Winding(), clues=18, pace=0.8, efforts=(55, 110)),
)

BAG = replace(
    CAVE,
    name="bag",
    title="Bag",
    same_as="cave",
    rules=(
        replace(ONE_CAVE, text="Draw one closed loop along the grid lines."),
        replace(WALLS, text="The loop never touches or crosses itself."),
        replace(CLUES_INSIDE, text="Every clue is inside the loop."),
        replace(
            SIGHT,
            text="A number counts the cells it sees up, down, left and right before the loop "
            "blocks the view, itself included.",
        ),
    ),
    form=SHADING_AS_LOOP,
    key=KeyKind.INSIDE,
)

CORRAL = replace(BAG, name="corral", title="Corral")
