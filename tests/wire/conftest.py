import pytest

from tests.wire.stand_in import StandIn


@pytest.fixture
async def stand_in():
    async with StandIn().serving() as stand_in:
        yield stand_in
