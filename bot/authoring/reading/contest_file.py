"""Reading a contest file, and checking its parts against each other."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from bot.authoring import limits
from bot.authoring.drafts import ContestDraft, Invalid, PuzzleDraft
from bot.authoring.problems import UNNAMED, DoubtError, InputError, UnnamedGenreError
from bot.authoring.reading import values
from bot.authoring.reading.clue_fields import BLOCKS
from bot.authoring.reading.document import Fields, Node, node_of, read_document
from bot.authoring.reading.keeping import known
from bot.authoring.reading.own_genres import read_own_genres
from bot.authoring.reading.puzzle_fields import LINE, Images, cut_short, read_puzzle_fields
from bot.authoring.reading.section import Place, Section
from bot.authoring.reading.uploads import Upload, unpacked
from bot.core.content import ProvedContest
from bot.core.record.kept_genres import KeptGenre
from bot.core.settings import Release, Verdicts, Visibility
from bot.core.slots import days_later

_TOGETHER = "a timed round's puzzles all open together"


def read_contest(
    upload: Upload, zone: str, *, to_play: bool = True, kept: Iterable[KeptGenre] = ()
) -> ContestDraft:
    """Raises InputError with every problem. `zone` is for a file that names none.

    A file that is not `to_play` needs no id, may be one bare puzzle, and may hold puzzles whose
    clues are invalid: the caller reports those.
    """
    upload = unpacked(upload)
    root = read_document(upload.data, upload.name, BLOCKS)
    place = Place(upload.name, genres=known(kept))
    section = Section(root, place, "a contest")
    read_own_genres(section)
    if "puzzles" not in section.names and {"genre", "url", *BLOCKS} & set(section.names):
        if to_play:
            place.note("this is one puzzle; list it under `puzzles:`, below an `id:`", root.line)
        section = Section(node_of({}), place, "a contest")
        assert isinstance(root.value, Fields)
        own = [field for field in root.value.own if field.name.casefold() != "genres"]
        entries = [replace(root, value=replace(root.value, own=own))]
    else:
        entries = _entries(section, to_play)

    timezone = section.take("timezone", values.parse_zone)
    contest = _header(section, timezone or zone)
    puzzles = _puzzles(entries, place, timezone or zone, Images(upload))
    if puzzles:  # A contest has no warnings of its own.
        first = puzzles[0]
        puzzles[0] = replace(
            first, warnings=cut_short(section, ("title", "intro")) + first.warnings
        )
    _check_openings(section, contest, puzzles, timezone or zone, to_play)
    section.close()
    if to_play or place.problems:
        place.problems.extend(
            p for d in puzzles if isinstance(d.body, Invalid) for p in d.body.problems
        )
    place.refuse_if_any()
    return replace(contest, timezone=timezone, puzzles=tuple(puzzles))


def read_lone_puzzle(
    fields: Mapping[str, object],
    image: bytes | None = None,
    zone: str = "UTC",
    solution: bytes | None = None,
    kept: Iterable[KeptGenre] = (),
    *,
    unfinished: bool = False,
) -> PuzzleDraft:
    """One puzzle from a form, in which a picture's field holds its bytes. Raises InputError."""
    given = {
        **fields,
        **{n: data for n, data in (("image", image), ("solution", solution)) if data is not None},
    }
    attached = {name: data for name, data in given.items() if isinstance(data, bytes)}
    fields = {**fields, **{name: name for name in attached}}
    images = Images(Upload("", b"", attached))
    place = Place(in_chat=True, genres=known(kept))
    section = Section(node_of(fields), place, "a puzzle")
    read_own_genres(section)
    draft = read_puzzle_fields(
        section, section.take("id", values.parse_id) or UNNAMED, zone, images
    )
    if draft and isinstance(draft.body, Invalid) and not (unfinished and draft.body.as_draft):
        place.problems.extend(draft.body.problems)
    if len(place.problems) == 1 and place.problems[0].why_no_genre:
        raise UnnamedGenreError(place.problems)
    if faults := [problem for problem in place.problems if not problem.doubt]:
        raise InputError(faults)
    if place.problems:
        raise DoubtError(place.problems)
    assert draft, "a puzzle is missing only where a problem was noted"
    return draft


def read_heading(fields: Mapping[str, object], zone: str) -> ProvedContest:
    """A contest's own fields, from a form, with no puzzles. Raises InputError."""
    section = Section(node_of(fields), place := Place(in_chat=True), "a contest")
    timezone = section.take("timezone", values.parse_zone)
    heading = replace(_header(section, timezone or zone), timezone=timezone)
    section.close()
    place.refuse_if_any()
    return ProvedContest(**vars(heading), digest="")


