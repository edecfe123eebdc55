"""One puzzle's entry in a contest file."""

import re
from itertools import pairwise

from bot.authoring import limits
from bot.authoring.drafts import Billing, Clues, Invalid, Pictured, PuzzleDraft
from bot.authoring.problems import quoted
from bot.authoring.reading.catalogue import parse_genre
from bot.authoring.reading.clue_fields import BLOCKS, read_clues
from bot.authoring.reading.document import node_of
from bot.authoring.reading.form import Form
from bot.authoring.reading.uploads import Upload
from bot.authoring.reading.values import duration, parse_when, prose, tidy, whole_number
from bot.authoring.reading.web_links import parse_web_link
from bot.core.answers import MalformedError, Shape, Style, read_entry
from bot.core.content import Standard, Standards
from bot.core.times import clock_text

LINE = prose(limits.LINE_LENGTH)
_LINES = ("title", "author", "opus", "theme")
_ONLY_OTHER = ("name", "rules", "instruction", "image", "solution")
_RULES_BY_LINK = ("The rules come with the puzzle.",)


class Images:
    """A contest's pictures, each read once, and only so many bytes in all."""

    def __init__(self, upload: Upload) -> None:
        self._upload = upload
        self._read: dict[str, bytes] = {}

    def read(self, name: str) -> bytes:
        # Pillow is slow to import, and most files have no picture.
        from bot.authoring.images import check_image

        if name not in self._read:
            data = self._upload.image(name)
            if len(data) + sum(map(len, self._read.values())) > limits.CONTEST_IMAGE_BYTES:
                raise ValueError(limits.TOO_MANY_PICTURES)
            check_image(data)
            self._read[name] = data
        return self._read[name]


def read_puzzle_fields(form: Form, slug: str, zone: str, images: Images) -> PuzzleDraft | None:
    """None if a problem, which is noted, leaves no puzzle to speak of."""
    name = form.node("genre")
    body: Clues | Pictured | Invalid | None
    if name and isinstance(name.value, str) and tidy(name.value).casefold() == "other":
        body = _pictured(form, images)
    else:
        genre = form.take("genre", lambda text: parse_genre(text, "other"))
        for field in _ONLY_OTHER:
            if name and not genre:  # It may be a slip for `other`.
                form.node(field)
            else:
                instead = "title" if field == "name" else "note"
                form.forbid(
                    field, f"`{field}` is only for `genre: other`; remove it, or use `{instead}`"
                )
        if form.is_mapping and "genre" not in form and "url" not in form:
            form.place.note("this puzzle has no `genre`; add one, or a `url`", form.line)
        body = read_clues(form, genre)
    billing = _billing(form)
    if isinstance(body, Pictured) and body.url:
        _keep_off_the_card(form, body, billing)
    opens = form.take("opens", lambda text: parse_when(text, zone))
    answers = form.take_all("answer", _answer, limits.ANSWERS)
    form.close()
    if body is None:
        return None
    return PuzzleDraft(
        slug=slug,
        body=body,
        billing=billing,
        answers=tuple(answers),
        opens=opens,
        warnings=cut_short(form, (*_LINES, "note", "rules", "answer")),
        file=form.place.file,
        lines={"": form.line} | {field: form.line_of(field) for field in form.names},
    )


def cut_short(form: Form, names: tuple[str, ...]) -> tuple[str, ...]:
    """Warnings for text such as `Opus #12`, where YAML has taken the end for a comment."""
    return tuple(
        f"`{name}` on line {form.line_of(name)} stops before {quoted(form.comment(name))}, since # "
        "starts a comment; to keep it, put the whole text in double quotes."
        for name in names
        if re.match(r"#[^\s#]", form.comment(name))
    )


def _billing(form: Form) -> Billing:
    title, author, opus, theme = (form.take(name, LINE) or "" for name in _LINES)
    return Billing(
        title=title,
        author=author,
        opus=opus,
        theme=theme,
        note=form.take("note", prose(limits.NOTE_LENGTH, lines=True)) or "",
        points=form.take("points", whole_number(0, 1_000_000)),
        standards=_standards(_named_times(form)),
    )


def _named_times(form: Form) -> Form:
    """`standards`, which may also be just the three times in order."""
    node = form.node("standards")
    if node and isinstance(node.value, str):
        times = re.split(r"[\s,/]+", node.value.strip())
        if len(times) == len(Standard):
            named = node_of(dict(zip(Standard, times, strict=True)), node.line)
            return Form(named, form.place, "`standards`")
    return form.section("standards")


def _standards(form: Form) -> Standards:
    read = duration("1s", "7d")
    times = {level: ms for level in Standard if (ms := form.take(level.value, read))}
    form.close()
    for harder, easier in pairwise(times):
        if times[harder] > times[easier]:
            form.note(
                easier.value,
                f"`{easier}` ({clock_text(times[easier])}) is quicker than `{harder}` "
                f"({clock_text(times[harder])}); the times rise from grandmaster to expert",
            )
    return Standards(times)


def _answer(text: str) -> str:
    answer = prose(limits.ANSWER_LENGTH, lines=True)(text)
    try:
        read_entry(Shape(Style.FREE), answer)
    except MalformedError:
        raise ValueError("this is empty once its punctuation is set aside; give the key") from None
    return answer


def _pictured(form: Form, images: Images) -> Pictured | None:
    for field in (*BLOCKS, "key"):
        form.forbid(field, f"`genre: other` has no `{field}`; it takes `image` or `url`")
    if "image" not in form and "url" not in form:
        form.place.note("`genre: other` needs `image` or `url`; add one", form.line_of("image"))
    for field in ("answer",) if "url" in form else ("rules", "answer"):
        if field not in form:
            form.place.note(f"`genre: other` needs `{field}`; add it", form.line_of(field))
    paragraphs = form.take_all("rules", prose(limits.RULES_LENGTH, lines=True), limits.RULES)
    rules = tuple(line for text in paragraphs for line in text.splitlines() if line)
    if len(paragraphs) > 1 and len("\n".join(rules)) > limits.RULES_LENGTH:
        form.note("rules", f"`rules` may be {limits.RULES_LENGTH:,} characters in all; cut them")
    instruction = form.take("instruction", prose(limits.NOTE_LENGTH))
    image, solution = form.take("image", images.read), form.take("solution", images.read)
    url, name = form.take("url", parse_web_link), form.take("name", prose(limits.NAME_LENGTH))
    if not image and not url:
        return None
    instruction = instruction or "Give the answer as the rules say."
    rules = rules or _RULES_BY_LINK
    return Pictured(rules, instruction, image or b"", solution, url or "", name or "")


def _keep_off_the_card(form: Form, body: Pictured, billing: Billing) -> None:
    address = body.url.removeprefix("https://").rstrip("/")
    public = vars(billing) | vars(body) | {"rules": "\n".join(body.rules)}
    for field in (*_LINES, "note", "name", "rules", "instruction"):
        if "/" in address and address in public[field]:
            form.note(field, f"`{field}` is public before Start; take the puzzle's link out of it")
