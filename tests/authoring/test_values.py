from datetime import UTC, datetime

import pytest

from bot.authoring.reading import values
from bot.core.times import instant


@pytest.mark.parametrize(
    ("text", "seconds"),
    [
        ("4:45", 285),
        ("04:45", 285),
        ("75:00", 4500),
        ("1:02:03", 3723),
        ("４：４５", 285),
        ("90s", 90),
        ("8 Min", 480),
        ("1h 30m", 5400),
        ("1,5 h", 5400),
        ("0", 0),
    ],
)
def test_durations(text, seconds):
    assert values.parse_duration(text) == seconds * 1000


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("8", "minutes or seconds; write 8:00 or 8s"),
        ("4.45", "a decimal or minutes and seconds"),
        ("4:75", "not a length of time"),
        ("4:5", "not a length of time"),
        ("-1:00", "not a length of time"),
        ("3 months", "not a length of time"),
    ],
)
def test_doubtful_durations_are_explained(text, why):
    with pytest.raises(ValueError, match=why):
        values.parse_duration(text)


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-14 18:00",
        "2027-01-14T18:00:00",
        "2027/1/14 18.00",
        "2027-01-14T17:00:00.000Z",
        "2027-01-14 17:00 UTC",
        "2027-01-14 12:00-05:00",
        "2027–01–14 6 PM",
        "14/01/2027 18:00",
        "1/14/2027 6:00 pm",
        "14.01.2027, 18:00",
        "Thu 14 Jan 2027 18:00",
        "January 14th, 2027 at 6pm",
    ],
)
def test_ways_to_write_one_instant(text):
    assert values.parse_when(text, "Europe/Berlin") == instant(
        datetime(2027, 1, 14, 17, tzinfo=UTC)
    )


@pytest.mark.parametrize(
    ("text", "same"),
    [("24:00", "2027-01-15 00:00"), ("12 am", "2027-01-14 00:00"), ("12 pm", "2027-01-14 12:00")],
)
def test_midnight_and_noon(text, same):
    assert values.parse_when(f"2027-01-14 {text}", "UTC") == values.parse_when(same, "UTC")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("03/04/2027 18:00", "4 March or 3 April"),
        ("2027-03-28 02:30", "never happens in Europe/Berlin"),
        ("2027-10-31 02:30", r"happens twice.*02:30\+02:00 or .*02:30\+01:00"),
        ("2027-02-30 18:00", "no date"),
        ("2027-01-04", "needs a time of day"),
        ("2027-01-04 18:00 CET", "nothing after it"),
        ("2027-01-04 25:00", "not a time of day"),
        ("Tuesday 2027-01-04 18:00", "is a Monday"),
        ("9999-12-31 24:00", "out of range"),
        ("next week", "write it like"),
    ],
)
def test_doubtful_instants_are_explained(text, why):
    with pytest.raises(ValueError, match=why):
        values.parse_when(text, "Europe/Berlin")


def test_an_offset_settles_a_repeated_hour():
    first, second = (
        values.parse_when(f"2027-10-31 02:30+0{n}:00", "Europe/Berlin") for n in (2, 1)
    )
    assert second - first == 3_600_000


def test_zones_days_and_times_of_day():
    assert values.parse_zone("america/new york") == "America/New_York"
    assert [values.parse_weekday(day) for day in ("Monday", "tues", "SUNDAYS")] == [0, 1, 6]
    assert [values.parse_time_of_day(time) for time in ("6 pm", "9:05")] == ["18:00", "09:05"]


@pytest.mark.parametrize(
    ("read", "text", "why"),
    [
        (values.parse_zone, "Berlin", "did you mean `Europe/Berlin`"),
        (values.parse_zone, "EST", "when the clocks change"),
        (values.parse_zone, "UTC+1", "when the clocks change"),
        (values.parse_zone, "../x", "not a time zone"),
        (values.parse_weekday, "Mnoday", "did you mean `monday`"),
        (values.parse_id, "week 1", "as in `week-1`"),
        (values.parse_id, "../up", "cannot be an id"),
        (values.parse_id, "a:b", "cannot be an id"),
        (values.parse_id, "x" * 33, "too long"),
        (values.parse_discord_id, "1.23E+17", "not a Discord id"),
        (values.parse_discord_id, "9" * 19, "not a Discord id"),
        (values.whole_number(0, 9999), "1,000", "a fraction or 1000"),
    ],
)
def test_refusals_give_the_cure(read, text, why):
    with pytest.raises(ValueError, match=why):
        read(text)
