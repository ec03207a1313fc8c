import pytest

from tests.frontends.api.hosting import hosted


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def api():
    async with hosted() as api:
        yield api
