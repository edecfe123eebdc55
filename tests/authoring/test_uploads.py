import io
import os

import pytest
from PIL import Image, PngImagePlugin

from bot.authoring.images import clean_image
from bot.authoring.problems import InputError
from bot.authoring.reading.uploads import sample_upload, upload_from_path
from tests.authoring.files import OTHER, contest_of, picture, problems, read, zipped

CONTEST = contest_of(OTHER)
PNG = picture()


@pytest.fixture
def folder(tmp_path):
    (folder := tmp_path / "week").mkdir()
    (folder / "week.yaml").write_text(CONTEST)
    return folder


def test_a_folder_a_file_a_zip_and_an_attachment_give_one_contest(folder):
    (folder / "Words.PNG").write_bytes(PNG)
    from_a_mac = {"w/week.yaml": CONTEST, "w/words.png": PNG, "__MACOSX/w/._week.yaml": "x"}
    contests = [
        read(upload_from_path(folder)),
        read(upload_from_path(folder / "week.yaml")),
        read(zipped(from_a_mac)),
        read(CONTEST.replace("words.png", r"art\my words.png"), {"my_words.png": PNG}),
    ]
    assert {contest.digest for contest in contests} == {read(CONTEST, {"words.png": PNG}).digest}
    assert contests[0].puzzles[0].body.image == PNG


@pytest.mark.parametrize("name", ["../private.png", "{outside}", "link.png", "door/private.png"])
def test_no_file_outside_the_contest_is_read(folder, name):
    (outside := folder.parent / "private.png").write_bytes(PNG)
    (folder / "link.png").symlink_to(outside)
    (folder / "door").symlink_to(folder.parent)
    (folder / "week.yaml").write_text(CONTEST.replace("words.png", name.format(outside=outside)))
    (problem,) = problems(upload_from_path(folder))
    assert "outside the contest" in problem or "did not come with the contest" in problem


def test_a_folders_contest_file_cannot_be_a_link_out_of_it(folder):
    (folder / "week.yaml").rename(outside := folder.parent / "private.yaml")
    (folder / "week.yaml").symlink_to(outside)
    with pytest.raises(InputError, match="not a file inside"):
        upload_from_path(folder)


def test_a_pipe_named_like_a_picture_is_not_waited_for(folder):
    os.mkfifo(folder / "words.png")
    assert "did not come with the contest" in problems(upload_from_path(folder))[0]


def test_a_misspelt_name_gets_a_guess(folder):
    assert "did you mean `word.png`?" in problems(CONTEST, {"word.png": PNG})[0]
    with pytest.raises(InputError, match=r"did you mean `week\.yaml`"):
        upload_from_path(folder / "week.yml")


@pytest.mark.parametrize(
    ("files", "why"),
    [({"words.png": PNG}, "no contest file"), ({"a.yaml": "", "b.yml": ""}, "2 contest files")],
)
def test_a_zip_holds_one_contest(files, why):
    assert why in problems(zipped(files))[0]


def test_damaged_files_are_refused():
    assert "zip is damaged" in problems(zipped({"week.yaml": CONTEST}).data[:-30])[0]
    assert "not a whole PNG" in problems(CONTEST, {"words.png": b"<svg/>"})[0]
    assert "this is a picture" in problems(PNG)[0]
    with pytest.raises(ValueError, match="not a whole PNG"):
        clean_image(picture((400, 400))[:200])


def test_only_a_pictures_pixels_are_kept():
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", "the key is 42")
    sent = picture(mode="RGBA", colour=(0, 0, 0, 0), pnginfo=notes) + b"the key is 42"
    cleaned = clean_image(sent)
    assert b"the key" not in cleaned
    assert Image.open(io.BytesIO(cleaned)).getpixel((0, 0)) == (255, 255, 255)


def test_a_photo_is_turned_upright_and_shrunk():
    exif = Image.Exif()
    exif[0x0112] = 6  # taken with the phone on its side
    cleaned = Image.open(io.BytesIO(clean_image(picture((4800, 200), kind="JPEG", exif=exif))))
    assert (cleaned.format, cleaned.size) == ("PNG", (100, 2400))


def test_the_sample_is_found_in_the_package():
    assert len(read(sample_upload()).puzzles) >= 7


def test_a_zip_that_does_not_say_its_names_are_utf8():
    garbled = "rätsel.png".encode().decode("cp437")
    contest = read(zipped({"week.yaml": CONTEST.replace("words", "rätsel"), garbled: PNG}))
    assert contest.puzzles[0].body.image == PNG
