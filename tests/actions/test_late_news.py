from datetime import timedelta

import pytest
from django.utils import timezone

from tests.inbound.post import ANN, send_all

pytestmark = pytest.mark.django_db


def test_gathered_talk_never_puts_a_mail_of_a_closed_phase_at_the_end_of_the_thread(party, time_machine):
    def after(minutes):
        time_machine.move_to(timezone.now() + timedelta(minutes=minutes))
        return [mail for mail in send_all() if mail.recipient == ANN]

    send_all()
    party.say("Bob", "say: hurry up")
    party.play_phase()
    after(5)
    party.say("Bob", "say: well played")

    [news] = [*after(6), *after(6)]

    assert (news.phase, "well played" in news.text) == (party.phase, True)
