"""One puzzle's entry in a contest file."""

import re
from itertools import pairwise

from bot.authoring import limits
from bot.authoring.drafts import Billing, Clues, Invalid, Pictured, PuzzleDraft
from bot.authoring.problems import quoted
from bot.authoring.reading.clue_fields import read_clues
from bot.authoring.reading.document import node_of
from bot.authoring.reading.other_fields import ONLY_OTHER, read_other
from bot.authoring.reading.own_genres import read_genre
from bot.authoring.reading.section import Section
from bot.authoring.reading.uploads import Upload
from bot.authoring.reading.values import (
    duration,
    parse_stars,
    parse_when,
    prose,
    tidy,
    whole_number,
)
from bot.core.answers import MalformedError, Shape, Style, read_entry
from bot.core.content import Standard, Standards
from bot.core.times import clock_text

LINE = prose(limits.LINE_LENGTH)
_LINES = ("title", "author", "opus", "theme")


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


def read_puzzle_fields(
    section: Section, slug: str, zone: str, images: Images
) -> PuzzleDraft | None:
    """None if a problem, which is noted, leaves no puzzle to speak of."""
    name = section.node("genre")
    body: Clues | Pictured | Invalid | None
    if name and isinstance(name.value, str) and tidy(name.value).casefold() == "other":
        body = read_other(section, images.read)
    else:
        genre = read_genre(section, "other")
        for field in ONLY_OTHER:
            if name and not genre:  # It may be a slip for `other`.
                section.node(field)
            else:
                instead = "title" if field == "name" else "note"
                section.forbid(
                    field, f"`{field}` is only for `genre: other`; remove it, or use `{instead}`"
                )
        if section.is_mapping and "genre" not in section and "url" not in section:
            section.place.note("this puzzle has no `genre`; add one, or a `url`", section.line)
        body = read_clues(section, genre)
    billing = take_billing(section)
    if isinstance(body, Pictured) and body.url:
        _keep_off_the_card(section, body, billing)
    opens = section.take("opens", lambda text: parse_when(text, zone))
    answers = section.take_all("answer", _answer, limits.ANSWERS)
    section.close()
    if body is None:
        return None
    return PuzzleDraft(
        slug=slug,
        body=body,
        billing=billing,
        answers=tuple(answers),
        opens=opens,
        warnings=cut_short(section, (*_LINES, "note", "rules", "answer")),
        file=section.place.file,
        lines={"": section.line} | {field: section.line_of(field) for field in section.names},
    )


def cut_short(section: Section, names: tuple[str, ...]) -> tuple[str, ...]:
    """Warnings for text such as `Opus #12`, where YAML has taken the end for a comment."""
    return tuple(
        f"`{name}` on line {section.line_of(name)} stops before {quoted(section.comment(name))}, "
        "since # starts a comment; to keep it, put the whole text in double quotes."
        for name in names
        if re.match(r"#[^\s#]", section.comment(name))
    )


def take_billing(section: Section) -> Billing:
    title, author, opus, theme = (section.take(name, LINE) or "" for name in _LINES)
    return Billing(
        title=title,
        author=author,
        opus=opus,
        theme=theme,
        note=section.take("note", prose(limits.NOTE_LENGTH, lines=True)) or "",
        points=section.take("points", whole_number(0, 1_000_000)),
        difficulty=section.take("difficulty", parse_stars) or "",
        standards=_standards(_named_times(section)),
    )


def _named_times(section: Section) -> Section:
    """`standards`, which may also be just the three times in order."""
    node = section.node("standards")
    if node and isinstance(node.value, str):
        times = re.split(r"[\s,/]+", node.value.strip())
        if len(times) == len(Standard):
            named = node_of(dict(zip(Standard, times, strict=True)), node.line)
            return Section(named, section.place, "`standards`")
        cure = "give three times, for Grandmaster, Master and Expert, as in 4:45 8:00 16:00"
        section.note("standards", f"`standards`: {cure}")
        return Section(node_of({}), section.place, "`standards`")
    return section.section("standards")


def _standards(section: Section) -> Standards:
    read = duration("1s", "7d")
    times = {level: ms for level in Standard if (ms := section.take(level.value, read))}
    section.close()
    for harder, easier in pairwise(times):
        if times[harder] > times[easier]:
            section.note(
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


def _keep_off_the_card(section: Section, body: Pictured, billing: Billing) -> None:
    address = body.url.removeprefix("https://").rstrip("/")
    public = vars(billing) | vars(body) | {"rules": "\n".join(body.rules)}
    for field in (*_LINES, "note", "name", "rules", "instruction"):
        if "/" in address and address in public[field]:
            section.note(
                field, f"`{field}` is public before Start; take the puzzle's link out of it"
            )
