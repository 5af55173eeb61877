"""A message that comes twice, or after another that was written later."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine.orders import Pass
from games.errors import Conflict
from tests.inbound.post import last_mail, reply
from tests.table import Party

pytestmark = pytest.mark.django_db
RAID = "gnoboule kitchen take any any"


@pytest.mark.parametrize(("name", "text"), [("Bob", "join"), ("Ann", "start with bots")])
def test_the_message_that_starts_a_match_can_come_twice(name, text):
    party = Party("Ann", "Bob", join=False)

    assert party.say(name, text, key="tap") == party.say(name, text, key="tap", phase_id=None)


def test_a_key_that_served_for_other_orders_is_refused(party):
    party.say("Ann", "pass", key="one")

    with pytest.raises(Conflict, match="key"):
        party.say("Ann", RAID, key="one")


def test_a_key_that_served_in_another_phase_is_refused(party):
    party.say("Ann", "pass", key="one")
    party.play_phase()

    with pytest.raises(Conflict, match="key"):
        party.say("Ann", "pass", key="one")


def test_a_mail_program_that_uses_one_id_twice_loses_no_order(party):
    reply(last_mail(), "pass", Message_ID="<same@example.org>")
    party.play_phase()

    reply(last_mail(), "pass", Message_ID="<same@example.org>")

    assert party.view("Ann").orders == (Pass(beat=2),)


def test_a_mail_that_waited_to_be_read_does_not_replace_the_form_sent_after_it(party):
    arrived = timezone.now() - timedelta(seconds=20)
    party.say("Ann", "pass")

    party.mail("Ann", RAID, written_at=arrived, received_at=arrived)

    assert party.view("Ann").orders == (Pass(beat=1),)


def test_an_older_undo_does_not_withdraw_a_newer_offer(party):
    party.play_until("market")
    party.mail("Ann", "ask bob goodie")

    party.mail("Ann", "undo", written_at=timezone.now() - timedelta(seconds=5))

    assert party.view("Ann").offers
