"""Values as people type them. Each reader takes text and raises ValueError with the cure."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import cache
from typing import TypeVar
from zoneinfo import ZoneInfo, available_timezones

from bot.authoring import limits
from bot.authoring.problems import did_you_mean, quoted
from bot.core import letters
from bot.core.content import MAX_PUZZLES
from bot.core.record.series import series_name
from bot.core.times import DAY, HOUR, MINUTE, SECOND, WEEK, instant, local

T = TypeVar("T")
S = TypeVar("S", bound=str)
Reader = Callable[[str], T]

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DIFFICULTIES = ("easy", "medium", "hard")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_UNITS = {
    **dict.fromkeys(("s", "sec", "secs", "second", "seconds"), SECOND),
    **dict.fromkeys(("m", "min", "mins", "minute", "minutes"), MINUTE),
    **dict.fromkeys(("h", "hr", "hrs", "hour", "hours"), HOUR),
    **dict.fromkeys(("d", "day", "days"), DAY),
    **dict.fromkeys(("w", "week", "weeks"), WEEK),
}
_CLOCK = r"(\d\d?)(?:[:.h](\d\d)(?::(\d\d)(?:\.\d+)?)?)? ?([ap]\.?m\.?)?"
_OFFSET = r"(?:z|utc|gmt|(?:utc|gmt)? ?([+-])(\d\d?)(?::?(\d\d))?)"
_DATES = (
    r"(?P<year>\d{4})[-/. ](?P<month>\d\d?|[a-z]{3,9})[-/. ](?P<day>\d\d?)",
    r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?P<month>[a-z]{3,9})[.,]?[- ](?P<year>\d{4})",
    r"(?P<month>[a-z]{3,9})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?,? (?P<year>\d{4})",
    r"(?P<one>\d\d?)[-/.](?P<other>\d\d?)[-/.](?P<year>\d{4})",
)


def tidy(text: str) -> str:
    """For values that are not prose: plain widths and dashes, no stray quotes or blanks."""
    text = re.sub("[‐-―−]", "-", letters.folded(text))
    text = "".join(c for c in text if unicodedata.category(c) != "Cf")
    return " ".join(text.split()).strip("\"'“”„‘’` ")


def items_in(text: str) -> list[str]:
    """The items of `2, 4`, `2 and 4` or `[2 4]`."""
    return [*filter(None, re.split(r"(?:[\s,;、&]|\band\b)+", tidy(text).strip("[]()")))]


def prose(longest: int, *, lines: bool = False) -> Reader[str]:
    def read(text: str) -> str:
        parts = text.splitlines() if lines else [text]
        text = "\n".join(" ".join(part.split()) for part in parts).strip()
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)  # colours, copied from a terminal
        text = re.sub("[\0-\t\v-\x1f\x7f-\x9f\ud800-\udfff\ufeff]", "", text)
        text = letters.composed(text)
        if len(text) > longest:
            raise ValueError(f"this is {len(text):,} characters long; cut it to {longest:,}")
        return text

    return read


def one_of(choices: Iterable[S]) -> Reader[S]:
    known = {choice.casefold(): choice for choice in choices}

    def read(text: str) -> S:
        if (word := re.sub("[ _]", "-", tidy(text).casefold())) not in known:
            raise ValueError(f"{quoted(text)} is not a choice here; {did_you_mean(text, known)}")
        return known[word]

    return read


def whole_number(least: int, most: int) -> Reader[int]:
    def read(text: str) -> int:
        digits = tidy(text)
        if grouped := re.fullmatch(r"(\d{1,3})[.,](\d{3})", digits):
            raise ValueError(f"{quoted(text)} may be a fraction or {''.join(grouped.groups())}")
        found = re.fullmatch(r"\+?(\d{1,20})(?:[.,]0+)?", digits)
        if not found or not least <= int(found[1]) <= most:
            raise ValueError(f"{quoted(text)} is not a whole number from {least} to {most:,}")
        return int(found[1])

    return read


parse_max_wrong = whole_number(0, 1000)


def parse_share(text: str) -> int:
    """In per cent, with or without its sign."""
    try:
        return whole_number(0, 100)(tidy(text).removesuffix("%"))
    except ValueError:
        raise ValueError(f"{quoted(text)} is not a share from 0% to 100%, such as 20%") from None


def parse_best(text: str) -> int:
    return 0 if tidy(text).casefold() == "all" else whole_number(0, MAX_PUZZLES)(text)


def parse_stars(text: str) -> str:
    """A difficulty, from `3`, `2.5 stars` or `★★★`."""
    word = tidy(text.replace("\ufe0f", "")).casefold().removesuffix("s").removesuffix("star")
    word = word.strip().replace(",", ".").removesuffix(".0")
    if word and not word.strip("★⭐*"):
        word = str(len(word))
    if not re.fullmatch(r"[1-5]|[0-4]\.5", word):
        raise ValueError(f"{quoted(text)} is not a count of stars up to 5, such as 3 or 2.5")
    return word


def number(least: float, most: float) -> Reader[float]:
    def read(text: str) -> float:
        digits = re.sub(r",(?=\d\d?$)", ".", tidy(text))
        if not re.fullmatch(r"\+?(\d*\.)?\d+", digits) or not least <= float(digits) <= most:
            raise ValueError(f"{quoted(text)} is not a number from {least:g} to {most:g}")
        return float(digits)

    return read


def parse_flag(text: str) -> bool:
    word = tidy(text).casefold()
    if word not in (yes := ("yes", "true", "on", "y", "1")) + ("no", "false", "off", "n", "0"):
        raise ValueError(f"{quoted(text)} is neither yes nor no")
    return word in yes


def parse_square(text: str) -> int:
    """The side of a grid, from `8x8` or `8`."""
    found = re.fullmatch(r"(\d\d?)(?:[x×]\1)?", tidy(text).casefold())
    if not found or not 4 <= int(found[1]) <= 20:
        raise ValueError(f"{quoted(text)} is not a square from 4x4 to 20x20")
    return int(found[1])


def over_a_week(read: Reader[T]) -> Reader[tuple[T, ...]]:
    def read_all(text: str) -> tuple[T, ...]:
        if len(items := items_in(text)) > len(WEEKDAYS):
            raise ValueError("give at most seven, for Monday to Sunday")
        return tuple(map(read, items))

    return read_all


def parse_id(text: str) -> str:
    """Ids end up in file names and in the custom ids of Discord's buttons."""
    name = tidy(text)
    if len(name) > limits.ID_LENGTH:
        raise ValueError(f"{quoted(text)} is too long; use up to {limits.ID_LENGTH} characters")
    if not re.fullmatch(r"\w([\w.-]*\w)?", name):
        better = re.sub(r"[\W_]+", "-", name).strip("-") or "week-1"
        raise ValueError(
            f"{quoted(text)} cannot be an id; use letters, digits, - and _, as in `{better}`"
        )
    return name


