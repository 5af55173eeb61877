from email import message_from_bytes
from urllib.parse import urlsplit

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.actions.chat import set_chat_webhook
from games.models import Player
from notifications.models import SentMail
from tests.site.test_push import Device, subscribe
from tests.site.visits import deliver, latest_mail, signed_in, words

pytestmark = pytest.mark.django_db


def test_the_inbox_tells_a_player_who_wants_no_mail_and_only_a_post_marks_it_read(party):
    Player.objects.update(wants_mail=False)
    client = signed_in(party.players["Ann"])
    deliver()

    assert "Round 1" in words(client.get("/inbox/"))
    assert "New" in words(page := client.get("/inbox/"))
    assert "New" not in words(client.post(f"/inbox/read/{page.context['newest']}/", follow=True))


def test_a_turn_that_was_played_by_mail_leaves_no_badge(party):
    deliver()
    party.play_phase()
    assert signed_in(party.players["Bob"]).get("/").context["unread"]() == 0
    deliver()
    assert signed_in(party.players["Bob"]).get("/").context["unread"]() == 1


def test_the_inbox_never_shows_the_link_that_proves_an_address(party):
    client = signed_in(party.players["Ann"])
    client.post("/settings/addresses/", {"email": "zoe@example.org"})
    deliver()
    assert latest_mail("Zoe", "account")
    assert "onfirm" not in client.get("/inbox/").text


def test_the_inboxs_queries_do_not_grow_with_it(party):
    client, counts = signed_in(party.players["Ann"]), []
    for _ in range(3):
        deliver()
        with CaptureQueriesContext(connection) as queries:
            client.get("/inbox/")
        counts.append(len(queries))
        party.play_phase()
    assert len(set(counts)) == 1


def test_neither_an_open_page_nor_a_push_nor_the_chat_suppresses_a_mail(party, endpoint):
    subscribe(party, f"{endpoint.url}/device")
    set_chat_webhook(party.seat("Ann"), f"{endpoint.url}/chat")
    client = signed_in(party.players["Ann"])
    party.play_phase()

    for path in ("/", "/inbox/", f"/matches/{party.id}/"):
        assert client.get(path).status_code == 200
    client.post(f"/inbox/read/{10**9}/")
    deliver()

    assert latest_mail("Ann", "turn").phase == party.phase
    received = {request.path: request.body for request in endpoint.requests}
    assert "beat 2" in Device.decrypt(received["/device"])["body"]
    assert b"beat 2" in received["/chat"]


def test_one_click_unsubscribes_and_a_scanners_get_does_not(party):
    deliver()
    link = urlsplit(message_from_bytes(latest_mail("Ann", "turn").raw)["List-Unsubscribe"].strip("<>")).path
    mail_program = Client(enforce_csrf_checks=True)

    assert mail_program.get(link).status_code == 200
    assert not party.seat("Ann").muted
    assert mail_program.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    party.play_phase()
    deliver()

    assert [mail.recipient for mail in SentMail.objects.filter(phase=party.phase)] == ["bob@example.org"]
    assert mail_program.post(link[:-3] + "/").status_code == 404
    mail_program.post(link, {"undo": ""})
    assert not party.seat("Ann").muted


def test_turns_that_are_over_leave_the_inbox(party):
    deliver()
    party.play_phase()
    deliver()

    inbox = words(signed_in(party.players["Bob"]).get("/inbox/"))

    assert "beat 2" in inbox and "beat 1" not in inbox
