"""Words in a title or rules text that may declare a variant.

This is guesswork, and leans to asking: a needless doubt costs the setter one press.
"""

import re
from collections.abc import Collection, Sequence

_VARIANTS = (
    r"anti ?\w+|knights?|non ?consecutive|disjoint|killer|thermo|kropki|xv|sandwich|windoku"
    "|toroidal|torus|cylindrical|wrap ?around|liars?|knapp daneben|off by one|cipher(ed)?|encrypted"
    "|pata|pentominous|deformable|no 2x2|no rectangles?|no squares?|minesweeper|shikaku"
)
_KINDS = "variant|variation|hybrid|twist|twilight"
_ALSO_NAMES = (
    "consecutive|diagonal|line|like loop|islands?|products?|full|fuzzy|double|inverse|inverted"
    "|deficit|surplus|regional|hex|pairs"
)
"""Variants that are everyday words, and so count only straight after the genre's name."""
_PLAIN = (
    "an?|the|my|our|another|just|of|first|second|third|last|final|new|daily|weekly|[a-z]*day|week"
    "|very|easy|easier|gentle|medium|moderate|hard|harder|tough|tricky|difficult|beginners?|expert"
    "|mini|small|little|tiny|big|large|giant|classic|standard|normal|regular|plain|vanilla|simple"
    r"|quick|warm|up|example|sample|practice|puzzle|contest|round|part|level|difficulty|no|nr|vol"
    r"|stars?|irregular|jigsaw|v?[0-9][0-9x×]{0,9}(st|nd|rd|th|[a-z])?|i{1,3}|iv|\w+['’]s"
    "|january|february|march|april|may|june|july|august|september|october|november|december"
    "|revised|fixed|themed"
)

# What rules speak of. Each entry is one idea, in the words that setters have for it.
_COMMON_IDEAS = (
    "shaded|black(ened)?|painted|sea|walls?",
    "unshaded|white|islands?|cave",
    "numbers?|numbered|clues?|digits?|givens?",
    "regions?|areas?|groups?|islands?|box(es)?|polyomino(es)?",
    "pearls?|circles?",
    "cells?|squares?|blocks?",
    "adjacent|touch(es|ing)?|share an edge",
    "sides?|edges",
)
_TELLING_IDEAS = (
    "rows?|columns?|sees|arrows?",
    "(each|every|per) (row|column)",
    "straight|sees|arrows?",
    "turns?|bends?",
    "loop",
    "adjacent|neighbou?r(s|ing)?|touch(es|ing)?|corners?|connected|share an edge|loop|lines",
    "2 ?[x×] ?2(?! box| region)|two by two",
    "sums?|adds? up|counts all|lines cover",
    "rectang(le|les|ular)|(same|different|l) shape[sd]?|congruent|tetromino(es)?|domino(es)?",
    "consecutive|unbroken",
    "(may|can) (repeat|be repeated|be equal)|(stay|remain)s? the same|(same|equal) (sum|total)s?"
    "|decreas(e|es|ing)|difference",
    "(edge|border) of the grid|grid lines",
    "(visits?|uses?|through|centres of) (every|each|all)( of)?( the)?"
    "( white| empty| remaining| grid)? (cell|square|dot|point|vertex|vertice)s?",
    f"{_VARIANTS}|king['’]?s move|diagonals|(main|long|either|each) diagonal|sees? diagonally"
    "|wraps?|prime|odd|parity|product|a lie|decoys?|swapped|reversed|two (loops|numbers|clues)"
    "|even (numbers?|digits?|length|size|area)|(is|are|be) even|multipl(y|ied)|false|lying|wrong"
    "|one (more|less|higher|lower)|differ by|symmetric(al)?|instead",
)
_IDEAS = {idea: re.compile(rf"\b({idea})\b") for idea in (*_COMMON_IDEAS, *_TELLING_IDEAS)}
_EXTRA_RULE = "(extra|additional|special|new|added|more|bonus) (rule|constraint)s?"
_ADDS = "also|additionally|in addition|furthermore|moreover|however|except|plus|this time|on top of"
_REFERS = (
    r"(standard|normal|usual|regular|classic|ordinary|^it)( \w+){0,2} rules|rules apply|as usual"
)
_OPENS = (
    "(^|[:(] ?)(shade|paint|blacken|colou?r|draw|make|connect|place|put|fill|write|enter|insert"
    r"|divide|split|partition|locate|(each|every) row,? (and )?column)\b"
)
_BINDS = "must|may not|cannot|never|exactly|at (least|most)|allowed|forbidden"
_DENIES = "no|not|never|cannot"
_FILLER = (
    f"{_ADDS}|{_DENIES}|an?|the|all|any|each|every|per|of|on|in|with|or|and|that|there|its?|other"
    "|is|are|be|may|can|must|do(es)?|has|have|contains?|forms?|tells?|shows?|how many|fully|cells?"
)
_DIGITS = {"one": "1", "two": "2", "three": "3"}
_ASIDES = "^hint|answer (key|check|entry|string|code)|solution (code|check(ing|er)?)"
_LONGEST_RULES = 2_000