def parse_series(text: str) -> str:
    return parse_id(series_name(tidy(text)))


def parse_discord_id(text: str) -> int:
    found = re.fullmatch(r"(\d{1,19})|<(?:#|@[!&]?)(\d{1,19})>", tidy(text))
    if not found or not 0 < (value := int(found[1] or found[2])) < 2**63:
        raise ValueError(
            f"{quoted(text)} is not a Discord id, which is a long number; "
            "turn on Developer Mode in Discord and choose Copy ID"
        )
    return value


def parse_duration(text: str) -> int:
    """Milliseconds, from `4:45`, `1:02:03`, `90s` or `1h 30m`."""
    typed = tidy(text).casefold()
    amount = r"\d{1,6}(?:[.,]\d\d?)?"
    if clock := re.fullmatch(r"(?:(\d{1,4}):(?=[0-5]?\d:))?(\d{1,4}):([0-5]\d)", typed):
        hours, minutes, seconds = (int(part or 0) for part in clock.groups())
        return hours * HOUR + minutes * MINUTE + seconds * SECOND
    if re.fullmatch(r"0+(\.0+)?", typed):
        return 0
    if re.fullmatch(r"\d{1,6}", typed):
        raise ValueError(f"{typed} could be minutes or seconds; write {typed}:00 or {typed}s")
    if re.fullmatch(amount, typed):
        raise ValueError(f"{typed} could be a decimal or minutes and seconds; write it like 4:45")
    if re.fullmatch(rf"(?:{amount} ?[a-z]+,? ?){{1,5}}", typed):
        parts = re.findall(rf"({amount}) ?([a-z]+)", typed)
        if all(unit in _UNITS for _, unit in parts):
            return round(sum(float(n.replace(",", ".")) * _UNITS[unit] for n, unit in parts))
    raise ValueError(f"{quoted(text)} is not a length of time; write 4:45, 1:02:03, 90s or 2h")


def duration(least: str, most: str) -> Reader[int]:
    def read(text: str) -> int:
        if not parse_duration(least) <= (ms := parse_duration(text)) <= parse_duration(most):
            raise ValueError(f"{quoted(text)} is not between {least} and {most}")
        return ms

    return read


def parse_weekday(text: str) -> int:
    """Monday is 0."""
    word = tidy(text).casefold().rstrip(".")
    if (day := _named(word.removesuffix("s"), WEEKDAYS)) is None:
        raise ValueError(f"{quoted(text)} is not a day's name; {did_you_mean(word, WEEKDAYS)}")
    return day


def parse_time_of_day(text: str) -> str:
    return f"{_clock(tidy(text).casefold()):%H:%M}"


def parse_zone(text: str) -> str:
    name = tidy(text).replace(" ", "_").casefold()
    if name in _zones():
        return _zones()[name]
    if re.fullmatch(rf"{_OFFSET}|[a-z]{{1,3}}[sd]?t", name):
        raise ValueError(
            f"{quoted(text)} does not say when the clocks change; "
            "name a place, such as Europe/Berlin or America/New_York"
        )
    cities = [zone for key, zone in _zones().items() if key.endswith(f"/{name}")]
    guess = did_you_mean(name, cities or _zones().values())
    raise ValueError(f"{quoted(text)} is not a time zone such as Europe/Berlin; {guess}")


