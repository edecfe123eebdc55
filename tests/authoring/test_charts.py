import random
from io import BytesIO

import pytest
from PIL import Image

from bot.authoring.printouts.charts import Times, rating_chart, times_chart
from bot.core.content import Standard, Standards
from bot.core.times import DAY, MINUTE
from genres.kit.drawing.canvas import PEN

STANDARDS = Standards(dict(zip(Standard, (4 * MINUTE, 8 * MINUTE, 16 * MINUTE), strict=True)))


def pixels(chart):
    return Image.open(BytesIO(chart.png)).convert("RGB")


def pen_marks(chart, below=140):
    """Where data is drawn, which is under the title and the legend."""
    image = pixels(chart)
    places = ((x, y) for y in range(below, image.height, 2) for x in range(0, image.width, 2))
    return [place for place in places if image.getpixel(place) == PEN]


def one_time(ms):
    """Where a lone solve is drawn, and the colour it lies on."""
    chart = times_chart("Week", [Times("Monday", [ms], STANDARDS)])
    x, y = min(pen_marks(chart))
    return x, pixels(chart).getpixel((x, y + 16))


def test_each_time_lies_in_the_zone_of_the_standard_it_met():
    zones = [
        {one_time(int(m * MINUTE))[1] for m in pair} for pair in [(2.5, 3.5), (6, 7), (11, 15)]
    ]
    assert [len(colours) for colours in zones] == [1, 1, 1]
    assert len(set.union(*zones, {one_time(17 * MINUTE)[1]})) == 4


def test_an_outlier_is_shown_without_squeezing_the_rest():
    def chart(slowest):
        return times_chart("Week", [Times("Monday", [5 * MINUTE] * 5 + [slowest], STANDARDS)])

    assert chart(DAY).png == chart(6 * DAY).png
    assert max(pen_marks(chart(DAY)))[0] > pixels(chart(DAY)).width * 0.9


def test_the_alt_text_gives_the_gist():
    series = [
        Times("Monday", [3 * MINUTE, 5 * MINUTE, 20 * MINUTE], STANDARDS),
        Times("Tuesday", [], Standards()),
    ]
    assert times_chart("Week 1", series).alt == (
        "Week 1: solve times against the standards. "
        "Monday: 3 solvers, median 5:00, best 3:00, 1 Grandmaster, 1 Master. Tuesday: no solvers."
    )


@pytest.mark.parametrize("times", [[], [0], [90 * DAY], list(range(0, 5_000_000, 1000))])
@pytest.mark.parametrize("standards", [STANDARDS, Standards(), Standards({Standard.MASTER: 1})])
def test_any_field_is_drawn(times, standards):
    chart = times_chart("山 " * 300, [Times("long " * 300, times, standards)])
    assert bool(pen_marks(chart)) == bool(times)
    assert len(chart.alt) <= 1024


def test_a_hundred_puzzles_fit_discords_limits():
    rng = random.Random(1)
    series = [
        Times(f"Puzzle {n}", [rng.randrange(60 * MINUTE) for _ in range(n)], STANDARDS)
        for n in range(100)
    ]
    chart = times_chart("Marathon", series)
    told = chart.alt.count("Puzzle ")
    assert len(chart.alt) <= 1024
    assert chart.alt.endswith(f"And {100 - told} more puzzles.")
    assert len(chart.png) < 2**20


@pytest.mark.parametrize("weeks", [2, 30, 260])
def test_a_rising_rating_climbs_to_the_right(weeks):
    chart = rating_chart([(f"week {n}", 1500.0 + 3 * n) for n in range(weeks)])
    marks = pen_marks(chart)
    assert max(marks)[1] < min(marks)[1]
    assert f"from 1500 on week 0 to {1497 + 3 * weeks} on week {weeks - 1}" in chart.alt


@pytest.mark.parametrize("ratings", [[1500.0], [0.0, 0.0], [-3.2, 25.0]])
def test_short_flat_and_negative_histories_are_drawn(ratings):
    assert pen_marks(rating_chart([("4 Jan", rating) for rating in ratings]))


def test_no_history_says_so():
    assert rating_chart([]).alt == "No rating yet."


def test_japanese_titles_are_drawn_and_not_boxes():
    one, other = (times_chart(title, [Times("A", [MINUTE], STANDARDS)]) for title in ("山", "田"))
    assert one.png != other.png
