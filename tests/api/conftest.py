import pytest
from rest_framework.test import APIClient

from games.actions.players import issue_token


@pytest.fixture
def api(db):
    def client_of(player):
        client = APIClient(HTTP_AUTHORIZATION=f"Token {issue_token(player)}")
        client.default_format = "json"
        return client

    return client_of