def parse_when(text: str, zone: str) -> int:
    """An instant, from a date and a time of day in `zone` or with an offset of its own."""
    day, rest = _date(tidy(text).casefold()[:100])
    found = re.fullmatch(rf"(?:t|,? (?:at )?)(?P<clock>{_CLOCK}) ?(?P<offset>{_OFFSET})?", rest)
    if not found:
        raise ValueError(
            f"{quoted(text)} needs a time of day and nothing after it, as in {day} 18:00"
        )
    if re.fullmatch(r"24:00(:00)?", found["clock"].strip()):
        moment = datetime.combine(day + timedelta(days=1), time())
    else:
        moment = datetime.combine(day, _clock(found["clock"].strip()))
    if found["offset"]:
        return instant(moment.replace(tzinfo=_offset(found["offset"])))
    first, second = (moment.replace(tzinfo=ZoneInfo(zone), fold=fold) for fold in (0, 1))
    if instant(first) > instant(second):
        raise ValueError(
            f"{moment:%Y-%m-%d %H:%M} never happens in {zone}, where the clocks go forward then; "
            "choose another time"
        )
    if instant(first) < instant(second):
        raise ValueError(
            f"{moment:%Y-%m-%d %H:%M} happens twice in {zone}, where the clocks go back then; "
            f"write {first.isoformat(' ', 'minutes')} or {second.isoformat(' ', 'minutes')}"
        )
    return instant(first)


def parse_coming(text: str, zone: str, after: int) -> int:
    """As `parse_when`; or `now`, which is `after`; or the first `Fri 12:00` or `12:00` after it."""
    typed = tidy(text).casefold()[:100]
    if typed == "now":
        return after
    first, _, rest = typed.partition(" ")
    weekday = _named(first.rstrip(".,"), WEEKDAYS)
    clock = (typed if weekday is None else rest).removeprefix("at ")
    if not re.fullmatch(_CLOCK, clock):
        return parse_when(text, zone)
    days = (local(after, zone).date() + timedelta(n) for n in range(8))
    moments = (
        parse_when(f"{day} {clock}", zone) for day in days if weekday in (None, day.weekday())
    )
    return next(at for at in moments if at > after)


@cache
def _zones() -> dict[str, str]:
    # The database has these, but whoever writes EST means a clock that changes in summer.
    traps = {"EST", "MST", "Factory", "localtime"}
    return {zone.casefold(): zone for zone in sorted(available_timezones() - traps)}


def _named(word: str, names: tuple[str, ...]) -> int | None:
    return next(
        (n for n, name in enumerate(names) if len(word) > 2 and name.startswith(word)), None
    )


def _date(text: str) -> tuple[date, str]:
    """The date that the text starts with, and the rest."""
    first, _, rest = text.partition(" ")
    weekday = _named(first.rstrip(".,"), WEEKDAYS)
    dated = text if weekday is None else rest
    found = next(filter(None, (re.match(rf"{form}(?!\d)", dated) for form in _DATES)), None)
    if not found:
        raise ValueError(f"{quoted(text)} is not a date and time; write it like 2027-01-04 18:00")
    parts, year = found.groupdict(), int(found["year"])
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if 0 < month < day <= 12:
            raise ValueError(
                f"{found[0]} could be {day} {_MONTHS[month - 1].title()} or "
                f"{month} {_MONTHS[day - 1].title()}; "
                f"write {year}-{month:02}-{day:02} or {year}-{day:02}-{month:02}"
            )
    else:
        named = _named(parts["month"], _MONTHS)
        month = (
            int(parts["month"]) if parts["month"].isdigit() else 0 if named is None else named + 1
        )
        day = int(parts["day"])
    if not 1971 <= year <= 9998:
        raise ValueError(f"the year {year} is out of range; use 1971 to 9998")
    try:
        result = date(year, month, day)
    except ValueError:
        raise ValueError(f"there is no date {found[0]}; write year-month-day") from None
    if weekday not in (None, result.weekday()):
        raise ValueError(f"{result} is a {WEEKDAYS[result.weekday()].title()}; correct one of them")
    return result, dated[found.end() :]


def _clock(text: str) -> time:
    found = re.fullmatch(_CLOCK, text)
    if found and (found[2] or found[4]):
        hour, minute, second = (int(part or 0) for part in found.groups()[:3])
        if minute < 60 and second < 60 and (1 <= hour <= 12 if found[4] else hour < 24):
            return time(hour % 12 + 12 * ("p" in found[4]) if found[4] else hour, minute, second)
    raise ValueError(f"{quoted(text)} is not a time of day; write it like 18:00 or 6 pm")


def _offset(text: str) -> tzinfo:
    found = re.fullmatch(_OFFSET, text)
    if not found or not found[1]:
        return UTC
    offset = timedelta(hours=int(found[2]), minutes=int(found[3] or 0))
    if offset > timedelta(hours=14):
        raise ValueError(f"{quoted(text)} is not an offset from UTC; write it like +01:00")
    return timezone(-offset if found[1] == "-" else offset)
