import pytest

from games.engine.orders import Claim
from tests.engine.positions import TRAPS, agreed_pact, busy_market, loot_phase, things
from tests.web.table.pages import party_at, seated

pytestmark = pytest.mark.django_db


def held(party, name):
    return {thing for load in party.view(name).carried.values() for thing in load}


def test_a_bluff_is_built_by_taps_and_found_out_on_acceptance():
    party = party_at(busy_market())
    ann = seated(party, "Ann").press("to 1", "give 1", "ask 0")
    fork = next(button for button in ann.tree.css("[value^=claim]") if "Fork" in button.text())

    ann.press(fork.attrs["value"])
    assert "cursed red" in ann.text("#dock") and "fork" in ann.text("#dock") and not party.view("Bob").offers
    ann.press("send")

    bob = seated(party, "Bob")
    assert "fork" in bob.text(".proposal") and "cursed red" not in bob.html.lower()
    cursed_blue = next(option for option in bob.tree.css("option") if "Cursed" in option.text())
    bob.press("accept 1", **{"pay-1": cursed_blue.attrs["value"]})
    assert "cursed red" in bob.text(".dealings .error") and "cursed blue" in ann.load().text(".dealings .error")


def test_accepting_hands_over_what_was_asked_unless_told_otherwise():
    party = party_at(busy_market())
    party.say("Ann", "offer bob fork for sock and blue")

    seated(party, "Bob").press("accept 1")

    assert held(party, "Ann") == set(things("cursed-red frog sock teapot"))


def test_an_offer_that_cannot_be_paid_can_only_be_declined():
    party = party_at(busy_market())
    party.say("Ann", "offer bob fork for pin")
    page = seated(party, "Bob")

    assert not page.offers("accept 1")
    page.press("decline 1")
    assert not party.view("Ann").offers


def test_an_impossible_offer_says_why_and_cannot_be_sent():
    page = seated(party_at(busy_market()), "Ann").press("to 2", "give 0", "give 1")

    assert page.text("#dock .caution") and not page.offers("send")
    assert page.press("give 1").offers("send")


def test_done_does_not_decline_an_offer_that_the_page_had_not_shown():
    party = party_at(busy_market())
    page = seated(party, "Bob")
    party.say("Ann", "offer bob fork for blue")

    page.press("done")

    assert page.offers("accept 1")


def test_an_offer_being_built_loses_only_what_was_traded_away_meanwhile():
    party = party_at(busy_market())
    party.say("Ann", "give eve fork")
    page = seated(party, "Ann").press("to 1", "give 0", "give 2", "ask 0")
    party.say("Eve", "accept 1")

    page.press("send")

    assert page.status == 400 and not party.view("Bob").offers
    assert "frog" in page.text("#dock") and "fork" not in page.text("#dock") and page.pressed("ask") == ["ask 0"]


def test_a_pact_is_proposed_to_as_many_as_its_trap_needs():
    party = party_at(busy_market(variants=TRAPS))
    page = seated(party, "Ann")
    assert not page.offers("trap masterpiece")

    assert not page.press("trap shower").offers("send")
    page.press("partner 2", "partner 1", "meet hall", "send")
    seated(party, "Bob").press("accept 1")

    (pact,) = party.view("Ann").pacts
    assert (pact.trap, pact.accepted, pact.room) == ("shower", (0, 1), "hall")


def test_a_betrayal_shows_nowhere_for_the_partner():
    party = party_at(agreed_pact())
    bob = seated(party, "Bob")
    before = bob.text(), bob.pulse

    seated(party, "Ann").press("betray 1")

    assert party.view("Ann").pacts[0].backed_out
    assert (bob.load().text(), bob.pulse) == before


def test_loot_is_claimed_or_agreed_by_the_members_alone():
    party = party_at(loot_phase().state)
    assert not seated(party, "Eve").offers("agree")

    seated(party, "Ann").press("special 0", "special 1", "send")
    (claim,) = party.view("Ann").orders
    assert isinstance(claim, Claim) and len(claim.specials) == 2

    assert "Sharing the loot" in seated(party, "Bob").press("agree").text("#unseen")


def test_checking_an_acceptance_does_not_turn_the_object_over():
    party = party_at(busy_market())
    party.say("Ann", "give eve cursed red as fork")

    page = seated(party, "Eve").press("check", text="accept 1")

    assert "You accept" in page.text("#checked") and "cursed red" not in page.html.lower()
    assert party.view("Eve").offers


def test_answering_one_offer_keeps_the_one_being_built():
    party = party_at(busy_market())
    party.say("Eve", "give ann hat")

    page = seated(party, "Ann").press("to 1", "give 0", "decline 1")

    assert not party.view("Ann").offers and "You offer Bob the fork" in page.text("#dock")
