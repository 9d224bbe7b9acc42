import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from railbird import Range, equity

FLOP = "Ks9h4h"


def open_with(go, *ranges, options=None, **inputs):
    return go("equity?" + urlencode({"range": ranges, **inputs}, doseq=True), **options or {})


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def cell(page, hand):
    return page.locator(f".range-editor [data-hand='{hand}']")


def expect_equity(page, *ranges, **cards):
    share = equity(*ranges, exact=True, **cards).players[0].equity
    expect(page.get_by_role("group", name="Player 1’s equity")).to_have_text(f"{share:.2%}")


def drag(page, *hands):
    cell(page, hands[0]).hover()
    page.mouse.down()
    for hand in hands[1:]:
        cell(page, hand).hover()
    page.mouse.up()


def test_from_the_example_to_a_question_of_ones_own_and_its_link(go):
    page = go("equity")
    expect(page.get_by_role("figure", name="Equity graph")).to_be_visible()
    button(page, "Clear all").click()
    expect(page.get_by_text("Type or paint a range for every player.")).to_be_visible()
    field(page, "Player 1").fill("AhKh")
    field(page, "Player 2").fill("QQ+, <img/onerror=alert(1)>, 77")
    expect(page.locator(".player mark")).to_contain_text("<img/onerror=alert")
    expect(page.locator("main img")).to_have_count(0)
    field(page, "Player 2").fill("QQ+")
    expect_equity(page, "AhKh", "QQ+")

    button(page, "Pick: Board").click()
    expect(button(page, "ace of hearts")).to_be_disabled()
    for card in ("2 of hearts", "7 of hearts", "queen of clubs"):
        button(page, card).click()
    button(page, "Done").click()
    field(page, "Dead cards").fill("3h")
    expect_equity(page, "AhKh", "QQ+", board="2h7hQc", dead="3h")
    expect(page).to_have_url(re.compile("dead=3h"))
    page.reload()
    expect_equity(page, "AhKh", "QQ+", board="2h7hQc", dead="3h")


def test_painting_weights_suits_and_the_slider(go):
    page = open_with(go, "AA", "JJ")
    text = field(page, "Player 1")
    expect(cell(page, "AA")).to_have_accessible_name("AA: 100%")
    drag(page, "AKs", "AQs", "AJs")
    expect(text).to_have_value("AA, AJs+")
    drag(page, "AJs", "AQs")  # it starts on a painted cell, so it erases
    expect(text).to_have_value("AA, AKs")
    field(page, "Weight %").fill("50")
    cell(page, "AKo").focus()
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Space")
    expect(text).to_have_value("AA, AKs, KK:0.5")
    expect_equity(page, "AA, AKs, KK:0.5", "JJ")

    button(page, "Suits").click()
    cell(page, "QQ").click()
    button(page, "QsQh").click()
    expect(text).to_have_value(str(Range("AA, AKs, KK:0.5, QsQh:0.5")))
    expect(cell(page, "QQ")).to_have_accessible_name("QQ: 8%, some suits")
    button(page, "Undo").click()
    expect(text).to_have_value("AA, AKs, KK:0.5")
    expect(cell(page, "QQ")).to_have_accessible_name("QQ: 0%")

    page.get_by_role("slider", name="Top share of hands").fill("20")
    field(page, "Skip %").fill("5")
    expect(text).to_have_value("5%-20%")
    expect_equity(page, "5%-20%", "JJ")


def test_a_saved_range_serves_another_player(go):
    page, name = open_with(go, "TT+, AQs:0.5", "random"), "<img src=x onerror=alert(1)>"
    button(page, "Saved…").click()
    field(page, "Save this range as").fill(name)
    button(page, "Save").click()
    expect(page.locator(".saved-ranges b")).to_have_text(name)
    button(page, "Close").click()
    button(page, "Choose player 2").click()
    button(page, "Saved…").click()
    page.locator(".saved-ranges b").click()
    expect(field(page, "Player 2")).to_have_value("TT+, AQs:0.5")


def test_a_class_lights_its_cells_and_its_filter_outlasts_the_next_card(go):
    page = open_with(go, "22+, AK", "15%", board=FLOP)
    sets = page.get_by_role("button", name=re.compile("^Set: 9 combos"))
    sets.hover()
    expect(page.locator(".heat-map .lit > span")).to_have_text(["KK", "99", "44"])
    sets.click()
    expect_equity(page, "KK, 99, 44", "15%", board=FLOP)

    after = equity("KK, 99, 44", "15%", board=FLOP + "2h").players[0].equity
    button(page, f"2 of hearts: {after:.1%}").click()
    expect(field(page, "Board")).to_have_value(FLOP + "2h")
    expect_equity(page, "KK, 99, 44", "15%", board=FLOP + "2h")  # and not 22, which is a set now
    page.go_back()
    expect(sets).to_have_attribute("aria-pressed", "true")
    button(page, "Drop the filter").click()
    expect_equity(page, "22+, AK", "15%", board=FLOP)


def test_a_sampled_answer_states_its_error_and_sharpens_to_exact(go):
    players = ("10%", "15%", "15%")
    page = open_with(go, *players, board=FLOP + "2c")
    expect(page.locator(".method")).to_contain_text(re.compile(r"Monte Carlo[\d,]+ trials"))
    expect(page.locator(".headline").first).to_contain_text("±")
    button(page, "Sharpen").click()
    expect(page.locator(".method")).to_contain_text("Exact")
    expect_equity(page, *players, board=FLOP + "2c")


def test_ten_players_fit_a_phone_that_paints_by_touch(go):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    page = open_with(go, *["random"] * 9, board=FLOP, options=phone)
    page.get_by_role("button", name="Add a player").tap()
    expect(page.get_by_role("button", name="Add a player")).to_be_disabled()
    expect(cell(page, "AA")).to_have_accessible_name("AA: 100%")
    cell(page, "AA").tap()
    expect(field(page, "Player 10")).to_have_value(str(Range("random, AA:0")))
    expect(page.locator(".next-deck")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    button(page, "Remove player 1").tap()
    expect(field(page, "Player 9")).to_have_value(str(Range("random, AA:0")))
