"""Each limit, in a process with far less memory than the input would take if it were obeyed."""

import struct
import zipfile
import zlib
from functools import partial

import pytest

from bot.authoring import limits
from bot.authoring.problems import InputError
from bot.authoring.reading.contest_file import read_contest
from bot.authoring.workers import Lane, WorkerError
from tests.authoring.files import OTHER, UNIQUE, contest_of, picture, read, upload, zipped


def laughs():
    levels = (f"l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]" for n in range(12))
    return "l0: &l0 ha\n" + "\n".join(levels)


def claiming(side):
    """A small PNG whose header claims a huge size."""
    png = picture()
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


def with_image(data):
    return upload(contest_of(OTHER), {"words.png": data})


def too_much():
    yield "over 4 MB", upload("#" * (limits.FILE_BYTES + 1))
    yield "over 25 MB", upload(bytes(limits.UPLOAD_BYTES + 1))
    yield "over 100,000 lines", upload("\n" * (limits.LINES + 1))
    yield "keep to 20 levels", upload("[" * 100_000)
    yield "keep to 20 levels", upload("- " * 22 + "x")
    yield "holds too much", upload(laughs())
    yield "holds too much", upload(f"a: &a {'x' * 10**6}\nb: [{'*a, ' * 900}]")
    yield "1,000 aliases", upload(f"a: &a x\nb: [{'*a, ' * 1001}]")
    yield "is an alias", upload("puzzles: &a [*a]")
    yield "at most 100", upload(contest_of(UNIQUE) + "testers: " + "1 " * 101)
    yield "keep to 200", upload(contest_of(*[UNIQUE] * 201))
    yield "at most 64 by 64", upload(contest_of(f"genre: cave\ngrid: {'. ' * 10**6}"))
    yield "over 1,000 files", zipped({f"{n}.png": "" for n in range(1001)})
    yield "unpacks to over 100 MB", zipped({"a.yaml": bytes(limits.ZIP_BYTES + 1)})
    yield "unusual way", zipped({"a.yaml": UNIQUE}, zipfile.ZIP_BZIP2)
    yield "over 30 megapixels", with_image(claiming(6000))
    yield "over 30 megapixels", with_image(claiming(60_000))
    yield "over 10 MB", with_image(picture() + bytes(limits.IMAGE_BYTES))


async def test_each_limit_is_a_clear_refusal_under_a_memory_cap():
    async with Lane(1, memory_mb=256) as lane:
        for why, sent in too_much():
            with pytest.raises(InputError, match=why) as refusal:
                await lane.run(partial(read_contest, sent, "UTC"), 120)
            assert not isinstance(refusal.value, WorkerError)


def test_a_contest_may_have_200_puzzles():
    assert len(read(contest_of(*[UNIQUE] * 200)).puzzles) == 200


def test_a_flood_of_problems_is_cut_short():
    with pytest.raises(InputError) as refusal:
        read(contest_of(UNIQUE) + "".join(f"field{n}: x\n" for n in range(500)))
    assert [str(p) for p in refusal.value.problems[limits.PROBLEMS_SHOWN :]] == ["and 400 more"]
