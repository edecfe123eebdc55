"""Kuromasu, also called Kurodoko."""

from functools import partial

from genres.cave import CLUES_INSIDE, SIGHT
from genres.kit.declaring.encoder import SHADED, UNSHADED
from genres.kit.declaring.forms.shading import BY_UNSHADED, SHADING
from genres.kit.declaring.genre import Example, Genre, KeyKind, Look, PuzzLink, Recipe, rule
from genres.kit.generate.pieces import scattered
from genres.kit.givens.clues import Number
from genres.kit.givens.coding.codes import NUMBERS
from genres.kit.rules.cells import Apart, Connected, Some
from genres.kit.rules.counts import true_numbers
from genres.kit.rules.limits import possible_sights

APART = rule(
    "apart",
    "Shade at least one cell. No two shaded cells share an edge.",
    Some(SHADED),
    Apart(SHADED),
)
CONNECTED = rule("connected", "The unshaded cells form one connected area.", Connected(UNSHADED))

KUROMASU = Genre(
    name="kuromasu",
    title="Kuromasu",
    aliases=("kurodoko",),
    credit="First published by Nikoli.",
    rules=(APART, CONNECTED, CLUES_INSIDE, SIGHT),
    shortcuts=(BY_UNSHADED,),
    examples=(Example(". 7 . 6 .\n6 . . . .\n. . 4 . .\n. . . . .\n. . . . 2"),),
    clue_kinds=(Number,),
    validate=possible_sights,
    form=SHADING,
    key=KeyKind.SHADED,
    look=Look(circled=True),
    puzzlink=PuzzLink(("kurodoko",), NUMBERS),
    penpa_tags=("kuromasu", "kurodoko"),
    true_clues=true_numbers,
    recipe=Recipe(
        partial(scattered, chance=0.4), symmetric=True, clues=20, pace=0.7, efforts=(13, 45)
    ),
)
