import pytest
from selectolax.lexbor import LexborHTMLParser

from tests.site.visits import deliver, latest_mail, words
from tests.table import Party

pytestmark = pytest.mark.django_db


def test_one_person_can_play_every_seat(client):
    party = Party("Ann", "Bob", join=False, name="Été <b> =?utf-8?q?=0A?=")
    deliver()
    client.post(f"/mailbox/{latest_mail('Bob', 'invitation').pk}/", {"text": "join"})
    deliver()
    for name in ("Ann", "Bob"):
        client.post(f"/mailbox/{latest_mail(name, 'turn').pk}/", {"text": "gnoboule kitchen fill"})
    deliver()

    assert party.phase.beat == 2
    assert [order.channel for order in party.seat("Ann").orders.all()] == ["mail"]
    assert "Été <b>" in words(client.get("/mailbox/"))


def test_the_mailbox_can_show_one_players_mail(party, client):
    deliver()
    page = client.get("/mailbox/", {"to": "bob@example.org"}).context["page"]
    assert {mail.recipient for mail in page} == {"bob@example.org"}


@pytest.mark.parametrize(
    "origin",
    [
        {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
        {"HTTP_X_FORWARDED_HOST": "localhost"},
        {"HTTP_FORWARDED": "for=127.0.0.1"},
        {"HTTP_X_REAL_IP": "127.0.0.1"},
        {"HTTP_VIA": "1.1 proxy"},
        {"REMOTE_ADDR": "192.0.2.1"},
        {"REMOTE_ADDR": ""},
    ],
)
def test_a_request_from_elsewhere_finds_no_mailbox(party, client, origin):
    deliver()
    mail = f"/mailbox/{latest_mail('Ann', 'turn').pk}/"
    assert [client.get(path, **origin).status_code for path in ("/mailbox/", mail, f"{mail}html/")] == [404] * 3
    assert client.post(mail, {"text": "pass"}, **origin).status_code == 404


def test_a_server_with_real_mail_has_no_mailbox(client, settings):
    settings.MERLOUF_LOCAL_MAILBOX = False
    assert client.get("/mailbox/").status_code == 404
    assert "/mailbox/" not in client.get("/").text


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_order_on_the_landing_page_can_be_played(party, client, language):
    landing = LexborHTMLParser(client.get("/", headers={"Accept-Language": language}).text)
    party.say("Ann", landing.css_first(".bubble.mine").text(deep=False))
    assert party.view("Ann").orders
