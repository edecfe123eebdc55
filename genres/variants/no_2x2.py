"""No 2x2 block of one colour."""

from genres.kit.board import SHADED, UNSHADED
from genres.kit.forms.shading import SHADING
from genres.kit.rule import rule
from genres.kit.rules.cells import NoBlock
from genres.kit.variant import Variant

_SHADED = rule("no-shaded-2x2", "No 2x2 block is all shaded.", NoBlock(SHADED))
_UNSHADED = rule("no-unshaded-2x2", "No 2x2 block is all unshaded.", NoBlock(UNSHADED))

NO_SHADED_2X2 = Variant(_SHADED.name, rules=(_SHADED,), forms=(SHADING,))
NO_UNSHADED_2X2 = Variant(_UNSHADED.name, rules=(_UNSHADED,), forms=(SHADING,))
