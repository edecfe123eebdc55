"""Whether a Sudoku's title and rules text only retell the constraints that its link has.

A sentence passes if each of its claims is all in the words of one such constraint.
"""

import re
from difflib import get_close_matches

from genres.kit.declaring.parts.markings import Markings
from genres.kit.declaring.puzzle import Puzzle
from genres.kit.givens.coding.errors import WordingError

_IDLE = """a an the all any each every some such that this these those which what of on in into to
with within by as at along from for via and or but so also then where when whenever if it its they
their them themselves there is are be must should need will may can cannot not no never do does have
has contain containing contained hold appear digit number cell value grid given shown show indicate
indicated indicating marked drawn provided normal standard default regular classic usual rule apply
applies sudoku puzzle constraint you tell mean well here other both one two etc e g i note variant
could
"""
_RECUR = "recur allowed permitted"
_ALL_GIVEN = "possible necessarily existing negative without symbol"
_PAIR = (
    f"separated connected connect join joined joining adjacent neighbouring between {_ALL_GIVEN}"
)
_LINE = "line path colored coloured thin thinner thick bold"
_SUM = "sum summing add up total equal"
_GREY = "grey gray shaded opaque filled"
_EXTREME = f"""{_GREY} square arrow pointing facing than orthogonally horizontally vertically
adjacent neighbor neighbour around white unshaded min max minimum maximum symbol bordering"""

_TOPICS = {
    "": (
        "",
        """place fill put enter empty row column box region area outlined bold exactly once through
        repeat same already irregular jigsaw boxless 1""",
    ),
    "cages": (
        "killer",
        f"{_SUM} cage dashed dotted repeat clue small top upper left corner printed sum",
    ),
    "thermometers": (
        r"thermo\w*",
        "strictly increase increasing bulb tip end start starting round read could grey gray",
    ),
    "arrows": (
        "arrows?",
        f"{_SUM} {_RECUR} circle circled attached connected constitute pill bulb corresponding",
    ),
    "white_dots": (
        "kropki",
        f"{_PAIR} white dot small consecutive differ difference exactly 1",
    ),
    "black_dots": ("kropki", f"{_PAIR} black dot small ratio double twice half 1 2"),
    "xv": ("xv", f"{_PAIR} {_SUM} x v 5 10 five ten"),
    "renbans": (
        "renbans?",
        f"""{_LINE} purple pink magenta set sequence form consecutive non repeat repeating order
        indeterminate necessarily""",
    ),
    "whispers": (
        "whispers?",
        f"{_LINE} german green adjacent neighbouring connected differ difference least more",
    ),
    "palindromes": (
        "palindrom(es?|ic)",
        f"{_LINE} {_GREY} read same form forward backward both way end direction either sequence",
    ),
    "between_lines": (
        "between lines?",
        f"""{_LINE} {_GREY} {_RECUR} between strictly circle circled attached connecting end bulb
        thermometer inclusive non numerically lie only anywhere possible""",
    ),
    "region_sum_lines": (
        "region sum|sumline",
        f"""{_LINE} {_SUM} blue same box region pass passe through enter multiple different create
        particular segment divide border""",
    ),
    "entropic_lines": (
        "entrop(ic|y)",
        f"""{_LINE} {_RECUR} orange peach set three sequential contiguous consecutive adjacent low
        middle medium high include length same rank cause alternate pattern 1 2 3 4 5 6 7 8 9
        123 456 789 12 34 56""",
    ),
    "little_killers": (
        "little killers?",
        f"{_SUM} {_RECUR} clue outside diagonal pointed arrow next give respective killer little",
    ),
    "sandwiches": (
        "sandwich(ed|es)?",
        f"{_SUM} clue outside between row column corresponding located give including string 1",
    ),
    "quadruples": (
        "quad(ruple)?s?",
        """white large circle circled four surrounding around touching immediately somewhere present
        written inside clue meet corner least once twice""",
    ),
    "odd": ("odd", f"{_GREY} circle"),
    "even": ("even", f"{_GREY} square"),
    "maximum": ("fortress", f"{_EXTREME} outward larger greater higher bigger"),
    "minimum": ("minimax", f"{_EXTREME} inward smaller less lower"),
    "extra_regions": (
        "extra regions?|windoku",
        f"{_GREY} area region exactly once among repeat 1",
    ),
    "diagonal": ("diagonals?", "main long positive negative blue exactly once repeat 1 x"),
    "anti-knight": (
        "(anti ?)?knights?",
        "chess move apart away separated single same identical equal repeat see itself",
    ),
    "anti-king": (
        "(anti ?)?kings?",
        "chess move apart away separated single same identical equal repeat touch diagonally",
    ),
    "disjoint": (
        "disjoint",
        """group set same relative respective corresponding position different multiple region box
        repeat top left right corner""",
    ),
    "non-consecutive": (
        "non ?consecutive",
        "adjacent orthogonally neighbouring edge share sharing",
    ),
}
"""By part or variant: a pattern for its name, and the other words that retell it."""
_ALIKE = {"all-white-dots": "non-consecutive", "all-black-dots": "black_dots", "all-xv": "xv"}
_LEVELLED = (
    (r"\b(may|can) (be )?repeat(ed)?\b", "recur"),
    (r"\b(not|cannot|never) (be|contain) consecutive\b", "nonconsecutive"),
    (r"\bcan['’]t\b", "cannot"),
    (r"['’]s\b|\b[0-9]{1,2} ?[x×] ?[0-9]{1,2}\b", " "),
    (r"\bneighboring\b", "neighbouring"),
)
_EXAMPLE = re.compile(r"\b(for instance|for example|such as|e\.g)\b")
_OF_RULES = re.compile(
    r"\b((digit|number|cell|square|value|clue|given|line|dot|rule|row|column|region|cage|arrow"
    r"|circle|sum|total|product|pair|neighbou?r|move|prime|constraint|variant|liar|lie)s?|box(es)?"
    r"|[0-9]{1,2}s?|anti\w*|grid|must|cannot|never|no|every|each|all|only|touch\w*|adjacent|differ"
    r"|consecutive|repeat\w*|appl(y|ies)|fog|toroidal|wrogn|schr\w+|doublers?)\b"
)
_ENGLISH = re.compile(r"\b(the|this|you|your|my|from|by|for|to|thanks?|enjoy|fun|luck)\b")
"""A remark in another language might be a rule."""
_LONGEST = 4_000


