import aiohttp
import pytest

from tests.core.club import OPENS
from tests.web.venue import open_venue


@pytest.fixture
async def venue(tmp_path):
    async with open_venue(tmp_path / "test.db", lambda: OPENS) as opened:
        yield opened


@pytest.fixture
async def session():
    async with aiohttp.ClientSession() as made:
        yield made


@pytest.fixture
def call(venue, session):
    """As a page would, with the pass in a link. The reply gains its status."""

    async def call(link, name, data=None, **body):
        headers = {"Authorization": f"Bearer {link.partition('#')[2]}"}
        sent = {"json": body} if data is None else {"data": data}
        async with session.post(f"{venue.passes.url}/api/{name}", headers=headers, **sent) as reply:
            return await reply.json() | {"code": reply.status}

    return call
