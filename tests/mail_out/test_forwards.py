import pytest

from notifications import forwards
from notifications.models import Forward, PushSubscription
from notifications.transports import TryLater, push


@pytest.fixture
def pushed(turn, monkeypatch):
    """The links that reach Ann's phone. The first `failures` attempts do not."""

    class Phone(list):
        failures = 0

        def ring(self, notice, summary):
            if self.failures:
                self.failures -= 1
                raise TryLater("busy")
            self.append(summary.link)

    phone = Phone()
    PushSubscription.objects.create(player=turn.player, endpoint="https://push.example/1", p256dh="key", auth="auth")
    monkeypatch.setattr(push, "send", phone.ring)
    return phone


def test_a_push_follows_the_mail_once_however_often_the_mail_is_tried(pushed, relay, drain):
    relay.answers["DATA"] = "451 4.3.0 Not now"
    drain()
    relay.answers.clear()
    drain(after=6)

    assert forwards.send_one()
    assert not forwards.send_one()
    assert len(pushed) == 1


def test_a_push_that_was_not_taken_is_tried_again_later(pushed, drain):
    pushed.failures = 1
    drain()
    assert forwards.send_one()
    assert not forwards.send_one()

    drain(after=6)
    forwards.send_one()

    assert len(pushed) == 1


def test_a_push_is_given_up_in_the_end(pushed, drain):
    pushed.failures = 100
    for _ in range(forwards.MOST_ATTEMPTS):
        drain(after=3600)
        assert forwards.send_one()

    assert not Forward.objects.exists()


def test_nothing_is_queued_for_a_player_with_no_device(turn, drain):
    drain()

    assert not Forward.objects.exists()
