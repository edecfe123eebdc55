from bot.authoring.reading.uploads import sample_upload
from bot.authoring.workshop import Workshop
from bot.core.content import Standard

FAMILY = "cave full-cave twilight-cave slitherlink-cave winddraughts four-winds checkered-fillomino"


async def test_the_sample_is_a_rising_week_of_the_seven_genres_with_no_warnings():
    async with Workshop(workers=1, forked=True) as workshop:
        contest = await workshop.prove_contest(sample_upload(), zone="UTC")
    sheets = [puzzle.sheet for puzzle in contest.puzzles]
    assert sorted(sheet.genre for sheet in sheets) == sorted(FAMILY.split())
    assert [warning for puzzle in contest.puzzles for warning in puzzle.warnings] == []
    times = [sheet.standards.times[Standard.GRANDMASTER] for sheet in sheets]
    assert times == sorted(times)
