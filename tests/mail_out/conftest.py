import time
from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Notice
from merlouf_site import environment
from notifications.dispatch import Dispatcher
from tests.services import Relay


@pytest.fixture
def use_relay(settings, monkeypatch):
    def use(url):
        monkeypatch.setenv("EMAIL_URL", url)
        settings.MERLOUF_RELAY, settings.MERLOUF_LOCAL_MAILBOX = environment.relay("EMAIL_URL"), False

    return use


@pytest.fixture
def relay(use_relay):
    with Relay() as server:
        use_relay(server.url)
        yield server


@pytest.fixture
def dispatcher():
    made = Dispatcher()
    yield made
    made.relay.close()


@pytest.fixture
def drain(dispatcher, time_machine):
    """Sends all that is due, after that many seconds."""
    time_machine.move_to(timezone.now())

    def send(after=0):
        time_machine.shift(timedelta(seconds=after))
        dispatcher.probe_at = time.monotonic()
        while dispatcher.send_some():
            pass

    return send


@pytest.fixture
def turn(party):
    """Ann's first turn notice, alone in the outbox."""
    [notice] = party.notices("Ann", "turn")
    Notice.objects.exclude(pk=notice.pk).delete()
    return notice