def _entries(section: Section, to_play: bool) -> list[Node]:
    if to_play and section.is_mapping and "id" not in section:
        section.note("id", "the contest has no `id`; add one, such as `id: week-1`")
    node = section.node("puzzles")
    most = limits.CONTEST_PUZZLES if to_play else limits.FILE_PUZZLES
    if not node or not node.value:
        if section.is_mapping:
            section.note("puzzles", "there are no puzzles; list them under `puzzles:`")
    elif not isinstance(node.value, list):
        section.note("puzzles", "`puzzles` should be a list; start each puzzle with `- `")
    elif len(node.value) > most:
        section.note(
            "puzzles", f"there are {len(node.value):,} puzzles; keep to {most:,} in a file"
        )
    else:
        return node.value
    return []


def _header(section: Section, zone: str) -> ContestDraft:
    slug = section.take("id", values.parse_id) or ""
    opens, closes = (
        section.take(name, lambda text: values.parse_when(text, zone))
        for name in ("opens", "closes")
    )
    if opens and closes and closes <= opens:
        section.note("closes", "`closes` is not after `opens`; check both dates")
    limit = section.take("limit", values.duration("1s", "24h"))
    time_bonus = section.take("time_bonus", values.whole_number(0, 1_000_000))
    if time_bonus and "limit" not in section:
        section.note(
            "time_bonus", "`time_bonus` is for a timed round; add a `limit`, such as 1:30:00"
        )
    release = section.take("release", values.one_of(Release))
    if limit and release is Release.DAILY:
        section.note("release", f"{_TOGETHER}; remove `release` or `limit`")
    testers = section.take_all("testers", values.parse_discord_id, limits.TESTERS, split=True)
    return ContestDraft(
        slug=slug,
        title=section.take("title", LINE) or slug,
        intro=section.take("intro", values.prose(limits.NOTE_LENGTH, lines=True)) or "",
        puzzles=(),
        opens=opens,
        closes=closes,
        penalty=section.take("penalty", values.duration("0", "24h")),
        series=section.take("series", values.parse_series),
        max_wrong=section.take("max_wrong", values.parse_max_wrong),
        leaderboard=section.take("leaderboard", values.one_of(Visibility)),
        release=release,
        limit=limit,
        time_bonus=time_bonus,
        verdicts=section.take("verdicts", values.one_of(Verdicts)),
        wrong_costs=section.take("wrong_costs", values.parse_share),
        best=section.take("best", values.parse_best),
        testers=tuple(sorted(set(testers))),
    )


def _puzzles(entries: list[Node], place: Place, zone: str, images: Images) -> list[PuzzleDraft]:
    drafts = []
    taken: dict[str, int | None] = {}
    for number, entry in enumerate(entries, 1):
        slug = _slug(entry) or str(number)
        section = Section(entry, place.in_puzzle(slug), "a puzzle")
        section.take("id", values.parse_id)
        # Ids that differ only in case would be one file name on Windows and macOS.
        if slug.casefold() in taken:
            first = taken[slug.casefold()]
            section.note("id", f"the puzzle on line {first} has this id too; give each its own")
        taken.setdefault(slug.casefold(), section.line_of("id"))
        if draft := read_puzzle_fields(section, slug, zone, images):
            drafts.append(draft)
        place.problems.extend(section.place.problems)
    return drafts


def _slug(entry: Node) -> str | None:
    """A puzzle's id, ahead of its other fields, so that their problems can name it."""
    return Section(entry, Place(), "a puzzle").take("id", values.parse_id)


def _check_openings(
    section: Section, contest: ContestDraft, puzzles: list[PuzzleDraft], zone: str, to_play: bool
) -> None:
    opens, closes = contest.opens, contest.closes
    for draft in puzzles:
        if draft.opens is None:
            continue
        if contest.limit and draft.opens != opens:
            message = f"{_TOGETHER}; remove this `opens`, or the `limit`"
        elif opens and not opens <= draft.opens < (closes or days_later(opens, 7, zone)):
            message = "`opens` is outside the contest; keep it between `opens` and `closes` above"
        elif to_play and "opens" not in section:
            message = "`opens` needs the contest's own `opens`; add that, or use `release: daily`"
        else:
            continue
        section.place.problems.append(draft.problem(message, "opens"))
