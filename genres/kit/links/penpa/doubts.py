"""Words in a title or rules text that may declare a variant.

Only what is plainly the usual rules passes: a needless doubt costs the setter one press.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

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

# Each entry is one idea, in the words that setters have for it.
_FIRM = (
    "connect(s|ed|ing)?(?! (area|group) of)|contiguous|continuous|unbroken|one piece",
    "2x2|two by two",
    "(exactly|only|just) (one|1)|exactly|once",
    "adjacent|neighbou?r(s|ing)?|touch(es|ing)?|share an? (edge|side)|sharing an edge",
)
"""Claims that no retelling makes in passing."""
_CLAIMS = (
    *_FIRM,
    "(is|are|be) (never |not )?shaded",
    "(each|every|per) (row|column)|in a row or column",
    "counts?|tells?|indicat(es?|ing)|represents?|shows?|gives|how many|size",
    "once|twice|repeat(s|ed)?",
    "at least one|or both",
    "(visits?|uses?|through|centres of) (every|each|all)( of)?( the)?"
    "( white| empty| remaining| grid)? (cell|square|dot|point|vertex|vertice)s?",
    "(edge|border|perimeter) of the grid",
    "sums?|adds? up",
)
_SHADED, _WHITE = "shaded|black|blackened|painted|sea|wall", "unshaded|white|islands?|cave"
_THINGS = (
    "rows?|columns?|sees?|seen|visible|direction|arrows?",
    "straight|sees?|arrows?",
    "turns?|bends?",
    "loop|path|intersect(s|ing|ions?)?|cross(es|ings?)?|branch(es)?|segments?",
    "pearls?|circle[sd]?",
    "diagonally|corners?|eight|surrounding",
    "box(es)?|regions?|polyomino(e?s)?|rooms?|bold(ly)?|islands?",
    "runs?|entry|entries|stretch|consecutive|lengths?",
)
_IDEAS = {idea: re.compile(rf"\b({idea})\b") for idea in (*_CLAIMS, _SHADED, _WHITE, *_THINGS)}
_POLES = (
    _SHADED,
    _WHITE,
    "(?:one|a single) colou?r",
    "inside(?= the loop|$)",
    "outside",
    "straight",
    "turns?|bends?",
    "same|equal",
    "differ(?:s|ent)?",
    "at least(?! one of)|more|larger",
    "at most|fewer|less|smaller",
    "odd",
    "even(?! [a-z]*(?:at|ed|ly)\\b)",
    "horizontal(?:ly)?(?! (?:or|and) vert)",
    "(?<!or )(?<!and )vertical(?:ly)?",
    "twice",
)
"""Words that make another rule when one takes another's place."""
_ANY_POLE = re.compile("|".join(rf"\b({pole})\b" for pole in _POLES))
_JOINTS = r"\b(?:but|then|with(?= no )|and|(?<=, )which)\b"
_GLUE = "a an the of is are be must do does it its that each every all cell to in on"
_RETOLD = 0.5
"""The share of its topic that a clause has in common with a rule that it retells."""
_OPENS = (
    "shade|paint|blacken|colou?r|draw|make|place|put|fill|write|enter|insert|divide|split|locate"
)
_ADDS = "also|additionally|in addition|furthermore|moreover"
_DENIES = "no|not|never|cannot|neither|without"
_IDLE = (
    f"{_OPENS}|{_ADDS}|{_DENIES}|an?|the|all|any|each|every|some|such|other|that|this|these|which"
    "|of|on|in|into|to|with|within|by|as|at|along|through|inside|a?round|so|and|or|but|then|where"
    "|it|its|itself|they|their|there|is|are|be|must|should|may|can|do(es)?|has|have|exists?|one|1"
    "|(contain|hold|form|match|include|appear|leave)(e?s|ing)?|including|divided|pass(es)?|go(es)?"
    "|(cell|square|block|group|area|number|digit|clue|given|side|edge|line|total|part)s?|grid"
    "|numbered|connected|empty|remaining|single|closed|entirely|fully|completely|immediately|outlined"
    "|gr[ae]y|orthogonally|(horizontal|vertical)(ly)?|(same|the) area|create|consists|travel|called"
    "|values?|cent(er|re)s?|dot(s|ted)|between|either side|anywhere|belongs|only(?= consists)"
)
"""Words of any retelling, which make no new rule by themselves."""
_SAYS_NOTHING = (
    r"(the )?(standard|normal|usual|regular|classic|ordinary|it)( it)? rules( apply)?|^\w+ it$"
    r"|as usual|non (?=intersect)|(two \w+ )?(areas|islands|groups) (may|can) only touch diagonally"
    "|(?<=that )can(?= be seen)|without intersections( or crossings)?|same(?= area)"
    "|(?<=^shade some )white|(?<=remaining )white"
)
_COURTESY = r"^(also, )?(thanks?|enjoy|have fun|good luck)"
_CHECKING = r"^(for \w+ )?(answer|solution) (key|check(ing|er)?|entry|string|code)"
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


