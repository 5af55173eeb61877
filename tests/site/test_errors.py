import pytest
import time_machine
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from games import limits
from games.web import errors
from tests.site.visits import signed_in, words
from tests.table import player

pytestmark = pytest.mark.django_db


def test_a_missing_page_speaks_the_players_language():
    page = signed_in(player("Ann", language="fr")).get("/nowhere/")
    assert page.status_code == 404
    assert "Rien dans cette pièce" in words(page)


def test_a_form_without_its_cookie_is_refused_with_advice():
    page = Client(enforce_csrf_checks=True).post("/sign-in/", {"email": "ann@example.org"})
    assert page.status_code == 403
    assert "reload" in words(page)


@pytest.mark.parametrize("heavy", ["x" * 100_001, SimpleUploadedFile("x", b"x" * 100_001)], ids=["field", "file"])
def test_a_body_over_the_limit_is_refused_by_name(client, heavy):
    page = client.post("/sign-in/", {"email": heavy})
    assert page.status_code == 413
    assert "100 KB" in words(page)


def test_too_many_requests_are_refused_with_a_time_to_come_back(monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_MINUTE", 2)
    client = signed_in(player("Ann"))
    with time_machine.travel(timezone.now().replace(second=15), tick=False):
        pages = [client.get("/") for _ in range(3)]
    assert [page.status_code for page in pages] == [200, 200, 429]
    assert pages[-1]["Retry-After"] == "45"


def test_the_page_for_a_crash_needs_no_database(rf, django_assert_num_queries):
    with django_assert_num_queries(0):
        page = errors.server_error(rf.get("/"))
    assert (page.status_code, "backfired" in words(page)) == (500, True)


def test_an_unknown_host_gets_a_page_too(client):
    page = client.get("/", headers={"Host": "example.org"})
    assert (page.status_code, "puzzled" in words(page)) == (400, True)


@pytest.mark.parametrize("junk", ["\0", "9" * 5000, "é <<(@,;\r\nBcc: c@d"], ids=["null", "long", "odd"])
def test_no_form_gives_a_500(junk):
    client = signed_in(player("Ann"))
    names = "email name invite label nonce time_zone language quiet_from endpoint p256dh auth next page to"
    fields = {"bots": 1, "open_seats": 0, "phase_seconds": 3600} | dict.fromkeys(names.split(), junk)
    settings = ("profile", "addresses", "addresses/change", "tokens", "calendar")
    paths = ("sign-in", "language", "new", "try", "push", "push/forget", "inbox", "mailbox", f"inbox/read/{10**30}")
    for path in (*paths, *(f"settings/{path}" for path in settings)):
        assert client.post(f"/{path}/", fields).status_code < 500
        assert client.get(f"/{path}/", fields).status_code < 500
