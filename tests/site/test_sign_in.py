from dataclasses import replace
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from games.actions import chat, matches, players, sign_in, substitutes
from games.actions.table import locked
from games.errors import Refusal
from games.models import Match, Player
from tests.site.visits import account_mails, mailed_link, signed_in, value_of, words
from tests.table import Party, player

pytestmark = pytest.mark.django_db


def ask(client, address="ann@example.org", query=""):
    return client.post(f"/sign-in/{query}", {"email": address})


def who(client):
    return Player.objects.filter(pk=client.session.get("_auth_user_id")).first()


def try_now(client):
    return client.post("/try/", {"nonce": value_of(client.get("/"), "[name=nonce]"), "time_zone": "Asia/Tokyo"})


def test_a_link_scanner_neither_uses_up_a_link_nor_signs_in(client):
    ann, scanner = player("Ann"), Client()
    ask(client)

    assert scanner.get(mailed_link()).status_code == scanner.head(mailed_link()).status_code == 200
    assert who(scanner) is None
    assert client.post(mailed_link()).url == "/"
    assert who(client) == ann


def test_a_link_works_once(client):
    ask(client)
    client.post(mailed_link())

    again = (other := Client()).post(mailed_link())

    assert again.status_code == 404
    assert "Ask for a new one" in words(again)
    assert who(other) is None
    assert client.post(mailed_link()).url == "/"


def test_a_link_lapses_after_an_hour(client):
    ask(client)
    with time_machine.travel(timezone.now() + timedelta(minutes=61)):
        assert client.post(mailed_link()).status_code == 404


@pytest.mark.parametrize("token", ["x", "AAAAAAAAAAEAAAAAAAAAAAAAAAAAAAAAAAAAAA", "_" * 60])
def test_a_made_up_link_is_refused(client, token):
    assert client.post(f"/sign-in/{token}/").status_code == 404


@pytest.mark.parametrize("open_sign_up", [True, False])
def test_sign_in_does_not_reveal_who_has_an_account(client, settings, open_sign_up):
    settings.MERLOUF_OPEN_SIGN_UP = open_sign_up
    player("Ann")

    def answers(name):
        pages = [ask(client, f"{name}@example.org") for _ in range(6)]
        return [(page.status_code, words(page).replace(f"{name}@", "@")) for page in pages]

    known = answers("ann")
    assert known == answers("zoe")
    assert [status for status, _ in known] == [200] * 5 + [429]
    assert "5 sign-in mails an hour" in known[-1][1]
    assert len(account_mails()) == (10 if open_sign_up else 5)


def test_closed_sign_up_admits_the_holder_of_a_join_link_and_no_guest(client, settings):
    settings.MERLOUF_OPEN_SIGN_UP = False
    key = matches.create_match(player("Ann"), open_seats=1).match.join_key

    ask(client, "eve@example.org", "?next=/join/0000/")
    ask(client, "zoe@example.org", f"?next=/join/{key}/")

    assert [mail.data["to"] for mail in account_mails()] == ["zoe@example.org"]
    assert client.post("/try/").status_code == 400
    assert Player.objects.count() == 2


def test_a_sign_in_form_sent_twice_mails_once_unless_the_mail_has_had_time_to_come(client):
    form = {"email": "ann@example.org", "nonce": value_of(client.get("/sign-in/"), "[name=nonce]")}
    assert [client.post("/sign-in/", form).status_code for _ in range(2)] == [200, 200]
    assert len(account_mails()) == 1
    with time_machine.travel(timezone.now() + timedelta(minutes=2)):
        client.post("/sign-in/", form)
    assert len(account_mails()) == 2


def test_an_invitee_picks_a_name_and_keeps_the_browsers_language_and_zone():
    players.player_at("zoe@example.org")
    client = Client(headers={"Accept-Language": "fr"})
    ask(client, "Zoe@Example.org")

    assert value_of(client.get(mailed_link()), "[name=name]") == "Zoe"
    client.post(mailed_link(), {"name": "Zoé", "time_zone": "Europe/Paris"})

    zoe = who(client)
    assert (zoe.name, zoe.language, zoe.time_zone, bool(zoe.confirmed_at)) == ("Zoé", "fr", "Europe/Paris", True)