def in_rules(text: str, name: str, rules: Sequence[str], side: int) -> str | None:
    """The first sentence that is not plainly one of the `rules`, a retelling or a courtesy."""
    if len(text) > _LONGEST_RULES:
        return text
    rules = [_levelled(rule, name) for rule in rules]
    rules += [_levelled(part, name) for rule in rules for part in rule.split(". ")]
    rules += [part for rule in rules for part in rule.split(": ")]
    usual, retold = " ".join(rules), False
    for sentence in re.split(r"(?:(?<=[.!;])|(?<=\w\?))\s|\n|<br ?/?>", text):
        said = _levelled(sentence, name)
        courtesy = _has(_COURTESY, said) and not _has("rules?|clues?|numbers?|cells?|but", said)
        if said in rules or _has(_CHECKING, said) or (courtesy and not _claims(said)):
            continue
        said = re.sub(rf"{_SAYS_NOTHING}|\b(1 (to )?{side}|[1-5]x[1-5](?= box))\b", "", said)
        retold = retold or bool(re.match(rf"\W*({_OPENS})\b", said))
        # A retelling may have sentences that only set the scene. Any other must make a claim.
        idle = retold and not _has(_ADDS, said)
        if _words(said) and not (_is_usual(said, rules, usual) and (idle or _claims(said))):
            return sentence
    return None


def _is_usual(said: str, rules: Sequence[str], usual: str) -> bool:
    """It has no word or idea that the rules lack, and says with them only what the rules do."""
    rest = re.sub(rf"\b({'|'.join([*_IDEAS, _IDLE])})\b", " ", said)
    clauses = [clause for rule in rules for clause in re.split(_JOINTS, rule)]
    return (
        _words(rest) <= _words(usual)
        and _ideas(said) <= {*_ideas(usual), _WHITE}
        and not any(_is_edited(said, rule) for rule in rules)
        and (
            (len(_sense(said).poles) > 2 and _follows(said, rules))
            or all(_follows(clause, clauses) for clause in re.split(_JOINTS, said))
        )
    )


def _is_edited(said: str, rule: str) -> bool:
    """It is the rule, but for a word or two that mean something else."""
    ours, theirs = (re.findall(r"\w+", text) for text in (rule, said))
    if len(ours) != len(theirs):
        return False
    swaps = [(a, b) for a, b in zip(ours, theirs, strict=True) if a != b]
    return len(swaps) <= min(2, len(ours) // 4) and any(_sense(a) != _sense(b) for a, b in swaps)


class _Sense(NamedTuple):
    poles: tuple[str, ...]
    """In the order in which they first come."""
    denials: int
    firm: set[str]
    topic: set[str]


@lru_cache(maxsize=1024)
def _sense(text: str) -> _Sense:
    text = re.sub("not shaded", "unshaded", text)
    poles = dict.fromkeys(_POLES[(m.lastindex or 0) - 1] for m in _ANY_POLE.finditer(text))
    rest, denials = re.subn(rf"\b({_DENIES})\b", " ", _ANY_POLE.sub(" ", text))
    ideas = _ideas(rest)
    words = _words(re.sub(rf"\b({'|'.join(_IDEAS)})\b", " ", rest)) - _words(_GLUE)
    return _Sense(tuple(poles), denials, ideas.intersection(_FIRM), ideas | words)


def _follows(clause: str, rules: Sequence[str]) -> bool:
    """Whether it points the same way as a rule that it is most like."""
    said = _sense(clause)
    if _has("may|can", clause) and not said.denials:
        return any(_words(clause) <= _words(rule) and said == _sense(rule) for rule in rules)
    known = [*map(_sense, rules)]
    alike = [len(said.topic & k.topic) / (len(said.topic | k.topic) or 1) for k in known]
    if max(alike) < _RETOLD and not (said.poles or said.denials or said.firm):
        return True
    # The nearer the best match, the less room there is for a second best.
    return any(
        said.poles == rule.poles[: len(said.poles)]
        and said.denials == rule.denials
        and said.firm <= rule.firm
        for rule, likeness in zip(known, alike, strict=True)
        if likeness >= max(alike) ** 2
    )


def _levelled(text: str, name: str) -> str:
    text = re.sub(rf"{name}(?= rules|\W?$)", "it", " ".join(text.lower().split()))
    return text.replace("×", "x").replace("-", " ").rstrip(".")


def _has(pattern: str, text: str) -> bool:
    return bool(re.search(rf"(?<!\w)({pattern})\b", text))


def _ideas(text: str) -> set[str]:
    return {idea for idea, pattern in _IDEAS.items() if pattern.search(text)}


def _claims(text: str) -> set[str]:
    return _ideas(text).intersection(_CLAIMS)


def _words(text: str) -> set[str]:
    return {word.rstrip("es") or word for word in re.findall(r"[^\s!-/:->@_“”‘’–—]+", text)}
