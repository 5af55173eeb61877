"""A request must not wait for a broker that is away."""

import socket
from types import SimpleNamespace

import pytest
from kombu import Connection
from kombu.exceptions import OperationalError

from games import wakeups
from merlouf_site import celery
from tests.services import HOST


def test_a_redis_that_is_down_is_tried_once(settings):
    with socket.socket() as closed:
        closed.bind((HOST, 0))
        settings.REDIS_URL, retries = f"redis://{HOST}:{closed.getsockname()[1]}", []
        options = celery.broker()["broker_transport_options"] | {"errback": lambda *failure: retries.append(failure)}

        with Connection(settings.REDIS_URL, transport_options=options) as broker, pytest.raises(OperationalError):
            broker.default_channel.close()

    assert not retries


def test_a_broker_that_hangs_is_left_alone_for_a_while(monkeypatch):
    clock, tried, broker = SimpleNamespace(now=0), [], wakeups.Broker()

    def hang(task, *_, **__):
        tried.append(task)
        clock.now += 5
        raise OperationalError

    monkeypatch.setattr(wakeups, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(wakeups, "current_app", SimpleNamespace(send_task=hang))

    for task, clock.now in (("first", 0), ("soon after", 30), ("much later", 60)):
        broker.send(task, ())

    assert tried == ["first", "much later"]
