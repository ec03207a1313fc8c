import os
import time

import pytest

from pyramidkit_api._store.peers import Peers
from tests.extras import need
from tests.frontends.api.hosting import hosted
from tests.frontends.api.stores import postgres_programs, running_postgres


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
async def api():
    async with hosted() as api:
        yield api


@pytest.fixture(scope="session")
def postgres():
    need("psycopg")
    if not postgres_programs() and os.environ.get("PYRAMIDKIT_ALL_TESTS") != "1":
        pytest.skip("PostgreSQL is not installed")
    with running_postgres() as postgres:
        yield postgres


@pytest.fixture
def database(postgres):
    """The address of an empty database."""
    return postgres.new_database()


@pytest.fixture(params=["sqlite", "postgres"])
def sql_store(request, tmp_path):
    in_file = request.param == "sqlite"
    return str(tmp_path / "tables.sqlite") if in_file else request.getfixturevalue("database")


@pytest.fixture
def pass_time(monkeypatch):
    """A function that moves the time of day on, for the servers in this process."""
    passed = []
    monkeypatch.setattr(Peers, "now", lambda self: time.time() + sum(passed))
    return passed.append
