"""Other ways in which setters say a rule. `{0}` is what stood in the first slot."""

from genres.kit.rules.words import RULES

_NEXT = "(adjacent|neighbouring)"
_BLOCK = "2x2 (block|area|square)"

for _pattern, _meant in {
    "no {groups} is {shape}": "each {0} is not {1}",
    "no {clues} is {cells}": "{0} are not {1}",
    "{cells} are not on {clues}": "{1} are not {0}",
    "{cells} never touch [each other][, not even diagonally]": "no two {0} touch",
    "{groups} never touch [each other][, not even diagonally]": "no two {0} touch",
    "{cells} never touch [each other] diagonally": "no two {0} meet at a corner",
    "{cells} never share an edge": "no two {0} share an edge",
    "[all] {cells} form (one|a single) [connected] (group|area)": "{0} are connected",
    "[all] {cells} are orthogonally connected": "{0} are connected",
    f"[there is] no {_BLOCK} of {{cells}}": "no 2x2 block is {0}",
    f"no {_BLOCK} is [all|entirely|completely] {{cells}}": "no 2x2 block is {0}",
    f"{{cells}} never (form|fill) a {_BLOCK}": "no 2x2 block is {0}",
    "[there are] no {n} consecutive {cells} [in a line|in any row or column|in a row or column]": (
        "no {0} cells in a line are {1}"
    ),
    "no {n} {cells} [are] in a line": "no {0} cells in a line are {1}",
    "there are {how_many} {cells} in each {places}": "each {2} has {0} {1}",
    "{groups} of the same shape never share an edge": "{0} that share an edge differ in shape",
    "{groups} of the same shape never touch": "{0} that touch differ in shape",
    "{groups} of the same size never share an edge": "the sizes of {0} that share an edge differ",
    "{groups} of the same size never touch": "the sizes of {0} that touch differ",
    f"{_NEXT} {{groups}} (differ in shape|have different shapes)": (
        "{0} that share an edge differ in shape"
    ),
    f"{_NEXT} {{groups}} (differ in size|have different sizes)": (
        "the sizes of {0} that share an edge differ"
    ),
    f"{_NEXT} numbers {{relation}}": "numbers that share an edge {0}",
    f"{_NEXT} numbers are never consecutive": "numbers that share an edge never differ by 1",
    "numbers {paired} are never consecutive": "numbers {0} never differ by 1",
    "numbers never repeat in [any] {places}": "no number repeats in {0}",
    "the size of each {groups} is the sum of its numbers": (
        "the numbers in each {0} add up to its size"
    ),
    "the loop (visits|passes through) (every|all) {clues}": "{0} are on the loop",
    "the loop (avoids|never passes through) [every|all] {clues}": "{0} are off the loop",
}.items():
    RULES.reword(_pattern, _meant)
