"""The Casino page in real Chromium."""

import json

import pytest
from playwright.sync_api import expect

from railbird.casino import verify_proof
from railbird.web.jobs import Job
from railbird.web.pages.casino.odds import Odds
from tests.web.pages.casino.guests import HOST, shared

HOSTILE = "<img src=x onerror=alert(1)>"


@pytest.fixture
def url(serve):
    with serve(**shared()) as address:
        yield address


@pytest.fixture
def unsolved(monkeypatch):
    """One test waits for the house edge, and the others need not start it."""
    monkeypatch.setattr(Odds, "solve", lambda *_: Job("", "casino edge"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def shows(page, label, text):
    expect(page.get_by_label(label, exact=True)).to_have_text(text)


def sit(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_role("link", name="Main").click()
    shows(page, "Balance", "10,000")
    return page


def test_two_browsers_play_one_round_and_a_reload_loses_nothing(go, unsolved):
    ada, bob = (sit(go("casino", reduced_motion="reduce"), name) for name in ("Ada", HOSTILE))
    expect(button(ada, "AA")).to_be_disabled()
    button(ada, "Chip of 100").click()
    for name, total in (("Ante", "100"), ("AA", "200"), ("Razz", "300"), ("Double", "600"), ("Undo", "300")):
        button(ada, name).click()
        shows(ada, "Total bet", total)
    ada.reload()
    shows(ada, "Total bet", "300")
    for key, total in (("a", "20"), ("x", "0"), ("b", "30"), ("u", "0"), ("a", "20")):
        bob.keyboard.press(key)
        shows(bob, "Total bet", total)
    for page in (ada, bob):
        button(page, "Deal now").click()
    for page in (ada, bob):
        expect(page.get_by_label("Player's hand")).to_contain_text("Pair of aces")
        expect(page.get_by_label("Dealer's hand").get_by_label("face-down card")).to_have_count(2)
    ada.keyboard.press("h")
    ada.reload()
    expect(ada.get_by_role("button", name="Call 200")).to_contain_text("Best")
    ada.get_by_role("button", name="Call 200").click()
    button(bob, "Fold").click()

    shows(bob, "Balance", "9,980")
    expect(ada.get_by_label("Dealer's hand")).to_contain_text("✓ qualifies")
    expect(ada.get_by_label("Settlement").locator("tbody tr")).to_have_text(
        ["Ante100Paid 1:1+100", "Call200Paid 1:1+200", "AA100Paid 7:1+700", "Razz100Lost−100", "Total500+900"]
    )
    marked = ada.locator(".casino-felt .card.best").evaluate_all(
        "cards => cards.map(card => card.dataset.card)"
    )
    assert marked == ["As", "Ah", "7d", "9h", "Js"]

    bob.get_by_label("Message", exact=True).fill(HOSTILE)
    button(bob, "Send").click()
    expect(ada.get_by_role("log")).to_have_text(f"{HOSTILE} #2 {HOSTILE}")
    assert ada.locator("main img").count() == 0

    for page in (ada, bob):
        button(page, "Next round").click()
    button(ada, "Rebet").click()
    shows(ada, "Total bet", "300")
    button(ada, "History").click()
    expect(ada.get_by_role("dialog").get_by_text("✓", exact=True)).to_have_count(3)
    with ada.expect_download() as download:
        button(ada, "Download the proof").click()
    assert verify_proof(json.loads(download.value.path().read_text()))["verified"]


def test_the_host_pauses_and_voids_and_a_guest_cannot(go, unsolved):
    host, guest = go(f"casino?host={HOST}&table=Main&panel=host"), sit(go("casino"), "Ada")
    button(guest, "Ante").click()
    expect(button(host, "Void for Ada")).to_be_visible()
    assert HOST not in host.url and button(guest, "Host").count() == 0
    host.get_by_label("Reason").fill(HOSTILE)
    button(host, "Pause").click()
    expect(guest.locator(".casino-banner")).to_have_text(f"Paused: {HOSTILE}")
    button(host, "Resume").click()
    button(host, "Void round 1 for all").click()
    expect(guest.get_by_label("Settlement")).to_contain_text("Refunded")
    shows(guest, "Balance", "10,000")


def test_a_bet_whose_answer_was_lost_is_sent_again_and_counts_once(url, visit, unsolved):
    page, bets = visit(url), []

    def cut_after_the_first_bet(browser_side):
        server, first = browser_side.connect_to_server(), not bets

        def to_server(message):
            bets.extend([message] * ('"bet"' in message))
            server.send(message)

        def to_browser(message):
            if len(bets) != 1 or not first:
                browser_side.send(message)
            elif '"reply"' in message:
                browser_side.close()
                server.close()

        browser_side.on_message(to_server)
        server.on_message(to_browser)

    page.route_web_socket("**/socket", cut_after_the_first_bet)
    page.reload()
    sit(page, "Ada")
    expect(page.get_by_label("Your last round")).to_be_visible()
    button(page, "Ante").click()
    shows(page, "Total bet", "20")
    button(page, "AA").click()
    shows(page, "Total bet", "40")
    assert len(bets) == 3 and bets[0] == bets[1]


def test_cashier_settings_and_house_edge_on_a_phone(go):
    page = sit(go("casino", viewport={"width": 360, "height": 740}), "Ada")
    button(page, "Cashier").click()
    page.get_by_label("Amount", exact=True).fill("20000")
    button(page, "Withdraw").click()
    expect(page.get_by_role("alert")).to_contain_text("the balance is 10,000")
    page.get_by_label("Amount", exact=True).fill("9970")
    button(page, "Withdraw").click()
    shows(page, "Balance", "30")
    for panel, text in (("Limits", "40,000"), ("Help", "a pair of fours or better"), ("Settings", "Sound")):
        button(page, "Close").click()
        button(page, panel).click()
        expect(page.get_by_role("dialog")).to_contain_text(text)
    page.get_by_label("Play sounds").check()
    page.get_by_label("Your name").fill("W" * 40)
    button(page, "Rename").click()
    expect(page.locator(".casino-head")).to_contain_text("W" * 40)
    button(page, "Close").click()
    button(page, "Ante").click()
    expect(page.get_by_role("alert")).to_contain_text("too little for the Call of 40")
    button(page, "Bet anyway").click()
    shows(page, "Total bet", "20")
    expect(page.get_by_label("House edge").locator("strong")).to_have_text(
        ["2.16%", "7.90%", "6.39%", "6.82%"]
    )
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
