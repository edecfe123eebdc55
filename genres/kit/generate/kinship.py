"""Every genre has a recipe: its own, or else that of its nearest kin with the general sketcher."""

from dataclasses import replace
from functools import lru_cache

from genres.kit.declaring.parts.table import Table
from genres.kit.declaring.puzzle import Genre
from genres.kit.generate.general import ByRules
from genres.kit.generate.recipes import RECIPES, USUAL_CLUES
from genres.kit.generate.sketch import Recipe
from genres.kit.language.catalogue import definition_of


def is_tuned(genre: Genre) -> bool:
    """It has a recipe of its own, so it is known to come out quickly and well."""
    return not (genre.variants or genre.origin.frozen) and (genre.same_as or genre.name) in RECIPES


@lru_cache(maxsize=256)
def recipe_of(genre: Genre) -> Recipe:
    """It sketches for the genre's `literal` form."""
    if is_tuned(genre):
        return RECIPES[genre.same_as or genre.name]
    genre, recipe, kin = genre.literal, Recipe(ByRules()), _nearest(genre.literal)
    if kin:
        recipe = RECIPES[kin.same_as or kin.name]
        if _traits(kin) == _traits(genre):
            return replace(recipe, efforts=None, wary=True)
        recipe = replace(recipe, sketcher=ByRules((kin, recipe)))
    alike = kin and set(kin.conditions) <= set(genre.conditions)
    return replace(
        recipe,
        symmetric=False,
        thinned=bool(genre.clue_kinds) and (recipe.thinned or not alike),
        sides=recipe.sides if alike else range(4, 13),
        depths=recipe.depths if alike else (4, 8, 16),
        refined=False,
        clues=USUAL_CLUES.get((genre.plain or genre).name, recipe.clues if alike else 0),
        outside=recipe.outside if alike else 40,
        dullness=recipe.dullness if alike else Recipe.dullness,
        efforts=None,
        wary=True,
        usual_side=min(recipe.usual_side if alike or recipe.square else 9, 9),
    )


def _nearest(genre: Genre) -> Genre | None:
    if genre.plain and is_tuned(genre.plain):
        return genre.plain
    own, form = _traits(genre), replace(genre.form.first, holes=False)
    others = (definition_of(name).genre() for name in RECIPES)
    likeness = {
        other: len(own & _traits(other)) / len(own | _traits(other))
        for other in others
        if other.form == form or any(isinstance(p, Table) for p in {*other.parts} & own)
    }
    return max(likeness, key=likeness.__getitem__, default=None)


def _traits(genre: Genre) -> set[object]:
    return {genre.form, genre.regions, *genre.conditions, *genre.parts, *genre.clue_kinds}