def check_retelling(title: str, rules: str, puzzle: Puzzle) -> None:
    """Raises WordingError."""
    own = {"", *puzzle.parts, *(_ALIKE.get(v.name, v.name) for v in puzzle.genre.variants)}
    topics = [(_TOPICS[name][0], _lexicon(name, puzzle)) for name in sorted(own & _TOPICS.keys())]
    names = "|".join(name for name, _ in topics if name) or "(?!)"
    bare = re.sub(rf"\b({names})\b", "", _levelled(title))
    if re.search(r"\b(anti ?(knight|king)|non ?consecutive|disjoint|windoku|toroidal)\b", bare):
        raise WordingError("title", title, puzzle.title)
    if len(rules) > _LONGEST:
        raise WordingError("rules text", rules, puzzle.title)

    def retells(claim: str) -> bool:
        # The numbers of an example show nothing new.
        said, *example = _EXAMPLE.split(claim, maxsplit=1)
        claim = said + re.sub(r"[0-9]+|\b[lmh]{3,}\b", "", "".join(example[1:]))
        rests = ((re.sub(rf"\b({name or '(?!)'})\b", "", claim), own) for name, own in topics)
        return any(all(_is_misspelt(w, own) for w in _words(rest) - own) for rest, own in rests)

    every_name = "|".join(name for name, _ in _TOPICS.values() if name)
    for sentence in re.split(r"(?<!\be\.g\.)(?<=[.!?;])\)?\s|\n", rules):
        said = _levelled(sentence)
        of_rules = _OF_RULES.search(said) or re.search(rf"\b({every_name})\b", said)
        if retells(said) or (_ENGLISH.search(said) and not of_rules):
            continue
        if not all(map(retells, _claims(said))):
            raise WordingError("rules text", sentence, puzzle.title)


def _is_misspelt(word: str, lexicon: set[str]) -> bool:
    """A long word with one letter wrong, or two swapped."""
    alike = [other for other in lexicon if len(other) == len(word) > 6 and other[0] == word[0]]
    return bool(get_close_matches(word, alike, cutoff=0.85))


def _lexicon(name: str, puzzle: Puzzle) -> set[str]:
    """With the numbers that it may speak of."""
    words, side = _words(f"{_IDLE} {_TOPICS[name][1]}"), puzzle.grid.cols
    part = next((part for part in puzzle.genre.parts if part.field == name), None)
    markings = part.of(puzzle) or () if isinstance(part, Markings) else ()
    if name == "whispers":
        gaps = {(*marking.numbers, (side + 1) // 2)[0] for marking in markings}
        return words | {*map(str, gaps)} | ({"five"} if 5 in gaps else set())
    if name in ("", "sandwiches", "extra_regions", "diagonal"):
        words.add(str(side))
    return words | {str(number) for marking in markings for number in marking.numbers}


def _claims(said: str) -> list[str]:
    """A heading, an item of a list and a clause may each be about another constraint."""
    return re.split(r"[,/()]|:(?![0-9])|\b(?:and|or|with)\b| - ", said)


def _levelled(text: str) -> str:
    text = re.sub(r"(?<=[a-z])-(?=[a-z])", " ", text.lower())
    for pattern, plain in _LEVELLED:
        text = re.sub(pattern, plain, text)
    return text


def _words(text: str) -> set[str]:
    return {re.sub("(?<=x)es$|(?<=[^s])s$", "", word) for word in re.findall(r"[^\W_]+", text)}
