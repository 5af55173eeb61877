import pytest

from tests.inbound.post import last_mail


@pytest.fixture
def turn(party):
    """Ann's first turn mail, with nothing else left to send."""
    return last_mail()
