"""Every page reads a typed number as the terminal does, and none acts on one that it has refused."""

import re

import pytest
from playwright.sync_api import expect

from railbird.tracker import Tracker
from tests.web.pages.tracker.hands import history, played

AMBIGUOUS = "'1.500' could be 1.5 or 1500: write one of those"
SPELLINGS = {"1,500": "1,500", "0,25": "0.25", "1 500": "1,500", "$2.50": "2.50"}


def field(page, label):
    return page.get_by_label(label, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def figure(page, label):
    return page.locator(".figure", has=page.get_by_text(label, exact=True))


def refused(page, label, text="1.500", message=AMBIGUOUS):
    """Key by key, since each start of `1.500` is a number that must not be left standing."""
    typed = field(page, label)
    typed.select_text()
    typed.press_sequentially(text)
    expect(typed).to_have_accessible_description(re.compile(re.escape(message)))
    expect(typed).to_have_value(text)


def requests_to(page, ending):
    sent = []
    page.on("request", lambda request: request.url.endswith(ending) and sent.append(request.post_data_json))
    return sent


@pytest.mark.parametrize(
    ("text", "kind", "value"),
    [
        ("1 500", "amount", 1500),
        ("$2.50", "amount", 2.5),
        ("10k", "count", 10_000),
        ("7%", "percent", 7),
        ("12,5", "percent", 12.5),
        ("1/4", "percent", 25),
    ],
)
@pytest.mark.slow
def test_the_route_reads_each_kind(api, text, kind, value):
    assert api.post("/api/number", json={"text": text, "kind": kind}).json() == {"value": value}


@pytest.mark.parametrize(
    ("text", "kind", "reason"),
    [
        ("1.500", "amount", AMBIGUOUS),
        ("2.5", "count", "whole number"),
        ("150%", "percent", "from 0 to 100"),
    ],
)
@pytest.mark.slow
def test_the_route_refuses_in_the_readers_words(api, text, kind, reason):
    answer = api.post("/api/number", json={"text": text, "kind": kind})
    assert answer.status_code == 400
    assert reason in answer.json()["error"]


def test_study(go):
    page = go("study?tab=odds&odds.stack=5000")
    for text, shown in SPELLINGS.items():
        field(page, "Their bet").fill(text)
        expect(figure(page, "Pot odds")).to_contain_text(f"for a call of {shown}")
        expect(field(page, "Their bet")).to_have_value(text)
    field(page, "Your equity, %").fill("35%")
    expect(page).to_have_url(re.compile(r"odds\.equity=35\b"))

    refused(page, "Their bet")
    asked = requests_to(page, "/facing")
    field(page, "They fold, %").fill("10")
    expect(page.locator(".stale .study-option").first).to_be_visible()
    expect(page.get_by_role("button", name="Download").first).to_be_disabled()
    assert "odds.bet" not in page.url
    field(page, "Their bet, slider").fill("80")
    expect(field(page, "Their bet")).to_have_value("80")
    expect(figure(page, "Pot odds")).to_contain_text("for a call of 80")
    assert [(each["bet"], each["fold"]) for each in asked] == [(80, 0.1)]


def test_an_example_replaces_a_refused_number_even_with_the_usual_one(go):
    page = go("study?tab=ev")
    refused(page, "Pot, before the bet")
    button(page, "Value bet").click()
    expect(field(page, "Pot, before the bet")).to_have_value("100")
    expect(figure(page, "EV").locator("strong")).to_have_text("+110")


def test_the_labs_runs(go):
    page = go("lab?view=match&match_strategies=raiser&match_strategies=folder&seed=1")
    started = requests_to(page, "/lab/match")
    refused(page, "Stacks, bb")
    field(page, "Stacks, bb").press("Enter")
    expect(page.get_by_role("button", name="Start the match")).to_be_disabled()
    expect(button(page, "Play this match")).to_be_disabled()
    field(page, "Stacks, bb").fill("1 500")
    expect(page.get_by_role("button", name="Start the match")).to_be_enabled()
    field(page, "Hands").fill("1,000")
    field(page, "Hands").press("Enter")
    expect(page.locator(".lab-command")).to_contain_text("--hands 1000 --stack 1500")
    assert len(started) == 1


def test_the_labs_grid_and_spot(go):
    page = go("lab")
    button(page, "Raise").click()
    painted = requests_to(page, "/lab/paint")
    refused(page, "Stack, bb")
    page.locator("[data-hand='72o']").click()
    field(page, "Stack, bb").fill("1,000")
    expect(page).to_have_url(re.compile("stack=1000"))
    page.locator("[data-hand='32o']").click()
    expect(page.get_by_text("Unsaved")).to_be_visible()
    assert [(each["stack"], each["cells"]) for each in painted] == [(1000, [167])]
    button(page, "Try a spot").click()
    refused(page, "The play so far, in big blinds", "BTN raises to 1.500")


def test_play(go):
    page = go("play?opponent=caller&seed=1&pace=instant&coach=false")
    refused(page, "Stacks, in bb")
    expect(button(page, "Sit down")).to_be_disabled()
    field(page, "Stacks, in bb").fill("10,000")
    field(page, "Blinds").fill("1/1.500")
    button(page, "Sit down").click()
    expect(field(page, "Blinds")).to_have_accessible_description(re.compile("could be 1.5 or 1500"))
    field(page, "Blinds").fill("0,25/$0.50")
    button(page, "Sit down").click()

    acted, size = requests_to(page, "/act"), field(page, "Raise to")
    size.fill("$2.50")
    expect(page.get_by_role("button", name="Raise to 2.50")).to_be_enabled()
    size.fill("1.500")
    size.press("Enter")
    expect(page.get_by_role("alert")).to_have_text(AMBIGUOUS)
    expect(page.get_by_role("button", name="Raise to")).to_be_disabled()

    # Enter that comes before the server has read the size waits for it.
    held = []
    page.route("**/api/number", lambda route: held.append(route))
    size.fill("1,500")
    size.press("Enter")
    while not held:
        page.wait_for_timeout(10)
    held[0].continue_()
    expect(page.get_by_role("log")).to_contain_text("raises to 1,500")
    assert [each["action"] for each in acted] == ["raise 1500"]


def test_the_advisors_table(go):
    page = go("advisor")
    stacks = page.locator(".seat .chips-left")
    refused(page, "Stacks")
    expect(page.get_by_role("button", name="Fold")).to_be_disabled()
    field(page, "Stacks").fill("1 500")
    expect(stacks.filter(has_text="1,500")).to_have_count(4)
    field(page, "Players").select_option("3")
    expect(stacks).to_have_text(["1,499", "1,498", "BTN1,500"])

    page.locator(".seat.hero .plate").click()
    refused(page, "Stack before the hand")
    expect(button(page, "Done")).to_be_disabled()
    field(page, "Stack before the hand").fill("2,500")
    field(page, "Stack before the hand").press("Enter")
    expect(field(page, "Stacks")).to_have_value("2500, 1500, 1500")
    expect(stacks.last).to_contain_text("2,500")
    field(page, "Players").select_option("4")
    expect(field(page, "Stacks")).to_have_value("")
    refused(page, "Blinds", "1/1.500")


def test_a_size_in_thousandths_is_sent_in_a_form_that_is_not_ambiguous(go):
    page = go("advisor?players=2&blinds=0.005/0.01&stack=5")
    field(page, "Raise to").fill("1,5")
    field(page, "Raise to").press("Enter")
    expect(field(page, "The actions as text")).to_have_value("BTN raise 1.5")


def test_the_range_editor(go):
    page = go("equity?range=AA&range=KK")
    refused(page, "Weight %", "5x", "Cannot read")
    page.locator(".range-editor [data-hand=QQ]").click()
    field(page, "Weight %").fill("12,5 %")
    expect(button(page, "Pairs")).to_be_enabled()
    page.locator(".range-editor [data-hand=JJ]").click()
    expect(field(page, "Player 1")).to_have_value("AA, JJ:0.125")
    field(page, "Top %").fill("2,5")
    expect(field(page, "Player 1")).to_have_value("2.5%")


def test_a_guest_at_the_cashier(serve, visit):
    with serve(guests=True, host_token="secret") as url:
        page = visit(f"{url}#/casino?table=Main&panel=cashier")
        refused(page, "Amount")
        expect(button(page, "Deposit")).to_be_disabled()
        refused(page, "Amount", "$2.50", "Type a whole number from 1 to 1,000,000.")
        field(page, "Amount").fill("1,500")
        button(page, "Deposit").click()
        expect(field(page, "Balance")).to_have_text("11,500")
        page.close()


def test_the_trackers_filters(go, settings, tmp_path):
    (tmp_path / "hands.txt").write_text(history(played()[:5]), "utf-8")
    Tracker(settings.db).import_hands(tmp_path / "hands.txt", workers=1)
    page = go("tracker")
    button(page, "More filters").click()
    field(page, "Least stack, bb").fill("1,500")
    expect(page.get_by_text("No hands match")).to_be_visible()
    field(page, "Least stack, bb").fill("0,25")
    expect(figure(page, "Hands").locator("strong")).to_have_text("5")
    refused(page, "Least stack, bb")