def in_title(title: str, name: str, rivals: str, *, is_variant: bool) -> bool:
    """`name` and `rivals` are patterns, for this genre and the others. Subtitles are free."""
    title = re.sub(r"[(\[] ?(theme|by)\b[^()\[\]]*", ",", title.lower())
    title = re.sub(r"(?<=[\w\0])[-_](?=[\w\0])", " ", re.sub(name, "\0", title))
    if _has(_VARIANTS if is_variant else f"{_VARIANTS}|{_KINDS}", title):
        return True
    parts = [part.strip() for part in re.split(r"[-–—:,;|!.~]", title)]
    if any(re.fullmatch(rivals, part) for part in parts):
        return True
    if "\0" not in title:
        return False
    before, _, after = next(part for part in parts if "\0" in part).partition("\0")
    beside = f"{before} {re.split(' (?:of|for|by|from) ', after)[0]}"
    bracketed = " ".join(re.findall(r"[(\[]([^()\[\]]*)", title))
    words = re.findall(r"\w+(?:['’]s)?", f"{beside} {bracketed}")
    named = re.search(rf"\0[-–—:, ]{{1,4}}({_ALSO_NAMES}) ?(,|$)", title)
    return bool(named) or not all(re.fullmatch(_PLAIN, word) for word in words)


def topics(rules: Sequence[str], usual: Sequence[str]) -> set[str]:
    """The stems of the words that a variant brings to its genre's rules."""
    said = re.sub(rf"\b({_FILLER}|\w\w?)\b", " ", " ".join(rules).lower())
    return _stems(said) - _stems(" ".join(usual).lower())


def in_rules(
    text: str,
    name: str,
    rules: Sequence[str],
    *,
    is_variant: bool,
    own: Collection[str] = (),
    known: str = "(?!)",
) -> str | None:
    """The first sentence that may add to the `rules`.

    One that names a `known` variant, or speaks of that variant's `own` topics, retells it.
    """
    if len(text) > _LONGEST_RULES:
        return text
    rules = [rule.lower() for rule in rules]
    # A rule of several sentences may be repeated whole or in part.
    rules += [part for rule in rules for part in rule.split(". ")]
    foreign = set(_TELLING_IDEAS) - _ideas(" ".join(rules))
    retold = refers = False
    for sentence in re.split(r"(?<=[.!?;])\s|\n|<br ?/?>", text):
        rest, named = re.subn(rf"(?i)\b(?:{known})\b", "", sentence)
        said = re.sub(name, "it", " ".join(rest.lower().split())).replace("-", " ").strip()
        if _has(_ASIDES, said):
            continue
        expected = is_variant or named or not _stems(said).isdisjoint(own)
        unreadable = re.search(r"[^\W\0-\u024f]{6}", said)
        announces = _has(_EXTRA_RULE if own else f"{_KINDS}|{_EXTRA_RULE}", said)
        if unreadable or _ideas(said) & foreign or (announces and not expected):
            return sentence
        refers = refers or _has(_REFERS, said)
        retold = retold or bool(re.search(_OPENS, said))
        # A retelling has a free choice of words. What is added to it, or to "the usual rules",
        # must be one of the genre's own rules again.
        added = _has(_ADDS, said) if retold else refers or _has(f"{_ADDS}|{_BINDS}", said)
        is_rule = _ideas(said) or _has(_BINDS, said)
        if added and is_rule and not expected and not any(_repeats(said, r) for r in rules):
            return sentence
    return None


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w)({pattern})\b", text))


def _ideas(text: str) -> set[str]:
    return {idea for idea, pattern in _IDEAS.items() if pattern.search(text)}


def _repeats(said: str, rule: str) -> bool:
    """Whether the sentence has nothing that the rule lacks."""
    synonyms = _ideas(rule).intersection(_COMMON_IDEAS)
    rest = re.sub(rf"\b({'|'.join([*synonyms, _FILLER])})\b", " ", said)
    return _has(_DENIES, said) == _has(_DENIES, rule) and _stems(rest) <= _stems(rule)


def _stems(text: str) -> set[str]:
    words = re.findall(r"\w+", text.replace("×", "x"))
    return {_DIGITS.get(word, word.rstrip("es")) for word in words}