@pytest.mark.parametrize(("chosen", "guess"), [("Asia/Tokyo", "Europe/Paris"), ("", "../Nowhere")])
def test_a_guessed_zone_replaces_no_choice_and_blocks_no_sign_in(client, chosen, guess):
    player("Ann", time_zone=chosen)
    ask(client)
    client.post(mailed_link(), {"time_zone": guess})
    assert who(client).time_zone == chosen


@pytest.mark.parametrize(("wanted", "reached"), [("/new/", "/new/"), ("//example.org/", "/"), ("/\\example.org", "/")])
def test_sign_in_leads_on_to_pages_of_this_site_only(client, wanted, reached):
    ask(client)
    assert client.post(f"{mailed_link()}?next={wanted}").url == reached


def test_trying_the_game_takes_one_tap_and_a_double_tap_makes_one_match(client):
    form = {"nonce": value_of(client.get("/"), "[name=nonce]"), "time_zone": "Asia/Tokyo"}
    impatient = Client()
    impatient.cookies.load({"csrftoken": client.cookies["csrftoken"].value})

    answers = [visitor.post("/try/", form) for visitor in (client, impatient)]

    match = Match.objects.get()
    assert [answer.url for answer in answers] == [f"/matches/{match.pk}/"] * 2
    assert match.status == "playing"
    assert [seat.is_bot for seat in match.seats.all()] == [False, True, True]
    assert (who(client).is_guest, who(client).time_zone) == (True, "Asia/Tokyo")


def test_a_guest_cannot_have_anyone_written_to(client):
    try_now(client)
    for path in ("/new/", "/settings/addresses/", "/settings/tokens/"):
        assert client.post(path, {"email": "bob@example.org"}).url == f"/sign-in/?next={path}"
    ask(Client(), who(client).email)
    seat = who(client).seats.get()
    with pytest.raises(Refusal, match=r"(?i)sign in"), locked(seat.match_id) as table:
        substitutes.invite(table, table.own(seat), "bob@example.org")
    with pytest.raises(Refusal, match="Sign in"):
        chat.set_chat_webhook(seat, "https://hooks.example.org/")
    assert not account_mails()


def test_a_guest_who_signs_in_keeps_their_match(client):
    ann = player("Ann")
    table = try_now(client).url
    ask(client)

    client.post(mailed_link())

    assert list(Player.objects.all()) == [ann] == [Match.objects.get().host]
    assert client.get(table).status_code == 200


def test_old_guests_are_forgotten_with_their_matches(client):
    party = Party()
    try_now(client)
    Player.objects.update(created_at=timezone.now() - timedelta(days=31))

    try_now(newcomer := Client())

    assert who(client) is None
    assert {match.host for match in Match.objects.all()} == {party.players["Ann"], who(newcomer)}


def test_signing_out_everywhere_else_keeps_this_device_in():
    ann = player("Ann")
    here, there = signed_in(ann), signed_in(ann)
    here.post("/settings/sessions/")
    assert (here.get("/settings/").status_code, there.get("/settings/").status_code) == (200, 302)


@pytest.mark.parametrize(("limit", "strangers"), [("TO_ALL_STRANGERS", "xyz"), ("TO_ONE_STRANGER", "xxx")])
def test_mail_to_strangers_is_capped_in_silence_and_members_still_sign_in(monkeypatch, limit, strangers):
    monkeypatch.setattr(sign_in, limit, replace(getattr(sign_in, limit), most=2))
    ann = player("Ann")

    for name in strangers:
        sign_in.mail_link(f"{name}@example.org")
    sign_in.mail_link(ann.email)

    assert [mail.player.name for mail in account_mails()] == [*strangers[:2].upper(), "Ann"]
    assert not Player.objects.filter(name="Z").exists()


def test_the_host_gives_a_new_address_to_a_player_who_is_locked_out(client, party):
    ann = player("Ann", bounced_at=timezone.now())
    for old, new, fault in (("zoe", "x", "No player has"), ("ann", "bob", "another account")):
        with pytest.raises(CommandError, match=fault):
            call_command("readdress", f"{old}@example.org", f"{new}@example.org")

    call_command("readdress", "Ann@example.org", "annie@example.org")
    client.post(mailed_link())

    assert who(client) == ann and (who(client).email, who(client).bounced_at) == ("annie@example.org", None)
    assert not Player.objects.owning("ann@example.org") and party.seat("Ann")
