import re
from pathlib import Path

from bot.authoring.printouts.gallery import gallery_text, write_gallery
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.reading.uploads import Upload
from genres import all_genres
from genres.kit.notation import read_example

PAGE = Path(__file__).parents[2] / "docs" / "genres.md"


def pictures_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.glob("gallery/*.png")}


def test_the_committed_page_is_current():
    assert PAGE.read_text(encoding="utf-8") == gallery_text(), "run `gridmaster gallery`"


def test_the_page_and_its_folder_have_the_same_pictures(tmp_path):
    write_gallery(tmp_path / "genres.md")
    shown = set(re.findall(r'src="(.+?)"', (tmp_path / "genres.md").read_text(encoding="utf-8")))
    assert shown == pictures_in(tmp_path) == pictures_in(PAGE.parent)


def test_every_example_can_be_copied_from_the_page():
    blocks = re.findall(r"```yaml\n(.+?)```", gallery_text(), re.DOTALL)
    files = (Upload("a.yaml", block.encode()) for block in blocks)
    copied = [read_contest(file, "UTC", to_play=False).puzzles[0].body.puzzle for file in files]
    examples = [read_example(g, example) for g in all_genres() for example in g.examples]
    assert copied[: len(examples)] == examples
    assert all(puzzle.genre.variants or puzzle.parts for puzzle in copied[len(examples) :])
