import pytest

from tests.clock.fake_time import FakeTime
from tests.table import Party


@pytest.fixture(autouse=True)
def time(time_machine):
    """It stands at noon on a Monday, in UTC, which is also the zone of players who have given none."""
    return FakeTime(time_machine)


@pytest.fixture
def party(db, time):
    return Party("Ann", "Bob")


@pytest.fixture
def trio(db, time):
    return Party("Ann", "Bob", "Eve")
