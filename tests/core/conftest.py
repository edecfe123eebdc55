from contextlib import closing

import pytest

from tests.core.club import Club, open_database


@pytest.fixture
def club(tmp_path):
    with closing(open_database(tmp_path / "club.db")) as db:
        yield Club(db)


@pytest.fixture
def week(club):
    """An open contest with one puzzle, `monday`."""
    return club.open()
