import re
from pathlib import Path

import yaml

from bot.authoring.printouts.gallery import gallery_text, write_gallery
from genres import all_genres, find_genre
from genres.kit.notation import read_example, read_puzzle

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
    copied = []
    for block in re.findall(r"```yaml\n(.+?)```", gallery_text(), re.DOTALL):
        fields = yaml.safe_load(block)
        genre = find_genre(fields.pop("genre"))
        grid, regions = fields.pop("grid", None), fields.pop("regions", None)
        copied.append(read_puzzle(genre, grid, regions, fields))
    assert copied == [read_example(g, example) for g in all_genres() for example in g.examples]
